"""What is really so at one moment of a hand, with every card face up."""

from functools import cache, cached_property

TRUMP = "QC QS QH QD JC JS JH JD AD TD KD 9D 8D 7D".split()
FAIL = {"C": "clubs", "S": "spades", "H": "hearts"}
DECK = TRUMP + [rank + suit for suit in FAIL for rank in "ATK987"]
BLITZED = {"black": ["QC", "QS"], "red": ["QH", "QD"]}


def worth(*cards):
    return sum({"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}.get(card[0], 0) for card in cards)


def printed_suit(card):
    return "trump" if card in TRUMP else FAIL[card[1]]


class Truth:
    def __init__(self, hand, action, rival):
        """`action` is the one advised, and `rival` the one that it is compared with."""
        self.hand, self.action, self.rival = hand, str(action), str(rival)
        self.rules, self.seat, self.seats = hand.rules, hand.turn, hand.rules.seats
        self.held = hand.held[self.seat]
        self.said = [(seat, text.split()) for seat, text in hand.history]
        self.picker = next((seat for seat, words in self.said if words[0] == "pick"), None)
        self.buried = next((words[1:] for _, words in self.said if words[0] == "bury"), [])
        call = next((words for _, words in self.said if words[0] in ("call", "alone")), None)
        by_the_jack = self.seats == 5 and self.rules.partner == "jack-of-diamonds"
        self.called = (call[1:] or [None])[0] if call else "JD" if by_the_jack else None
        self.under = call[3] if call and call[2:] else None
        plays = [(seat, words[1]) for seat, words in self.said if words[0] == "play"]
        whole = len(plays) - len(plays) % self.seats
        self.tricks = [plays[at : at + self.seats] for at in range(0, whole, self.seats)]
        self.trick = plays[whole:]
        self.behind = [
            (self.seat + step) % self.seats for step in range(1, self.seats - len(self.trick))
        ]
        self.takers = cache(self._takers)

    def suit(self, card):
        return printed_suit(self.called if card == self.under else card)

    def _rank(self, card):
        return -len(DECK) if card == self.under else self._face_rank(card)

    def _face_rank(self, card):
        return 1 if card == self.called and card[0] == "T" else -DECK.index(card)

    def beats(self, card, other):
        if self.suit(card) == self.suit(other):
            return self._rank(card) > self._rank(other)
        return self.suit(card) == "trump"

    def winning(self, trick):
        seat, best = trick[0]
        for player, card in trick:
            if self.beats(card, best):
                seat, best = player, card
        return seat, best

    @property
    def best(self):
        return self.winning(self.trick)[1]

    @property
    def winner(self):
        return self.winning(self.trick)[0]

    @cached_property
    def partner(self):
        holders = [seat for seat, cards in enumerate(self.hand.dealt) if self.called in cards]
        return holders[0] if holders and self.picker not in (None, holders[0]) else None

    def picking(self, seat):
        return seat in (self.picker, self.partner)

    def ours(self, seat):
        if self.picker is None:
            return seat == self.seat
        return self.picking(seat) == self.picking(self.seat)

    @property
    def defending(self):
        return self.picker is not None and not self.picking(self.seat)

    def has_shown_out(self, seat, suit):
        return any(
            player == seat and self.suit(trick[0][1]) == suit != self.suit(card)
            for trick in [*self.tricks, self.trick]
            for player, card in trick
        )

    @cached_property
    def out(self):
        """The cards that this seat has not seen go."""
        gone = {*self.hand.dealt[self.seat], *(self.hand.blind if self.seat == self.picker else ())}
        for trick in [*self.tricks, self.trick]:
            took_it = trick in self.tricks and self.winning(trick)[0] == self.seat
            gone |= {card for _, card in trick if card != self.under or took_it}
        for seat, words in self.said:
            if "blitz" in words and self.has_shown_out(seat, "trump"):
                gone |= set(BLITZED[words[-1]])
        return [card for card in DECK if card not in gone]

    def outstanding(self, suit):
        return sum(printed_suit(card) == suit for card in self.out), suit

    def holding(self, suit, cards=None):
        return sum(self.suit(c) == suit for c in (self.held if cards is None else cards)), suit

    def higher(self, card):
        """As the seat would count them, not knowing which card lies under."""
        suit = self.suit(card)
        ranks = [self._face_rank(other) for other in self.out if printed_suit(other) == suit]
        return sum(rank > self._rank(card) for rank in ranks), suit

    def ahead(self, card):
        return not self.trick or self.beats(card, self.best)

    def _takers(self, card):
        """Everyone who could take this trick after this card, however the rest of it is played."""
        hands = [self.hand.apply(f"play {card}")]
        for _ in self.behind:
            hands = [hand.apply(action) for hand in hands for action in hand.legal]
        tricks = ([(s, text[5:]) for s, text in h.history[-self.seats :]] for h in hands)
        return {self.winning(trick)[0] for trick in tricks}

    def sure(self, card):
        return all(map(self.ours, self.takers(card)))

    def wins(self, card):
        return self.takers(card) == {self.seat}

    def lost(self, card):
        return not any(map(self.ours, self.takers(card)))

    def at_risk(self, card):
        """Whether, for all this seat knows, a card that is out could yet beat it."""
        threats = [self.higher(card)]
        if self.suit(card) != "trump":
            threats.append(self.outstanding("trump"))
        return any(
            count and not self.has_shown_out(seat, suit)
            for seat in self.behind
            for count, suit in threats
        )

    def pot(self, *cards):
        return [*(card for _, card in self.trick), *cards]

    def taken(self, ours=True):
        """The cards that this seat's side has, or the other side."""
        tricks = self.tricks_of(ours)
        bury = self.buried if self.ours(self.picker) == ours else []
        return [*bury, *(card for trick in tricks for _, card in trick)]

    def tricks_of(self, ours=True):
        return [trick for trick in self.tricks if self.ours(self.winning(trick)[0]) == ours]

    def marks(self, ours=True):
        """What a side needs to escape schneider, to win, and to give schneider."""
        safe = self.rules.safe_on_30
        return (31, 61, 90 + safe) if self.picking(self.seat) == ours else (31 - safe, 60, 90)

    def are(self, points, cards):
        """Whether "14 points", "at least 14 points" or "no points on show" is true of them."""
        count, how = points
        if how == "on show":
            return count == worth(*(card for card in cards if card not in self.out))
        return worth(*cards) >= count if how == "at least" else worth(*cards) == count

    @property
    def call_is_pending(self):
        return all(self.suit(trick[0][1]) != printed_suit(self.called) for trick in self.tricks)
