"""What a guest is told as a table's log grows."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from sheepshead.game.model.chairs import Chair
from sheepshead.game.model.entries import Acted, Said, Shuffled
from sheepshead.game.model.phrases import PHRASES
from sheepshead.game.model.steps import Step
from sheepshead.game.views.after_card import (
    after_card,
    after_pass,
    is_plain_card,
    is_plain_pass,
    last_action,
)
from sheepshead.game.views.differences import Difference, changed
from sheepshead.game.views.fields import Event, TableView
from sheepshead.game.views.table_view import NO_FACES, table_view

Change: TypeAlias = tuple[str, Chair | None, str | None, str | None, Difference | list[TableView]]
"""An event's type, seat, action and talk, and how its view differs from the last."""


class ChangeWriter:
    """Follows one table for one guest. Most steps change little, and no view is built for them.
    Applied in order, the changes always give what `table_view` would."""

    def __init__(self, guest_id: str) -> None:
        self._guest_id = guest_id
        self._sent: dict[str, Any] = {}
        """The view's fields, but for those that have since changed in part."""

    def changes(
        self, steps: Iterable[Step], names: Mapping[str, str], faces: Mapping[str, str] = NO_FACES
    ) -> list[Change]:
        """Names and faces are by guest. A new one shows from the next view that is built afresh."""
        return [self._change(step, names, faces) for step in steps]

    def _change(self, step: Step, names: Mapping[str, str], faces: Mapping[str, str]) -> Change:
        entry, sent = step.entry, self._sent
        difference: Difference | list[TableView]
        if foreseen := self._without_a_view(step, names):
            difference, view = foreseen, None
            for name, part in foreseen.items():
                if type(part) is list:
                    sent[name] = part[0]
                else:
                    sent.pop(name, None)
        else:
            view = table_view(step.table, self._guest_id, names, faces)
            new = {name: [to] for name, to in view.items() if name not in sent or to != sent[name]}
            difference, self._sent = new if sent else [view], {**view}
        if type(entry) is Acted:
            # A view's history has the secret cards hidden. An action with no view is public.
            seat, action = view["history"][-1] if view else last_action(step.table)
            return entry.stored_as, seat, action, None, difference
        if type(entry) is Said:
            return entry.stored_as, entry.seat, None, PHRASES[entry.phrase], difference
        return entry.stored_as, None, None, None, difference

    def _without_a_view(self, step: Step, names: Mapping[str, str]) -> Difference | None:
        before, table = self._sent, step.table
        if before.get("version") != table.version - 1:
            return None
        if is_plain_card(step):
            return after_card(before, table, self._guest_id, names)
        if is_plain_pass(step):
            return after_pass(before, table, self._guest_id)
        return {"version": [table.version]} if isinstance(step.entry, Said | Shuffled) else None


class EventWriter:
    """Like `ChangeWriter`, with the whole view in each event."""

    def __init__(self, guest_id: str) -> None:
        self._writer = ChangeWriter(guest_id)
        self._view: TableView | None = None

    def events(
        self, steps: Iterable[Step], names: Mapping[str, str], faces: Mapping[str, str] = NO_FACES
    ) -> list[Event]:
        return [self._event(change) for change in self._writer.changes(steps, names, faces)]

    def _event(self, change: Change) -> Event:
        kind, seat, action, said, difference = change
        self._view = view = changed(self._view, difference)
        return {
            "version": view["version"],
            "type": kind,
            "seat": seat,
            "action": action,
            "said": said,
            "view": view,
        }
