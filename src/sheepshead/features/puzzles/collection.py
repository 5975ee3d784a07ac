"""The puzzles that ship in `puzzles.jsonl`. `python -m training.puzzles` makes them."""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from pydantic import BaseModel, ConfigDict

from sheepshead.coach.themes import TOPICS, Theme
from sheepshead.formats.review_links import open_code, rules_of_code
from sheepshead.game.wire import ActionField
from sheepshead.rules.hand import Hand
from sheepshead.rules.options import PartnerRule
from sheepshead.rules.view import View


class Puzzle(BaseModel):
    model_config = ConfigDict(frozen=True)

    code: str
    """The hand so far, as in a review link. It holds every seat's cards."""
    best: tuple[ActionField, ...]
    """The expert's answer, and then any that are as good."""
    themes: tuple[Theme, ...]
    margin: float
    """The game points by which the best wrong answer falls short."""
    rating: int
    """Until people have tried it."""
    retired: bool = False
    """The bots no longer agree with it. It is not offered, but whoever has it open can answer."""

    @property
    def id(self) -> str:
        """A name that gives no card away, and stays the same if the collection is made again."""
        return sha256(self.code.encode()).hexdigest()[:12]

    @property
    def hand(self) -> Hand:
        return open_code(self.code)[0][-1]

    @property
    def partner(self) -> PartnerRule | None:
        return rules_of_code(self.code).partner

    @property
    def view(self) -> View:
        hand = self.hand
        return hand.view(hand.turn)


@cache
def puzzles() -> dict[str, Puzzle]:
    lines = files(__package__).joinpath("puzzles.jsonl").read_text(encoding="utf-8").splitlines()
    return {puzzle.id: puzzle for puzzle in map(Puzzle.model_validate_json, lines)}


@cache
def puzzles_for(theme: Theme | None, partner: PartnerRule | None) -> list[Puzzle]:
    """None stands for any. A theme with no puzzle under that partner rule gives all its own."""
    in_use = (each for each in puzzles().values() if not each.retired)
    of_theme = [each for each in in_use if not theme or theme in each.themes]
    return [each for each in of_theme if partner and each.partner == partner] or of_theme


@cache
def puzzle_themes() -> list[Theme]:
    return [theme for theme in TOPICS if puzzles_for(theme, None)]
