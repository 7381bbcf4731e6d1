"""Where a piece of a learner's code stands, and their lines with such pieces marked."""

import ast
import linecache
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from bitlab.checking.running.source import Definition
from bitlab.checking.running.syntax import changed, placed, with_children

MAX_LINE = 200  # characters


class Span(NamedTuple):
    """Columns count UTF-8 bytes, as `ast` does."""

    file: str
    line: int
    start: int
    end_line: int
    end: int


@dataclass(frozen=True)
class MarkedLine:
    """One of the learner's lines, with the character ranges to underline."""

    number: int
    text: str
    marks: tuple[tuple[int, int], ...] = ()

    def runs(self) -> list[tuple[bool, str]]:
        """The text in pieces, each with whether it is marked."""
        groups = groupby(
            enumerate(self.text), lambda at: any(a <= at[0] < b for a, b in self.marks)
        )
        return [(is_marked, "".join(char for _, char in group)) for is_marked, group in groups]

    def __str__(self) -> str:
        label = f"line {self.number}:  "
        under = "".join(("^" if is_marked else " ") * len(text) for is_marked, text in self.runs())
        return f"  {label}{self.text}\n  {' ' * len(label)}{under}".rstrip()


def located(definition: Definition, file: str, name: str) -> ast.FunctionDef:
    """A copy as a def, in which each node knows its span. Nodes made later have none."""

    def copy(node: Any) -> Any:
        new = with_children(node, copy)
        if hasattr(node, "lineno"):
            new = changed(new)  # a leaf comes back as itself, and is shared
            new.span = Span(
                file, node.lineno, node.col_offset, node.end_lineno, node.end_col_offset
            )
        return new

    result = copy(definition)
    if isinstance(result, ast.Lambda):
        shell: Any = ast.parse(f"def {name}(): return").body[0]
        for part, at in ((shell, result), (shell.body[0], result.body)):
            ast.copy_location(part, at).span = span_of(at)
        shell.args, shell.body[0].value = result.args, result.body
        result = shell
    return placed(result, definition)  # type: ignore[no-any-return]


def span_of(node: ast.AST) -> Span | None:
    return getattr(node, "span", None)


def _line(file: str, number: int) -> bytes:
    return linecache.getline(file, number).rstrip().encode()


def written(node: ast.AST) -> str:
    """A node as the learner typed it, if that was on one line."""
    span = span_of(node)
    if span and span.line == span.end_line:
        return _line(span.file, span.line)[span.start : span.end].decode()
    return ast.unparse(node)


def is_bracketed(node: ast.AST) -> bool:
    span = span_of(node)
    return bool(
        span
        and _line(span.file, span.line)[: span.start].rstrip().endswith(b"(")
        and _line(span.file, span.end_line)[span.end :].lstrip().startswith(b")")
    )


def between(left: ast.AST, right: ast.AST) -> Span | None:
    """The operator that stands between two operands."""
    before, after = span_of(left), span_of(right)
    if not before or not after:
        return None
    for number in range(before.end_line, after.line + 1):
        text = _line(before.file, number)
        start = before.end if number == before.end_line else 0
        gap = text[start : after.start if number == after.line else None].partition(b"#")[0]
        if found := re.search(rb"[^\s()\\]+( in| not)?", gap):
            return Span(before.file, number, start + found.start(), number, start + found.end())
    return None


def keyword(node: ast.AST) -> Span | None:
    """The word or sign that a node starts with."""
    span = span_of(node)
    found = span and re.match(rb"\w+|.", _line(span.file, span.line)[span.start :])
    if not span or not found:
        return None
    return span._replace(end_line=span.line, end=span.start + found.end())


def excerpt(spans: Iterable[Span]) -> tuple[MarkedLine, ...]:
    """The line on which each span starts, with the spans marked."""
    lines = []
    for (file, number), on_line in groupby(sorted(set(spans)), lambda span: span[:2]):
        raw = _line(file, number)
        text = raw.decode().lstrip()
        indent = len(raw.decode()) - len(text)
        ends = [(s.start, s.end if s.end_line == number else len(raw)) for s in on_line]
        marks = [tuple(len(raw[:at].decode()) - indent for at in pair) for pair in ends]
        cut = max(0, min(marks[0][0] - MAX_LINE // 4, len(text) - MAX_LINE))
        shown = "…" * bool(cut) + text[cut + bool(cut) : cut + MAX_LINE]
        if text:
            lines.append(MarkedLine(number, shown, tuple((a - cut, b - cut) for a, b in marks)))
    return tuple(lines)
