"""Tables made straight in a database."""

from sheepshead import Rules
from sheepshead.game.commands import dealing
from sheepshead.game.model.chairs import Chairs
from sheepshead.game.model.kinds import FRIENDS, SOLO
from sheepshead.rules.game import Length

RULES = Rules(partner="called-ace")


def solo_table(tables, guest_id, length=None, bots="club"):
    opened = dealing.undealt(SOLO, guest_id, RULES, length or Length(), bots, rng=tables.rng)
    return tables.open(guest_id, dealing.dealt_at_once(opened, tables.rng))


def friends_table(tables, host):
    return tables.open(
        host, dealing.undealt(FRIENDS, host, RULES, Length(), "club", rng=tables.rng)
    )


def table_at(tables, guest_id, hand, bots="club", length=None, seat=0, players=None, dealer=0):
    """With six or seven `players`, the hand is dealt from the chair `dealer` by its last seat."""
    chairs = Chairs.dealt_by(dealer, players or hand.rules.seats, hand.rules.seats)
    seated = dealing.seated_alone(guest_id, chairs.total, seat)
    dealt, *actions = dealing.set_hand(SOLO, hand, length or Length(), seated, bots)
    return tables.open(
        guest_id,
        dealt.model_copy(update={"chairs": chairs.by_seat if chairs.sitting_out else None}),
        *(each.model_copy(update={"seat": chairs.by_seat[each.seat]}) for each in actions),
    )
