"""Whether a regular's remark is true. It is judged by the hand's record and by the words said, with
none of the code that chose them."""

import re
from typing import NamedTuple

from sheepshead import from_record

WORTH = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
RANKS = {"Ace": "A", "Ten": "T"}


class Scene(NamedTuple):
    """All is by seat. Someone who sits out has a number past the last seat."""

    record: dict
    """Of the finished hand."""
    actions: int
    """How many had been made when the remark was."""
    speaker: int
    people: dict[int, str]
    champions: list[int]
    is_first_hand: bool


class Facts:
    def __init__(self, scene):
        self.scene, self.me, record = scene, scene.speaker, scene.record
        hand = from_record(record)
        self.rules, self.seats = hand.rules, set(range(hand.rules.seats))
        self.history = [(seat, action.split()) for seat, action in hand.history]
        self.over = scene.actions == len(self.history)
        self.picker, self.cracker = self._who("pick"), self._who("crack")
        self.tricks = hand.progress.tricks
        self.played = sum(words[0] == "play" for _, words in self.history[: scene.actions])
        calls = [words[1] for _, words in self.history if words[0] == "call"]
        is_plain_jack = self.rules.partner == "jack-of-diamonds" and self._who("alone") is None
        self.called = (
            calls[0] if calls else "JD" if is_plain_jack and len(self.seats) == 5 else None
        )
        self.picking = {self.picker, self._who("play", self.called)} - {None}
        self.picking = set() if self.picker is None else self.picking
        self.winners = {seat for seat, score in enumerate(record["scores"]) if score > 0}

    def _who(self, *start):
        found = (seat for seat, words in self.history if tuple(words[: len(start)]) == start)
        return next(found, None)

    def side(self, seat):
        if seat not in self.seats or not self.picking:
            return set()
        return self.picking if seat in self.picking else self.seats - self.picking

    def points(self, seat):
        side = self.side(seat)
        cards = [card for trick in self.tricks if trick.winner in side for card in trick.cards]
        if self.picker in side:
            cards += next(words[1:] for _, words in self.history if words[0] == "bury")
        return sum(WORTH.get(card[0], 0) for card in cards)

    def won(self, seat):
        return self.over and seat in self.winners

    def lost(self, seat):
        return self.over and bool(self.side(seat)) and seat not in self.winners

    def swept(self, seat):
        return self.won(seat) and all(trick.winner in self.side(seat) for trick in self.tricks)

    def alone(self, seat):
        return self.won(seat) and self.picking == {seat}

    def leaster(self, seat):
        return self.won(seat) and self.picker is None and bool(self.tricks)

    def game(self, seat):
        return self.over and self.scene.champions == [seat]

    def is_close(self):
        return self.over and bool(self.picking) and 57 <= self.points(self.picker) <= 64

    def is_schneider(self):
        if not (self.over and self.picking):
            return False
        points = self.points(self.picker)
        return points <= 30 or 120 - points <= (29 if self.rules.safe_on_30 else 30)

    def may_cheer(self):
        beaten = self.seats - self.winners
        return len(self.side(self.me)) > 1 and beaten.isdisjoint(self.scene.people)

    def schmeared(self, giver):
        """The rank that the giver put on the speaker's winning card in the trick just ended, if
        everyone then knew that the two were on one side."""
        done, part = divmod(self.played, len(self.seats))
        if part or not done or self.tricks[done - 1].winner != self.me:
            return None
        plays = self.tricks[done - 1].plays
        order, card = [seat for seat, _ in plays], dict(plays).get(giver)
        if giver not in self.side(self.me) or order.index(giver) <= order.index(self.me):
            return None
        before = self.history[: self.history.index((giver, ["play", card]))]
        told = self.called is None or any(
            words == ["play", self.called] or (words == ["recrack"] and seat != self.picker)
            for seat, words in before
        )
        return card[0] if told and card[0] in "AT" else None


# `it` is the facts, and `who` the seat that the remark is about.
CLAIMS = {
    "greeting": lambda it, who: it.scene.is_first_hand and it.played < len(it.seats),
    "schmear": lambda it, who: it.schmeared(who),
    "sweep": lambda it, who: it.alone(who) and it.swept(who),
    "game": lambda it, who: it.game(who),
    "win_alone": lambda it, who: it.alone(who) and len(it.seats) == 5,
    "leaster": lambda it, who: it.leaster(who),
    "crack": lambda it, who: it.won(who) and it.cracker == who,
    "lost_pick": lambda it, who: it.lost(who) and it.picker == who,
    "pick": lambda it, who: it.won(who) and it.picker == who and it.lost(it.me),
    "close_win": lambda it, who: it.is_close() and it.won(who),
    "close_loss": lambda it, who: it.is_close() and it.lost(who),
    "our_sweep": lambda it, who: it.swept(who) and it.may_cheer(),
    "our_schneider": lambda it, who: it.is_schneider() and it.won(who) and it.may_cheer(),
    "their_schneider": lambda it, who: it.is_schneider() and it.lost(who),
    "our_pick": lambda it, who: it.won(who) and who != it.me and it.picking == {who, it.me},
}
# Whatever its occasion, a line that has these words claims this.
WORDS = {
    "every trick|all the tricks": lambda it, who: it.swept(who),
    "alone|by myself|by yourself": lambda it, who: it.alone(who),
    "schneider": lambda it, who: it.is_schneider(),
    "schmear": lambda it, who: it.schmeared(who),
    "leaster": lambda it, who: it.leaster(who),
    "crack": lambda it, who: it.cracker == it.me,
    "close|squeaker|whisker|near\\b": lambda it, who: it.is_close(),
    "game": lambda it, who: it.game(who),
    "partner": lambda it, who: it.picking == {who, it.me} and who != it.me,
    "defen|set\\b": lambda it, who: it.lost(it.picker),
    "i picked": lambda it, who: it.picker == it.me,
    "team|crew|together|us\\b": lambda it, who: len(it.side(it.me)) > 1 or it.lost(who),
    "morning|evening|tonight|again soon": lambda it, who: False,
}


def is_true(occasion, text, scene):
    """A remark to a person must be true of whoever it names, or of someone if it names none."""
    it = Facts(scene)
    if it.me in scene.people:
        return False
    named = [seat for seat, name in scene.people.items() if name and f", {name}" in text]
    if occasion.startswith("your_") or occasion in ("schmear", "our_pick"):
        return any(_holds(occasion, text, it, who) for who in named or scene.people)
    return not named and _holds(occasion, text, it, it.me)


def _holds(occasion, text, it, who):
    claims = [CLAIMS[re.sub("^(my|your)_", "", occasion)]]
    claims += [claim for words, claim in WORDS.items() if re.search(rf"\b({words})", text.lower())]
    cards = [rank for name, rank in RANKS.items() if re.search(rf"\b{name}\b", text)]
    return (
        all(claim(it, who) for claim in claims)
        and all(rank == it.schmeared(who) for rank in cards)
        and _figures_hold(occasion, [int(each) for each in re.findall(r"\d+", text)], it, who)
    )


def _figures_hold(occasion, figures, it, who):
    """A score is said with the winners' points first."""
    if not figures:
        return True
    own, rest = it.points(who), 120 - it.points(who)
    if len(figures) == 2:
        return it.over and figures == ([own, rest] if it.won(who) else [rest, own])
    return it.over and figures == [rest if occasion == "their_schneider" else own]
