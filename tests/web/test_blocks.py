"""Blocking a player."""

import pytest

from sheepshead.features.open_tables import blocks
from tests.support.guest import Guest, problem
from tests.support.in_process import InProcessServer
from tests.support.party import finish_hand, gather
from tests.support.strangers import block, carry, id_of, names_at, sit_at, strangers


@pytest.fixture
def server(location):
    with InProcessServer(location) as running:
        yield running
    assert running.logged("error") == []


def blocked_by(guest):
    return [block["name"] for block in guest.http.get("/api/me/blocks").json()]


def test_the_blocker_plays_the_hand_out_and_the_two_are_then_kept_apart(server):
    ann, bob = strangers(server, "Ann", "Bob")
    made = block(ann, "Bob").json()
    assert (made["leaving"], block(ann, "Bob").json()) == (True, made)
    assert not any(person["parting"] for person in bob.people())
    view = finish_hand([ann])
    ann.send(view["version"], "next")
    assert names_at(bob) == ["Bob"]
    assert len(ann.http.get("/api/me/hands").json()) == 1
    assert ann.find_a_game().path != bob.path
    for one, other in ((ann, bob), (bob, ann)):
        assert [table["id"] for table in one.http.get("/api/open-tables").json()] == [id_of(one)]
        assert problem(sit_at(one, id_of(other))) == (409, "table-full")
    assert (blocked_by(ann), blocked_by(bob)) == (["Bob"], [])
    assert bob.http.delete(f"/api/me/blocks/{made['key']}").json() == []
    assert blocked_by(ann) == ["Bob"]
    assert ann.http.delete(f"/api/me/blocks/{made['key']}").json() == []
    assert sit_at(bob, id_of(ann)).is_success


def test_only_a_host_stays_and_a_block_holds_against_an_invitation(server):
    (host,) = gather(server, 1, start=False, open=True, name="Host")
    ann, bob, cy = strangers(server, "Ann", "Bob", "Cy")
    assert not block(host, "Cy").json()["leaving"]
    key = bob.people()[1]["key"]
    for _ in range(2):
        assert bob.tell("block", person=key).json()["leaving"]
    assert names_at(ann) == ["Host", "Ann"]
    assert problem(bob.tell("seats", invite=host.invite)) == (409, "table-full")
    assert cy.find_a_game().path != host.path


def test_a_block_needs_someone_whom_the_caller_has_met_and_has_a_limit(server, monkeypatch):
    ann, _, _ = strangers(server, "Ann", "Bob", "Cy")
    outsider = Guest(server).start()
    outsider.path = ann.path
    assert problem(outsider.tell("block", person=ann.people()[0]["key"]))[0] == 404
    assert problem(block(ann, "Ann")) == problem(ann.tell("block", person="x")) == (422, "illegal")
    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    assert block(ann, "Bob").is_success
    assert problem(block(ann, "Cy")) == (429, "too-many")


def test_blocks_follow_both_through_a_merge_and_go_with_either(server):
    bob, ann = strangers(server, "Bob", "Ann")
    block(ann, "Bob").raise_for_status()
    for guest, name in ((ann, "Annie"), (bob, "Robert")):
        phone = Guest(server)
        phone.http.post("/api/me", json={"name": name})
        carry(guest, into=phone)
    assert ann.find_a_game().path != bob.find_a_game().path
    assert [one["name"] for one in ann.http.get("/api/me/data").json()["blocks"]] == ["Bob"]
    assert bob.http.get("/api/me/data").json()["blocks"] == []
    bob.http.delete("/api/me").raise_for_status()
    assert blocked_by(ann) == []


def test_a_merge_leaves_one_seat_and_parts_a_pair_that_it_brings_together(server):
    ann, bob = strangers(server, "Ann", "Bob")
    block(bob, "Ann").raise_for_status()
    (other_phone,) = strangers(server, "Ann's phone")
    ann.find_a_game(partner="jack-of-diamonds")
    other_phone.tell("leave").raise_for_status()
    bob.find_a_game()
    assert other_phone.find_a_game().path == bob.path
    ann.tell("leave").raise_for_status()
    carry(other_phone, into=ann)
    assert names_at(bob) == ["Bob"]
    cy = Guest(server).find_a_game("Cy", "jack-of-diamonds")
    carry(cy, into=bob)
    assert len(bob.http.get("/api/tables").json()) == 1
