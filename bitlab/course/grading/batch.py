"""From a batch of submissions to a folder of results."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from bitlab.course.grading import feedback, files, handing_back, homework, marking, sandbox
from bitlab.course.grading.gradebook import Gradebook
from bitlab.course.grading.limits import Limits, make_room_for
from bitlab.course.grading.plain_text import printable
from bitlab.course.grading.points import read_overrides, read_points
from bitlab.course.grading.records import Student, Submission
from bitlab.course.grading.report import write_report
from bitlab.course.grading.roster import Roster
from bitlab.course.grading.sheets import write_grades
from bitlab.course.grading.students import gather, tell_apart
from bitlab.course.lessons import Lesson, chosen, lessons
from bitlab.course.writing import check_writable, staged, writing_to
from bitlab.errors import CourseError
from bitlab.exercises import BUILT_IN, Course
from bitlab.exercises.variants import canonical

GRADES, GRADEBOOK, REPORT, FEEDBACK = "grades.csv", "gradebook.csv", "report.html", "feedback"
POINTS, OVERRIDES = "points.csv", "overrides.csv"  # the teacher's, which are only read
MAX_PRINTED_WARNINGS = 20


def grade(
    batch: Path,
    out: Path,
    *,
    course: Course = BUILT_IN,
    only: Sequence[str] = (),
    roster_path: Path | None = None,
    column: str | None = None,
    out_of: float | None = None,
    limits: Limits | None = None,
    points_path: Path | None = None,
    overrides_path: Path | None = None,
) -> list[Student]:
    """Mark every notebook and write the results; after Ctrl-C, those that are finished."""
    limits = limits or Limits()
    wanted = homework.lessons_set(course, chosen(lessons(course), only), bool(only))
    if limits.isolate:
        sandbox.require([batch, out, *[course.folder] * (course is not BUILT_IN)])
    if not roster_path and (column is not None or out_of):
        raise CourseError("--column and --out-of are about a gradebook. Give one with --roster.")
    _refuse_to_overwrite(batch, out, roster_path)
    roster = Roster(roster_path) if roster_path else None
    students, strays = gather(files.entries(batch, course), wanted)
    queue = [submission for student in students for submission in student.submissions.values()]
    if not queue:
        raise CourseError(_nothing_to_mark(batch, [*wanted] if only else [], students, strays))
    handed_in = {submission.lesson for submission in queue}
    marked = [lesson for lesson in wanted.values() if only or lesson in handed_in]
    points_path = points_path or _if_there(out / POINTS)
    overrides_path = overrides_path or _if_there(out / OVERRIDES)
    points = read_points(points_path, marked) if points_path else {}
    gradebook = Gradebook(roster, marked, column, out_of, points) if roster else None
    students += roster.match(students) if roster else []
    for student in students:
        ids = tuple(filter(None, (student.name, student.id, *sorted(student.other_ids))))
        for number, each in student.submissions.items():
            known = bool(student.other_ids)
            student.submissions[number] = replace(each, student_ids=ids, ids_from_roster=known)
    owners = {each: student for student in students for each in student.submissions.values()}
    tell_apart(students)
    for student in students:
        student.points = points
    if overrides_path:
        read_overrides(overrides_path, students, marked)
    notes = {"Nobody's files": strays, "Gradebook": _gradebook_notes(gradebook, out)}

    pages = [f"{FEEDBACK}/{name}" for name in feedback.file_names(students).values()]
    written = [GRADES, REPORT, *[GRADEBOOK] * bool(roster), *pages, *handing_back.ZIPS.values()]
    check_writable(out / name for name in written)  # now, and not after the long part
    jobs = _jobs(min(limits.jobs, len(queue)))
    print(f"Notebooks to mark: {len(queue)}, {jobs} at a time. Limits: {limits}.")
    for kind, path in ("Points", points_path), ("Overrides", overrides_path):
        if path:
            print(printable(f"{kind} come from {path}."))
    if gradebook:
        print(printable(f"Marks go in {gradebook}."))
    rights = "in a sandbox" if limits.isolate else "with your rights"
    print(f"This runs students' code {rights}.", flush=True)
    try:
        results = marking.marked(list(owners), replace(limits, jobs=jobs))
        for submission, result in tqdm(results, total=len(owners), unit="notebook"):
            owners[submission].results[submission.lesson.id] = result
    finally:
        if any(student.results for student in students):  # or else earlier results can stay
            _note_shared_ids(students)
            _write(students, marked, gradebook, notes, limits, out)
            _summarise(students, notes, queue, out)
    return students


def _if_there(path: Path) -> Path | None:
    return path if os.path.lexists(path) else None


def _gradebook_notes(gradebook: Gradebook | None, out: Path) -> list[str]:
    if gradebook:
        return gradebook.notes
    # It may be the teacher's own export, so it is not ours to remove.
    stale = f"The {GRADEBOOK} in this folder does not have these marks: there was no `--roster`."
    return [stale] if (out / GRADEBOOK).exists() else []


def _jobs(wanted: int) -> int:
    jobs = make_room_for(wanted)
    if jobs < wanted:
        print(f"The limit on open files (ulimit -n) is too low for {wanted} notebooks at a time.")
    return jobs


def _write(
    students: list[Student],
    marked: list[Lesson],
    gradebook: Gradebook | None,
    notes: dict[str, list[str]],
    limits: Limits,
    out: Path,
) -> None:
    """Every result or none, so that a regrade never mixes old with new."""
    names = feedback.file_names(students)
    with staged(out) as draft:
        write_grades(students, marked, draft / GRADES)
        if gradebook:
            gradebook.write(draft / GRADEBOOK)
        (draft / FEEDBACK).mkdir()
        pages = {student: feedback.page(student, marked) for student in names}
        for student, page in pages.items():
            (draft / FEEDBACK / names[student]).write_bytes(page)
        zips = handing_back.zips(pages, marked)
        for name, content in zips.items():
            (draft / name).write_bytes(content)
        links = {student: f"{FEEDBACK}/{name}" for student, name in names.items()}
        write_report(students, marked, notes, links, limits, draft / REPORT)
    with writing_to(out / FEEDBACK):
        feedback.remove_other_pages(out / FEEDBACK, names.values())
        for name in set(handing_back.ZIPS.values()) - zips.keys():  # it would hold old marks
            (out / name).unlink(missing_ok=True)


def _note_shared_ids(students: Sequence[Student]) -> None:
    typed: dict[tuple[str, str], list[Student]] = defaultdict(list)
    for student in students:
        for lesson, result in student.results.items():
            typed[lesson, canonical(result.entered_id)].append(student)
    for (lesson, entered), sharing in typed.items():
        for student in sharing if entered and sharing[1:] else ():
            if entered not in map(canonical, student.submissions[lesson].student_ids):
                others = ", ".join(other.name for other in sharing[:6] if other is not student)
                student.results[lesson].teacher_notes.append(f"It was also entered by {others}.")


def _refuse_to_overwrite(batch: Path, out: Path, roster: Path | None) -> None:
    batch, out = batch.resolve(), out.resolve()
    if out.is_relative_to(batch) or batch == out / FEEDBACK:
        raise CourseError(f"--out would write among the submissions. Name a folder beside {batch}.")
    if roster and roster.resolve() in (out / GRADES, out / GRADEBOOK):
        raise CourseError(f"the results would replace {roster}. Move it, or name another --out.")


def _nothing_to_mark(
    batch: Path, wanted: list[str], students: list[Student], strays: list[str]
) -> str:
    notes = strays + [warning for student in students for warning in student.warnings]
    which = f"lesson {' or '.join(wanted)}" if wanted else "any lesson"
    return " ".join([f"{batch} has no notebook of {which}.", *map(printable, notes[:3])])


def _summarise(
    students: list[Student], general: dict[str, list[str]], queue: list[Submission], out: Path
) -> None:
    notes = [note for group in general.values() for note in group]
    notes += [f"{student.name}: {note}" for student in students for note in student.notes]
    for note in notes[:MAX_PRINTED_WARNINGS]:
        print(f"  {printable(note)}")
    if len(notes) > MAX_PRINTED_WARNINGS:
        print(f"  The report has {len(notes) - MAX_PRINTED_WARNINGS} more notes.")
    done = sum(len(student.results) for student in students)
    print(f"Marked {done} of {len(queue)}. Open {out / REPORT}")
