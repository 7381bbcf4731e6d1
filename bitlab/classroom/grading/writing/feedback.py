"""Each student's feedback page."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from bitlab.classroom.grading.records import Student, added
from bitlab.classroom.grading.results import Mark
from bitlab.classroom.grading.writing import pages
from bitlab.course.lessons import Lesson
from bitlab.draw.feedback import COLORS, status_badge
from bitlab.draw.markup import Html, card, line

MAX_NAME = 60  # letters, of up to 4 bytes each

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_BANNER = "<p>bitlab · feedback</p>".encode()  # every version has put this in its pages


class Page(Protocol):
    """Makes one student's feedback: a whole page, or a fragment for a notebook's output."""

    def __call__(self, *, in_notebook: bool = False) -> bytes: ...


def label(student: Student) -> str:
    """A name to start a file's name with. Platforms split that at _, and look for numbers."""
    return "for-" + "".join(filter(str.isalpha, student.name))[: MAX_NAME // 2]


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def _stem(name: str) -> str:
    words = "".join(c if unicodedata.category(c)[0] in "LMN" or c == "_" else " " for c in name)
    return unicodedata.normalize("NFC", "-".join(words.casefold().split()))[:MAX_NAME] or "student"


def file_names(students: Sequence[Student]) -> dict[Student, str]:
    """A page's name for each student who sent something."""
    names: dict[Student, str] = {}
    taken = set()
    for student in students:
        if student.sent_files:
            name = stem = _stem(student.name)
            copy = 1
            while name in taken or _RESERVED_ON_WINDOWS.fullmatch(name):
                copy += 1
                name = f"{stem}-{copy}"
            taken.add(name)
            names[student] = f"{name}.html"
    return names


def _verdict(mark: Mark) -> Html:
    is_starter = mark.status == "unattempted" and mark.picture  # which speaks of cells to run
    if mark.picture and not is_starter:
        return Html(mark.picture)
    summary = "This is still the starter code." if is_starter else mark.summary
    return card(line(status_badge(mark.status), summary), color=COLORS[mark.status])


def page(student: Student, marked: Sequence[Lesson], *, in_notebook: bool = False) -> bytes:
    return pages.filled(
        "feedback.html",
        student=student,
        marked=marked,
        possible=added(map(student.possible_in, marked)),
        verdict=_verdict,
        in_notebook=in_notebook,
    )


def remove_other_pages(folder: Path, current: Iterable[str]) -> None:
    """Remove the pages of an earlier run, and nothing else that the teacher keeps here."""
    kept = set(current)
    for path in folder.glob("*.html"):
        is_current = unicodedata.normalize("NFC", path.name).casefold() in kept  # as macOS sees it
        if not is_current and path.is_file() and _BANNER in path.read_bytes():
            path.unlink()
