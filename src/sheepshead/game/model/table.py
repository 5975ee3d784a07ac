"""A table as a value, and how each entry of its log changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Final, Literal, assert_never

from sheepshead.bots.levels import Level
from sheepshead.formats.records import from_record, to_record
from sheepshead.game.model import entries
from sheepshead.game.model.chairs import Chair, Chairs, all_chairs
from sheepshead.game.model.credit import Credit
from sheepshead.game.model.devices import Devices
from sheepshead.game.model.entries import Entry, Players
from sheepshead.game.model.friend_group import FriendGroup
from sheepshead.game.model.kinds import Kind
from sheepshead.game.model.rows import Stage
from sheepshead.game.refusals import Illegal
from sheepshead.rules.actions import Action
from sheepshead.rules.cards import HIDDEN
from sheepshead.rules.game import Length
from sheepshead.rules.hand import Hand
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.options import Rules
from sheepshead.rules.proof import Proof
from sheepshead.rules.scoring import Result
from sheepshead.rules.seats import Seat
from sheepshead.rules.view import View

NEXT: Final = "next"


@dataclass(frozen=True)
class Table:
    id: str
    kind: Kind
    version: int
    version_of_last_move: int
    """Of the last deal, action or undo. A move that was made on an earlier version is stale."""
    moved_at: float
    """Since when the table has waited for the next move."""
    deal: Hand | None
    """None until the game starts."""
    chairs: Chairs
    number: int
    game_began: int
    """The number of this game's first hand. A rematch carries on counting."""
    totals_at_deal: tuple[int, ...]
    played_at_deal: int
    length: Length
    players: Players
    group: FriendGroup
    bots: Level
    next_rules: Rules
    next_bots: Level
    proof: Proof | None
    next_proof: Proof | None
    credit: Credit
    devices: Devices
    assisted: bool = False
    """This hand has had a hint or an undo."""
    shufflers: tuple[str | None, ...] = ()
    """Who added each piece of the next deal's randomness."""
    deal_set: str | None = None
    """In a game of set deals, the name that whoever set them gave to them."""
    deals_to_come: tuple[Hand, ...] = ()
    discarded: bool = False
    own_totals: bool = False
    """In this game, a person's chair has only the points of that person's own hands."""
    own_chairs: frozenset[Chair] = frozenset()
    """In such a game, those that people hold, or held when the hand ended."""
    turn_lost: bool = False
    """The table has stopped waiting for this turn. A bot makes this one move even if its player is
    back, so that coming back never wins more time."""

    @property
    def hand(self) -> Hand:
        if self.deal is None:
            raise Illegal("The game has not started yet.")
        return self.deal

    @cached_property
    def result(self) -> Result | None:
        return self.deal.result if self.deal else None

    @property
    def in_play(self) -> bool:
        return self.deal is not None and not self.deal.over

    @property
    def stage(self) -> Stage:
        return "waiting" if self.deal is None else "over" if self.winners else "playing"

    @property
    def scores(self) -> list[int]:
        """This hand's, by chair. Empty until it is over."""
        return self.chairs.spread(self.result.scores, 0) if self.result else []

    @property
    def left_to_bots(self) -> frozenset[Chair]:
        """People's chairs whose totals leave out the finished hand, as they made no move in it."""
        return self.own_chairs.difference(self.credit.movers) if self.result else frozenset()

    @property
    def totals(self) -> list[int]:
        if self.result is None:
            return list(self.totals_at_deal)
        left_to_bots = self.left_to_bots
        scores = [0 if chair in left_to_bots else each for chair, each in enumerate(self.scores)]
        return [sum(pair) for pair in zip(self.totals_at_deal, scores, strict=True)]

    @property
    def earned(self) -> dict[str, int]:
        """By guest, the total of this game's hands in which that guest made a move."""
        return self.credit.totals(self.scores)

    @property
    def hands_played(self) -> int:
        return self.played_at_deal + bool(self.result and self.result.kind != "thrown-in")

    @property
    def winners(self) -> list[int]:
        return self.length.winners(self.totals, self.hands_played) if self.result else []

    def game_counts_for(self, guest_id: str, chair: Chair) -> bool:
        """Whether the finished game is a win or a loss for the guest. Where totals are people's
        own, one must have played in it, and someone who came late can win it but not lose it."""
        if not self.own_totals:
            return True
        had_a_fair_start = guest_id not in self.credit.late
        return guest_id in self.earned and (had_a_fair_start or chair in self.winners)

    @cached_property
    def members(self) -> dict[str, Chair]:
        """The guests who have a chair, or will at the next deal, with that chair."""
        seated = {guest: Chair(chair) for chair, guest in enumerate(self.players) if guest}
        return seated | self.group.coming | seated

    @property
    def next_chairs(self) -> dict[str, Chair]:
        """Where the members will sit at the next deal."""
        return self.members | self.group.coming

    @property
    def free_chairs(self) -> list[Chair]:
        taken = {*self.members.values(), *self.group.coming.values()}
        return [chair for chair in all_chairs(len(self.players)) if chair not in taken]

    @property
    def admitted(self) -> list[str]:
        """Everyone who may look at the table."""
        return [*self.members, *self.group.watchers]

    @property
    def known(self) -> list[str]:
        """Everyone whom a view may name."""
        return [*self.admitted, *self.group.left]

    @property
    def devices_after_hand(self) -> Devices:
        return self.devices.parted_by(self.credit.movers.values())

    @property
    def paused(self) -> bool:
        """Whether every player is away, so that nothing moves until one is back."""
        return self.kind.bots_step_in and self.members.keys() <= self.group.away.keys()

    @property
    def playing_now(self) -> list[str]:
        """The members who are here, and for whom no bot is playing."""
        return list(filter(self.group.is_attentive, self.members))

    @property
    def on_the_clock(self) -> bool:
        """Whether the table runs itself, and a delay would keep someone waiting."""
        if not self.group.runs_itself:
            return False
        here = self.playing_now
        if self.deal is None:
            return any(guest in self.group.strangers for guest in here)
        if self.in_play:
            return any(guest != self.players[self.turn] for guest in here)
        return len(here) > 1 or any(guest not in self.players for guest in here)

    @property
    def turn(self) -> Chair:
        """The chair to act."""
        return self.chairs.by_seat[self.hand.turn]

    @property
    def bot_to_move(self) -> bool:
        return self.in_play and not self.paused and self._bot_plays(self.turn)

    @property
    def seats_of_bots(self) -> frozenset[Seat]:
        chairs = enumerate(self.chairs.by_seat)
        return frozenset(Seat(seat) for seat, chair in chairs if self._bot_plays(chair))

    def _bot_plays(self, chair: Chair) -> bool:
        guest = self.players[chair]
        is_lost = self.turn_lost and chair == self.turn
        return guest is None or is_lost or self.group.has_stand_in(guest)

    def chair_of(self, guest_id: str) -> Chair | None:
        return Chair(self.players.index(guest_id)) if guest_id in self.players else None

    def sat_before(self, guest_id: str, other: str) -> bool:
        """Whether the guest holds a chair, and came before the other, who is still here."""
        order = [guest for guest in self.group.arrivals if guest in (guest_id, other)]
        return guest_id in self.players and order == [guest_id, other]

    def view_of(self, guest_id: str) -> View:
        """Someone with no cards sees what the whole table sees."""
        seat = self.chairs.seat_in(self.chair_of(guest_id))
        return self.hand.public_view() if seat is None else self.hand.view(seat)

    def knowledge_of(self, guest_id: str) -> Knowledge:
        """What follows from the guest's view. The hand is replayed only if a card is under."""
        view, progress = self.view_of(guest_id), self.hand.progress
        if view.history is self.hand.history:
            return Knowledge(view, progress)
        if progress.contract.under:
            return Knowledge(view)
        return Knowledge(view, progress._replace(buried=(HIDDEN,) * len(progress.buried)))

    def legal(self, guest_id: str) -> Sequence[Action | Literal["next"]]:
        """What the guest may send now. It is empty while a bot plays for the guest."""
        if self.discarded:
            return []
        if self.in_play:
            mine = self.players[self.turn] == guest_id and not self.bot_to_move
            return self.hand.legal if mine else []
        goes_on = self.stage == "playing" or (self.stage == "over" and self.group.runs_itself)
        ready = guest_id in self.group.ready
        return [NEXT] if goes_on and guest_id in self.members and not ready else []

    @classmethod
    def begun(cls, table_id: str, version: int, entry: Entry, at: float) -> "Table":
        """The table as this entry alone describes it. Raises `ValueError` unless it opens or
        deals."""
        if not isinstance(entry, entries.Opened | entries.Dealt):
            raise ValueError("A log must begin with an opening or a deal.")
        dealt = entry if isinstance(entry, entries.Dealt) else None
        rules = entry.record.rules if isinstance(entry, entries.Dealt) else entry.rules
        by_seat = dealt.chairs if dealt and dealt.chairs else all_chairs(rules.seats)
        table = cls(
            id=table_id,
            kind=entry.kind,
            version=version,
            version_of_last_move=version if dealt else 0,
            moved_at=at,
            deal=dealt.record if dealt else None,
            chairs=Chairs(len(entry.players), by_seat),
            number=dealt.number if dealt else 0,
            game_began=dealt.game_began if dealt else 1,
            totals_at_deal=dealt.totals if dealt and dealt.totals else (0,) * len(entry.players),
            played_at_deal=dealt.hands_played if dealt else 0,
            length=entry.length,
            players=entry.players,
            group=entry.group or FriendGroup(),
            bots=entry.bots,
            next_rules=rules,
            next_bots=entry.bots,
            proof=dealt.proof if dealt else None,
            next_proof=Proof(entry.next_secret) if entry.next_secret else None,
            credit=Credit(dealt.earned, late=frozenset(dealt.late)) if dealt else Credit(),
            devices=Devices(dealt.devices if dealt else ()),
            deal_set=dealt.deal_set if dealt else None,
            deals_to_come=dealt.to_come if dealt else (),
            own_totals=bool(dealt and dealt.own_totals),
        )
        return table._with_own_totals()

    def after(self, entry: Entry, actor: str | None = None, at: float = 0.0) -> "Table":
        """The table one version on. `actor` is the guest who caused the entry, and `at` its time.
        Raises `IllegalAction` for an action that the rules forbid."""
        changes: dict[str, Any] = {}
        match entry:
            case entries.Acted():
                return self._after_action(entry.action, actor, at)
            case entries.Opened() | entries.Dealt():
                return self.begun(self.id, self.version + 1, entry, at)
            case entries.Undone():
                record = to_record(self.hand)
                hand = from_record({**record, "actions": record["actions"][: entry.kept]})
                changes = {"deal": hand, "moved_at": at, "assisted": True, "turn_lost": False}
                changes["version_of_last_move"] = self.version + 1
            case entries.Hinted():
                changes = {"assisted": True}
            case entries.Discarded():
                changes = {"discarded": True}
            case entries.Configured():
                length = entry.length or self.length
                changes = {"next_rules": entry.rules, "next_bots": entry.bots, "length": length}
                if entry.players:
                    changes |= {
                        "players": entry.players,
                        "chairs": Chairs(len(entry.players), all_chairs(entry.rules.seats)),
                        "totals_at_deal": (0,) * len(entry.players),
                    }
            case entries.Shuffled():
                if self.next_proof:
                    randomness = (*self.next_proof.randomness, entry.randomness)
                    changes = {
                        "next_proof": replace(self.next_proof, randomness=randomness),
                        "shufflers": (*self.shufflers, actor),
                    }
            case entries.Seated() | entries.GroupChanged():
                return self._after_people(entry, at)
            case entries.Said():
                pass
            case _:
                assert_never(entry)
        return replace(self, version=self.version + 1, **changes)

    def _after_action(self, action: Action, actor: str | None, at: float) -> "Table":
        hand, chair, version = self.hand.apply(action), self.turn, self.version + 1
        mover = self.players[chair] if actor or not self._bot_plays(chair) else None
        # Most entries are actions, and `replace` would cost more than the rules do.
        table = object.__new__(Table)
        vars(table).update(
            vars(self),
            deal=hand,
            result=hand.result,
            version=version,
            version_of_last_move=version,
            moved_at=at,
            turn_lost=False,
            credit=self.credit.after_move(chair, mover),
        )
        return table

    def _after_people(self, entry: entries.Seated | entries.GroupChanged, at: float) -> "Table":
        group = entry.group or FriendGroup()
        table = replace(self, version=self.version + 1, players=entry.players, group=group)
        if isinstance(entry, entries.Seated) and (pair := entry.succession):
            credit, devices = self.credit.handed_on(*pair), self._devices_joining(*pair)
            table = replace(table, credit=credit, devices=devices)
        starts_the_clock = table.on_the_clock and not self.on_the_clock
        if self.paused or starts_the_clock or self._gives_the_turn_to_another(entry.players):
            table = replace(table, moved_at=at, turn_lost=False)
        elif group.runs_itself:
            table = table._with_the_clock_after(self, at)
        return table._with_own_totals()

    def _with_the_clock_after(self, before: "Table", at: float) -> "Table":
        """Notes a turn that has run out. Someone who is back for any other turn has the whole of
        it, and the first who is back at an idle table starts its wait afresh."""
        to_act = self.players[self.turn] if self.in_play else None
        had_a_bot, has_a_bot = (each.group.has_stand_in(to_act or "") for each in (before, self))
        if has_a_bot and not had_a_bot:
            return replace(self, turn_lost=True)
        takes_the_turn = had_a_bot and not has_a_bot and not self.turn_lost
        wakes = self.playing_now and not before.playing_now
        return replace(self, moved_at=at) if takes_the_turn or wakes else self

    def _with_own_totals(self) -> "Table":
        """Once a hand is over its totals stand, so that no coming or going changes who won."""
        if not (self.own_totals and self.in_play):
            return self
        held = {Chair(chair): guest for chair, guest in enumerate(self.players) if guest}
        totals = list(self.totals_at_deal)
        for chair, guest in held.items():
            totals[chair] = self.credit.earlier.get(guest, 0)
        return replace(self, totals_at_deal=tuple(totals), own_chairs=frozenset(held))

    def _devices_joining(self, old: str, new: str) -> Devices:
        if not self.group.counts_for:
            return self.devices
        return self.devices.joined(*((new, old) if self.sat_before(new, old) else (old, new)))

    def _gives_the_turn_to_another(self, players: Players) -> bool:
        """Someone who has only just been handed the cards has kept nobody waiting."""
        return self.in_play and players[self.turn] != self.players[self.turn]
