"""Set deals for the browser tests. The player is seat 0."""

from sheepshead.bots.heuristic import club
from tests.support.set_deals import set_deal

STRONG = "QC QH JS AD TS 7H"


def to_pick(**rules):
    return set_deal(STRONG, "AH 9H KC JD 8D 8S", blind="9D KS", **rules)


def to_bury(**rules):
    return to_pick(then="pick", **rules)


def to_call(**rules):
    return set_deal(
        "QC QH JS TS 7H 8C", "AH AS AC", blind="TH KS", then="pick, bury TH TS", **rules
    )


def to_follow_trump():
    """Seat 1 picked, and called the player's Ace. Hearts may not be played."""
    return set_deal(
        "JC 8D AH 9H TS 7C",
        "QC QS JS AD 7H TC",
        "QH KD KH KS 9S 9C",
        "QD TD TH AS 8S 8C",
        "JH JD 9D AC 8H 7S",
        dealer=0,
        then="pick, bury TC KC, call AH, QC, KD, TD, 9D",
    )


def unsure_of_a_trick():
    """Seat 1 picked. Seat 4, who may be the partner, took the first trick and has led again."""
    return set_deal(
        "JC 8D 7S 9H TS 7C",
        "QC QS JS AD 7H TC",
        "QH KD KH KS 9S 8C",
        "QD TD TH AS 8S 9C",
        "JH JD 9D AC 8H AH",
        dealer=0,
        partner="jack-of-diamonds",
        then="pick, bury 7H KC, TC, 8C, 9C, AC, 7C, AH",
    )


def to_play_a_forced_card():
    """Trump is led, and the player has one."""
    return set_deal(
        "JC 8H 9H TS 7C KC", "QD", "JD", "AD", "TD", dealer=0, then="pass, " * 5 + "QD, JD, AD, TD"
    )


def to_lead_a_leaster(**rules):
    return set_deal("JC 8D 9H TS 7C KC", then="pass, pass, pass, pass, pass", **rules)


def to_go_under():
    return set_deal("QC QS JH AD 7D AC", blind="TC KC", under=True, then="pick, bury TC KC")


def to_call_a_ten():
    return set_deal("QC QS JH AC AS AH", blind="7D 8D", under=True, then="pick, bury AC 7D")


def to_call_a_jack():
    return set_deal(
        "QC QS JD AD 7D 7C",
        blind="TC TH",
        partner="jack-of-diamonds",
        jack_choice=True,
        then="pick, bury TC TH",
    )


def to_crack(holding="QC QS JC AD 8S 7S"):
    return set_deal(
        holding,
        "",
        "",
        "",
        "QH QD JH TD 7H TC",
        blind="KC KD",
        dealer=3,
        crack=True,
        then="pick, bury TC KC, call AH",
    )


def to_recrack():
    return to_pick(crack=True, then="pick, bury TS KS, call AH, pass, crack")


def as_last_to_pick(all_pass):
    return set_deal("JC 8D 9H TS 7C KC", dealer=0, all_pass=all_pass, then="pass, pass, pass, pass")


def to_bury_the_call():
    """The 7 of hearts is the only hold card."""
    return set_deal("QC QH JS AD AS 7H", blind="9D TS", then="pick")


def to_sweep_alone():
    return set_deal("QC QS QH QD JC JS", blind="AH TH", then="pick, bury AH TH")


def played(hand, stop_at=None):
    """Played on to the end, or to the player's turn with this many cards left."""
    while not hand.over and not (hand.turn == 0 and len(hand.held[0]) == stop_at):
        hand = hand.apply(club.choose(hand.view(hand.turn)))
    return hand


def to_bury_at(seats):
    return set_deal("QC QH JS JH AD TS 7H", seats=seats, then="pick")


def to_play_last_at(seats):
    """Seat 1 picked with a blitz, and leads."""
    hand = set_deal("QH JS", "QC QS JC JH", seats=seats, dealer=0, blitz=True, crack=True)
    hand = hand.apply("pick blitz black")
    while not (hand.turn == 0 and hand.progress.phase == "play"):
        cracks = hand.turn == 0 and "crack" in hand.legal
        hand = hand.apply("crack" if cracks else club.choose(hand.view(hand.turn)))
    return hand


def to_blitz():
    return set_deal("QC QS JS AD TS 7H", "AH", blitz=True)


def to_recrack_for(holding):
    """Seat 3 picked with a blitz and called hearts, and seat 4 cracked with another."""
    return set_deal(
        *(holding, "" if "AH" in holding else "AH", "", "QC QS JH TD 7H TC", "QH QD"),
        blind="KC KD",
        blitz=True,
        crack=True,
        partner_recrack=True,
        then="pass, pass, pass, pick blitz black, bury TC KC, call AH, crack blitz red, pass",
    )


def schwanzer(seats=5):
    return set_deal("QC JC 7D", "QS QH", seats=seats, all_pass="schwanzer", then="pass, " * seats)
