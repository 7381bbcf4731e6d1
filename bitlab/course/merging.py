"""Moves a learner's work into a lesson's newer revision.

Notebooks are plain dicts here, as json.loads gives them, so that this runs in a browser too.
"""

import copy
from collections.abc import Mapping
from typing import Any, NamedTuple

from bitlab.fingerprint import definitions, digest, names_used

Cell = dict[str, Any]
Notebook = dict[str, Any]


class Merged(NamedTuple):
    notebook: Notebook
    answers: list[str]  # the exercises whose answers were moved
    other_cells: int  # how many more were kept: added, changed, or needed by those
    new_exercises: list[str]


def _source(cell: Cell) -> str:
    return "".join(cell["source"])  # a file holds a list of lines


def _code(cell: Cell) -> str:
    return _source(cell) if cell["cell_type"] == "code" else ""


def _exercise(cell: Cell) -> str | None:
    name: str | None = cell["metadata"].get("bitlab", {}).get("exercise")
    return name


def text_digest(cell: Cell) -> str:
    """The same for a cell's text, whichever editor saved it."""
    return digest("\n".join(line.rstrip() for line in _source(cell).strip().splitlines()))


def _has_verdict(cell: Cell) -> bool:
    marks = (output.get("metadata", {}).get("bitlab", {}) for output in cell.get("outputs", []))
    return any(mark.get("status", "unattempted") != "unattempted" for mark in marks)


def _counterparts(old: list[Cell], new: list[Cell]) -> dict[int, int]:
    """For each old cell that has one, the position of the same cell in the new revision."""
    clues = (  # what the old cell offers, and what the new one asks for; the surest first
        (lambda cell: [_exercise(cell)], _exercise),
        (lambda cell: [(cell.get("id"), text_digest(cell))], lambda c: (c["id"], text_digest(c))),
        (lambda cell: [text_digest(cell)], text_digest),
        (lambda cell: [cell.get("id")], lambda cell: cell["id"]),
        (lambda cell: definitions(_code(cell)), _exercise),  # some editors drop IDs and metadata
    )
    pairs: dict[int, int] = {}
    for offers, asks in clues:
        free = {j: asks(cell) for j, cell in enumerate(new) if j not in pairs.values()}
        for i, cell in enumerate(old):
            offered = [] if i in pairs else offers(cell)
            for j, asked in free.items():
                if asked and asked in offered:
                    pairs[i] = j
                    del free[j]
                    break
    return pairs


def _needed(old: list[Cell], kept: set[int], new: list[Cell]) -> set[int]:
    """The old lesson's cells that define what the kept ones use, and the new lesson lacks."""
    needed: set[int] = set()
    while True:
        code = [_code(old[i]) for i in kept | needed]
        lacking = set().union(*map(names_used, code))
        lacking.difference_update(*map(definitions, [*code, *map(_code, new)]))
        more = {i for i, cell in enumerate(old) if lacking & definitions(_code(cell)).keys()}
        if not more:
            return needed
        needed |= more


def _place(i: int, pairs: dict[int, int], new: list[Cell]) -> float:
    """Under the cell that it was under; or, as an answer may need it, over the answer below."""
    if i in pairs:
        return pairs[i] + 0.25
    below = next((pairs[k] for k in sorted(pairs) if k > i), None)
    if below is not None and _exercise(new[below]):
        return below - 0.25
    return next((pairs[k] for k in sorted(pairs, reverse=True) if k < i), 0) + 0.25


def merge(mine: Notebook, newer: Notebook, handed_out: Mapping[str, str]) -> Merged:
    """The newer revision, with all that the learner wrote in theirs. Neither is changed.

    `handed_out` has the `text_digest` of each cell of their revision, by the cell's ID.
    """
    old, notebook = copy.deepcopy(mine["cells"]), copy.deepcopy(newer)
    new, texts = notebook["cells"], {*handed_out.values(), digest("")}
    pairs = _counterparts(old, new)
    written = {i for i, cell in enumerate(old) if text_digest(cell) not in texts}
    kept = written | {i for i, cell in enumerate(old) if _has_verdict(cell)}
    kept |= _needed(old, kept, new)
    for cell in new:
        if cell["cell_type"] == "code":
            cell["execution_count"] = None  # ours would muddle the order that theirs ran in

    in_place = set()  # their cells that stand in for ours; where both have changed, both stay
    for i in kept & pairs.keys():
        ours = new[pairs[i]]
        unrevised = (text_digest(old[i]), handed_out.get(ours["id"]))
        if _exercise(ours) or text_digest(ours) in unrevised:
            metadata = old[i]["metadata"] | ours["metadata"]
            new[pairs[i]] = old[i] | {"id": ours["id"], "metadata": metadata}
            in_place.add(i)

    placed: list[tuple[float, Cell]] = list(enumerate(new))
    ids = {cell["id"] for cell in new}
    for i in sorted(kept - in_place):
        cell = old[i]
        while not isinstance(cell.get("id"), str) or cell["id"] in ids:
            cell["id"] = digest(f"{i} {cell.get('id')}")
        ids.add(cell["id"])
        placed.append((_place(i, pairs, new), cell))
    notebook["cells"] = [cell for _, cell in sorted(placed, key=lambda pair: pair[0])]
    notebook["metadata"] |= {k: v for k, v in mine["metadata"].items() if k != "bitlab"}
    if choices := mine["metadata"].get("bitlab", {}).get("choices"):
        notebook["metadata"]["bitlab"]["choices"] = choices

    origins = {j: i for i, j in pairs.items()}
    slots = {name: origins.get(j) for j, cell in enumerate(new) if (name := _exercise(cell))}
    answers = [name for name, i in slots.items() if i in written]
    others = len(written | (kept - in_place)) - len(answers)
    return Merged(notebook, answers, others, [name for name, i in slots.items() if i is None])
