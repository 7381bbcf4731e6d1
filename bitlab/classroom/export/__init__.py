"""The course in forms for handing out: solved notebooks, web pages, and nbgrader's source."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tqdm import tqdm

from bitlab.classroom.export import for_nbgrader, pages
from bitlab.course.lessons import (
    Lesson,
    as_file,
    chosen,
    extras,
    lessons,
    solved,
    support_files,
)
from bitlab.course.refresh import execute
from bitlab.course.writing import create, writing_to
from bitlab.errors import CourseError
from bitlab.exercises import BUILT_IN, Course, handout

# Each file's content is made only when it is written, so that a clash is refused at once.
Files = dict[Path, Callable[[], bytes]]


def _support(course: Course, under: Path) -> Files:
    return {under / name: (course.folder / name).read_bytes for name in support_files(course)}


def _solutions(course: Course, wanted: Sequence[Lesson], out: Path) -> Files:
    def run(lesson: Lesson) -> bytes:
        return as_file(execute(solved(lesson.read(), course), out))

    # The data comes first, as the lessons read it when they run. Lesson 00 reads the others.
    notebooks: Files = {Path(each.path.name): partial(run, each) for each in reversed(wanted)}
    return _support(course, Path()) | notebooks


def _html(course: Course, wanted: Sequence[Lesson], out: Path) -> Files:
    files: Files = {Path("index.html"): partial(pages.index, wanted)}
    for lesson in wanted:
        files[Path(pages.name_of(lesson))] = partial(pages.lesson_page, lesson, wanted)
    return files


def _nbgrader(course: Course, wanted: Sequence[Lesson], out: Path) -> Files:
    def source(lesson: Lesson) -> bytes:
        return as_file(for_nbgrader.source_notebook(lesson))

    files: Files = {Path("nbgrader_config.py"): for_nbgrader.CONFIG.encode}
    for lesson in wanted:
        assignment = Path("source", lesson.path.stem)
        files[assignment / lesson.path.name] = partial(source, lesson)
        if not course.is_installed or any("data/" in cell.source for cell in lesson.read().cells):
            files |= _support(course, assignment)
    return files


def export(kind: str, out: Path, course: Course = BUILT_IN, only: Sequence[str] = ()) -> int:
    """Write a course, or only some of its lessons, under `out`. Return the number of files."""
    if kind != "html":  # the others need the solutions
        handout.refuse_as_source(course.exercises.values(), course.folder)
    wanted = list(chosen(lessons(course), only).values()) + ([] if only else extras(course))
    kinds = {"solutions": _solutions, "html": _html, "nbgrader": _nbgrader}
    files = kinds[kind](course, wanted, out)
    for name in files:
        if os.path.lexists(out / name):
            raise CourseError(f"{out / name} is there already. Export to a new folder.")
    with writing_to(out):
        for name, content in tqdm(files.items(), unit="file", disable=None, leave=False):
            create(out / name, content())
    return len(files)
