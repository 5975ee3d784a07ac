"""What a guest is told as a table's log grows."""

from collections.abc import Iterable, Mapping

from sheepshead.game.model.entries import Acted, Said, Shuffled
from sheepshead.game.model.friend_group import PHRASES
from sheepshead.game.model.steps import Step
from sheepshead.game.views.after_card import (
    is_plain_card,
    is_plain_pass,
    view_after_card,
    view_after_pass,
)
from sheepshead.game.views.fields import Event, TableView
from sheepshead.game.views.table_view import table_view


class EventWriter:
    """Follows one table for one guest. Most steps change little, so it carries the last view
    forward where it can. The result is always what `table_view` would give."""

    def __init__(self, guest_id: str) -> None:
        self._guest_id = guest_id
        self._view: TableView | None = None

    def events(self, steps: Iterable[Step], names: Mapping[str, str]) -> list[Event]:
        """`names` is by guest. A new name shows from the next view that is built afresh."""
        return [self._event(step, names) for step in steps]

    def _event(self, step: Step, names: Mapping[str, str]) -> Event:
        entry = step.entry
        self._view = view = self._view_after(step, names)
        seat, action, said = None, None, None
        if isinstance(entry, Acted):
            # It comes from the seat's own history, where secret cards are already hidden.
            seat, action = view["history"][-1]
        elif isinstance(entry, Said):
            seat, said = entry.seat, PHRASES[entry.phrase]
        return {
            "version": view["version"],
            "type": entry.stored_as,
            "seat": seat,
            "action": action,
            "said": said,
            "view": view,
        }

    def _view_after(self, step: Step, names: Mapping[str, str]) -> TableView:
        before, table = self._view, step.table
        if before and before["version"] == table.version - 1:
            if is_plain_card(step):
                return view_after_card(before, table, self._guest_id)
            if is_plain_pass(step):
                return view_after_pass(before, table, self._guest_id)
            if isinstance(step.entry, Said | Shuffled):
                return {**before, "version": table.version}
        return table_view(table, self._guest_id, names)
