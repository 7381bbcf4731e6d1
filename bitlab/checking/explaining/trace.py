"""Shows a failing call step by step: the learner's lines, and the values that each one made."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Any

from bitlab.bits import binary, bits_needed
from bitlab.checking.running.places import excerpt, span_of, written
from bitlab.checking.running.plain_data import describe
from bitlab.checking.running.syntax import MASKING
from bitlab.checking.running.watching import Call, Snapshot, Step, Watcher
from bitlab.checking.verdict import TraceLine

MAX_STEPS_SHOWN = 30
STEPS_BEFORE_GAP = 20  # where there are more, the rest of those shown are the last ones
MAX_CALLS_SHOWN = 2  # of each function, apart from the call that was checked
MAX_LABEL = 44
MAX_BITS_SHOWN = 72
SHORT_LOOP = 3  # passes; all are shown

_SHIFTS = (ast.LShift, ast.RShift)


def trace_of(watcher: Watcher, bit_names: Collection[str], *, ended: bool) -> tuple[TraceLine, ...]:
    """`bit_names` are parameters to show as bits. A call that has not `ended` has no last pass."""
    ended = ended and not watcher.is_cut_short
    steps = list(_worth_showing(watcher.steps, ended))
    cut = len(steps) - MAX_STEPS_SHOWN
    writer = _Writer(bit_names, ended)
    lines: list[TraceLine] = []
    for i, step in enumerate(steps):
        written_lines = list(writer.lines_of(step))
        if cut <= 0 or not STEPS_BEFORE_GAP <= i < STEPS_BEFORE_GAP + cut:
            lines += written_lines
        elif i == STEPS_BEFORE_GAP:
            lines.append(TraceLine("note", 0, "… more steps …"))
    if lines and not ended:
        lines.append(TraceLine("note", 0, "… and so on."))
    return tuple(lines)


def _worth_showing(steps: list[Step], ended: bool) -> Iterator[Step]:
    """A loop's first and last passes, and the first calls of each function."""
    shown: set[Step] = set()
    calls: set[Call] = set()
    counts: Counter[ast.AST] = Counter()
    for step in steps:
        call = step.call
        if step.statement is call.definition:
            has_turn = call.caller in shown and counts[call.definition] < MAX_CALLS_SHOWN
            if call.caller is None or has_turn:
                calls.add(call)
                counts[call.definition] += has_turn
        if call in calls and all(
            n == 1 or loop.passes <= SHORT_LOOP or (n >= loop.passes if ended else n == 2)
            for loop, n in step.within
        ):
            shown.add(step)
            yield step


def _depth(step: Step) -> int:
    caller = step.call.caller
    return len(step.within) + (_depth(caller) + 1 if caller else 0)


def _text(value: Any) -> str:
    return value.text if isinstance(value, Snapshot) else describe(value, 90)


def _shortened(label: str) -> str:
    half = MAX_LABEL // 2 - 1
    return label if len(label) <= MAX_LABEL else f"{label[:half]} … {label[-half + 1 :]}"


def _aligned(numbers: list[int]) -> dict[int, str]:
    """Each number's bits, at one width. A long stretch of 0s that all of them share is left out."""
    width = max([8, *(-(-bits_needed(number) // 4) * 4 for number in numbers)])
    columns = zip(*(binary(number, width).split() for number in numbers), strict=True)
    kept: list[tuple[str, ...]] = []
    for is_empty, group in groupby(columns, lambda column: set(column) == {"0000"}):
        run = list(group)
        kept += [run[0], ("…",) * len(numbers), run[-1]] if is_empty and len(run) > 3 else run
    return {number: " ".join(row) for number, *row in zip(numbers, *kept, strict=True)}


class _Writer:
    def __init__(self, bit_names: Collection[str], ended: bool) -> None:
        self._bit_names, self._ended = set(bit_names), ended
        self._last_shown: dict[tuple[Call, str], Any] = {}
        self._last_line: TraceLine | None = None

    def lines_of(self, step: Step) -> Iterator[TraceLine]:
        depth, statement = _depth(step), step.statement
        if isinstance(statement, ast.For | ast.While) and self._is_head(step):
            loop, n = step.within[-1]
            if n == loop.passes > SHORT_LOOP and self._ended:
                yield TraceLine("note", depth, f"… {n - 2:,} more passes …")
            if n <= loop.passes:
                yield TraceLine("note", depth, f"pass {n:,}" + f" of {loop.passes:,}" * self._ended)
            else:
                depth -= 1
        span = span_of(statement)
        lines = excerpt([span]) if span else ()
        if lines and not (isinstance(statement, ast.For) and self._is_head(step)):
            line = TraceLine("code", depth, f"line {lines[0].number}:  {lines[0].text}")
            if line != self._last_line or step.within:  # `if x: return 1` is two steps
                yield line
            self._last_line = line
        for row in self._table(step):
            yield TraceLine("value", depth + 2, row)

    @staticmethod
    def _is_head(step: Step) -> bool:
        return bool(step.within) and step.within[-1][0].statement is step.statement

    def _table(self, step: Step) -> list[str]:
        rows = list(self._rows(step))
        label_width = max((len(label) for label, _, _ in rows), default=0)
        drawn = _aligned([number for _, number, _ in rows if number is not None])
        return [
            f"{label:{label_width}} = " + (text if number is None else f"{drawn[number]}  ({text})")
            for label, number, text in rows
        ]

    def _rows(self, step: Step) -> Iterator[tuple[str, int | None, str]]:
        """A label, the number if it is drawn as bits, and the value as text."""
        values: dict[Any, list[Any]] = {}
        for node, value in step.values:
            if isinstance(node, ast.BinOp) and isinstance(node.op, MASKING):
                masks = (side for side in (node.left, node.right) if isinstance(side, ast.Constant))
                values.update((side, [side.value]) for side in masks)
            values.setdefault(node, []).append(value)
        bits, read = self._bit_nodes(step), set()
        statement = step.statement
        for node, seen in values.items():
            label, last = node.arg if isinstance(node, ast.arg) else written(node), seen[-1]
            is_named = isinstance(node, ast.Name | ast.arg)
            is_store = isinstance(getattr(node, "ctx", None), ast.Store)
            as_bits = node in bits or (is_named and label in self._bit_names)
            as_bits &= len(seen) == 1 and type(last) is int and bits_needed(last) <= MAX_BITS_SHOWN
            texts = [_text(value) for value in (seen if len(seen) <= 4 else [*seen[:2], last])]
            if is_named:
                before = self._last_shown.get((step.call, label))
                self._last_shown[step.call, label] = texts[-1]
                is_result = isinstance(statement, ast.Return) and node is statement.value
                is_news = is_store or is_result or set(texts) != {before}
                if not is_news and (not as_bits or label in read):
                    continue
            is_stored_next = isinstance(statement, ast.Assign) and node is statement.value
            if is_stored_next and statement.targets[0] in values:
                continue
            if isinstance(statement, ast.Expr) and node is statement.value and last is None:
                continue
            if len(seen) > 4:
                texts.insert(2, "…")
            text = texts[0] if len(set(map(_text, seen))) == 1 else ", ".join(texts)
            if text and (as_bits or label not in (text, text.replace("(0, ", "("))):
                shown = f"new {label}" if is_store and label in read else label
                yield _shortened(shown), last if as_bits else None, text
                read.add(label)

    def _bit_nodes(self, step: Step) -> set[ast.AST]:
        """The operands and results of bit operators, and what is calculated from bits."""
        found: set[ast.AST] = set()
        for node, _ in step.values:
            match node:
                case ast.BinOp(left, op, right) if isinstance(op, MASKING):
                    found |= {node, left, right}
                case ast.BinOp(operand, ast.LShift() | ast.RShift()) | ast.UnaryOp(
                    ast.Invert(), operand
                ):
                    found |= {node, operand}
                case ast.BinOp(left, _, right) if found & {left, right}:
                    found.add(node)
                case ast.Name(id=name) if name in self._bit_names:
                    found.add(node)
        match step.statement:
            case ast.AugAssign(ast.Name(id=name), op, value) if isinstance(op, MASKING + _SHIFTS):
                self._bit_names.add(name)
                found |= {value} if isinstance(op, MASKING) else set()
            case ast.Assign([ast.Name(id=name)], value) if value in found:
                self._bit_names.add(name)
        return found
