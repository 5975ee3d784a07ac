"""Bots play on in hands that are under way, until it is someone else's turn."""

from collections.abc import Sequence
from typing import NamedTuple

from sheepshead.bots.levels import Chooser
from sheepshead.bots.styles import Style, in_style
from sheepshead.rules.actions import Action
from sheepshead.rules.hand import Hand
from sheepshead.rules.seats import Seat


class Run(NamedTuple):
    """The moves that bots make one after another."""

    hand: Hand
    seats: frozenset[Seat]
    """Those that bots play."""
    seed: int
    styles: tuple[Style | None, ...] = ()
    """By seat, with None for the neutral player. Empty if all are neutral."""

    @property
    def goes_on(self) -> bool:
        return not self.hand.over and self.hand.turn in self.seats

    def after(self, action: Action) -> "Run":
        return self._replace(hand=self.hand.apply(action))

    def styled(self, chosen: Action) -> Action:
        """What the seat to act does, where its level has chosen this."""
        if not self.styles or self.hand.progress.phase == "play":
            return chosen
        turn = self.hand.turn
        return in_style(self.styles[turn], self.hand.view(turn), chosen)


def play_on(choose: Chooser, run: Run) -> list[Action]:
    """All the run's actions. The bot is shown only the view of the seat to act."""
    actions = []
    while run.goes_on:
        actions.append(run.styled(choose(run.hand.view(run.hand.turn), run.seed)))
        run = run.after(actions[-1])
    return actions


def play_on_by_instinct(runs: Sequence[Run]) -> list[list[Action]]:
    """The network alone, asked about all the hands at once."""
    from sheepshead.bots.search import expert

    actions: list[list[Action]] = [[] for _ in runs]
    going = dict(enumerate(runs))
    while going := {place: run for place, run in going.items() if run.goes_on}:
        views = {place: run.hand.view(run.hand.turn) for place, run in going.items()}
        free = [view for view in views.values() if len(view.legal) > 1]
        chosen = dict(zip(free, expert.choose_by_instinct(free), strict=True))
        for place, view in views.items():
            action = going[place].styled(chosen[view]) if len(view.legal) > 1 else view.legal[0]
            actions[place].append(action)
            going[place] = going[place].after(action)
    return actions
