"""Builds a seat's view of one hand, upwards from what that seat knows."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod
from typing import Literal

from sheepshead.formats.working import stakes_explained
from sheepshead.game.model.chairs import Chair, Chairs
from sheepshead.game.model.entries import Players
from sheepshead.game.views.fields import HandView, HeldCard, Outcome, Play, Player, ShownTrick
from sheepshead.rules.calls import buries_without_call
from sheepshead.rules.cards import POINTS, QUEENS_OF, SUITS, Card, in_order, of_suit, points_in
from sheepshead.rules.contract import Contract
from sheepshead.rules.finishing import no_choice_matters
from sheepshead.rules.game import next_stake
from sheepshead.rules.hand import Hand
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.legality import why_not_play
from sheepshead.rules.options import Rules
from sheepshead.rules.progress import Progress, Trick
from sheepshead.rules.scoring import TO_WIN, blind_trick, stakes
from sheepshead.rules.seats import NOBODY


def outcome_of(hand: Hand, chairs: Chairs) -> Outcome | None:
    result = hand.result
    if result is None:
        return None
    shown = [list(in_order(cards)) for cards in hand.dealt]
    return Outcome(
        kind=result.kind,
        scores=chairs.spread(result.scores, 0),
        points=chairs.spread(result.points, 0),
        tricks=chairs.spread(result.tricks, 0),
        winners=[chairs.by_seat[seat] for seat in result.winners],
        picking_side=[chairs.by_seat[seat] for seat in result.picking_side],
        blind=list(hand.blind),
        buried=list(hand.progress.buried),
        under=hand.progress.contract.under,
        blind_to=chairs.chair_of(result.blind_to),
        working=result.working,
        stakes=stakes_explained(result, hand.rules),
        needed=TO_WIN,
        next_stake=next_stake(hand.stake, result),
        counts=chairs.spread(result.counts, 0) if result.counts else [],
        hands=chairs.spread(shown, []) if result.counts else [],
    )


def hand_view(
    known: Knowledge,
    chairs: Chairs,
    chair: Chair | None,
    names: Sequence[str],
    guests: Players,
    result: Outcome | None,
) -> HandView:
    view, progress, chair_of = known.view, known.progress, chairs.chair_of
    cards, role = held_cards(known), role_of(known)
    tricks = [shown_trick(progress, index, chairs) for index in range(len(progress.all_tricks))]
    sitting_out = chairs.sitting_out
    to_bury = progress.phase == "bury" and progress.turn == view.seat
    buried = list(progress.buried) if view.seat == known.picker else []
    announced = any(action.verb == "call" for _, action in view.history)
    # Plain text is turned into JSON far faster than an `Action` is.
    history = [(chairs.by_seat[seat], str(action)) for seat, action in view.history]
    return HandView(
        seat=chair,
        sitting_out=sitting_out,
        hands_out=chairs.hands_out(chair),
        hand=[held["card"] for held in cards],
        cards=cards,
        legal=list(view.legal),
        buries_without_call=list(buries_without_call(view.rules, known.held) if to_bury else ()),
        history=history,
        rules=shown_rules(view.rules),
        stake=prod(multiplier.factor for multiplier in stakes(progress, view.stake)),
        phase=progress.phase,
        turn=None if result else chair_of(progress.turn),
        dealer=chairs.dealer(view.dealer),
        players=_players(known, chairs, names, guests),
        blind_size=view.rules.blind_size,
        picker=chair_of(known.picker),
        partner=chair_of(known.revealed_partner),
        called=known.contract.called if announced else None,
        called_under=known.contract.under is not None,
        cracker=chair_of(progress.cracker),
        recracked=progress.recracker is not None,
        recracker=chair_of(progress.recracker),
        leaster=progress.leaster,
        role=role,
        goal=known.goal if role else None,
        buried=buried,
        buried_points=points_in(buried),
        trump_out=len(of_suit(known.out, "trump")),
        known_points=(0, 0) if view.seat == NOBODY else known.points_of_sides,
        can_finish=no_choice_matters(known),
        trick=tricks[-1] if progress.trick else None,
        tricks=tricks[: len(progress.tricks)],
        result=result,
    )


def _players(
    known: Knowledge, chairs: Chairs, names: Sequence[str], guests: Players
) -> list[Player]:
    players = [_player(name, not guests[chair], 0, 0, False) for chair, name in enumerate(names)]
    standings = zip(chairs.by_seat, known.cards_left, known.tricks_taken, strict=True)
    for seat, (chair, cards, tricks) in enumerate(standings):
        passed = seat in known.passers
        players[chair] = _player(names[chair], not guests[chair], cards, tricks, passed)
    for seat, colour in known.progress.blitzes:
        played, chair = [card for _, card in known.plays()], chairs.by_seat[seat]
        shown = [queen for queen in QUEENS_OF[colour] if queen not in played]
        players[chair] = {**players[chair], "blitz": colour, "shown": shown}
    return players


def held_cards(known: Knowledge) -> list[HeldCard]:
    progress = known.progress
    cards = _sorted_cards(known.held, known.contract, known.view.blind or ())
    if progress.phase != "play" or progress.turn != known.seat:
        return cards
    return [{**held, "why_not": why_not_play(progress, known.held, held["card"])} for held in cards]


def role_of(known: Knowledge) -> Literal["picker", "alone", "partner", "defender"] | None:
    if known.picker == known.seat:
        return "alone" if known.possible_partners == (known.seat,) else "picker"
    if known.picker is None or known.seat == NOBODY or not known.possible_partners:
        return None
    return "partner" if known.on_picking_side else "defender"


def shown_trick(progress: Progress, index: int, chairs: Chairs) -> ShownTrick:
    """The trick at this place in the hand, from 0, which may still be on the table."""
    with_blind = progress.picker is None and index == blind_trick(progress.rules)
    return _shown(progress.all_tricks[index], with_blind, chairs)


# Most parts of a view are as they were a move ago. These are shared, so never change one.


@lru_cache(maxsize=1024)
def shown_rules(rules: Rules) -> dict[str, bool | int | str]:
    return rules.to_json()


@lru_cache(maxsize=8192)
def _player(name: str, bot: bool, cards: int, tricks: int, passed: bool) -> Player:
    return Player(
        name=name,
        face=None,
        bot=bot,
        cards=cards,
        tricks=tricks,
        passed=passed,
        blitz=None,
        shown=[],
    )


@lru_cache(maxsize=4096)
def _sorted_cards(
    held: tuple[Card, ...], contract: Contract, blind: tuple[Card, ...]
) -> list[HeldCard]:
    def place(card: Card) -> tuple[int, int]:
        return SUITS.index(contract.suit_of(card)), -contract.strength(card)

    return [
        HeldCard(
            card=card,
            suit=contract.suit_of(card),
            points=POINTS[card],
            from_blind=card in blind,
            under=card == contract.under,
            why_not=None,
        )
        for card in sorted(held, key=place)
    ]


@lru_cache(maxsize=8192)
def _shown(trick: Trick, with_blind: bool, chairs: Chairs) -> ShownTrick:
    return ShownTrick(
        plays=[_play(chairs.by_seat[seat], card) for seat, card in trick.plays],
        suit=trick.suit,
        winner=chairs.by_seat[trick.winner],
        points=points_in(trick.cards),
        with_blind=with_blind,
    )


@cache
def _play(seat: Chair, card: Card) -> Play:
    return Play(seat=seat, card=card)
