"""What can be learned with no signal."""

from sheepshead.bots.regulars import REGULARS
from sheepshead.coach.lessons import lessons
from sheepshead.features.learn.first_steps import first_steps
from sheepshead.features.learn.use_cases import script_of
from sheepshead.server.kept_pages import KeptPage


def kept_pages() -> list[KeptPage]:
    """A kept lesson has its script in its page."""
    listed = {"lessons": lessons().values(), "done": [], "is_new": False}
    return [
        KeptPage("/how-to-play", "how-to-play.html"),
        KeptPage("/learn", "lessons.html", listed),
        KeptPage("/learn/start", "first-steps.html", {"steps": first_steps()}),
        KeptPage("/learn/regulars", "meet-the-regulars.html", {"regulars": REGULARS.values()}),
        *(
            KeptPage(
                f"/learn/{name}",
                "lesson.html",
                {"lesson": lesson, "script": script_of(name).model_dump_json(by_alias=True)},
            )
            for name, lesson in lessons().items()
        ),
    ]
