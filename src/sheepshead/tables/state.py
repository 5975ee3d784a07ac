"""A table as a value, folded from its log, and the entries that commands add to it.

| Entry | Payload |
|---|---|
| `dealt` | `record` (no actions), `number`, `totals`, `hands_played`, `length`, `players`, `bots` |
| `acted` | `seat`, `action` |
| `configured` | `rules` and `bots` for the next deal |
| `hinted` | nothing |
| `undone` | `kept`, the number of the hand's actions that still stand |

A `dealt` entry has `practice` too, at a table that is outside the player's games and statistics.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sheepshead.bots.levels import Level
from sheepshead.rules.game import Length, next_stake
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import Rules
from sheepshead.rules.records import from_record, replay, to_record
from sheepshead.rules.scoring import Result
from sheepshead.store.log import Entry
from sheepshead.tables.refusals import Illegal

NEXT = "next"
UNDO = "undo"
MOVES = ("dealt", "acted", "undone")
"""The kinds of entry that make an earlier version stale."""


@dataclass(frozen=True)
class Table:
    id: str
    version: int
    number: int
    hand: Hand
    totals_at_deal: tuple[int, ...]
    played_at_deal: int
    length: Length
    players: tuple[str | None, ...]
    """By seat, a guest's id, or None for a bot."""
    bots: Level
    next_rules: Rules
    next_bots: Level
    practice: bool
    assisted: bool = False
    """This hand has had a hint or an undo."""

    @cached_property
    def result(self) -> Result | None:
        return self.hand.result

    @property
    def totals(self) -> list[int]:
        if self.result is None:
            return list(self.totals_at_deal)
        return [sum(pair) for pair in zip(self.totals_at_deal, self.result.scores, strict=True)]

    @property
    def hands_played(self) -> int:
        return self.played_at_deal + bool(self.result and self.result.kind != "thrown-in")

    @property
    def winners(self) -> list[int]:
        return self.length.winners(self.totals, self.hands_played) if self.result else []

    @property
    def bot_to_move(self) -> bool:
        return not self.hand.over and self.players[self.hand.turn] is None

    def legal(self, seat: int) -> Sequence[str]:
        if self.hand.over:
            return [] if self.winners else [NEXT]
        return self.hand.legal if self.hand.turn == seat else []

    def after(self, entry: Entry) -> "Table":
        payload = entry.payload
        match entry.kind:
            case "dealt":
                return _dealt_table(self.id, entry)
            case "acted":
                return replace(self, version=entry.version, hand=self.hand.apply(payload["action"]))
            case "hinted":
                return replace(self, version=entry.version, assisted=True)
            case "undone":
                hand = self._states()[payload["kept"]]
                return replace(self, version=entry.version, hand=hand, assisted=True)
            case _:
                rules = Rules.from_json(payload["rules"])
                return replace(
                    self, version=entry.version, next_rules=rules, next_bots=payload["bots"]
                )

    def move(self, seat: int, action: str, rng: random.Random) -> Entry:
        """The entry for an action in output form, for `next`, or for `undo`."""
        if self.winners:
            raise Illegal("The game is over. Start a new one.")
        if action == NEXT:
            return self._deal_next(seat, rng)
        if action == UNDO:
            return self._undo(seat)
        if not self.hand.over and seat != self.hand.turn:
            raise Illegal("It is not your turn.")
        if reason := self.hand.why_not(action):
            raise Illegal(reason)
        return Entry(
            self.version + 1, "acted", {"seat": seat, "action": action}, self.players[seat]
        )

    def configure(self, seat: int, rules: Rules | None, bots: Level | None) -> Entry:
        payload = {"rules": (rules or self.next_rules).to_json(), "bots": bots or self.next_bots}
        return Entry(self.version + 1, "configured", payload, self.players[seat])

    def hint(self, seat: int) -> Entry:
        if self.hand.over or seat != self.hand.turn:
            raise Illegal("A hint is for your own turn to act.")
        return Entry(self.version + 1, "hinted", {}, self.players[seat])

    def _undo(self, seat: int) -> Entry:
        if self.hand.over:
            raise Illegal("This hand has been scored. Review it to try again from any point.")
        decisions = self.hand.view(seat).decisions()
        if not decisions:
            raise Illegal("You have made no choice in this hand yet.")
        return Entry(self.version + 1, "undone", {"kept": decisions[-1]}, self.players[seat])

    def _states(self) -> list[Hand]:
        return list(replay(to_record(self.hand)))

    def _deal_next(self, seat: int, rng: random.Random) -> Entry:
        if self.result is None:
            raise Illegal("This hand is not over yet.")
        dealer = self.hand.progress.left_of(self.hand.dealer)
        stake = next_stake(self.hand.stake, self.result)
        hand = Hand.deal(self.next_rules, rng, dealer=dealer, stake=stake)
        payload = _deal_payload(hand, self.length, self.players, self.next_bots)
        payload |= {
            "number": self.number + 1,
            "totals": self.totals,
            "hands_played": self.hands_played,
            "practice": self.practice,
        }
        return Entry(self.version + 1, "dealt", payload, self.players[seat])


def solo(guest_id: str, seat: int) -> list[str | None]:
    return [guest_id if other == seat else None for other in range(Rules.seats)]


def opening(
    hand: Hand, length: Length, players: Sequence[str | None], bots: Level, practice: bool = False
) -> list[Entry]:
    """The first entries of a table that starts from this hand, which may be under way."""
    payload = _deal_payload(hand, length, players, bots)
    payload |= {"number": 1, "totals": [0] * len(players), "hands_played": 0, "practice": practice}
    return [Entry(1, "dealt", payload)] + [
        Entry(version, "acted", {"seat": seat, "action": action})
        for version, (seat, action) in enumerate(hand.history, 2)
    ]


def unfold(table_id: str, entries: Iterable[Entry]) -> Iterator[tuple[Entry, Table]]:
    """Each entry with the table after it. The first is a deal."""
    table = None
    for entry in entries:
        table = table.after(entry) if table else _dealt_table(table_id, entry)
        yield entry, table


def is_repeat(entry: Entry, seat: int, action: str) -> bool:
    """Whether this entry is what the request would have made."""
    if action == NEXT:
        return entry.kind == "dealt"
    if action == UNDO:
        return entry.kind == "undone"
    return entry.kind == "acted" and entry.payload == {"seat": seat, "action": action}


def _deal_payload(
    hand: Hand, length: Length, players: Sequence[str | None], bots: Level
) -> dict[str, Any]:
    record = {**to_record(hand), "actions": []}
    return {"record": record, "length": length.to_json(), "players": list(players), "bots": bots}


def _dealt_table(table_id: str, entry: Entry) -> Table:
    payload = entry.payload
    hand = from_record(payload["record"])
    return Table(
        id=table_id,
        version=entry.version,
        number=payload["number"],
        hand=hand,
        totals_at_deal=tuple(payload["totals"]),
        played_at_deal=payload["hands_played"],
        length=Length.from_json(payload["length"]),
        players=tuple(payload["players"]),
        bots=payload["bots"],
        next_rules=hand.rules,
        next_bots=payload["bots"],
        practice=payload.get("practice", False),
    )
