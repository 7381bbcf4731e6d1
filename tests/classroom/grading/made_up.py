"""Grades with made-up results in place of sandboxes, for the tests of reading and writing."""

import re
from unittest.mock import patch

from bitlab.classroom.grading.marking import marks
from bitlab.classroom.grading.results import Mark, Result
from bitlab.cli import main
from tests.classroom.grading.handed_in import CORE, short


def work(solved, *, doubt="", typed=""):
    """A notebook that gets this many core exercises right."""
    lines = [f"# solves: {name}" for name in CORE[:solved]]
    return short("\n".join([*lines, f"# doubt: {doubt}", f"# typed: {typed}"]))


def _marked(submissions, sandbox, limits):
    for submission in reversed(submissions):  # any order is allowed
        source = "\n".join(cell.source for cell in submission.cells)
        solved, doubts, typed = (
            re.findall(f"# {label}: (.+)", source) for label in ("solves", "doubt", "typed")
        )
        marks = {
            each.name: Mark(
                "proved" if each.name in solved else "wrong",
                "Made up.",
                doubt="Unsure." * (f"# unsure: {each.name}\n" in source),
            )
            for each in submission.exercises
        }
        result = Result(
            marks, submission.exercises, doubts=tuple(doubts), entered_id="".join(typed)
        )
        yield submission, result


def grade(*arguments):
    with patch.object(marks, "marked", _marked):
        return main(["grade", *map(str, arguments)])
