"""Finds the cards, suits and numbers in a sentence."""

import re

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split()
RANKS = dict(zip("ace ten king queen jack nine eight seven".split(), "ATKQJ987", strict=True))
_NUMBER = rf"(?:\d+|{'|'.join(NUMBERS)})"
_CARD = rf"(?:{'|'.join(RANKS)}) of (?:clubs|spades|hearts|diamonds)"
_OWNER = "the picker|the partner|your partner|your teammate|a defender"
_THINGS = [
    rf"(?P<owner>{_OWNER})'s (?P<owned>{_CARD}|under card)",
    rf"(?P<card>{_CARD})",
    rf"(?P<behind>the|{_NUMBER}) (?P<who>picker|partner|defender|player)s? \w+ after you",
    rf"(?P<least>at least )?(?P<points>{_NUMBER}) points?(?P<show> on show)?",
    rf"(?P<some>{_NUMBER}) (?:higher |other )?(?P<of>trump|club|spade|heart)s?",
    rf"(?P<number>(?!no\b){_NUMBER}|no(?= queens| jacks))",
    r"(?P<suit>clubs|spades|hearts)",
]
_THING = re.compile(rf"\b(?:{'|'.join(_THINGS)})\b")


def _number(word):
    return int(word) if word.isdigit() else NUMBERS.index(word)


def _card(name):
    rank, _, suit = name.split()
    return RANKS[rank] + suit[0].upper()


def read(truth, sentence):
    """The things named, in order; and whether what it says in passing is true: whose a card is, and
    who plays next."""
    things, asides = [], []
    for found in _THING.finditer(sentence.lower()):
        if found["owner"]:
            card = truth.under if found["owned"] == "under card" else _card(found["owned"])
            things.append(card)
            asides.append(_is_owned(truth, card, found["owner"]))
        elif found["who"]:
            asides.append(_is_behind(truth, found["behind"], found["who"]))
        else:
            things.append(_thing(found))
    return things, all(asides)


def _thing(found):
    if found["card"]:
        return _card(found["card"])
    if found["points"]:
        how = "at least" if found["least"] else "on show" if found["show"] else "exactly"
        return _number(found["points"]), how
    if found["some"]:
        return _number(found["some"]), found["of"] + "s" * (found["of"] != "trump")
    return found["suit"] or _number(found["number"])


def _is_owned(t, card, owner):
    (seat,) = [seat for seat, played in t.trick if played == card]
    return {
        "the picker": seat == t.picker,
        "the partner": seat == t.partner and t.defending,
        "your partner": seat == t.partner and t.seat == t.picker,
        "your teammate": t.defending and t.ours(seat),
        "a defender": t.picker is not None and not t.picking(seat),
    }[owner]


def _is_behind(t, how_many, who):
    if how_many == "the":
        return {"picker": t.picker, "partner": t.partner}[who] in t.behind
    counted = [seat for seat in t.behind if who == "player" or not t.picking(seat)]
    return len(counted) == _number(how_many)
