"""The playing half of training. The learning half needs PyTorch, which the checks do without."""

import random

import numpy as np
import pytest

from sheepshead.bots.network import coding, payoff
from sheepshead.bots.network.policy import logits_by_move
from sheepshead.bots.network.policy_network import Network, shipped
from sheepshead.bots.search.expert import POINTS_PER_LOGIT
from sheepshead.rules.cards import ORDER
from tests.support.redeal import redeals
from tests.support.set_deals import batch_at, random_hand, set_deal
from training import late_tricks, native, rewards, selfplay
from training.lineup import Lineup, deal
from training.rounds import duplicate_scores, play_exploiting_round
from training.samples import Samples
from training.selfplay import WEIGHT, WORTH

pytestmark = pytest.mark.skipif(not native.available(), reason="Needs a C compiler and AVX2.")


def random_play(batch, rng, until=coding.OVER):
    """Yields before each move."""
    while len(rows := batch.due()) and batch.phase[rows[0]] < until:
        legal = batch.legal(rows)
        yield rows, legal
        lots = coding.unpack(legal, coding.MOVES) * (1 + rng.random((len(rows), coding.MOVES)))
        batch.step(rows, lots.argmax(axis=1))


@pytest.fixture(scope="module")
def sample():
    rng = np.random.default_rng(0)
    batch = deal(100, 5, rng)
    turns = [Samples.at(batch, *turn, np.empty(0)) for turn in random_play(batch, rng)]
    return Samples.join(turns).small_inputs


def untrained(sample, seed):
    rng, weights = np.random.default_rng(seed), {}
    for name, inputs, outputs, largest in (
        ("position", sample.position.shape[1], 48, 127),
        ("trunk", 48, 32, 1),
        ("summary", 32, 32, 1),
        ("move", sample.move.shape[1], 32, 127),
        ("head", 32, 16, 1),
        ("logit", 16, 1, 1),
    ):
        weights[f"{name}.weight"] = rng.normal(0, 2 / largest / inputs**0.5, (inputs, outputs))
        weights[f"{name}.bias"] = rng.normal(0, 0.1, outputs)
    return weights


@pytest.fixture(scope="module")
def players(sample):
    return [native.SmallNetwork(untrained(sample, seed), sample) for seed in range(2)]


def test_a_small_network_is_close_to_its_network_in_floats(sample, players):
    rng, exact, rounded = np.random.default_rng(1), [], []
    batch, network = deal(70, 5, rng), Network(untrained(sample, 0))
    for rows, legal in random_play(batch, rng):
        small_inputs = native.describe(batch, rows, legal)
        exact += network(small_inputs).tolist()
        logits = players[0].logits(batch, rows, legal)
        rounded += logits[small_inputs.owner, small_inputs.code].tolist()
    assert np.std(np.subtract(exact, rounded)) < 0.05 * np.std(exact)


@pytest.mark.parametrize("seats", [5, 4, 3])
def test_card_play_in_c_matches_the_batch_engine(players, seats):
    rng = np.random.default_rng(seats)
    slow, every = deal(3000, seats, rng), np.arange(3000)
    list(random_play(slow, rng, until=coding.PLAYING))
    quick, lineup = slow.take(every), Lineup(players, slow, rng)
    lineup.play_out(quick, every)
    while len(rows := slow.due()):
        slow.step(rows, lineup.decide(slow, rows, rows)[2])
    assert slow.under.any() == slow.outranked.any() == (seats == 5)
    for name, column in vars(slow).items():
        assert np.array_equal(getattr(quick, name), column), name


def test_a_small_network_sees_no_unseen_card():
    def inputs_at(hand):
        batch, row = batch_at(hand), np.array([0])
        return [part.tolist() for part in native.describe(batch, row, batch.legal(row))]

    rng, compared = random.Random(0), 0
    for _ in range(80):
        hand = rng.choice(random_hand(rng)[:-1])
        for other in list(redeals(hand, hand.turn, rng))[:2]:
            assert inputs_at(other) == inputs_at(hand)
            compared += 1
    assert compared > 80


def test_shuffling_keeps_each_decision_with_its_moves_and_targets(players):
    def summary(each):
        small_inputs = each.small_inputs
        seen = small_inputs.position.sum(axis=1)[small_inputs.owner] * small_inputs.move.sum(axis=1)
        return (shipped()(each.inputs) * seen) @ each.targets[:, WORTH], len(each.targets)

    rng = np.random.default_rng(0)
    batch = deal(200, 5, rng)
    samples = selfplay.explore(Lineup(players, batch, rng), batch, rng)
    groups = list(samples.shuffled(300, rng))
    assert len(groups) > 3
    assert summary(Samples.join(groups)) == pytest.approx(summary(samples), rel=1e-3)


def worth_at(hand, favourites, players, monkeypatch):
    """By move and copy of the deal, what self-play finds for a seat that favours some cards."""
    monkeypatch.setattr(selfplay, "LEAST_TRIED", 1)
    monkeypatch.setattr(selfplay, "LEAST_KEPT", 1)
    rng, batch = np.random.default_rng(0), batch_at(hand).take(np.zeros(40, int))
    lineup = Lineup(players[:1], batch, rng)
    lineup.is_loose[:] = lineup.all_pass[:] = False
    lineup.noise[:, hand.turn, [ORDER[card] for card in favourites]] = 100
    found = selfplay.explore(lineup, batch, rng)
    assert found.targets[:, WEIGHT].all()
    return logits_by_move(found.inputs, found.targets[:, WORTH])[:40].T


def test_a_card_that_comes_to_the_same_as_the_one_played_is_worth_the_same(players, monkeypatch):
    hand = set_deal("QC QS JH AD 9D 7H", "AH", blind="TS KS", then="pick, bury TS KS, call AH")
    worth = worth_at(hand, ["QC"], players, monkeypatch)
    club, spade, ace = (worth[ORDER[card]] for card in ("QC", "QS", "AD"))
    assert np.array_equal(club, spade)
    assert not np.array_equal(club, ace)


def test_picking_with_an_unbeatable_blind_is_worth_more_than_passing(players, monkeypatch):
    hand = set_deal("QC QS QH AC TC AH", blind="QD JC")
    worth = worth_at(hand, ["AC", "TC"], players, monkeypatch)
    assert worth[coding.PICK].mean() > max(1, worth[coding.PASS].mean())


def test_blurring_changes_only_close_hands_and_only_early_decisions():
    rng, every = np.random.default_rng(0), np.arange(2000)
    batch = deal(2000, 5, rng)
    list(random_play(batch, rng, until=coding.PLAYING))
    early, late = batch.take(every), batch.take(every)
    late.tricks_done[:] = 2
    list(random_play(batch, rng))
    rows = np.flatnonzero((batch.picker != coding.NOBODY) & (batch.doublings == 0))
    batch, picker = batch.take(rows), batch.picker[rows]
    at = np.arange(len(rows)), picker
    margin = payoff.margins(batch)[at]
    exact = payoff.scores(batch)[at] + rewards.WORTH_OF_A_CARD_POINT * margin
    assert rewards.outcomes(batch, picker, late, rows) == pytest.approx(exact)

    gain = rewards.outcomes(batch, picker, early, rows) - exact
    assert (gain[margin == 0] > 1).all() and (gain[margin == 1] < -1).all()
    assert gain[np.isin(margin, (-45, -15, 15, 45))] == pytest.approx(0)
    assert np.isin((-45, -15, 0, 1, 15, 45), margin).all()


def test_late_decisions_are_the_last_four_tricks_and_all_of_a_leaster():
    rng = np.random.default_rng(0)
    batch, leasters = deal(300, 5, rng), 0
    for rows, _ in random_play(batch, rng):
        in_leaster = (batch.phase[rows] == coding.PLAYING) & (batch.picker[rows] == coding.NOBODY)
        leasters += in_leaster.sum()
        expected = in_leaster | (batch.tricks_done[rows] >= 2)
        assert np.array_equal(late_tricks.is_late(batch)[rows], expected)
    assert leasters


def test_a_late_round_holds_only_the_early_decisions_to_the_start(players):
    def found(logit):
        rng = np.random.default_rng(0)
        batch = deal(200, 5, rng)
        lineup = Lineup(players, batch, rng)
        return late_tricks.explore(lineup, batch, rng, lambda inputs: logit + 0 * inputs.code)

    moved = found(10).targets[:, WORTH] - found(0).targets[:, WORTH]
    held = moved[moved != 0]
    assert 0.1 < len(held) / len(moved) < 0.6
    assert held == pytest.approx(10 * POINTS_PER_LOGIT * (1 - late_tricks.TRUST), abs=1e-4)


def test_a_network_is_level_with_itself_and_beats_its_opposite():
    batch = deal(40, 5, np.random.default_rng(0))
    assert not duplicate_scores(shipped(), shipped(), batch).any()
    assert duplicate_scores(shipped(), lambda inputs: -shipped()(inputs), batch).mean() > 0.3


def test_an_exploiter_has_one_seat_among_rivals_who_always_play_their_best(players):
    rng = np.random.default_rng(0)
    lineup = Lineup(players, deal(100, 5, rng), rng).against_the_start(rng)
    is_learner = lineup.sitting == 0
    assert (is_learner.sum(axis=1) == 1).all() and is_learner.any(axis=0).all()
    assert not (lineup.noise[~is_learner].any() or lineup.is_loose.any() or lineup.all_pass.any())
    assert play_exploiting_round(players, (0, 0)).targets[:, WEIGHT].any()
