"""The game's board, an answer as a tree, and the values that some tiles make."""

from collections.abc import Collection, Sequence

from bitlab import trees
from bitlab.countdown.expressions import Expression, Step, printed, value_of, written
from bitlab.draw.countdown import number_tile
from bitlab.draw.markup import Html, beside, stack, tag
from bitlab.draw.palette import AMBER, CORAL, DUSK, INK, MINT, MIST, MONO, STEEL
from bitlab.draw.svg import screen
from bitlab.draw.trees import tree_with_bits

SQUARE = range(1, 101)


def board(tiles: Sequence[int], target: int) -> Html:
    """The tiles, and the target in lights."""
    lights = tag(
        "div",
        tag("div", "target", style=f"font-size:11px;line-height:1;color:{STEEL}"),
        tag("div", target, style=f"font:bold 36px/1.15 {MONO};color:{AMBER}"),
        style="text-align:center;margin-left:auto",
    )
    dealt = beside(*(number_tile(tile, size=54) for tile in tiles), gap=7)
    return tag(
        "div",
        beside(dealt, lights, align="center"),
        role="img",
        aria_label=f"Tiles {', '.join(map(str, tiles))}. Target {target}.",
        style=f"background-color:{INK};border-radius:8px;padding:16px 20px;max-width:470px",
    )


def _children(part: Expression) -> tuple[Expression, ...]:
    return (part.left, part.right) if isinstance(part, Step) else ()


def _working(part: Expression) -> list[str]:
    if isinstance(part, int):
        return []
    step = f"{value_of(part.left)} {part.sign} {value_of(part.right)} = {value_of(part)}"
    return [*_working(part.left), *_working(part.right), printed(step)]


def answer_tree(expression: Expression) -> Html:
    """The tree with its layer bits, and its steps in order."""
    layers = trees.levels(expression, _children)
    shape = [[isinstance(part, Step) for part in layer] for layer in layers[:-1]]
    labels = [printed(p.sign) if isinstance(p, Step) else p for layer in layers for p in layer]
    alt = f"{printed(written(expression))} as a tree"
    steps = stack(*_working(expression), gap=2)
    return beside(
        tree_with_bits(shape, labels, alt=alt),
        tag("div", steps, style=f"font-family:{MONO};font-size:13px;padding-top:8px"),
    )


def hundred_square(made: Collection[float], possible: Collection[int]) -> Html:
    """1 to 100. Made values are filled, missed ones ringed, and impossible ones struck out."""
    boxes: dict[str, list[str]] = {"made": [], "missed": [], "impossible": [], "out": []}
    numbers: dict[str, list[str]] = {state: [] for state in boxes}
    for number in SQUARE:
        states = ("out", "missed") if number not in made else ("impossible", "made")
        state = states[number in possible]
        x, y = 9 + (number - 1) % 10 * 29, 9 + (number - 1) // 10 * 23
        strike = "m0 20l26-20" if state == "impossible" else ""
        boxes[state].append(f"M{x} {y}h26v20h-26z{strike}")
        numbers[state].append(f'<text x="{x + 13}" y="{y + 14}">{number}</text>')
    looks = {
        "made": (MINT, None, INK),
        "missed": (INK, AMBER, AMBER),
        "impossible": (CORAL, INK, INK),
        "out": (DUSK, None, MIST),
    }
    groups = [
        tag(
            "g",
            tag("path", d="".join(boxes[state]), fill=fill, stroke=edge, stroke_width=1.5),
            tag("g", Html("".join(numbers[state])), fill=ink),
            font_size=11,
            text_anchor="middle",
        )
        for state, (fill, edge, ink) in looks.items()
    ]
    counts = ", ".join(f"{len(boxes[state])} {state}" for state in ("made", "missed", "impossible"))
    return screen(305, 245, f"The numbers from 1 to 100: {counts}", groups)
