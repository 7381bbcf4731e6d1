"""One lesson as homework, and the course's record of what has been handed out."""

import json
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bitlab.checking import Exercise
from bitlab.classroom.homework.inputs import Division, Unfit
from bitlab.course.lessons import Lesson, support_files
from bitlab.course.writing import replace, writing_to
from bitlab.errors import CourseError
from bitlab.exercises import Course, handout
from bitlab.exercises.course import DECLARATIONS

RECORD = "homework.json"  # beside the teacher's notebooks, and never handed out
MAX_VARIANTS = 50

MODULE = '''\
"""Lesson {0}'s examples are in the JSON file beside this one. Neither holds a solution."""

from bitlab.exercises.handout import load

LESSON = "{0}"
DECLARED = load(__file__, LESSON)
'''


class Terms(NamedTuple):
    variants: int
    seed: int  # of the inputs for grading; kept, so that a regrade gives the same marks

    @classmethod
    def new(cls, variants: int) -> "Terms":
        return cls(variants, secrets.randbits(128))


def recorded(course: Course) -> dict[str, Terms]:
    """The lessons that have been exported as homework, by ID."""
    path = course.folder / RECORD
    try:
        content = json.loads(path.read_bytes()) if path.exists() else {}
        found = {key: Terms(int(t["variants"]), int(t["seed"], 16)) for key, t in content.items()}
        if not all(0 < terms.variants <= MAX_VARIANTS for terms in found.values()):
            raise ValueError
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        raise CourseError(
            f"{path} is damaged. Delete it, and export the homework again with the same --variants."
        ) from None
    return found


def record(course: Course, terms: dict[str, Terms]) -> None:
    content = {key: {"variants": t.variants, "seed": f"{t.seed:x}"} for key, t in terms.items()}
    text = json.dumps(content, indent=1, sort_keys=True)
    replace(course.folder / RECORD, f"{text}\n".encode())


def data_files(course: Course) -> dict[Path, bytes]:
    names = (name for name in support_files(course) if name.parts[0] != DECLARATIONS)
    return {name: (course.folder / name).read_bytes() for name in names}


def write_files(files: Mapping[Path, bytes], folder: Path) -> None:
    with writing_to(folder):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


class Assignment:
    def __init__(self, lesson: Lesson, terms: Terms) -> None:
        self.lesson, self.terms = lesson, terms
        others = [Course(lesson.course.folder, variant=n) for n in range(1, terms.variants)]
        self._courses = [lesson.course, *others]
        self.variants = [course.exercises_of(lesson.id) for course in self._courses]

    @contextmanager
    def blaming(self, exercise: Exercise, variant: int) -> Iterator[None]:
        """Turns whatever goes wrong with an exercise into one line, with its place."""
        course = self._courses[variant]
        name = exercise.name + (f", variant {variant + 1}" if variant else "")
        try:
            yield
        except Unfit as why:
            place = course.place_of(exercise)
            raise CourseError(f"{place}: {name} cannot be homework: {why}") from None
        except Exception as error:  # any of an author's functions may raise anything
            if fault := course.fault(error):
                raise CourseError(f"{fault} ({name})") from None
            raise

    @cached_property
    def divisions(self) -> list[dict[str, Division]]:
        """For each variant, by the exercise's name."""
        found: list[dict[str, Division]] = [{} for _ in self.variants]
        for variant, exercises in enumerate(self.variants):
            for exercise in exercises:
                with self.blaming(exercise, variant):
                    found[variant][exercise.name] = Division(exercise)
        return found

    @cached_property
    def packed(self) -> list[list[handout.Packed]]:
        return [
            [handout.packed(exercise, divisions[exercise.name].examples) for exercise in exercises]
            for exercises, divisions in zip(self.variants, self.divisions, strict=True)
        ]

    def declarations(self) -> dict[Path, bytes]:
        """What takes the place of the course's own modules."""
        course, number = self.lesson.course, self.lesson.id
        predictions = [p for p in course.predictions.values() if p.lesson == number]
        module = Path(DECLARATIONS, f"{handout.STEM}{number}.py")
        return {
            Path(DECLARATIONS, "__init__.py"): f"TITLE = {course.title!r}\n".encode(),
            module: MODULE.format(number).encode(),
            module.with_suffix(".json"): handout.as_json(self.packed, predictions),
        }
