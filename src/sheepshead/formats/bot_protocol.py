"""The bot protocol: one JSON request a line in, one JSON reply a line out."""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import BinaryIO, TypeAlias

from sheepshead.formats.json_text import parse_document
from sheepshead.rules import legality
from sheepshead.rules.actions import Action, parse_action
from sheepshead.rules.calls import is_callable
from sheepshead.rules.cards import HIDDEN, QUEENS_OF
from sheepshead.rules.errors import MalformedInput, quote
from sheepshead.rules.fields import (
    check_distinct,
    read_cards,
    read_list,
    read_rules,
    read_seat,
    read_stake,
    read_whole_number,
    require,
)
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.options import Rules
from sheepshead.rules.progress import Progress
from sheepshead.rules.seats import Seat
from sheepshead.rules.view import View

Bot: TypeAlias = Callable[[View, int], str]
"""Takes a view and a seed, and returns one of the view's legal actions."""

MAX_LINE_BYTES = 64 * 1024


def run_bot(choose: Bot) -> None:
    """Answers requests on standard input with `choose(view, seed)`, until the input ends."""
    for line in _lines(sys.stdin.buffer):
        try:
            if len(line) > MAX_LINE_BYTES:
                raise MalformedInput(f"A request is at most {MAX_LINE_BYTES:,} bytes.")
            # Always UTF-8, as lines are split at a byte. A request has no free text to garble.
            request = parse_document(line.decode(errors="replace"))
            reply = {"action": choose(*read_request(request))}
        except MalformedInput as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. One that is too long is cut just past the limit."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES)
        # UTF-16 leaves a zero after its last line, which must not get a reply of its own.
        if line.strip(b" \t\r\n\0"):
            yield line


def read_request(data: object) -> tuple[View, int]:
    """The view and seed of a request, checked to be a position that could have arisen."""
    request = require(data, "request", "rules", "dealer", "seat", "hand", "history", "legal")
    rules = read_rules(request["rules"])
    blind = request.get("blind")
    view = View(
        rules,
        read_seat(request["dealer"], rules, "dealer"),
        read_seat(request["seat"], rules, "seat"),
        read_cards(request["hand"], rules.hand_size, "The hand"),
        None if blind is None else read_cards(blind, rules.blind_size, "The blind"),
        tuple(_read_step(step, rules) for step in read_list(request["history"], "history")),
        tuple(parse_action(action) for action in read_list(request["legal"], "legal")),
        read_stake(request.get("stake", 1)),
    )
    _check_history(view)
    _check_turn(view)
    return view, read_whole_number(request.get("seed", 0), "seed")


def _read_step(step: object, rules: Rules) -> tuple[Seat, Action]:
    if not isinstance(step, list) or len(step) != 2:
        raise MalformedInput('Each step of "history" is a seat and an action: [0, "pick"].')
    return read_seat(step[0], rules, "seat"), parse_action(step[1], hidden_allowed=True)


def _check_history(view: View) -> None:
    picked = any(seat == view.seat and action.verb == "pick" for seat, action in view.history)
    if picked != (view.blind is not None):
        raise MalformedInput('"blind" holds its cards if this seat picked, and is null otherwise.')
    progress = Progress.start(view.rules, view.dealer)
    seen = [*view.hand, *(view.blind or ())]
    for index, (seat, action) in enumerate(view.history):
        reason = legality.why_not_now(progress, action)
        if not reason and seat != progress.turn:
            reason = f"It is the turn of seat {progress.turn}."
        if not reason and seat == view.seat:
            reason = _why_not_own(replace(view, history=view.history[:index]), progress, action)
        elif not reason:
            reason = _why_not_others(progress, action)
        if reason:
            raise MalformedInput(f"History step {index + 1} ({quote(action)}): {reason}")
        if seat != view.seat and progress.phase in ("play", "bury"):
            seen += [card for card in action.cards if card != HIDDEN]
        progress = progress.after(action)
    check_distinct(seen)
    _check_blitzes(view, progress)


def _check_blitzes(view: View, progress: Progress) -> None:
    holders = dict.fromkeys((*view.hand, *(view.blind or ())), view.seat)
    holders |= {card: seat for trick in progress.all_tricks for seat, card in trick.plays}
    for seat, colour in progress.blitzes:
        for queen in QUEENS_OF[colour]:
            if holders.setdefault(queen, seat) != seat:
                raise MalformedInput(f"Seat {seat} shows {queen} in a blitz, but cannot hold it.")


def _why_not_own(before: View, progress: Progress, action: Action) -> str | None:
    if HIDDEN in action.cards:
        return "A seat's own cards are never hidden from it."
    return legality.why_not(progress, before.held, action)


def _why_not_others(progress: Progress, action: Action) -> str | None:
    if action.verb == "call":
        called, *under = action.cards
        if not is_callable(progress.rules, called, under=bool(under)):
            return "These rules have no such call."
    elif action.verb == "play" and action.card == HIDDEN:
        already_played = any(HIDDEN in trick.cards for trick in progress.all_tricks)
        if progress.turn != progress.picker or progress.contract.under != HIDDEN or already_played:
            return "Only the picker's under card is played face down."
    return None


def _check_turn(view: View) -> None:
    known = Knowledge(view)
    if known.progress.phase == "over" or known.progress.turn != view.seat:
        raise MalformedInput(f"After this history it is not the turn of seat {view.seat}.")
    if not view.legal:
        raise MalformedInput('"legal" is empty.')
    for action in view.legal:
        if reason := legality.why_not(known.progress, known.held, action):
            raise MalformedInput(f'"legal" lists {quote(action)}, which is not legal: {reason}')
