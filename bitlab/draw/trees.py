"""A tree beside its layers of bits. A branch is round and filled; a leaf is square and hollow."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from bitlab import trees
from bitlab.draw.controls import action
from bitlab.draw.grid import bit
from bitlab.draw.markup import Html, Picture, beside, lattice, tag
from bitlab.draw.palette import AMBER, BLUE, INK, MINT, MONO, SKY, SLATE, STEEL, WHITE
from bitlab.draw.svg import screen
from bitlab.trees import Tree

ROW = 40  # from one layer to the next, in the drawing and in the bits alike
_NODE = 24
_LETTER = 8
_MARGIN = 6


def tree_with_bits(
    tree: Any,
    labels: Sequence[Any] | None = None,
    *,
    alt: str | None = None,
    click: str | None = None,
    width: int = 0,
) -> Html:
    """The tree, and level with each layer its bits.

    Nodes are numbered in reading order: the root, then each layer from the left, the left-out
    layer of leaves included. `trees.levels` lists a nested structure in that order.

    labels  a text for each node, in place of its bit
    click   the action of every node and bit; its argument is the node's number
    width   the least width of the drawing, so that it keeps still as the tree grows
    """
    tree = trees.validate(tree)
    return beside(
        drawing(tree, labels, alt=alt, click=click, width=width),
        _bit_rows(tree, click),
        gap=8,
    )


def picture(tree: Any, labels: Sequence[Any] | None = None) -> Picture:
    """`tree_with_bits`, for a notebook to display."""
    tree = trees.validate(tree)
    return Picture(tree_with_bits(tree, labels), _description(tree, labels))


def _description(tree: Tree, labels: Sequence[Any] | None) -> str:
    leaves = trees.branches_in(tree) + 1
    text = f"A tree with {leaves} leaves, written {written(tree)}" if tree else "A lone leaf"
    named = [str(label) for label in labels or () if label != ""]
    return text + (f", labelled from the top {' '.join(named)}" if named else "")


def written(tree: Tree) -> str:
    """As in '1 11 0100'."""
    return " ".join("".join(map(str, layer)) for layer in tree) or "no bits"


def drawing(
    tree: Tree,
    labels: Sequence[Any] | None = None,
    *,
    alt: str | None = None,
    click: str | None = None,
    marked: int | None = None,
    width: int = 0,
    height: int = 0,
    spacing: int = 0,
    scale: float = 1,
) -> Html:
    """A valid tree without its bits, at least `width` by `height`, with leaves `spacing` apart.

    `marked` is the number of a node to point at.
    """
    layers = trees.with_last_layer(tree)
    bits = list(chain.from_iterable(layers))
    texts = [str(label) for label in (bits if labels is None else labels)]
    if len(texts) != len(bits):
        raise ValueError(f"the tree has {len(bits)} nodes: give as many labels, not {len(texts)}")
    slot = max(spacing, max(map(_node_width, texts)) + 4)
    leaves = bits.count(0)
    width = max(width, leaves * slot + 2 * _MARGIN)
    children = trees.child_numbers(tree)
    depths = [depth for depth, layer in enumerate(layers) for _ in layer]
    places = [
        (width / 2 + (column - leaves / 2) * slot, (depth + 0.5) * ROW)
        for column, depth in zip(_columns(children), depths, strict=True)
    ]
    edges = "".join(
        "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*places[parent], *places[child])
        for parent, pair in enumerate(children)
        for child in pair
    )
    nodes = [
        _node(places[n], on, texts[n], n == marked, action(click, n) if click else {})
        for n, on in enumerate(bits)
    ]
    return screen(
        width,
        max(height, len(layers) * ROW),
        alt or _description(tree, labels),
        tag("path", d=edges, stroke=STEEL, stroke_width=2),
        tag("g", nodes, font_family=MONO, font_size=13, text_anchor="middle"),
        scale=scale,
    )


def _columns(children: list[tuple[int, ...]]) -> list[float]:
    """Where each node goes across the page: a column for each leaf, a branch amid its children."""
    columns = [0.0] * len(children)
    unvisited, leaves = [0], 0
    while unvisited:
        node = unvisited.pop()
        unvisited += reversed(children[node])
        if not children[node]:
            columns[node], leaves = leaves + 0.5, leaves + 1
    for node, pair in reversed(list(enumerate(children))):
        if pair:
            columns[node] = sum(columns[child] for child in pair) / 2
    return columns


def _node_width(text: str) -> int:
    return max(_NODE, _LETTER * len(text) + 10)


def _node(
    place: tuple[float, float], on: int, text: str, marked: bool, clickable: dict[str, Any]
) -> Html:
    color, width = AMBER if marked else SKY if on else MINT, _node_width(text)
    filled = on or marked
    return tag(
        "g",
        tag(
            "rect",
            x=-width // 2,
            y=-_NODE // 2,
            width=width,
            height=_NODE,
            rx=_NODE // 2 if on else 4,
            fill=color if filled else INK,
            stroke=WHITE if marked else None if on else color,
            stroke_width=3 if marked else None,
        ),
        tag("text", text, y=4.5, fill=INK if filled else color) if text else None,
        transform="translate({:.1f} {:.1f})".format(*place),
        **clickable,
    )


def _bit_rows(tree: Tree, click: str | None) -> Html:
    rows, first = [], 0
    for depth, layer in enumerate(trees.with_last_layer(tree)):
        left_out, name = depth == len(tree), trees.layer_name(depth)
        bits = [
            bit(
                bool(on),
                color=SLATE if left_out else BLUE,
                size=(24, 26),
                click=(click, n, f"{name}, node {n - first + 1}") if click else None,
            )
            for n, on in enumerate(layer, first)
        ]
        first += len(layer)
        spaced = [  # siblings sit close together
            tag("span", one, style=f"margin-right:{4 if i % 2 else 1}px")
            for i, one in enumerate(bits)
        ]
        note = tag("span", " left out", style="font-size:11px") if left_out else None
        rows.append([[spaced, note]])
    style = f"height:{ROW}px;padding:0;text-align:left"
    return lattice(rows, style, clickable=bool(click))
