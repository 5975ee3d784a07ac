"""Why there is only one legal action, in the words of the rules."""

from sheepshead.coach.reasons.remarks import Remark, remark
from sheepshead.rules.actions import CRACK, PASS, RECRACK, Action
from sheepshead.rules.knowledge import Knowledge
from sheepshead.rules.legality import why_not, why_not_play


def why_forced(known: Knowledge, action: Action) -> Remark:
    progress, held = known.progress, known.held
    if progress.phase == "call":
        return remark("nothing to call")
    if progress.phase != "play":
        other = {"pick": PASS, "crack": CRACK}.get(progress.phase, RECRACK)
        return remark("only answer", rule=why_not(progress, held, other) or "")
    card = action.card
    if len(held) == 1:
        return remark("last card", card=card)
    # The cards nearest to being legal have the most to say about why they are not.
    suit_of = known.contract.suit_of
    nearest = max((c for c in held if c != card), key=lambda c: suit_of(c) == suit_of(card))
    return remark("only card", rule=why_not_play(progress, held, nearest) or "", card=card)
