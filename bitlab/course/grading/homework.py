"""Marks homework. A kernel gets the handout and new inputs; the right results stay out here."""

import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from bitlab.checking import Exercise, Verdict
from bitlab.checking.encoding import decoded_outcome, encoded
from bitlab.checking.judge import failed_on
from bitlab.checking.trial import Failure
from bitlab.checking.values import same
from bitlab.course.grading.evidence import INPUTS
from bitlab.course.grading.records import Submission
from bitlab.course.grading.results import Result
from bitlab.course.homework import assignment as assignments
from bitlab.course.homework.assignment import Assignment, Terms
from bitlab.course.homework.inputs import Solved
from bitlab.course.lessons import Lesson
from bitlab.draw import feedback
from bitlab.errors import CourseError
from bitlab.exercises import Course, handout
from bitlab.exercises.variants import canonical, variant_of

NOT_AN_EXAMPLE = "Your answer passed the handout's examples. This input is not one of them."
NO_ID = "No student ID was entered above the answers, so their variant is unknown and they earn 0."


def lessons_set(course: Course, wanted: Mapping[str, Lesson], named: bool) -> dict[str, Lesson]:
    """In a course with homework, only that is marked: any other kernel would hold the key."""
    handout.refuse_as_source(course.exercises.values(), course.folder)
    terms = assignments.recorded(course)
    if named and terms and (unset := wanted.keys() - terms):
        raise CourseError(f"this course is homework, and lesson {min(unset)} was never exported.")
    return {number: lesson for number, lesson in wanted.items() if not terms or number in terms}


class Key:
    """What one homework's answers must give."""

    def __init__(self, lesson: Lesson, terms: Terms, folder: Path) -> None:
        self._lesson, self._count = lesson.id, terms.variants
        assignment = Assignment(lesson, terms)
        self._variants = [{e.name: e for e in exercises} for exercises in assignment.variants]
        self._graded: dict[tuple[int, str], tuple[Exercise, list[Solved]]] = {}
        inputs: list[dict[str, Any]] = [{} for _ in assignment.variants]
        for variant, divisions in enumerate(assignment.divisions):
            for exercise in assignment.variants[variant]:
                with assignment.blaming(exercise, variant):
                    graded = divisions[exercise.name].for_grading(terms.seed)
                self._graded[variant, exercise.name] = exercise, graded
                inputs[variant][exercise.name] = [encoded(list(e.case.args)) for e in graded]
        files = assignments.data_files(lesson.course) | assignment.declarations()
        assignments.write_files(files | {INPUTS: json.dumps(inputs).encode()}, folder)
        self.handout = Course(folder)  # all that a kernel is given

    def confirmed(self, record: dict[str, Any]) -> dict[str, Any]:
        """A kernel's record of a check. Its word that an answer is right counts for nothing."""
        results = record.pop("results", None)
        if record.get("status") not in ("passed", "proved"):
            return record
        verdict = self._verdict(record["exercise"], str(record.get("entered_id", "")), results)
        picture = feedback.verdict(verdict)._repr_html_()
        return record | {"status": verdict.status, "summary": verdict.summary, "picture": picture}

    def as_asked(self, exercise: Exercise, entered_id: str) -> Exercise:
        """With the statement and hints that this student was given."""
        if self._count > 1 and not entered_id:
            return replace(exercise, statement="", hints=())
        own = self._variants[variant_of(entered_id, self._lesson, self._count)][exercise.name]
        return replace(exercise, statement=own.statement, hints=own.hints)

    def _verdict(self, name: str, entered_id: str, results: Any) -> Verdict:
        unconfirmed = f"`{name}` gave no results for the inputs that grading adds."
        try:
            if self._count > 1 and not canonical(entered_id):
                raise ValueError
            exercise, graded = self._graded[variant_of(entered_id, self._lesson, self._count), name]
            for (case, wanted), result in zip(graded, results, strict=True):
                got = decoded_outcome(result)
                if got.problem or not same(wanted, got.value, any_order=exercise.any_order):
                    failed = failed_on(exercise, Failure(case, wanted, got))
                    return replace(failed, notes=(NOT_AN_EXAMPLE,))
        except (ValueError, TypeError, KeyError, RecursionError):  # the notebook can write anything
            return Verdict(exercise=name, status="error", summary=unconfirmed)
        summary = (
            f"`{name}` is right on the handout's examples, and on {len(graded):,} more inputs."
        )
        return Verdict(exercise=name, status="passed", summary=summary)


@contextmanager
def keys_for(marked: Sequence[Lesson]) -> Iterator[dict[str, Key]]:
    """By lesson, for those that are homework."""
    terms = assignments.recorded(marked[0].course)
    if not terms:
        yield {}
        return
    with tempfile.TemporaryDirectory(prefix="bitlab-", ignore_cleanup_errors=True) as folder:
        yield {each.id: Key(each, terms[each.id], Path(folder, each.id)) for each in marked}


def note_variant(submission: Submission, result: Result) -> None:
    """Tell the teacher who may have done another's variant. The marks are left as they are."""
    if assignments.recorded(submission.lesson.course)[submission.lesson.id].variants == 1:
        return
    entered = result.entered_id
    if entered and canonical(entered) not in map(canonical, submission.student_ids):
        note = f"Marked on the variant for the ID `{entered[:60]}`, which is not"
        if submission.ids_from_roster:
            note += " this student's in the roster."
        else:
            note += " in the file's name. A roster with IDs would say whose it is."
        result.teacher_notes.append(note)
    for name, mark in result.marks.items():
        if mark.other_variant and not mark.ok:
            whose = ", which is not this student's" if mark.entered_id else ""
            note = f"`{name}` is right on the examples of variant {mark.other_variant}{whose}."
            result.teacher_notes.append(note)
    if any(mark.summary == handout.NEEDS_ID for mark in result.marks.values()):
        result.warnings.append(NO_ID)
