"""The faces that a player can choose. Each is drawn in `static/faces`."""

from typing import Annotated

from pydantic import AfterValidator

NO_FACE = "sheep"
"""Until one is chosen. At a table, each seat's sheep wears another hat."""

FACES = {
    NO_FACE: "A sheep",
    "white-curls": "White curls and round glasses",
    "kerchief": "Spotted kerchief",
    "silver-bob": "Silver bob and red glasses",
    "sun-hat": "Straw hat with a daisy",
    "flat-cap": "Flat cap and tie",
    "white-beard": "White beard",
    "feather": "Grey moustache and feathered hat",
    "earflaps": "Cap with earflaps",
    "braids": "Blond braids",
    "big-curls": "Big curls and hoop earrings",
    "long-hair": "Long black hair",
    "headscarf": "Teal headscarf",
    "freckles": "Red hair and freckles",
    "goatee": "Black goatee",
    "cheese-hat": "Cheese hat",
}
"""With what a screen reader says. Profiles store the keys, so never remove one."""


def _known(face: str) -> str:
    if face not in FACES:
        raise ValueError(f"A face is one of {', '.join(FACES)}.")
    return face


Face = Annotated[str, AfterValidator(_known)]
