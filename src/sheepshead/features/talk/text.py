"""What may be typed at a table."""

from typing import Annotated

from pydantic import AfterValidator

from sheepshead.game.names import as_read
from sheepshead.server.guests.profile import one_line

MAX_TEXT_LENGTH = 300


def _tidy(typed: str) -> str:
    text = one_line(typed, "A message", MAX_TEXT_LENGTH)
    if not as_read(text):
        raise ValueError("The message is empty. Type something.")
    return text


Text = Annotated[str, AfterValidator(_tidy)]
