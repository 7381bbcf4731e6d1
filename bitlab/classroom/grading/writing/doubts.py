"""The marks that are left empty, each with the line of overrides.csv that would settle it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bitlab.classroom.grading.reading.copies import some
from bitlab.classroom.grading.reading.points import Overrides
from bitlab.classroom.grading.records import Student
from bitlab.course.lessons import Lesson
from bitlab.exercises.variants import canonical


class Held(NamedTuple):
    student: Student
    lesson: Lesson
    lines: list[str]  # one for each student whose work it may be

    @property
    def summary(self) -> str:
        points, most = self.student.sum_in(self.lesson), self.student.possible_in(self.lesson)
        reasons = " ".join(self.student.doubts_in(self.lesson))
        return f"Lesson {self.lesson.id} would be {points:g} of {most:g}. {reasons}"


def doubt_shared_ids(students: Sequence[Student]) -> None:
    """Where several students typed one ID, doubt the work of each whose ID it is not."""
    typed = defaultdict(list)
    for student in students:
        for lesson, result in student.results.items():
            typed[lesson, canonical(result.entered_id)].append(student)
    for (lesson, entered), sharing in typed.items():
        for student in sharing if entered and len(sharing) > 1 else ():
            if entered not in map(canonical, student.submissions[lesson].student_ids):
                others = some([other.name for other in sharing if other is not student])
                student.doubts[lesson].append(f"The same ID was also entered by {others}.")


def held(students: Sequence[Student], lesson: Lesson, overrides: Overrides) -> Iterator[Held]:
    doubted = [student for student in students if student.doubts_in(lesson)]
    unmatched = [student for student in doubted if student.candidates]
    for student in doubted:
        owners = [each for each in student.candidates if not each.is_marked_in(lesson)] or [student]
        # Two namesakes' notebooks are settled when both rows have a mark.
        rivals = sum(not set(owners).isdisjoint(other.candidates) for other in unmatched)
        waiting = [owner for owner in owners if lesson not in owner.overrides]
        if waiting and len(owners) - len(waiting) < max(rivals, 1):
            points = student.sum_in(lesson) or 0
            yield Held(student, lesson, [overrides.line(each, lesson, points) for each in waiting])
