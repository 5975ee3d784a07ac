"""What a reason promises for the rest of the hand, found by its words. A plan is true if the hand
can be played out so that it comes off. An aim must also be one that the advice serves.

`t` is the `Truth` now, `e` an `Ending`, `a` the card advised, and `b` the one that is kept."""

import re

from tests.support.reasons.futures import BRIEF, can_happen
from tests.support.reasons.reading import read
from tests.support.reasons.truth import printed_suit, worth

CHEAP_TRICK = 11


def _after(which, comes_off):
    def claim(t, *_):
        a, b = t.action[5:], t.rival[5:]
        return can_happen(t, getattr(t, which), lambda e: comes_off(t, e, a, b))

    return claim


def _plan(comes_off):
    return _after("action", comes_off)


def _fear(comes_true):
    """For what the other card is said to lead to."""
    return _after("rival", comes_true)


def _takes_a_trick(e, card):
    trick = e.trick_with(card)
    return trick in e.later and e.taker(trick) == e.me


def _is_led(e, card):
    return e.trick_with(card)[0] == (e.me, card)


def _takes_a_richer_trick(t, e, a, b):
    return _takes_a_trick(e, b) and worth(*dict(e.trick_with(b)).values()) > worth(*t.pot(a))


def _trumps(e, suit):
    return any(e.led(trick) == suit and e.me in e.trumpers(trick) for trick in e.later)


def _leads_the_call(t, e, a, b):
    first = next(trick for trick in e.tricks if e.led(trick) == e.suit(b)) if _is_led(e, b) else []
    return first == e.trick_with(b) and e.suit(b) == printed_suit(t.called)


def _schmears(t, e, a, b):
    taker = e.taker(e.trick_with(b))
    return not _is_led(e, b) and taker != e.me and e.ours(taker)


def _guards(t, e, a, b):
    ten, ace = ("T" + b[1], "A" + b[1])
    with_the_ace = e.trick_with(ace)
    is_guarded = with_the_ace == e.trick_with(b) and e.led(with_the_ace) == e.suit(b)
    return is_guarded and e.tricks.index(e.trick_with(ten)) > e.tricks.index(with_the_ace)


def _ducks(t, e, a, b):
    """Whoever goes ahead must expect the lead, so the duck has to be there after taking it."""
    trick = e.trick_with(b)
    place = [card for _, card in trick].index(b)
    stays_under = place > 0 and not e.beats(b, t.winning(trick[:place])[1])
    return stays_under and (not t.ahead(a) or len(t.held) > 2)


def _draws_from(e, seats):
    return any(e.suit(card) == "trump" for seat, card in e.now if seat in seats)


def _rivals(e):
    return [seat for seat, _ in e.now if not e.ours(seat)]


def _teammate_trumps(t, e, a, b):
    return any(seat != e.me and e.ours(seat) for seat in e.trumpers(e.now))


def _teammate_beats_it(t, e, a, b):
    return any(e.ours(seat) and e.beats(e.card_of(seat, e.now), t.best) for seat in t.behind)


def _trumped_behind_the_picker(t, e, a, b):
    return {*e.trumpers(e.now)} & {*t.behind[t.behind.index(t.picker) + 1 :]}


def _frees_to_trump(t, *things):
    suits = [thing for thing in things if isinstance(thing, str)]
    return all(can_happen(t, t.action, lambda e, suit=suit: _trumps(e, suit)) for suit in suits)


def _passes_up(t, reached_now):
    """Whether another card is sure to get there in this trick, and the one advised is not."""

    def misses(e):
        return not reached_now(e)

    others = [action for action in t.hand.legal if action != t.action]
    return can_happen(t, t.action, misses, BRIEF) and not all(
        can_happen(t, action, misses) for action in others
    )


def _plays_for(t, mark):
    return can_happen(t, t.action, lambda e: e.our_points() >= mark) and not _passes_up(
        t, lambda e: e.our_points(by_now=True) >= mark
    )


def _plays_for_tricks(how_many):
    def claim(t):
        lets_it_go = t.ahead(t.rival[5:]) and not t.ahead(t.action[5:]) and not t.ours(t.winner)
        return (
            not lets_it_go
            and can_happen(t, t.action, lambda e: how_many(e.ours(e.taker(x)) for x in e.tricks))
            and not _passes_up(t, lambda e: e.ours(e.taker(e.now)))
        )

    return claim


def _avoids_points(t):
    a, b = t.action[5:], t.rival[5:]
    on_show = [card for card in t.pot(a) if card not in t.out]
    return not t.ahead(a) or t.ahead(b) or worth(*on_show) <= CHEAP_TRICK


_KEPT_CARDS = {
    "for later|for a later trick|may yet take a trick|to take a trick with|a sure trick later"
    r"|keeps the \w+ of \w+, and no higher \w+ are out|out, and keep the .* out\.": _plan(
        lambda t, e, a, b: _takes_a_trick(e, b)
    ),
    "for a richer trick": _plan(_takes_a_richer_trick),
    "can still lead the called suit": _plan(_leads_the_call),
    "to schmear later": _plan(_schmears),
    "frees you to trump that suit|then you can trump it": _plan(
        lambda t, e, a, b: _trumps(e, t.suit(a))
    ),
    "need not fall to": _plan(_guards),
    "to duck with": _plan(_ducks),
    "to lead and lose": _plan(
        lambda t, e, a, b: _is_led(e, b) and e.taker(e.trick_with(b)) != e.me
    ),
    "to take your trick with": _plan(
        lambda t, e, a, b: e.taker(e.now) != e.me and _takes_a_trick(e, b)
    ),
    "to take a trick that you do not want": _fear(lambda t, e, a, b: _takes_a_trick(e, a)),
}

_THIS_TRICK = {
    "draws? the defenders' trump": _plan(lambda t, e, a, b: _draws_from(e, _rivals(e))),
    "and draw trump|draws trump as well": _plan(lambda t, e, a, b: _draws_from(e, t.behind)),
    "goes after the picker's trump": _plan(lambda t, e, a, b: _draws_from(e, [t.picker])),
    "a defender may trump the called suit": _fear(
        lambda t, e, a, b: {*e.trumpers(e.now)} & {*_rivals(e)}
    ),
    "a teammate who has none can trump|if a teammate trumps": _plan(_teammate_trumps),
    "someone behind may trump": _plan(_trumped_behind_the_picker),
    "picker may have to follow": _plan(
        lambda t, e, a, b: e.suit(e.card_of(t.picker, e.now)) == t.suit(a)
    ),
    "may bring them home": _plan(lambda t, e, a, b: e.taker(e.now) == t.picker),
    "plays last, and may bring home": _plan(lambda t, e, a, b: e.taker(e.now) == t.behind[-1]),
    "has yet to play, and may beat": _plan(_teammate_beats_it),
    "and hope|your side still takes this trick": _plan(lambda t, e, a, b: e.ours(e.taker(e.now))),
    r"go(es)? for this trick|whoever takes it leads next|if it holds|so that you lead next"
    r"|to take your trick\.|must fall on this trick": _plan(
        lambda t, e, a, b: e.taker(e.now) == e.me
    ),
    "to lose this trick": _plan(lambda t, e, a, b: e.taker(e.now) != e.me),
    "could take its": _fear(lambda t, e, a, b: not e.ours(e.taker(e.now))),
    "may give away": _plan(lambda t, e, a, b: not e.ours(e.taker(e.now))),
}

_BEFORE_THE_LEAD = {
    "can draw trump at once": lambda t: t.holding("trump")[0],
    "and frees you to trump": _frees_to_trump,
    "so you can trump the called suit": lambda t, none: _frees_to_trump(t, none[1]),
    "a card that can win a trick": lambda t, *cards: can_happen(
        t, t.action, lambda e: _takes_a_trick(e, cards[-1])
    ),
    "that trick can bring home": lambda t, called, card, _: can_happen(
        t,
        t.action,
        lambda e: (
            e.trick_with(card) == e.trick_with(called) and e.ours(e.taker(e.trick_with(card)))
        ),
    ),
}

_AIMS = {
    r"needs \d+ more": lambda t, *_: _plays_for(t, t.marks()[1]),
    "to escape schneider": lambda t, *_: _plays_for(t, t.marks()[0]),
    "schneider pays double": lambda t, *_: _plays_for(t, t.marks()[2]),
    "so play for a trick": _plays_for_tricks(any),
    "taking them all": _plays_for_tricks(all),
    "you need a trick": _plan(lambda t, e, a, b: e.me in map(e.taker, e.tricks)),
    "as few points as you can": _avoids_points,
}

PLANS = _KEPT_CARDS | _THIS_TRICK | _BEFORE_THE_LEAD | _AIMS

_AT_ODDS = [
    ("play for a trick|taking them all", "let it go|for a richer trick"),
    ("you need a trick", "a trick that you do not want"),
]


def contradicts_its_aim(reason):
    return any(all(re.search(words, reason.lower()) for words in pair) for pair in _AT_ODDS)


def plans_in(sentence):
    return [words for words in PLANS if re.search(words, sentence.lower())]


def plans_hold(truth, sentence):
    things, _ = read(truth, sentence)
    return all(PLANS[words](truth, *things) for words in plans_in(sentence))
