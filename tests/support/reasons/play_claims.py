"""What each kind of sentence claims during the tricks. `t` is the `Truth`, `a` the card that it
advises, and `b` the card that it is compared with."""

from inspect import signature

from tests.support.reasons.truth import printed_suit, worth

NO_TRUMP = (0, "trump")


def _naming_the_right_cards(claim):
    names = list(signature(claim).parameters)[1:]

    def check(t, *things):
        wanted = {"a": t.action[5:], "b": t.rival[5:], "best": t.trick and t.best}
        named = dict(zip(names, things, strict=True))
        return all(named[name] == wanted[name] for name in {*named} & {*wanted}) and claim(
            t, *things
        )

    return check


def _is_trump(t, *cards):
    return all(t.suit(card) == "trump" for card in cards)


def _outranks(t, high, low):
    return t.suit(high) == t.suit(low) and t.beats(high, low)


def _stronger(t, high, low):
    return _outranks(t, high, low) or (_is_trump(t, high) and not _is_trump(t, low))


def _richer(t, rich, rich_points, poor, poor_points):
    return t.are(rich_points, [rich]) and t.are(poor_points, [poor]) and worth(rich) > worth(poor)


def _takes(t, a, b):
    return t.ahead(a) and not t.ahead(b)


def _both_ahead(t, a, b):
    return t.ahead(a) and t.ahead(b)


def _neither_ahead(t, a, b):
    return not t.ahead(a) and not t.ahead(b)


def _draws(t, a, b):
    return not t.trick and _is_trump(t, a) and not _is_trump(t, b)


def _stakes(t, points):
    led = t.action[5:]
    return not t.trick and _is_trump(t, led) and t.are(points, [led]) and t.at_risk(led)


def _counts(t, a, above_a, b, above_b):
    return (above_a, above_b) == (t.higher(a), t.higher(b))


def _suits_out(t, a, out_a, b, out_b):
    return (out_a, out_b) == (t.outstanding(t.suit(a)), t.outstanding(t.suit(b)))


def _partner_is_secret(t):
    played = [card for trick in [*t.tricks, t.trick] for _, card in trick]
    return t.seats == 5 and t.called and t.called not in played


def _leads(t, seat):
    return [t.suit(trick[0][1]) for trick in [*t.tricks, t.trick] if trick[0][0] == seat]


def _played_on_the_picker(t):
    """Each card of the seat that is winning that met the picker's winning card, with that card."""
    return [
        (card, t.winning(trick[:place])[1])
        for trick in [*t.tricks, t.trick]
        for place, (seat, card) in enumerate(trick)
        if place and seat == t.winner and t.winning(trick[:place])[0] == t.picker
    ]


def _reaches(mark):
    return lambda t, a, total: (
        t.sure(a)
        and t.are(total, t.taken() + t.pot(a))
        and (total[1] == "at least" or not t.behind)
        and total[0] >= t.marks()[mark]
    )


def _is_settled(t):
    def band(points, tricks):
        every = t.rules.hand_size
        return tricks == 0, tricks == every, [points >= mark for mark in t.marks()]

    least = band(worth(*t.taken()), len(t.tricks_of()))
    return least == band(120 - worth(*t.taken(False)), t.rules.hand_size - len(t.tricks_of(False)))


def _has_won(t, ours=True):
    return worth(*t.taken(ours)) >= t.marks(ours)[1]


def _is_forced(t, *things):
    suits = {t.suit(t.trick[0][1]) if t.trick else None, t.called and printed_suit(t.called)}
    return t.hand.legal == (f"play {things[-1]}",) and set(things[:-1]) <= suits


def _blind_goes_with_this_trick(t):
    return len(t.tricks) == (0 if t.rules.leaster_blind == "first" else t.rules.hand_size - 1)


_LEADING = {
    "draw trump": lambda t, out, a, b: (
        _draws(t, a, b) and t.picking(t.seat) and out == t.outstanding("trump") != NO_TRUMP
    ),
    "partner's trump": lambda t, a, b: (
        _draws(t, a, b) and t.seat == t.partner and _partner_is_secret(t)
    ),
    "bare counter": lambda t, points: _stakes(t, points) and t.holding("trump")[0] == 1,
    "counter to the picker": lambda t, points: (
        _stakes(t, points) and t.seat == t.partner and not t.has_shown_out(t.picker, "trump")
    ),
    "too soon": lambda t, out, a, b: (
        out == t.outstanding("trump") != NO_TRUMP
        and t.picking(t.seat)
        and t.suit(b) == printed_suit(t.called) != t.suit(a)
        and t.call_is_pending
    ),
    "defenders lead fail": lambda t, b, a: t.defending and _draws(t, b, a),
    "defender's trump": lambda t, a, b: t.defending and _draws(t, a, b),
    "called suit": lambda t, a, b, suit, called: (
        t.defending
        and called == t.called
        and suit == t.suit(a) == printed_suit(called) != t.suit(b)
        and all(t.holding(suit, t.hand.held[seat])[0] for seat in (t.picker, t.partner))
    ),
    "rich call": lambda t, a, points, b, less: (
        t.defending
        and t.call_is_pending
        and t.suit(a) == t.suit(b) == printed_suit(t.called)
        and _richer(t, a, points, b, less)
    ),
    "meet the partner": lambda t, a, called, out, b: (
        t.seat == t.picker
        and called == t.called in t.hand.held[t.partner]
        and t.suit(a) == printed_suit(called)
        and out == t.outstanding("trump")
    ),
    "sure lead": lambda t, a, b: t.sure(a) and t.at_risk(b),
    "both win": lambda t, a, b: t.sure(a) and t.sure(b),
    "top fail": lambda t, a, higher, b: not t.higher(a)[0] and higher == t.higher(b) and higher[0],
    "force the picker": lambda t, suit, a, b: (
        t.defending and suit == t.suit(a) and not t.holding(suit, t.hand.held[t.picker])[0]
    ),
    "top trump": lambda t, none, a, more, b: (
        none == NO_TRUMP and _counts(t, a, none, b, more) and more[0] and t.wins(a)
    ),
    "high trump": lambda t, a, above, more, b: _counts(t, a, above, b, more) and above < more,
    "low trump": lambda t, a, b, higher: (
        _is_trump(t, a) and _outranks(t, b, a) and higher == t.higher(b)
    ),
    "last trump": lambda t, a, b: t.outstanding("trump") == NO_TRUMP and t.wins(a) and t.at_risk(b),
    "draw with the top": lambda t, out, a, b: (
        _draws(t, a, b) and out == t.outstanding("trump") and not t.higher(a)[0] and t.wins(a)
    ),
    "short of trump": lambda t, held, out, a, b: (
        _draws(t, b, a) and t.holding("trump") == held < out == t.outstanding("trump")
    ),
    "lead to a teammate": lambda t, a, points, b: t.ours(t.behind[-1]) and t.are(points, [a]),
    "short suit to": lambda t, a, out, b, less: (
        t.behind[-1] == t.picker and _suits_out(t, a, out, b, less) and out[0] > less[0]
    ),
    "long suit through": lambda t, a, out, b, more: (
        t.picker in t.behind[:-1] and _suits_out(t, a, out, b, more) and out[0] < more[0]
    ),
}

_FOLLOWING = {
    "safe trick": lambda t, best: t.ours(t.winner) and t.sure(t.action[5:]) and t.sure(t.rival[5:]),
    "unsafe trick": lambda t, best: t.ours(t.winner) and t.at_risk(best),
    "stranger": lambda t, best: _partner_is_secret(t) and t.picker != t.winner,
    "theirs so far": lambda t, best: not t.ours(t.winner),
    "cannot beat": lambda t, best: not any(t.ahead(action[5:]) for action in t.hand.legal),
    "led trump": lambda t, best: _partner_is_secret(t) and "trump" in _leads(t, t.winner),
    "led fail": lambda t, best: _partner_is_secret(t) and set(_leads(t, t.winner)) - {"trump"},
    "another led trump": lambda t, best: any(
        "trump" in _leads(t, seat) for seat in range(5) if seat not in (t.seat, t.picker, t.winner)
    ),
    "fed the picker": lambda t, best: any(
        worth(card) >= 10 and not t.beats(card, pickers)
        for card, pickers in _played_on_the_picker(t)
    ),
    "go high": lambda t, a, b, higher: t.sure(a) and higher == t.higher(b) and t.at_risk(b),
    "few above": lambda t, higher, a: _is_trump(t, a) and higher == t.higher(a) and higher[0],
    "last to play": lambda t, a, pot, b, best: (
        not t.behind and _takes(t, a, b) and t.are(pot, t.pot(a))
    ),
    "harder to beat": lambda t, above, a, more, b: (
        _both_ahead(t, a, b) and _counts(t, a, above, b, more) and above < more
    ),
    "make sure": lambda t, a, b: t.sure(a) and _takes(t, a, b) and t.at_risk(t.best),
    "shore up": lambda t, a, b: (
        _takes(t, a, b) and (t.suit(a) != t.suit(t.best) or t.higher(a) < t.higher(t.best))
    ),
    "too rich to risk": lambda t, b, points, a: (
        _takes(t, b, a) and t.at_risk(b) and t.are(points, [b])
    ),
    "could be topped": lambda t, b, higher, a: (
        _takes(t, b, a) and t.at_risk(b) and higher == t.higher(b)
    ),
    "teammate behind": lambda t, best, a, b: any(map(t.ours, t.behind)) and t.at_risk(best),
    "schmear": lambda t, a, points, b, less: t.sure(a) and _richer(t, a, points, b, less),
    "add a little": lambda t, a, points, b, less: _richer(t, a, points, b, less),
    "hopeful schmear": lambda t, a, points, b, less: _richer(t, a, points, b, less),
    "bet on your side": lambda t, a, points, b, less: (
        _richer(t, a, points, b, less) and (t.at_risk(t.best) or _partner_is_secret(t))
    ),
    "starve": lambda t, a, points, b, more: (
        t.lost(a) and t.lost(b) and _richer(t, b, more, a, points)
    ),
    "lesser loss": lambda t, points: t.are(points, [t.action[5:]]) and not t.ahead(t.action[5:]),
    "risk less": lambda t, a, points, b, more: _richer(t, b, more, a, points),
    "sure winner": lambda t, a, pot, b, best: (
        t.sure(a) and _takes(t, a, b) and t.are(pot, t.pot(a))
    ),
    "go ahead": lambda t, a, best, b, pot: _takes(t, a, b) and t.are(pot, t.pot(a)),
    "go for the lead": lambda t, a, best, b: _takes(t, a, b) and worth(*t.pot(a)) < 12,
    "trump the call": lambda t, called, a, b: (
        _takes(t, a, b)
        and _is_trump(t, a)
        and called == t.called in t.hand.held[t.partner]
        and t.partner in t.behind
        and t.suit(t.trick[0][1]) == printed_suit(called)
        and t.call_is_pending
    ),
    "bring home": lambda t, a, b, points, less: (
        _both_ahead(t, a, b) and t.sure(a) and _richer(t, a, points, b, less)
    ),
    "cheapest winner": lambda t, a, b: t.ahead(a) and t.sure(a) and _outranks(t, b, a),
    "enough": lambda t, a, b: t.ahead(a) and _outranks(t, b, a),
    "if it holds": lambda t, a, points, b, less: (
        _both_ahead(t, a, b) and _richer(t, a, points, b, less)
    ),
    "take the lead": lambda t, a, b: t.wins(a) and not t.ahead(b),
    "leave it": lambda t, a, b: _takes(t, b, a),
    "thin trick": lambda t, a, pot, b: _takes(t, b, a) and t.are(pot, t.pot(a)) and pot[0] < 12,
    "hold back": lambda t, b, a: _takes(t, b, a),
}

_KEEPING = {
    "keep top trump": lambda t, a, b, none: none == t.higher(b) == NO_TRUMP,
    "keep trump": lambda t, a, b: _is_trump(t, b) and not _is_trump(t, a),
    "keep top fail": lambda t, a, b, none: none == t.higher(b) and not none[0],
    "keep higher": lambda t, a, b: _outranks(t, b, a),
    "part with the lower": lambda t, a, b: _outranks(t, b, a),
    "keep a schmear": lambda t, a, b: worth(b) >= 10,
    "empty a suit": lambda t, a, suit, b: (
        t.holding(t.suit(a)) == (1, suit) and t.holding("trump")[0]
    ),
    "guard the ten": lambda t, a, b, ten, ace: (
        (ten[0], ace[0]) == ("T", "A")
        and ten in t.held
        and ace in t.out
        and t.suit(b) == t.suit(ten) == printed_suit(ace)
    ),
    "keep the called suit": lambda t, a, b: (
        t.suit(b) == printed_suit(t.called) and t.call_is_pending
    ),
    "shorten": lambda t, a, held, b, more: (
        (held, more) == (t.holding(t.suit(a)), t.holding(t.suit(b)))
        and held[0] < more[0]
        and t.holding("trump")[0]
    ),
    "keep the likelier": lambda t, a, above, b, less: (
        _counts(t, a, above, b, less) and above[0] > less[0]
    ),
    "equal": lambda t, a, b: (
        worth(a) == worth(b) and t.higher(a) == t.higher(b) and t.ahead(a) == t.ahead(b)
    ),
    "card by feel": lambda t, a, b: a != b,
    "last card": lambda t, a: t.held == (a,),
}

_AIMS = {
    "escapes": _reaches(0),
    "wins": _reaches(1),
    "schneiders": _reaches(2),
    "needs": lambda t, ours, short: (
        t.are(ours, t.taken()) and short == t.marks()[1] - worth(*t.taken()) > 0
    ),
    "settled": _is_settled,
    "in danger": lambda t, ours, mark: (
        t.are(ours, t.taken()) and worth(*t.taken()) < mark == t.marks()[0]
    ),
    "escape": lambda t, mark: _has_won(t, ours=False) and mark == (t.marks()[0], "exactly"),
    "press": lambda t, ours, mark: _has_won(t) and t.are(ours, t.taken()) and mark == t.marks()[2],
    "sweep": lambda t: t.tricks_of() == t.tricks != [],
    "any trick": lambda t: _has_won(t, ours=False) and not t.tricks_of(),
}

_LEASTER = {
    "needs a trick": lambda t: t.picker is None and not t.tricks_of(),
    "has a trick": lambda t: t.picker is None and t.tricks_of(),
    "blind at stake": lambda t: t.picker is None and _blind_goes_with_this_trick(t),
    "duck": lambda t, a, best, b, pot: _takes(t, b, a) and t.are(pot, t.pot(b)),
    "unload": lambda t, a, points, b, less: (
        _neither_ahead(t, a, b) and _richer(t, a, points, b, less)
    ),
    "shed high": lambda t, a, b: _neither_ahead(t, a, b) and _stronger(t, a, b),
    "keep a winner": lambda t, a, b: _stronger(t, b, a) and not t.tricks_of(),
    "keep a loser": lambda t, a, b, higher: higher == t.higher(b) and higher[0],
    "go for a trick": lambda t, a, pot, b: _takes(t, a, b) and t.are(pot, t.pot(a)),
    "spend it now": lambda t, a, pot, b: _takes(t, a, b) and t.are(pot, t.pot(a)),
    "sure of a trick": lambda t, a, b: t.wins(a) and t.at_risk(b),
    "try for a trick": lambda t, a, b: t.ahead(a) and _stronger(t, a, b) and not t.tricks_of(),
    "cheaper": lambda t, a, points, b, more: _richer(t, b, more, a, points),
    "lose the lead": lambda t, a, above, b, less: (
        t.at_risk(a) and _counts(t, a, above, b, less) and above[0] > less[0]
    ),
    "win with the higher": lambda t, a, b: t.wins(a) and t.wins(b) and _stronger(t, a, b),
    "keep the lower": lambda t, a, b: _stronger(t, a, b),
    "keep a low lead": lambda t, a, b: t.ahead(a) and len(t.held) == 2 and _stronger(t, a, b),
}

PLAY = {
    kind: _naming_the_right_cards(claim)
    for kind, claim in (_LEADING | _FOLLOWING | _KEEPING | _AIMS | _LEASTER).items()
} | {"only card": _is_forced}

GUESSES = {
    **dict.fromkeys(["led trump", "fed the picker"], lambda t: t.winner == t.partner),
    **dict.fromkeys(["another led trump", "led fail"], lambda t: not t.picking(t.winner)),
}
"""What the sentences that say "probably" guess at. Their grounds are among the claims."""
