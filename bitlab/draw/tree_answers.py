"""Whatever a learner's code gave as trees: drawn where it can be, and explained where not."""

from collections.abc import Sequence
from typing import Any

from bitlab import trees
from bitlab.checking import describe
from bitlab.draw.markup import Html, badge, beside, code, stack, tag
from bitlab.draw.palette import LINE, ORANGE
from bitlab.draw.trees import ROW, drawing, written
from bitlab.trees import Tree

MAX_DRAWN_BRANCHES = 10
PAGE = 15
_FRAME = 106


def read(value: Any) -> Tree | str:
    """The value as a tree that fits on the page, or else why it is not drawn."""
    try:
        tree = trees.validate(value)
    except (TypeError, ValueError) as error:
        return f"Not a tree, because {error}."
    return tree if trees.branches_in(tree) <= MAX_DRAWN_BRANCHES else "Too big to draw."


def faults(values: Sequence[Any], n: int) -> list[str]:
    """For each value, why it does not belong in a list of the trees with n branches, or ""."""
    found, seen = [], set()
    for tree in map(read, values):
        if isinstance(tree, str):
            found.append("not a tree")
        elif trees.branches_in(tree) != n:
            found.append("wrong size")
        else:
            found.append("repeat" if tree in seen else "")
            seen.add(tree)
    return found


def missing(values: Sequence[Any], n: int) -> list[Tree]:
    given = set(map(read, values))
    return [tree for tree in trees.all_trees(n) if tree not in given]


def gallery(values: Sequence[Any], n: int, flaws: Sequence[str] | None = None) -> Html:
    """Small drawings, framed to suit n branches, each over its bits and any flaw."""
    flaws = flaws or [""] * len(values)
    return beside(*map(_thumbnail, values, [n] * len(values), flaws), gap=6)


def _thumbnail(value: Any, n: int, flaw: str) -> Html:
    tree = read(value)
    if isinstance(tree, str):
        outline = f"border:1px dashed {LINE};border-radius:8px;padding:6px"
        parts = [tag("div", code(describe(value, 70)), style=outline)]
    else:
        size = max(n, trees.branches_in(tree))
        width = max(_FRAME, 48 + 28 * size)
        blank = [""] * (2 * trees.branches_in(tree) + 1)
        frame = drawing(tree, blank, width=width, height=(size + 1) * ROW, scale=_FRAME / width)
        parts = [frame, code(written(tree))]
    style = f"width:{_FRAME}px;font-size:11px;word-spacing:-2px;text-align:center"
    return tag("div", stack(*parts, badge(flaw, ORANGE) if flaw else None, gap=2), style=style)
