"""One person on two devices, and two people in one seat, at a club's table in a real database."""

import random
import time
from dataclasses import dataclass, field
from itertools import count

import pytest
from sqlalchemy import select

from sheepshead.features.clubs import schema as clubs_schema
from sheepshead.features.clubs.service import Clubs
from sheepshead.features.history.score_sheet import score_sheet
from sheepshead.game.commands import dealing, handing_over, seating
from sheepshead.game.model.entries import Acted
from sheepshead.game.model.friend_group import key_of
from sheepshead.game.model.kinds import FRIENDS
from sheepshead.game.refusals import Illegal, NotHost
from sheepshead.game.views.table_view import table_view
from sheepshead.rules.game import Length
from sheepshead.server.guests.profile import ProfileChanges
from sheepshead.server.store.log import LATEST
from sheepshead.server.tables.service import Tables
from sheepshead.server.workers.slices import all_at_once
from tests.support.stores import guest_data_in, stores_on
from tests.support.tables import RULES

CYS_SEAT = 1


class Night:
    """Ann hosts, and Cy is a member. Nobody is away until the test says so."""

    def __init__(self, database):
        stores = stores_on(database)
        self.database, self.guests, self.tables = database, stores.guests, stores.tables
        self.merging = guest_data_in(stores)
        self.cookies, self.records = {}, count()
        self.ann = self.guest("Ann")
        self.club = Clubs(database).create(self.guest("Runner"), "Fridays", RULES).id
        opened = dealing.undealt(
            FRIENDS,
            self.ann,
            RULES,
            Length("hands", 99),
            "club",
            club=self.club,
            rng=self.tables.rng,
        )
        self.id = self.tables.open(self.ann, opened).id
        self.cy = self.come("Cy")
        self.cys_record = self.join_the_club(self.cy)

    @property
    def table(self):
        # From the log, as a server that has just started would have it.
        return Tables(self.database).load(self.id)

    def do(self, command, guest=None, **how):
        guest = guest or self.ann
        return self.tables.change(self.id, lambda table: command(table, guest, **how), guest)

    def guest(self, name):
        guest, cookie = self.guests.create()
        self.cookies[guest] = cookie
        self.guests.update(guest, ProfileChanges(name=name))
        return guest

    def come(self, name, guest=None):
        guest = guest or self.guest(name)
        self.do(seating.sit, guest, invite=self.table.group.invite)
        return guest

    def join_the_club(self, guest):
        record = f"record {next(self.records)}"
        row = {"id": record, "club_id": self.club, "guest_id": guest, "name": record}
        with self.database.writing() as connection:
            facts = {"active": True, "runs": False, "joined_at": time.time()}
            connection.execute(clubs_schema.members.insert(), row | facts)
        return record

    def stop_playing(self, guest):
        self.do(lambda table, _: seating.changed(table, table.group.hurried(guest, 0)))

    def tell(self, command, person, absent, by=None):
        return self.do(command, by, person=key_of(self.id, person), absent=key_of(self.id, absent))

    def same(self, person, absent):
        return self.tell(handing_over.same_person, person, absent)

    def merge(self, old, into):
        all_at_once(self.merging.open_link(self.guests.new_link_key(into), self.cookies[old]))

    def deal(self):
        return self.tables.change(self.id, lambda table: dealing.deal(table, self.tables.rng))

    def play_until(self, done):
        """The first to speak picks, so that every seat scores."""
        table = self.tables.load(self.id)
        while not done(table):
            move = Acted(seat=table.turn, action=table.hand.legal[0])
            mover = None if table.bot_to_move else table.players[table.turn]
            table = self.tables.change(self.id, lambda _, move=move: move, mover)
        return table

    def finish(self):
        return self.play_until(lambda table: table.result).scores

    def hand(self):
        self.deal()
        return self.finish()

    def standings(self):
        with self.database.reading() as connection:
            rows = connection.execute(select(clubs_schema.standings))
            return {row.member_id: (row.total, row.hands) for row in rows}

    def friends(self, viewer=None):
        table = self.table
        return table_view(table, viewer or self.ann, self.guests.names(table.known))["friends"]

    def people(self):
        return {one["name"]: (one["seat"], one["total"]) for one in self.friends()["people"][1:]}

    def sheet(self):
        sheet = all_at_once(score_sheet(self.tables.log, self.guests, self.table, self.ann, LATEST))
        return {
            one["name"]: (one["total"], one["hands"]) for one in sheet["people"] if not one["you"]
        }


@pytest.fixture
def night(database):
    return Night(database)


def on_a_new_device(night):
    """Cy plays a hand, and is handed his seat on another device. Gives that, and his score."""
    score = night.hand()[CYS_SEAT]
    night.stop_playing(night.cy)
    night.same(phone := night.come("Cy"), night.cy)
    return phone, score


def test_a_members_hands_go_on_counting_through_two_new_devices(night):
    phone, total = on_a_new_device(night)
    total += night.hand()[CYS_SEAT]
    night.stop_playing(phone)
    night.do(handing_over.hand_back, person=key_of(night.id, night.come("Cy")), seat=CYS_SEAT)
    total += night.hand()[CYS_SEAT]
    assert night.standings() == {night.cys_record: (total, 3)}
    assert night.people() == {"Cy": (CYS_SEAT, total)}


def test_a_seat_taken_back_before_the_start_counts_too(night):
    phone = night.come("Cy")
    night.stop_playing(night.cy)
    night.same(phone, night.cy)
    score = night.hand()[CYS_SEAT]
    assert night.standings() == {night.cys_record: (score, 1)}


def test_a_hand_counts_once_when_the_new_device_joins_the_club_too(night):
    phone, total = on_a_new_device(night)
    second_record = night.join_the_club(phone)
    total += night.hand()[CYS_SEAT]
    assert night.standings() == {night.cys_record: (total, 2)}

    all_at_once(night.merging.erase(night.cy))
    score = night.hand()[CYS_SEAT]
    assert night.standings() == {night.cys_record: (total, 2), second_record: (score, 1)}


def test_nothing_more_counts_for_a_member_who_was_erased(night):
    _, score = on_a_new_device(night)
    all_at_once(night.merging.erase(night.cy))
    night.hand()
    assert night.standings() == {night.cys_record: (score, 1)}


@pytest.mark.parametrize(
    ("old", "into"),
    [("first", "phone"), ("phone", "first"), ("first", "third"), ("phone", "third")],
)
def test_the_hands_go_on_counting_when_a_private_link_merges_the_guests(night, old, into):
    phone, total = on_a_new_device(night)
    devices = {"first": night.cy, "phone": phone, "third": night.guest("Cy")}
    night.merge(devices[old], devices[into])
    total += night.hand()[CYS_SEAT]
    assert night.standings() == {night.cys_record: (total, 2)}


@pytest.mark.parametrize("hand_over", [False, True])
def test_someone_dealt_in_first_has_name_total_standing_and_seat_made_whole(night, hand_over):
    total = night.hand()[CYS_SEAT]
    night.stop_playing(night.cy)
    phone = night.come("Cy")
    meanwhile = night.hand()[2]
    assert night.people() == {"Cy": (CYS_SEAT, total), "Cy 2": (2, meanwhile)}
    total += meanwhile

    cards = night.deal().view_of(phone)
    if hand_over:
        night.finish()
    for _ in range(2):
        table = night.same(phone, night.cy)
    if not hand_over:
        assert table.view_of(phone) == cards
    night.come("Dot")
    total += night.finish()[2]
    assert night.people() == {"Cy": (2, total), "Dot": (3, 0)}
    assert night.sheet() == {"Cy": (total, 3), "Dot": (0, 0)}
    assert night.standings() == {night.cys_record: (total, 3)}

    total += night.hand()[CYS_SEAT]
    assert night.people()["Cy"] == (CYS_SEAT, total)
    assert night.table.players[2] is None
    assert night.standings() == {night.cys_record: (total, 4)}


@pytest.mark.parametrize("joins", ["before", "after"])
def test_hands_played_meanwhile_count_once_whenever_the_device_joined_the_club(night, joins):
    first = night.hand()[CYS_SEAT]
    night.stop_playing(night.cy)
    phone = night.come("Cy")
    own_record = joins == "before" and night.join_the_club(phone)
    second = night.hand()[2]
    if not own_record:
        night.join_the_club(phone)
    night.same(phone, night.cy)
    apart = {night.cys_record: (first, 1), own_record: (second, 1)}
    assert night.standings() == (apart if own_record else {night.cys_record: (first + second, 2)})


def test_a_private_link_also_brings_in_the_hands_played_meanwhile(night):
    total = night.hand()[CYS_SEAT]
    night.stop_playing(night.cy)
    phone = night.come("Cy")
    total += night.hand()[2]
    night.merge(phone, night.cy)
    assert night.standings() == {night.cys_record: (total, 2)}


def test_going_back_to_the_first_device_keeps_the_first_seat_and_record(night):
    night.deal()
    phone = night.come("Cy")
    night.join_the_club(phone)
    total = night.finish()[CYS_SEAT]
    night.stop_playing(phone)
    night.deal()
    night.same(night.cy, phone)
    total += night.finish()[CYS_SEAT] + night.hand()[CYS_SEAT]
    assert night.standings() == {night.cys_record: (total, 3)}


def test_a_player_whom_the_host_removed_can_be_found_on_a_new_device(night):
    total = night.hand()[CYS_SEAT]
    phone = night.come("Cy")
    night.do(seating.remove, person=key_of(night.id, night.cy))
    assert [one["total"] for one in night.friends()["left"]] == [total]
    assert night.friends(phone)["left"] == []
    night.same(phone, night.cy)
    total += night.hand()[2]
    assert (night.sheet(), night.friends()["left"]) == ({"Cy": (total, 2)}, [])
    assert night.standings() == {night.cys_record: (total, 2)}


def test_a_player_who_was_erased_is_not_listed_as_having_left(night):
    all_at_once(night.merging.erase(night.cy))
    assert night.friends()["left"] == []


def test_a_mistake_ends_when_the_real_member_plays_and_no_hand_counts_twice(night):
    stranger, total = on_a_new_device(night)
    total += night.hand()[CYS_SEAT]
    night.come("Cy", night.cy)
    together = night.hand()
    total += together[2]
    night.stop_playing(night.cy)
    last = night.hand()[CYS_SEAT]
    assert night.standings() == {night.cys_record: (total, 3)}

    # If the host insists, only the two hands that have not counted are brought in.
    night.same(stranger, night.cy)
    assert night.standings() == {night.cys_record: (total + together[CYS_SEAT] + last, 5)}


def test_someone_else_has_the_seat_at_the_next_deal_and_none_of_the_score(night):
    total = night.hand()[CYS_SEAT]
    night.deal()
    night.play_until(lambda table: night.cy in table.credit.movers.values())
    night.stop_playing(night.cy)
    dot = night.come("Dot")
    for _ in range(2):
        assert dot not in night.tell(handing_over.give_seat, dot, night.cy).players
    total += night.finish()[CYS_SEAT]
    assert night.people() == {"Dot": (CYS_SEAT, 0)}
    own = night.hand()[CYS_SEAT]
    assert night.sheet() == {"Cy": (total, 2), "Dot": (own, 1)}
    assert night.standings() == {night.cys_record: (total, 2)}
    night.come("Cy", night.cy)
    assert night.people() == {"Dot": (CYS_SEAT, own), "Cy": (2, total)}


@pytest.mark.parametrize("command", [handing_over.same_person, handing_over.give_seat])
def test_only_the_host_may_and_never_to_a_player_who_has_come_back(night, command):
    night.deal()
    dot = night.come("Dot")
    with pytest.raises(Illegal, match="here now"):
        night.tell(command, dot, night.cy)
    night.stop_playing(night.cy)
    with pytest.raises(NotHost):
        night.tell(command, dot, night.cy, by=dot)


def test_two_who_have_played_in_this_hand_are_not_made_one(night):
    dot = night.come("Dot")
    night.hand()
    night.stop_playing(night.cy)
    with pytest.raises(Illegal, match="Both have had cards"):
        night.same(dot, night.cy)


def test_a_player_who_was_just_handed_the_cards_has_the_whole_wait(night):
    night.deal()
    turn_began = night.play_until(lambda table: table.turn == CYS_SEAT).moved_at
    night.stop_playing(night.cy)
    table = night.same(night.come("Cy"), night.cy)
    assert table.moved_at > turn_began
    with pytest.raises(Illegal, match="60 seconds"):
        seating.hurry(table, night.ann, turn_began + 60)


@dataclass(eq=False)
class Person:
    guests: list[str]
    records: list[str]
    """Empty for a visitor, who never joins."""
    scores: list[int] = field(default_factory=list)


class RestlessNight(Night):
    """It keeps its own count of what each person scores, on whatever device."""

    def __init__(self, database, seed):
        super().__init__(database)
        self.rng, self.movers = random.Random(seed), {}
        other_cy, visitor = self.come("Cy"), self.come("Cy")
        self.everyone = [
            Person([self.cy], [self.cys_record]),
            Person([other_cy], [self.join_the_club(other_cy)]),
            Person([visitor], []),
        ]

    def play(self, moves):
        for _ in range(moves):
            if not (table := self.tables.load(self.id)).in_play:
                table, self.movers = self.deal(), {}
            for person in self.everyone:
                if table.players[table.turn] in person.guests and not table.bot_to_move:
                    self.movers[table.turn] = person
            after = self.play_until(lambda now, then=table: now.version > then.version)
            for chair, person in self.movers.items() if after.result else ():
                person.scores.append(after.scores[chair])

    def change_device(self, person):
        old, rng = person.guests[-1], self.rng
        self.stop_playing(old)
        if rng.random() < 0.3:
            self.do(seating.remove, person=key_of(self.id, old))
        person.guests.append(new := self.guest("Cy"))
        self.do(seating.sit if self.table.free_chairs else seating.watch, new, invite=self.invite)
        if person.records and rng.random() < 0.3:
            person.records.append(self.join_the_club(new))
        self.play(rng.choice([0, 10, 50]))
        self.same(new, old)
        if self.table.free_chairs:
            self.come("Cy", new)

    def merge_two_devices(self, person):
        if len(person.guests) > 1:
            old, into = self.rng.sample(person.guests, 2)
            self.merge(old, into)
            current = into if person.guests[-1] == old else person.guests[-1]
            person.guests = [*(one for one in person.guests if one not in (old, current)), current]

    @property
    def invite(self):
        return self.table.group.invite


@pytest.mark.parametrize("seed", range(2))
def test_whoever_changes_device_no_score_moves_to_another_and_none_is_lost(database, seed):
    night = RestlessNight(database, seed)
    for _ in range(12):
        night.play(night.rng.randrange(40))
        deed = night.rng.choice([night.change_device, night.change_device, night.merge_two_devices])
        deed(night.rng.choice(night.everyone))
    standings, earned = night.standings(), night.table.earned
    for person in night.everyone:
        assert earned.get(person.guests[-1], 0) == sum(person.scores)
        lines = [standings.pop(record, (0, 0)) for record in person.records]
        counted = person.scores if person.records else []
        assert sum(total for total, _ in lines) == sum(counted)
        assert sum(hands for _, hands in lines) == len(counted)
    assert standings == {}
