"""Which regular sits where. A regular goes with the name that players see, not with a chair."""

from collections.abc import Mapping

from sheepshead.bots.regulars import REGULARS, Regular
from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.table import Table
from sheepshead.game.views.names import departed_movers, names_by_chair, names_of_people


def regulars_at(table: Table, guest_names: Mapping[str, str]) -> dict[Chair, Regular]:
    """The chairs that regulars hold in this hand, sitting out or not. A bot that plays for a person
    is no regular. `guest_names` is by guest, for at least `table.members`."""
    if not table.kind.has_regulars:
        return {}
    names = names_by_chair(table, names_of_people(table, guest_names, ""))
    departed = departed_movers(table)
    return {
        Chair(chair): REGULARS[name]
        for chair, name in enumerate(names)
        if table.players[chair] is None and chair not in departed and name in REGULARS
    }


def styles_matter(table: Table) -> bool:
    """Whether a regular may yet have a bid to make in this hand."""
    return table.kind.has_regulars and None in table.players and table.hand.progress.phase != "play"
