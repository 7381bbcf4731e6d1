"""Lesson 09's widgets: a tree to grow, a recursion to step through, and two toys."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bitlab import trees
from bitlab.bits import between
from bitlab.checking import describe
from bitlab.draw import tree_answers
from bitlab.draw.controls import alert, announced, button, choices, live_only
from bitlab.draw.markup import Html, beside, caption, counted, line, stack
from bitlab.draw.tree_answers import MAX_DRAWN_BRANCHES, PAGE
from bitlab.draw.trees import drawing, tree_with_bits
from bitlab.trees import Tree
from bitlab.widgets.base import Widget

MAX_GALLERY_BRANCHES = 6
MAX_LISTED = 500

_SCREEN = 320  # wide enough for the biggest tree, so that the bits beside it keep still
_FULL = f"This widget has room for {MAX_DRAWN_BRANCHES} branches"


def _small(tree: Any) -> Tree:
    checked = trees.validate(tree)
    if trees.branches_in(checked) > MAX_DRAWN_BRANCHES:
        raise ValueError(f"{_FULL}: give it a smaller tree")
    return checked


def _status(text: str) -> Html:
    return announced(line(text))


def _is_listing(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) <= MAX_LISTED


class TreeEditor(Widget):
    """Click a node or its bit, and the tree regrows. `.tree` is its layers.

    >>> TreeEditor([[1], [1, 0]])
    """

    def __init__(self, tree: Any = ()) -> None:
        self.tree = self._start = _small(tree)
        self._full = False
        super().__init__()

    def on_toggle(self, node: str) -> None:
        grown = trees.toggled(self.tree, int(node))
        self._full = trees.branches_in(grown) > MAX_DRAWN_BRANCHES
        if not self._full:
            self.tree = grown

    def on_restart(self, _: str) -> None:
        self.tree, self._full = self._start, False

    def draw(self) -> Html:
        branches = trees.branches_in(self.tree)
        counts = [
            counted(branches, "branch", "branches"),
            counted(branches + 1, "leaf", "leaves"),
            counted(sum(map(len, self.tree)), "bit"),
        ]
        return stack(
            beside(button("Start again", "restart"), _status(", ".join(counts)), align="center"),
            tree_with_bits(self.tree, click="toggle", width=_SCREEN),
            line(f"`{[list(layer) for layer in self.tree]}`"),
            live_only(alert(f"{_FULL}. Click a 1 to cut one off.")) if self._full else None,
        )


class LeafCounter(Widget):
    """The lesson's recursive `count_leaves`, one call or return at a time.

    >>> LeafCounter((("leaf", "leaf"), "leaf"))
    """

    def __init__(self, pairs: Any) -> None:
        self._tree = _small(trees.from_pairs(pairs))
        self._children = trees.child_numbers(self._tree)
        self._labels = [""] * len(self._children)
        self._moments = list(self._call(0))
        self.step = 0
        super().__init__()

    def _call(self, node: int) -> Iterator[tuple[int, list[str], str]]:
        """Each moment of one call: the node at work, every node's label, and what happens."""
        labels = self._labels
        if not self._children[node]:
            labels[node] = "1"
            yield node, labels.copy(), "This call has a leaf: the base case. It returns 1."
            return
        left, right = self._children[node]
        labels[node] = "?"
        yield node, labels.copy(), "This call has a pair. It calls `count_leaves(left)` and waits."
        yield from self._call(left)
        labels[node] = f"{labels[left]}+?"
        story = f"The left side gave {labels[left]}. Now it calls `count_leaves(right)` and waits."
        yield node, labels.copy(), story
        yield from self._call(right)
        labels[node] = str(int(labels[left]) + int(labels[right]))
        story = f"Both sides have answered. It returns {labels[left]} + {labels[right]}"
        yield node, labels.copy(), story + (", and that is the result." if node == 0 else ".")

    def on_move(self, by: str) -> None:
        self.step = min(max(self.step + int(by), 0), len(self._moments) - 1)

    def draw(self) -> Html:
        node, labels, story = self._moments[self.step]
        return stack(
            _stepper("Step", self.step, len(self._moments)),
            drawing(self._tree, labels, marked=node, width=_SCREEN, spacing=48),
            _status(story),
        )


def _stepper(what: str, index: int, total: int) -> Html:
    return beside(
        button("Back", "move", -1),
        button("Next", "move", 1, primary=True),
        line(f"{what} {index + 1} of {total}"),
        gap=8,
        align="center",
    )


class LayerStepper(Widget):
    """Tries each of the learner's patterns as the third layer of a tree.

    >>> LayerStepper(layer_patterns)
    """

    _TOP = ((1,), (1, 1))

    def __init__(self, layer_patterns: Callable[[int], Iterable[Any]]) -> None:
        self._layer_patterns = self.drive(
            layer_patterns,
            "layer_patterns",
            ("width",),
            valid=lambda value: _is_listing(value) and len(value) > 0,
            wants=f"from 1 to {MAX_LISTED} layers",
        )
        self.step = 0
        super().__init__()

    def on_move(self, by: str) -> None:
        self.step += int(by)

    def draw(self) -> Html:
        patterns = self.attempt(lambda: self._layer_patterns(4))
        if patterns is None:
            return tree_with_bits(self._TOP, width=_SCREEN)
        index = self.step % len(patterns)
        layer = patterns[index]
        all_leaves = layer in ([0] * 4, (0,) * 4)
        tree = self._TOP if all_leaves else tree_answers.read([*self._TOP, layer])
        return stack(
            _stepper("Pattern", index, len(patterns)),
            _status(f"Your code gave `{describe(layer, 60)}`."),
            alert(tree) if isinstance(tree, str) else tree_with_bits(tree, width=_SCREEN),
        )


class TreeGallery(Widget):
    """Every tree of a size: the course's own list, or the one that `tree_endings` gives.

    >>> TreeGallery(tree_endings, branches=4)
    """

    def __init__(
        self, tree_endings: Callable[[int, int], Iterable[Any]] | None = None, *, branches: int = 3
    ) -> None:
        self.branches = between(branches, 0, MAX_GALLERY_BRANCHES, "branches")
        self.page = 0
        self._tree_endings = None
        if tree_endings is not None:
            self._tree_endings = self.drive(
                tree_endings,
                "tree_endings",
                ("branches", "width"),
                valid=_is_listing,
                wants=f"up to {MAX_LISTED} trees",
            )
        super().__init__()

    def on_size(self, branches: str) -> None:
        self.branches, self.page = int(branches), 0

    def on_move(self, by: str) -> None:
        self.page += int(by)

    def _listing(self) -> Any:
        if self._tree_endings is None:
            return list(trees.all_trees(self.branches))
        return self._tree_endings(self.branches, 1)

    def draw(self) -> Html:
        n = self.branches
        sizes = choices("Branches", "size", range(MAX_GALLERY_BRANCHES + 1), n)
        listed = self.attempt(self._listing)
        if listed is None:
            return sizes
        faults = tree_answers.faults(listed, n)
        right, total = faults.count(""), trees.count(n)
        summary = counted(total, "tree")
        if self._tree_endings:
            extra = f", and {len(listed) - right} that should not be there" * any(faults)
            summary = f"Your code found {right} of {summary}{extra}."
        pages = max(1, (len(listed) + PAGE - 1) // PAGE)
        page = self.page % pages
        shown = slice(page * PAGE, (page + 1) * PAGE)
        absent = tree_answers.missing(listed, n)[:5] if right < total else []
        return stack(
            sizes,
            _status(summary),
            _stepper("Page", page, pages) if pages > 1 else None,
            tree_answers.gallery(listed[shown], n, faults[shown]),
            [caption("Among those missing:"), tree_answers.gallery(absent, n)] if absent else None,
        )
