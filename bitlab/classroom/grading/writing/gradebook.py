"""Chooses the roster's column for each lesson, and fills it with marks scaled to its maximum."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bitlab.classroom.grading.reading.roster import Person, Roster
from bitlab.classroom.grading.records import Points, Student, possible
from bitlab.classroom.grading.sheets import Row, squashed
from bitlab.course.lessons import Lesson
from bitlab.errors import CourseError

# A spreadsheet's "1,000" could be one or a thousand, so it is not among these.
_NUMBER = re.compile(r"(?!\d{1,3},\d{3}$)(\d+(?:[., \xa0]\d{3})*?)(?:([.,])(\d+))?")


class Column(NamedTuple):
    lesson: Lesson
    heading: str
    position: int | None  # in the roster, unless the column is new
    maximum: float
    decimal_mark: str = "."
    is_assumed: bool = False  # neither the roster nor the teacher gave the maximum

    def __str__(self) -> str:
        return f"{self.heading!r} out of {self.maximum:g}"


def columns(
    roster: Roster,
    lessons: Sequence[Lesson],
    asked: str | None,
    out_of: float | None,
    points: Points,
) -> list[Column]:
    asked = roster.only_column if asked is None else asked
    if asked is not None and len(lessons) > 1:
        raise CourseError(
            f"the column {asked!r} takes one lesson, and there are "
            f"{', '.join(lesson.id for lesson in lessons)}. Choose one with --lesson."
        )
    return [_column(roster, lesson, asked, out_of, points) for lesson in lessons]


def _plain(heading: str) -> str:
    return " ".join(heading.casefold().split())


def _fillable(roster: Roster, title: str) -> dict[int, str]:
    """Each column that can take marks, with its name as the platform shows it."""
    # One that we added has no ending until it has been imported and exported again.
    patterns, names = (roster.marks_heading, rf"{re.escape(title)} \S+"), {}
    for index, heading in enumerate(map(str.strip, roster.sheet.header)):
        match = next(filter(None, (re.fullmatch(p, heading, re.I) for p in patterns)), None)
        if match and squashed(heading) not in roster.identifying():
            names[index] = match[match.lastindex or 0]
    return names


def _column(
    roster: Roster, lesson: Lesson, asked: str | None, out_of: float | None, points: Points
) -> Column:
    name = f"{lesson.course.title} {lesson.id}" if asked is None else asked
    usual = out_of or roster.usual_maximum or possible(lesson.exercises, points)
    path, header = roster.sheet.path, roster.sheet.header
    fillable = _fillable(roster, lesson.course.title)
    found = [i for i in fillable if _plain(name) in (_plain(header[i]), _plain(fillable[i]))]
    if not found and asked is None:
        return Column(lesson, name, None, usual)
    if len(found) != 1:
        listed = ", ".join(repr(header[i]) for i in found or fillable)
        advice = f"Give --column one of {listed}." if listed else "It has none that takes marks."
        count = f"{len(found)} columns" if found else "no column of marks"
        raise CourseError(f"{path} has {count} called {name!r}. {advice}")
    (index,) = found
    if not (stated := roster.maximum(index)):
        return Column(lesson, header[index], index, usual, is_assumed=not out_of)
    about = f"{path}: the {stated.label} of {header[index]!r} is {stated.written!r}"
    number = _NUMBER.fullmatch(stated.written)
    whole, decimal_mark, fraction = number.groups("") if number else ("0", "", "")
    maximum = float(re.sub(r"\D", "", whole) + f".{fraction}")
    if not maximum:
        raise CourseError(f"{about}, which is not a number above 0. {stated.advice}.")
    if out_of and out_of != maximum:
        raise CourseError(f"{about}, not {out_of:g}. Leave out --out-of.")
    return Column(lesson, header[index], index, maximum, decimal_mark or ".")


def _cell(roster: Roster, column: Column, person: Person, student: Student) -> str:
    lesson, total = column.lesson, student.total_in(column.lesson)
    before = "" if column.position is None else person.row[column.position].strip()
    if total is None or before.upper() == "EX":
        kept = "" if roster.skips_empty_cells else before
        if kept.strip("-") and (total is not None or student.is_held(lesson)):
            note = f"Lesson {lesson.id}: The gradebook keeps the {kept} that it has."
            student.teacher_notes.append(note)
        return kept
    most = student.possible_in(lesson)
    decimals = 0 if column.maximum == most and total == int(total) else 2
    mark = f"{column.maximum * total / (most or 1):.{decimals}f}"
    return mark.replace(".", column.decimal_mark)


def table(roster: Roster, ours: Sequence[Column], rows: Mapping[Person, Student]) -> list[Row]:
    """The file to import. It has no other column, as that could undo a newer mark."""
    sheet = roster.sheet
    kept = [sheet.headings[h] for h in dict.fromkeys(roster.identifying()) if sheet.has(h)]
    header = [*(sheet.header[i] for i in kept), *(column.heading for column in ours)]
    maximums = [f"{column.maximum:g}".replace(".", column.decimal_mark) for column in ours]
    students = [
        [*(person.row[i] for i in kept), *(_cell(roster, c, person, student) for c in ours)]
        for person, student in rows.items()
    ]
    return [header, *roster.rows_above([""] * len(kept), maximums), *students]
