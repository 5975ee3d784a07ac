"""What each kind of sentence claims before the first lead. `t` is the `Truth`."""

from math import comb

from tests.support.reasons.truth import BLITZED, DECK, TRUMP, printed_suit, worth

TO_WIN = (61, "exactly")


def _holding(t, trump, queens, jacks):
    ranks = [card[0] for card in t.held if t.suit(card) == "trump"]
    return (trump, queens, jacks) == (t.holding("trump"), ranks.count("Q"), ranks.count("J"))


def _picks(t):
    return t.action.startswith("pick")


def _picks_light(t):
    unseen = len(DECK) - len(t.held)
    fail = unseen - (len(TRUMP) - t.holding("trump")[0])
    blind_usually_has_trump = comb(fail, 2) < comb(unseen, 2) / 2
    return _picks(t) and t.seats == 5 and t.holding("trump")[0] == 3 and blind_usually_has_trump


def _to_speak(t):
    return t.seats - 1 - len(t.said)


def _is_stuck_with_the_jack(t, jack):
    return jack == t.called == "JD" and jack in t.held and not t.rules.jack_choice


def _is_under_the_usual(t, _to_win, four, three, two):
    trump, queens = t.holding("trump")[0], sum(card[0] == "Q" for card in t.held)
    return t.action == "pass" and not (trump >= four[0] or (trump >= three and queens >= two))


def _buried(action):
    return action.split()[1:]


def _kept(t, action):
    return [card for card in t.held if card not in _buried(action)]


def _can_call(t, action):
    return any(call.startswith("call") for call in t.hand.apply(action).legal)


def _swapping(claim):
    """For "burying these in place of those would…". The claim gets the two lists, and the rest."""

    def check(t, *things):
        cards = [card for card in _buried(t.action) if card not in _buried(t.rival)]
        others = [card for card in _buried(t.rival) if card not in _buried(t.action)]
        named = len(cards + others)
        return list(things[:named]) == others + cards and claim(t, cards, others, *things[named:])

    return check


def _frees(t, points, *suits):
    kept = _kept(t, t.action)
    return (
        t.are(points, _buried(t.action))
        and t.holding("trump", kept)[0]
        and all(not t.holding(suit, kept)[0] and t.holding(suit)[0] for suit in suits)
    )


def _calls(t, called):
    return t.action.split()[:2] == ["call", called]


def _others_out(t, call):
    count, suit = t.outstanding(printed_suit(call.split()[1]))
    return count - 1, suit


def _hold_cards(t, call):
    return [card for card in t.held if printed_suit(card) == printed_suit(call.split()[1])]


def _lays_under(t, card, other):
    return (t.action.split()[-1], t.rival.split()[-1]) == (card, other) and "under" in t.action


def _has_been_cracked(t):
    return any(words[0] == "crack" for _, words in t.said)


BIDDING = {
    "holding": _holding,
    "no trump": lambda t, trump: trump == t.holding("trump") == (0, "trump"),
    "pick": _picks,
    "pick first": lambda t: _picks(t) and not t.said,
    "pick late": lambda t, passed: _picks(t) and passed == len(t.said),
    "pick light": _picks_light,
    "pick light late": lambda t, passed: _picks_light(t) and passed == len(t.said),
    "pick last": lambda t: _picks(t) and not _to_speak(t) and "pass" in t.hand.legal,
    "pick alone": lambda t, jack: _picks(t) and _is_stuck_with_the_jack(t, jack),
    "pass weak": lambda t, goal, *usual: goal == TO_WIN and _is_under_the_usual(t, goal, *usual),
    "pass thin": lambda t, goal: t.action == "pass" and goal == TO_WIN,
    "pass alone": lambda t, jack: t.action == "pass" and _is_stuck_with_the_jack(t, jack),
    "pass on the bump": lambda t: t.action == "pass" and t.rules.bump,
    "pass in the middle": lambda t, behind: t.said and behind == _to_speak(t) > 0,
    "pass against all": lambda t, goal, rest: goal == TO_WIN and rest == t.seats - 1 < 4,
    "bury": lambda t, points, trump: (
        t.are(points, _buried(t.action)) and trump == t.holding("trump", _kept(t, t.action))
    ),
    "bury and empty": _frees,
    "keep a call": _swapping(lambda t, *_: _can_call(t, t.action) and not _can_call(t, t.rival)),
    "bury no trump": _swapping(
        lambda t, cards, others: t.holding("trump", others) > t.holding("trump", cards)
    ),
    "bank more": _swapping(
        lambda t, cards, others, less: (
            t.are(less, _buried(t.rival)) and worth(*others) < worth(*cards)
        )
    ),
    "bury to empty": _swapping(
        lambda t, _, __, *suits: (
            suits
            and all(
                t.holding(suit, _kept(t, t.rival))[0] > t.holding(suit, _kept(t, t.action))[0] == 0
                for suit in suits
            )
        )
    ),
    "keep an ace": _swapping(lambda t, _, others, ace: ace in {"AC", "AS", "AH"} & {*others}),
    "bury the lower": _swapping(
        lambda t, cards, others: t.suit(*cards) == t.suit(*others) and t.beats(*others, *cards)
    ),
    "bury by feel": lambda t, *cards: list(cards) == _buried(t.action) + _buried(t.rival),
    "take a partner": lambda t, called, rest: _calls(t, called) and called in t.out and rest == 4,
    "go alone": lambda t, buried, called: (
        t.are(buried, t.buried)
        and t.rival.split()[1] == called in t.out
        and not set(t.action.split()) & set(t.out)
    ),
    "secretly alone": lambda t, called: _calls(t, called) and called not in t.out,
    "call the short suit": lambda t, called, out, less: (
        _calls(t, called)
        and (out, less) == (_others_out(t, t.action), _others_out(t, t.rival))
        and out[0] > less[0]
    ),
    "fewer to lose": lambda t, called, held, more: (
        _calls(t, called)
        and held == t.holding(printed_suit(called))
        and more == t.holding(printed_suit(t.rival.split()[1]))
        and held[0] < more[0]
    ),
    "rich hold card": lambda t, called, card, other: (
        _calls(t, called)
        and card in _hold_cards(t, t.action)
        and other in _hold_cards(t, t.rival)
        and worth(card) > worth(other)
    ),
    "lowest under": lambda t, card, other: (
        _lays_under(t, card, other) and other in TRUMP and DECK.index(other) < DECK.index(card)
    ),
    "cheapest under": lambda t, card, points, other, more: (
        _lays_under(t, card, other) and t.are(points, [card]) and t.are(more, [other])
    ),
    "call by feel": lambda t, *cards: list(cards) == t.action.split()[1::2],
    "alone by feel": lambda t: t.action == "alone",
    "nothing to call": lambda t: t.hand.legal == ("alone",),
    "crack": lambda t: t.action.startswith("crack") and t.defending,
    "crack void": lambda t, none: (
        t.action.startswith("crack")
        and none == t.holding(printed_suit(t.called)) == (0, none[1])
        and t.holding("trump")[0]
    ),
    "no crack": lambda t: t.action == "pass" and t.defending and not _has_been_cracked(t),
    "recrack": lambda t, buried: t.action == "recrack" and t.are(buried, t.buried),
    "partner's recrack": lambda t: t.action == "recrack" and t.seat == t.partner,
    "no recrack": lambda t: t.action == "pass" and _has_been_cracked(t),
    "blitz": lambda t: set(BLITZED[t.action.split()[-1]]) <= set(t.held),
    "no blitz": lambda t: "blitz" not in t.action and "blitz" in t.rival,
    "only answer": lambda t: t.hand.legal == (t.action,),
}
