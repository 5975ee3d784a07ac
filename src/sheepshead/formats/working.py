"""How a hand was scored, as told to one of its players."""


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
