"""People come, go, rename and change phones at random, and answer every question truthfully."""

import random
from dataclasses import dataclass

import pytest

from tests.support.clubs import Club
from tests.support.guest import Guest

FEW_NAMES = ("Bob", "bob", "Robert", "Walt", "Cy", "Dot")
STEPS = 60


@dataclass(eq=False)
class Person:
    name: str
    """As the club shows it, or last did."""
    phone: Guest | None = None
    key: str | None = None
    """None for a visitor."""
    member: bool = False
    total: int = 0
    hands: int = 0


class Evening:
    def __init__(self, server, seed):
        self.server, self.chance, self.club = server, random.Random(seed), Club(server)
        self.runner = Person("Ann", self.club.people[0], self.club.key_of("Ann"), member=True)
        self.people, self.pads, self.done = [self.runner], [], set()

    def anyone(self, which):
        fit = [one for one in self.people if one is not self.runner and which(one)]
        return self.chance.choice(fit) if fit else None

    def tell(self, route, guest=None, **body):
        reply = self.club.tell(route, guest, **body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def note(self, person, shown):
        person.key, person.name, person.member = shown["key"], shown["name"], True
        if person not in self.people:
            self.people.append(person)
        return person

    def join(self, person, name, same, phone):
        club = self.tell("members", phone, invite=self.club.invite, name=name, same_person=same)
        person.phone = phone
        return self.note(person, next(one for one in club["members"] if one["you"]))

    def is_taken(self, name):
        return any(one.member and one.name.lower() == name.lower() for one in self.people)

    def add(self, person, same):
        club = self.tell("names", name=person.name, same_person=same)
        return self.note(person, next(one for one in club["members"] if one["name"] == person.name))

    def newcomer_joins(self):
        return self.join(Person(""), self.chance.choice(FEW_NAMES), False, Guest(self.server))

    def name_is_added(self):
        name = self.chance.choice(FEW_NAMES)
        return not self.is_taken(name) and self.add(Person(name), same=False)

    def visitor_comes(self):
        self.people.append(Person(f"Visitor {len(self.people)}"))
        return True

    def gets_a_phone(self):
        person = self.anyone(lambda one: not one.phone and (one.member or not one.key))
        return person and self.join(person, person.name, True, Guest(self.server))

    def renames(self):
        if person := self.anyone(lambda one: one.member and one.phone):
            name = self.chance.choice([*FEW_NAMES, *(one.name for one in self.people if one.key)])
            club = self.tell("members", person.phone, name=name)
            return self.note(person, next(one for one in club["members"] if one["you"]))
        return None

    def leaves(self):
        if person := self.anyone(lambda one: one.member and one.phone):
            self.tell("leave", person.phone)
            person.member = False
        return person

    def is_removed(self):
        if person := self.anyone(lambda one: one.member):
            self.tell("remove", person=person.key)
            self.club.invite, person.member = self.tell("invite")["invite"], False
        return person

    def returns(self):
        person = self.anyone(lambda one: one.key and not one.member)
        if person and person.phone:
            return self.join(person, self.chance.choice(FEW_NAMES), False, person.phone)
        if not person or self.is_taken(person.name):
            return None
        # With two of the name to choose from, she would add him afresh and join the right one.
        twins = [one for one in self.people if one.name.lower() == person.name.lower()]
        alone, old = twins == [person] and person.name not in FEW_NAMES, person.key
        self.add(person, same=alone)
        return alone or self.tell("unite", person=old, into=person.key)

    def carries_to_a_new_phone(self):
        if person := self.anyone(lambda one: one.phone):
            key, phone = person.phone.http.post("/api/me/link").json()["key"], Guest(self.server)
            if person.member and self.chance.random() < 0.5:
                self.tell("members", phone, invite=self.club.invite, name="New", same_person=False)
            phone.http.post("/api/me/carry", json={"key": key}).raise_for_status()
            person.phone = phone
        return person

    def loses_the_phone(self):
        if person := self.anyone(lambda one: one.member and one.phone):
            key, name = person.key, person.name
            self.join(person, name, False, Guest(self.server))
            self.tell("unite", person=person.key, into=key)
            person.key, person.name = key, name
        return person

    def are_joined_by_mistake(self):
        first, second = (self.anyone(lambda one: one.member) for _ in range(2))
        if first is not second:
            self.tell("unite", person=first.key, into=second.key)
            self.play(on_a_new_pad=False)
            return self.tell("separate", person=first.key)
        return None

    def play(self, on_a_new_pad=True):
        present = [one for one in self.people if one.member or not one.key]
        if on_a_new_pad and len(present) >= 3:
            players = self.chance.sample(present, 3)
            self.pads.append((self.club.pad([one.name for one in players]), players))
        if self.pads:
            pad, players = self.pads[-1] if on_a_new_pad else self.chance.choice(self.pads)
            hand = pad.add(picker=self.chance.randrange(3), points=self.chance.randrange(20, 100))
            for person, score in zip(players, hand["hands"][-1]["scores"], strict=True):
                person.total, person.hands = person.total + score, person.hands + 1
        return self.pads

    def play_on(self):
        return self.play(on_a_new_pad=False)

    def check(self):
        rows = self.club.get("/standings").json()
        assert {row["name"]: (row["total"], row["hands"]) for row in rows} == {
            one.name: (one.total, one.hands) for one in self.people if one.member
        }


EVENTS = (
    *("newcomer_joins", "name_is_added", "visitor_comes", "gets_a_phone", "renames", "leaves"),
    *("is_removed", "returns", "returns", "carries_to_a_new_phone", "loses_the_phone"),
    *("are_joined_by_mistake", "play", "play", "play", "play_on"),
)


@pytest.mark.parametrize("seed", range(2))
def test_no_standing_moves_to_another_person_and_none_is_lost(server, seed):
    evening = Evening(server, seed)
    while len(evening.done) < len(set(EVENTS)) or len(evening.pads) < STEPS // 6:
        for event in evening.chance.choices(EVENTS, k=STEPS):
            if getattr(evening, event)():
                evening.done.add(event)
            evening.check()
    while any(one.key and not one.member and one.phone for one in evening.people):
        evening.returns()
    evening.check()
    assert sum(one.hands > 0 for one in evening.people if one.member) >= 3
