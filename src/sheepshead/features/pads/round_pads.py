"""Score pads for the tables of a round. Whoever calls these has checked who is asking."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import select

from sheepshead.features.clubs.club import Club, new_id
from sheepshead.features.pads.pad import Pad, Player, Round, check_size, resized
from sheepshead.features.pads.rows import insert_pad, seating_of
from sheepshead.features.pads.schema import pad_players, pads
from sheepshead.features.pads.seating import Seating
from sheepshead.features.pads.service import Pads
from sheepshead.game.refusals import Illegal
from sheepshead.server.store.database import Database


class Progress(NamedTuple):
    version: int
    players: tuple[Player, ...]
    """By number, as are the totals, with those who have left."""
    seated: list[int]
    planned: int
    totals: list[int]
    played: int
    finished: bool
    blank: bool
    """Whether it has no hand or other result."""
    paper: bool
    """Whether one line stands for several hands, as a paper sheet's totals do."""


class RoundPads:
    def __init__(self, database: Database) -> None:
        self._database, self._pads = database, Pads(database)

    def create(self, club: Club, players: Sequence[Player], round: Round) -> str:
        """Gives the id of a new pad with the club's rules, on which the first player deals."""
        check_size(len(players))
        pad = Pad(
            id=new_id(),
            club_id=club.id,
            players=tuple(players),
            seating=Seating.as_listed(len(players)),
            rules=resized(club.rules, len(players)),
            round=round,
            written_at=self._database.now(),
        )
        with self._database.writing() as connection:
            insert_pad(connection, pad)
        return pad.id

    def reseat(self, pad_id: str, players: Sequence[Player], hands: int) -> None:
        """Puts other people at a table that has not begun. Its link stays the same."""
        check_size(len(players))

        def reseated(pad: Pad) -> Pad:
            if pad.hands:
                raise Illegal("That table has begun to play, so its seats cannot be changed.")
            return replace(
                pad,
                players=tuple(players),
                seating=Seating.as_listed(len(players)),
                rules=resized(pad.rules, len(players)),
                round=pad.round and pad.round._replace(hands=hands),
            )

        self._pads.revise(pad_id, reseated)

    def seat(self, pad_id: str, player: Player, after: int | None = None) -> None:
        self._pads.revise(pad_id, lambda pad: pad.joined_by(player, after))

    def unseat(self, pad_id: str, number: int) -> None:
        self._pads.revise(pad_id, lambda pad: pad.left_by(number))

    def describe(self, pad_id: str, round: Round) -> None:
        """The hands that it has move to the round's date."""

        def described(pad: Pad) -> Pad:
            hands = tuple(hand.model_copy(update={"night": round.night}) for hand in pad.hands)
            return replace(pad, round=round, hands=hands)

        self._pads.revise(pad_id, described)

    def delete(self, pad_id: str) -> None:
        """Its hands no longer count for the club."""
        with self._database.writing() as connection:
            self._pads.revise(pad_id, lambda pad: replace(pad, hands=()))
            connection.execute(pads.delete().where(pads.c.id == pad_id))

    def progress(self, pad_ids: Collection[str]) -> dict[str, Progress]:
        """It reads no hand. One query, so that the names and the totals are of one moment."""
        chairs = pad_players.c
        # Only a pad's first chair brings its JSON, which is the costly part to read.
        on_first = (pads.c.id == chairs.pad_id) & (chairs.chair == 0)
        query = (
            select(chairs.pad_id, chairs.name, chairs.member_id)
            .add_columns(pads.c.version, pads.c.seating, pads.c.in_round, pads.c.sums)
            .outerjoin_from(pad_players, pads, on_first)
            .where(chairs.pad_id.in_(pad_ids))
            .order_by(chairs.pad_id, chairs.chair)
        )
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        players: dict[str, list[Player]] = defaultdict(list)
        for pad_id, name, member_id, *_ in rows:
            players[pad_id].append(Player(name, member_id))
        return {
            pad_id: Progress(
                version=version,
                players=tuple(players[pad_id]),
                seated=list(seating_of(seating, len(players[pad_id])).seated),
                planned=Round(**in_round).hands,
                **sums,
            )
            for pad_id, _, _, version, seating, in_round, sums in rows
            if in_round
        }
