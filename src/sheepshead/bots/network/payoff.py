"""Scores of finished hands in a batch, at a stake of 1."""

import numpy as np

from sheepshead.bots.network.coding import JACKS, NOBODY, QUEENS, TRUMP, Array, count, points_in
from sheepshead.bots.network.engine import Batch
from sheepshead.bots.network.notes import HAS_TRICK
from sheepshead.bots.network.rule_flags import BLIND_LAST, BUMP, PICKER_PAYS, SAFE_ON_30, SCHWANZER
from sheepshead.rules.cards import ALL_POINTS
from sheepshead.rules.scoring import SCHNEIDER, SCHWANZER_COUNTS, TO_WIN


def scores(batch: Batch) -> Array:
    """One row for each hand, by seat."""
    points, has_trick = _final_points(batch), batch.notes & HAS_TRICK != 0
    picked = (batch.picker != NOBODY)[:, None]
    schwanzer = batch.has(np.arange(len(batch)), SCHWANZER)[:, None]
    passed = np.where(schwanzer, _schwanzer(batch.held), _leaster(points, has_trick))
    return np.where(picked, _pick_scores(batch, points, has_trick), passed)


def margins(batch: Batch) -> Array:
    """By seat, the card points by which its side did well. In a leaster, fewer is better."""
    points, side = _final_points(batch), _picking_side(batch)
    lead = (points * side).sum(axis=1, keepdims=True) - ALL_POINTS // 2
    leaster = points.sum(axis=1, keepdims=True) / batch.seats - points
    return np.where((batch.picker != NOBODY)[:, None], np.where(side, lead, -lead), leaster)


def _final_points(batch: Batch) -> Array:
    rows, points = np.arange(len(batch)), batch.points.copy()
    points[rows, batch.under_winner] += points_in(batch.under)
    points[rows, batch.picker] += points_in(batch.buried)
    leaster = (batch.picker == NOBODY) & (batch.tricks_done > 0)
    blind_to = np.where(batch.has(rows, BLIND_LAST), batch.winner, batch.first_winner)
    points[rows, blind_to] += points_in(batch.blind) * leaster
    return points


def _picking_side(batch: Batch) -> Array:
    seat = np.arange(batch.seats)
    side: Array = (batch.picker[:, None] == seat) | (batch.partner[:, None] == seat)
    return side


def _pick_scores(batch: Batch, points: Array, has_trick: Array) -> Array:
    rows, side = np.arange(len(batch)), _picking_side(batch)
    taken = (points * side).sum(axis=1)
    no_trick, all_tricks = ~(has_trick & side).any(axis=1), ~(has_trick & ~side).any(axis=1)
    mark = ALL_POINTS - SCHNEIDER + batch.has(rows, SAFE_ON_30)
    factor = np.where(no_trick | all_tricks, 3, 1 + ((taken <= SCHNEIDER) | (taken >= mark)))
    unit = np.where(taken >= TO_WIN, factor, -factor << batch.has(rows, BUMP)) << batch.doublings

    by_seat = np.repeat(-unit[:, None], batch.seats, axis=1)
    by_seat[rows, batch.partner] = unit * ~(no_trick & batch.has(rows, PICKER_PAYS))
    by_seat[rows, batch.picker] = 0
    by_seat[rows, batch.picker] = -by_seat.sum(axis=1)
    return by_seat


def _leaster(points: Array, has_trick: Array) -> Array:
    counted = np.where(has_trick, points, ALL_POINTS + 1)
    lowest = counted == counted.min(axis=1, keepdims=True)
    by_seat: Array = (points.shape[1] * lowest - 1) * (lowest.sum(axis=1, keepdims=True) == 1)
    return by_seat


def schwanzer_counts(held: Array) -> Array:
    queen, jack = (SCHWANZER_COUNTS[rank] - 1 for rank in "QJ")
    return count(held & TRUMP) + queen * count(held & QUEENS) + jack * count(held & JACKS)


def _schwanzer(held: Array) -> Array:
    # The lowest bit is the highest card.
    power = 64 * schwanzer_counts(held) - count((held & -held) - 1)
    by_seat: Array = 1 - held.shape[1] * (power == power.max(axis=1, keepdims=True))
    return by_seat
