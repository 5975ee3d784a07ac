import json
from typing import Annotated

import typer

from sheepshead.cli.errors import CommandFailed
from sheepshead.cli.files import read_hands
from sheepshead.rules.seats import Seat


def review(
    file: Annotated[str, typer.Argument(help="A file of hand records, or - for standard input.")],
    seat: Annotated[int, typer.Option(min=0, help="Whose choices to grade.")],
    seed: Annotated[int, typer.Option(help="The same seed gives the same grades.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a record.")] = False,
) -> None:
    """Grade a seat's decisions by what it could know at the time."""
    from sheepshead.coach.grading import choices_of, grade
    from sheepshead.coach.overview import GradedHand, hand_overview

    for number, (record, states) in enumerate(read_hands(file), 1):
        seats = states[0].rules.seats
        if seat >= seats:
            raise CommandFailed(
                f"Record {number} has seats 0 to {seats - 1}, and no seat {seat}."
                + ' Its "chairs" says who at the table had each seat.' * ("chairs" in record)
            )
        decisions = [grade(*choice, seed) for choice in choices_of(states, Seat(seat)).values()]
        overview = hand_overview(GradedHand(states[-1], Seat(seat), decisions))
        if as_json:
            graded = [each.model_dump() for each in decisions]
            print(json.dumps({"decisions": graded, "overview": overview.model_dump()}), flush=True)
            continue
        print(f"Record {number}, seat {seat}")
        for title, (_, line) in zip(("Turning point", "Best", "To learn"), overview, strict=True):
            if line:
                print(f"  {title}: {line.text}")
        for each in decisions:
            better = "" if each.grade == "good" else f", lost {each.loss:.2f}. Better: {each.best}"
            mark = "slip" if each.slip else each.grade
            print(f"  Action {each.index + 1}, {each.played}: {mark}{better}")
            print(f"    {each.why}", flush=True)
        result = states[-1].result
        print(
            f"  Score {result.scores[seat]:+} ({result.working})\n" if result else "  Unfinished\n"
        )
