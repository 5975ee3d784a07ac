"""A table's rules as bits of one word, so that each hand of a batch can have its own."""

from sheepshead.rules.options import Rules

(
    CALLED_ACE,
    BUMP,
    SAFE_ON_30,
    PICKER_PAYS,
    BLIND_LAST,
    STUCK,
    DOUBLER,
    JACK_CHOICE,
    UNDER,
    CRACKS,
    BLITZ,
    PARTNER_RECRACKS,
    SCHWANZER,
) = (1 << bit for bit in range(13))
FIRST_OPTIONS = BLITZ - 1
"""The flags below `BLITZ`, which the networks read as one word. Add a new flag at the end."""


def options_of(rules: Rules) -> int:
    """The flags of the rules that have an effect at this size of table and partner rule."""
    called_ace, has_partner = rules.partner_in_play == "called-ace", rules.variant.has_partner
    return (
        CALLED_ACE * called_ace
        | BUMP * rules.bump
        | SAFE_ON_30 * rules.safe_on_30
        | PICKER_PAYS * (rules.picker_pays and has_partner)
        | BLIND_LAST * (rules.leaster_blind == "last")
        | STUCK * (rules.all_pass == "dealer-picks")
        | DOUBLER * (rules.all_pass == "doubler")
        | JACK_CHOICE * (rules.jack_choice and rules.partner_in_play == "jack-of-diamonds")
        | UNDER * (rules.under and called_ace)
        | CRACKS * rules.crack
        | BLITZ * rules.blitz
        | PARTNER_RECRACKS * (rules.partner_recrack and has_partner)
        | SCHWANZER * (rules.all_pass == "schwanzer")
    )
