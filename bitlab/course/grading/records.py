"""What is known about each student, from the files handed in to the marks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bitlab.checking import Exercise
from bitlab.course.grading.results import Mark, Result
from bitlab.course.lessons import Lesson

Points = Mapping[str, float]  # what a teacher says that exercises are worth, by name


def worth(exercise: Exercise, points: Points) -> float:
    return points.get(exercise.name, int(exercise.core))


def added(numbers: Iterable[float]) -> float:
    """Points have two decimals at most, so this makes 0.1 + 0.2 equal to 0.3."""
    return round(sum(numbers), 2)


def possible(exercises: Iterable[Exercise], points: Points) -> float:
    return added(worth(exercise, points) for exercise in exercises)


class Override(NamedTuple):
    points: float
    reason: str


class Change(NamedTuple):
    """What an override did."""

    exercise: str | None  # or else it is to the lesson's total
    before: float | None
    override: Override


class Cell(NamedTuple):
    source: str
    ran_at: int | None = None  # its execution count, as saved


@dataclass(frozen=True, eq=False)
class Submission:
    """One notebook as it was read, without its outputs."""

    lesson: Lesson
    file: str
    cells: list[Cell]
    exercises: list[Exercise]  # those that its revision of the lesson had
    shown_solved: frozenset[str] = frozenset()  # by its stored outputs, which earn nothing
    choices: Mapping[str, str] = field(default_factory=dict)  # the first, for each prediction
    student_ids: tuple[str, ...] = ()  # from the roster and the file's name; a group's members'
    ids_from_roster: bool = False
    warnings: tuple[str, ...] = ()  # about the file, such as that it is an older revision


@dataclass(eq=False)
class Student:
    name: str
    platform: str = ""  # "canvas" or "moodle", where the file names show it
    id: str = ""  # that platform's number for the student
    other_ids: set[str] = field(default_factory=set)  # all that the roster knows them by
    late: bool = False
    sent_files: bool = False
    submissions: dict[str, Submission] = field(default_factory=dict)  # by the lesson's ID
    results: dict[str, Result] = field(default_factory=dict)  # likewise, once marked
    warnings: list[str] = field(default_factory=list)  # about their files
    roster_notes: list[str] = field(default_factory=list)  # for the teacher alone
    members: list[str] = field(default_factory=list)  # if this is a group
    uploads: dict[str, str] = field(default_factory=dict)  # Canvas's ID of one, by file type
    points: Points = field(default_factory=dict)
    # By an exercise's name, or by the lesson for its total.
    overrides: dict[str | Lesson, Override] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        """All that the teacher should know."""
        notes = self.roster_notes + self.warnings
        for lesson, submission in self.submissions.items():
            notes += [f"Lesson {lesson}: {warning}" for warning in submission.warnings]
            if result := self.results.get(lesson):
                found = [*result.doubts, *result.teacher_notes, *result.warnings]
                notes += [f"Lesson {lesson}: {note}" for note in found]
        return notes

    def mark(self, exercise: Exercise) -> Mark | None:
        result = self.results.get(exercise.lesson)
        return result.marks.get(exercise.name) if result else None

    def is_marked_in(self, lesson: Lesson) -> bool:
        return lesson.id in self.results

    def worth(self, exercise: Exercise) -> float:
        return worth(exercise, self.points)

    def _exercises_in(self, lesson: Lesson) -> list[Exercise]:
        """Those that their copy of the lesson has."""
        return self.submissions.get(lesson.id, lesson).exercises

    def _as_marked(self, exercise: Exercise) -> float:
        mark = self.mark(exercise)
        return self.worth(exercise) if mark and mark.ok else 0

    def earned(self, exercise: Exercise) -> float:
        override = self.overrides.get(exercise.name)
        return override.points if override else self._as_marked(exercise)

    def _sum_in(self, lesson: Lesson) -> float | None:
        earned = map(self.earned, self._exercises_in(lesson))
        return added(earned) if self.is_marked_in(lesson) else None

    def total_in(self, lesson: Lesson) -> float | None:
        return self.overrides[lesson].points if lesson in self.overrides else self._sum_in(lesson)

    def possible_in(self, lesson: Lesson) -> float:
        return possible(self._exercises_in(lesson), self.points)

    def changes_in(self, lesson: Lesson) -> list[Change]:
        changes = [
            Change(exercise.name, self._as_marked(exercise), self.overrides[exercise.name])
            for exercise in self._exercises_in(lesson)
            if exercise.name in self.overrides and self.is_marked_in(lesson)
        ]
        if lesson in self.overrides:
            changes.append(Change(None, self._sum_in(lesson), self.overrides[lesson]))
        return changes

    @property
    def total(self) -> float | None:
        """Their points; None if there was nothing to mark, or some is still unmarked."""
        lessons = {key for key in self.overrides if isinstance(key, Lesson)}
        lessons |= {submission.lesson for submission in self.submissions.values()}
        totals = [self.total_in(lesson) for lesson in lessons]
        return None if not totals or None in totals else added(filter(None, totals))

    def why_unmarked(self, lesson: Lesson) -> str:
        if lesson.id in self.submissions:
            return "not marked: the run was stopped"
        return "no readable notebook of this lesson" if self.sent_files else "nothing handed in"
