"""A ten-minute quiz and its worked key, as two pages to print."""

import os
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random

import jinja2

from bitlab.course.lessons import chosen, lessons
from bitlab.course.writing import staged
from bitlab.draw import palette
from bitlab.draw.markup import prose
from bitlab.errors import CourseError
from bitlab.exercises import Course
from bitlab.questions import Drill, Question, pictures, spelling
from bitlab.questions.dealer import fresh

QUIZ, KEY = "quiz.html", "key.html"
LEVELS = (1, 1, 1, 2, 2, 2, 2, 3)  # of its questions, at a little over a minute each
MAX_VERSIONS = 200

_PAGE = Path(__file__).with_name("quiz.html")


def versions_of(drills: Sequence[Drill], seed: int, count: int) -> list[list[Question]]:
    """Each has the same kinds at the same levels. Asking for more leaves the first as they were."""
    rng = Random(f"quiz {seed}")
    kinds = list(islice(cycle(rng.sample(drills, len(drills))), len(LEVELS)))
    versions: list[list[Question]] = []
    for _ in range(count):
        neighbours = [question for version in versions[-2:] for question in version]
        questions: list[Question] = []
        for drill, level in zip(kinds, LEVELS, strict=True):
            questions.append(fresh(drill, rng, level, questions + neighbours))
        versions.append(questions)
    return versions


def _slips(question: Question) -> dict[str, str]:
    """The wrong answers that a marker can put a name to."""
    named = {value: question.slip(value) for value in question.slips.values()}
    return {
        spelling.spelled(value, question.base, question.width): slip
        for value, slip in named.items()
        if slip
    }


def export_quiz(
    out: Path, course: Course, only: Sequence[str] = (), seed: int | None = None, versions: int = 1
) -> int:
    """Return the seed. Only the key shows it, as it is all that one needs to make the key."""
    if versions > MAX_VERSIONS:
        raise CourseError(f"--versions can be at most {MAX_VERSIONS}.")
    wanted = chosen(lessons(course), only)
    drills = [drill for lesson in wanted for drill in course.drills_of(lesson)]
    if not drills:
        others = ", ".join(sorted({drill.lesson for drill in course.drills.values()}))
        advice = f"Use one of {others}." if others else "Declare some with @drill."
        raise CourseError(f"there are no questions for lesson {', '.join(wanted)}. {advice}")
    for name in (QUIZ, KEY):
        if os.path.lexists(out / name):
            raise CourseError(f"{out / name} is there already. Export to a new folder.")
    seed = Random().randrange(10**8) if seed is None else seed
    try:
        dealt = versions_of(drills, seed, versions)
    except Exception as error:  # an author's drill may raise anything
        raise CourseError(course.fault(error) or f"a drill failed: {error}") from error
    topic = f"Lessons {', '.join(wanted)}" if only else "The whole course"
    template = jinja2.Template(
        _PAGE.read_text(encoding="utf-8"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    values = {
        "course": course.title,
        "topic": topic if len(wanted) > 1 else str(*wanted.values()),
        "versions": dealt,
        "seed": seed,
        "palette": palette,
        "pictures": pictures,
        "prose": prose,
        "slips": _slips,
    }
    with staged(out) as draft:
        for name in (QUIZ, KEY):
            (draft / name).write_bytes(template.render(values, is_key=name == KEY).encode())
    return seed
