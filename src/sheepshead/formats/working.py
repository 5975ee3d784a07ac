"""How a hand was scored, as told to one of its players."""

from sheepshead.rules.cards import ALL_POINTS
from sheepshead.rules.options import Rules
from sheepshead.rules.scoring import SCHNEIDER, TO_WIN, Multiplier, Result, in_steps, schneider_mark


def stakes_explained(result: Result, rules: Rules) -> str:
    """Each thing that raised the scores, in words that a newcomer can follow. Empty if none did."""
    few = ALL_POINTS - schneider_mark(rules) if result.picking_points >= TO_WIN else SCHNEIDER
    plainly = {
        "schneider": f"the losers took {few} points or fewer (a schneider)",
        "no trick": "no trick for the picking side",
        "bump": "the picking side lost (the bump)",
    }
    steps = in_steps([Multiplier(plainly.get(name, name), by) for name, by in result.multipliers])
    return "; ".join(steps + ["the picker pays for the partner"] * result.picker_pays)


def working_for(working: str, score: int, outside_the_picking_side: bool) -> str:
    """`Result.working` reworded to say whose points or win it was. Else, in a player's list of
    hands, they would read as the player's own."""
    kind, _, rest = working.partition(", ")
    verb, _, how = rest.partition(" ")
    if verb in ("won", "lost"):
        own = score > 0 if verb == "won" else score < 0
        return f"{'You' if own else 'Another player'} {verb} the {kind.lower()} {how}"
    of_the_pickers = outside_the_picking_side and kind[0].isdigit()
    return f"Picking side: {working}" if of_the_pickers else working
