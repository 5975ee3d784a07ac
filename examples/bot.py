"""A small bot. Try it: sheepshead arena "python examples/bot.py" novice"""

from sheepshead import View, run_bot


def is_trump(card: str) -> bool:
    return card[0] in "QJ" or card[1] == "D"


def choose(view: View, seed: int) -> str:
    if "pick" in view.legal and "pass" in view.legal:
        return "pick" if sum(map(is_trump, view.held)) >= 4 else "pass"
    # Legal actions come highest trump first, calls before `alone`, and `pass` last.
    picked = view.blind is not None
    if view.legal[0].startswith(("play", "call")) and picked:
        return view.legal[0]
    return view.legal[-1]


run_bot(choose)
