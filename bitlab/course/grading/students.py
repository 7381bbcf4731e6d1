"""Says whose each file is, and which copy of a lesson counts."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from bitlab.course.grading.files import Entry, Parts
from bitlab.course.grading.plan import own_cells
from bitlab.course.grading.records import Student, Submission
from bitlab.course.lessons import REVIEW

# lastfirst_LATE_123_456_file.ipynb is user 123's upload 456. Anonymous marking has no name.
# Canvas keeps combining marks in a name, and \w does not match them.
_CANVAS = re.compile(
    r"(?:(?P<name>[\w\x80-\U0010ffff]*?)_)??(?P<late>LATE_)?(?P<id>[1-9]\d*|anon_[^\W_]+)_"
    r"(?:(?P<upload>[1-9]\d*)_.+|(?:text|link)\.html)"
)
# First Last_789_assignsubmission_file is a folder, or the start of a file's name. A group's has
# the group's name and number, and the default group's has no number.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_")
# Why one copy of a lesson counts before another: one for each part of its rank.
_REASONS = (
    "has answers in it",
    "is a notebook",
    "was uploaded last",
    "was saved last",
    "has the most work",
)
MAX_LISTED = 5


class _Owner(NamedTuple):
    name: str
    platform: str = ""
    id: str = ""


def gather(found: Sequence[Entry], wanted: Collection[str]) -> tuple[list[Student], list[str]]:
    """The students with their notebooks for the wanted lessons, and notes on files of nobody's."""
    depth, canvas_batches = _wrappers(found), _canvas_batches(found)
    owned: dict[_Owner | None, list[Entry]] = defaultdict(list)
    for entry in found:
        owner = _named_by_platform(entry.parts, depth, canvas_batches)
        owned[owner or _named_by_teacher(entry, depth)].append(entry)
    # A folder that holds a platform's download is not a student.
    holders = {e.parts[: depth + 1] for o, es in owned.items() if o and o.platform for e in es}
    for owner, entries in list(owned.items()):
        holds_others = owner and not owner.platform and entries[0].parts[: depth + 1] in holders
        if holds_others and not any(entry.submission for entry in entries):
            owned[None] += owned.pop(owner)
    strays = [
        f"{'/'.join(entry.parts)} {entry.problem or 'is not a notebook'}."
        for entry in owned.pop(None, [])
        if not entry.is_folder
    ]
    return [_student(owner, owned[owner], wanted) for owner in owned if owner], strays


def _wrappers(found: Sequence[Entry]) -> int:
    """How many folders, one inside another, hold the whole class and are not a student's."""
    for depth in count():
        inside = [entry for entry in found if len(entry.parts) > depth + 1]
        folders = {entry.parts[depth] for entry in inside}
        # A class, unlike one student, has the same lesson in several folders.
        places = {(e.submission.lesson, e.parts[depth]) for e in inside if e.submission}
        if len(places) > len({lesson for lesson, _ in places}):
            return depth
        if len(folders) != 1 or any(_MOODLE.match(f) or _CANVAS.fullmatch(f) for f in folders):
            break
    return 0


def _canvas_batches(found: Sequence[Entry]) -> set[Parts]:
    """The folders that hold several people's files as Canvas names them.

    One such name is not enough: a student may call a file hw_2_2026_final.ipynb.
    """
    people: dict[Parts, dict[str, str]] = defaultdict(dict)
    for entry in found:
        for i, part in enumerate(entry.parts):
            if match := _CANVAS.fullmatch(part):
                people[entry.parts[:i]][match["id"]] = match["name"] or match["id"]
    return {folder for folder, names in people.items() if len(set(names.values())) > 1}


def _named_by_platform(parts: Parts, depth: int, canvas_batches: set[Parts]) -> _Owner | None:
    for i, part in enumerate(parts):
        if match := _MOODLE.match(part):
            return _Owner(match["name"], "moodle", match["id"] or "")
        if (match := _CANVAS.fullmatch(part)) and (i == depth or parts[:i] in canvas_batches):
            return _Owner(match["name"] or match["id"], "canvas", match["id"])
    return None


def _named_by_teacher(entry: Entry, depth: int) -> _Owner | None:
    """The student's folder, zip or notebook has their name."""
    if len(entry.parts) <= depth:
        return None
    name = entry.parts[depth]
    if entry.is_folder or len(entry.parts) > depth + 1 or name.lower().endswith(".zip"):
        return _Owner(re.sub(r"(?i)\.zip$", "", name))
    if entry.submission is None:
        return None
    stem = name.rpartition(".")[0] or name
    lesson = entry.submission.lesson.path.stem
    return _Owner(stem.replace(lesson, "").strip(" _-") or stem)


def _student(owner: _Owner, entries: list[Entry], wanted: Collection[str]) -> Student:
    student = Student(*owner, sent_files=not all(entry.is_folder for entry in entries))
    copies: dict[str, list[tuple[Submission, tuple[float, ...]]]] = defaultdict(list)
    others = []
    for entry in entries:
        path = "/".join(entry.parts)
        upload = next(filter(None, map(_CANVAS.fullmatch, entry.parts)), None)
        upload = upload if owner.platform == "canvas" else None
        student.late |= bool(upload and upload["late"])
        if upload and upload["upload"]:
            student.uploads[upload[0].rpartition(".")[2].lower()] = upload["upload"]
        if entry.submission:
            edits = len(own_cells(entry.submission))
            # A platform dates each file by the download. A student's own zip has true dates.
            dated = not owner.platform or ".zip/" in path.lower()
            number = int(upload["upload"] or 0) if upload else 0
            is_notebook = not path.lower().endswith(".py")
            rank = (edits > 0, is_notebook, number, entry.modified * dated, edits)
            copies[entry.submission.lesson.id].append((entry.submission, rank))
        elif entry.parts[-1] == REVIEW and any(other.submission for other in entries):
            continue  # it came along with the whole course folder
        elif entry.problem:
            student.warnings.append(f"{path} {entry.problem}.")
        elif not entry.is_folder and "data" not in entry.parts[:-1]:
            others.append(entry.parts[-1])
    if others:
        student.warnings.append(f"Not notebooks, so not marked: {_some(others)}.")
    for lesson in sorted(copies.keys() & wanted):
        student.submissions[lesson] = _choose(copies[lesson])
    if copies and not student.submissions:
        student.warnings.append(f"Handed in lesson {', '.join(sorted(copies))} instead.")
    return student


def _choose(copies: list[tuple[Submission, tuple[float, ...]]]) -> Submission:
    # Of equals, the longer name is the later copy: "02 (1)", "02-1".
    copies.sort(key=lambda copy: (copy[1], len(copy[0].file), copy[0].file), reverse=True)
    (chosen, best), *rest = copies
    if rest:
        ahead = [why for why, a, b in zip(_REASONS, best, rest[0][1], strict=True) if a != b]
        reason = ahead[0] if ahead else "comes last by name"
        note = (
            f"Sent {len(copies)} times. Used {chosen.file}, which {reason}; "
            f"not {_some([copy.file for copy, _ in rest])}."
        )
        return replace(chosen, warnings=(*chosen.warnings, note))
    return chosen


def _some(names: list[str]) -> str:
    more = len(names) - MAX_LISTED
    return ", ".join(names[:MAX_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def tell_apart(students: list[Student]) -> None:
    """Give namesakes their IDs, and sort the class by name."""
    counts = Counter(student.name for student in students)
    seen: Counter[str] = Counter()
    for student in students:
        if counts[student.name] > 1:
            seen[student.name] += 1
            student.name = f"{student.name} ({student.id or seen[student.name]})"
    students.sort(key=lambda student: student.name.casefold())
