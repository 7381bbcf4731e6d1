"""How a flat list folds into the rows of a board."""

from bitlab.draw.board import centre
from bitlab.draw.controls import action
from bitlab.draw.markup import Html, tag
from bitlab.draw.palette import AMBER, DUSK, INK, MIST, MONO, SKY
from bitlab.draw.svg import screen


def folded(size: int, columns: int, chosen: int) -> Html:
    """A list as one strip and as rows, with the four steps from one cell shown in both."""
    arrows = {chosen - columns: "↑", chosen + columns: "↓", chosen - 1: "←", chosen + 1: "→"}

    def tile(i: int, side: float, across: int, *, click: bool) -> Html:
        fill = AMBER if i == chosen else SKY if i in arrows else DUSK
        mark = "i" if i == chosen else arrows.get(i, "")
        label = f"cell {i} {mark}".strip()
        return tag(
            "g",
            tag("rect", x=1 - side / 2, y=1 - side / 2, width=side - 2, height=side - 2, rx=4,
                fill=fill),
            tag("text", i, y=-2 if click and mark else 4, font_size=13 if click else 11),
            " ",  # as in the label
            tag("text", mark, y=14 if click else 26, font_size=14, fill=INK if click else fill),
            transform=centre(i, across, side),
            fill=INK if mark else MIST,
            **(action("choose", i, label=label) if click else {}),
        )  # fmt: skip

    strip = [tile(i, 22, size, click=False) for i in range(size)]
    rows = [tile(i, 40, columns, click=True) for i in range(size)]
    width = 22 * size + 24
    style = {"text_anchor": "middle", "font_family": MONO}
    return screen(
        width,
        40 * (size // columns) + 108,
        f"A list of {size} cells, and the same list in rows of {columns}",
        tag("text", "What Python holds", x=13, y=20, fill=MIST, font_size=12),
        tag("g", strip, transform="translate(12 28)", **style),
        tag("text", "What you see", x=13, y=88, fill=MIST, font_size=12),
        tag("g", rows, transform="translate(12 96)", data_arrows="", **style),
    )
