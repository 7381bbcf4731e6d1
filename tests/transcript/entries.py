"""The tutor's verdicts as text, in one file for each lesson. docs/writing-lessons.md explains."""

import io
import json
import os
import re
import textwrap
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from bitlab import check
from bitlab.checking import Exercise, Mistake
from bitlab.exercises import catalogue
from tests.cells import run_cell

PYTHON = (3, 11)  # other versions word their errors differently
HERE = Path(__file__).parent
OUR_ANSWERS = HERE.parent.parent / "benchmarks" / "answers" / "course.json"
SHARED = HERE / "shared"  # verdicts on answers that are not ours to publish
QUOTING_THE_ANSWER = ("broke at", "underlined", "repair")


@dataclass(frozen=True)
class Entry:
    """One function to judge, and the file that records its verdict."""

    exercise: Exercise
    kind: str  # "solution", "starter", "mistake" or "answer"
    label: str
    function: Callable  # makes the function
    folder: Path = HERE
    mistake: Mistake | None = None
    is_right: bool | None = None  # an answer's label

    @property
    def title(self):
        return f"{self.exercise.name}: {self.label}"

    @property
    def file(self):
        return self.folder / f"{self.exercise.lesson}.txt"

    def verdict(self):
        with redirect_stdout(io.StringIO()):
            return check(self.function(), self.exercise.name)

    def text(self, verdict):
        lines = [f"## {self.title}"]
        for name, text in _fields(verdict).items():
            if self.folder == SHARED and name in QUOTING_THE_ANSWER:
                text = _checksum(text)
            value = f"\n{textwrap.indent(text, '  ')}" if "\n" in text else f" {text}"
            lines.append(f"{name}:{value}")
        return "\n".join(lines) + "\n"


def _checksum(text):
    return f"checksum {zlib.crc32(text.encode()):08x}"


def _defined(source, name):
    return run_cell(source)[name]


def _declared(exercise):
    for kind, source in (("solution", exercise.solution_source), ("starter", exercise.starter)):
        if source:
            yield Entry(exercise, kind, kind, partial(_defined, source, exercise.name))
    for n, mistake in enumerate(exercise.mistakes, 1):
        function = partial(getattr, mistake, "function")
        yield Entry(exercise, "mistake", f"mistake {n}", function, mistake=mistake)


def _answers(file, folder):
    counts = Counter()
    for answer in json.loads(file.read_text(encoding="utf-8")):
        name = answer["exercise"]
        counts[name] += 1
        label, function = f"{file.name} {counts[name]}", partial(_defined, answer["code"], name)
        yield Entry(catalogue()[name], "answer", label, function, folder, is_right=answer["right"])


@cache
def entries():
    found = [entry for exercise in catalogue().values() for entry in _declared(exercise)]
    found += _answers(OUR_ANSWERS, HERE)
    if folder := os.environ.get("BITLAB_ANSWERS"):
        for file in sorted(Path(folder).glob("*.json")):
            found += _answers(file, SHARED)
    return sorted(found, key=lambda entry: (entry.exercise.lesson, entry.exercise.name))


def _underlined(lines):
    return "\n".join(text for line in lines for is_marked, text in line.runs() if is_marked)


def _summary_of_trace(trace):
    """Its values in full would make the files ten times as long."""
    values = [str(line) if line.kind != "code" else "" for line in trace]
    return trace and f"{len(trace)} lines, {_checksum(repr(values))}"


def _fields(verdict):
    """Line numbers are left out, so that moving a declaration changes nothing."""
    fields = {
        "status": verdict.status,
        "summary": verdict.summary,
        "bits": verdict.comparison and textwrap.dedent(str(verdict.comparison)),
        "printed": verdict.printed and repr(verdict.printed),
        "broke at": _underlined(verdict.broke_at),
        "lead": verdict.lead,
        "message": verdict.mistake,
        "cause": verdict.cause != verdict.mistake and verdict.cause,
        "underlined": _underlined(line for finding in verdict.findings for line in finding.lines),
        "notes": "\n".join(verdict.notes),
        "repair": verdict.repair,
        "trace": _summary_of_trace(verdict.trace),
    }
    return {
        name: "\n".join(line.rstrip() for line in text.rstrip().splitlines())
        for name, text in fields.items()
        if text
    }


@cache
def recorded(file):
    """Each entry's text, by its title."""
    parts = re.split(r"^(?=## )", file.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
    return {part[3:].partition("\n")[0]: part.rstrip("\n") + "\n" for part in parts}


def record(file):
    own = [entry for entry in entries() if entry.file == file]
    text = "\n".join(entry.text(entry.verdict()) for entry in own)
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(text.encode())
    print(f"{file}: {len(own)} verdicts", flush=True)
