"""Lesson 05's widgets: one packed cell, and a paint shop run by the learner's code."""

from collections.abc import Callable

from bitlab import bits
from bitlab.draw.cells import COLOR_NAMES, KIND_NAMES
from bitlab.draw.controls import button, choices, instruction, text_box
from bitlab.draw.grid import Row, grid
from bitlab.draw.markup import Html, beside, stack, tag
from bitlab.fields import BLACK, CELL, GRAY, PILL, VIRUS, WHITE
from bitlab.widgets.base import Widget
from bitlab.widgets.cells.pictures import empty_tray, portrait, tray
from bitlab.widgets.driver import fits
from bitlab.widgets.number import NumberWidget

_COLORS = [f"{n} {name}" for n, name in enumerate(COLOR_NAMES)]
_KINDS = [f"{n} {name}" for n, name in enumerate(KIND_NAMES)]


class Cell(NumberWidget):
    """A cell's bits, fields, number and picture: change one, and the others follow.

    >>> Cell(358)
    """

    def __init__(self, value: int = 0) -> None:
        self._refused_id: tuple[int, str, str] | None = None  # for which value, the text, and why
        super().__init__(value, CELL.width)

    def on_color(self, option: str) -> None:
        self.value = CELL.replace(self.value, color=_COLORS.index(option))

    def on_kind(self, option: str) -> None:
        self.value = CELL.replace(self.value, kind=_KINDS.index(option))

    def on_pill_id(self, text: str) -> None:
        try:
            self.value = CELL.replace(self.value, pill_id=bits.parse(text))
            self._refused_id = None
        except ValueError as error:
            self._refused_id = self.value, text[: bits.MAX_TYPED_LENGTH], str(error)

    def draw(self) -> Html:
        color, kind, pill_id = CELL.unpack(self.value).values()
        if self._refused_id and self._refused_id[0] != self.value:
            self._refused_id = None
        _, text, problem = self._refused_id or (0, pill_id, "")
        fields = stack(
            choices("color", "color", _COLORS, _COLORS[color]),
            choices("kind", "kind", _KINDS, _KINDS[kind]),
            text_box("pill_id", "pill_id", text, size=6, problem=problem),
            self.number_box("cell"),
        )
        return stack(
            grid([Row(self.value, action="toggle")], CELL.width, layout=CELL),
            # A message wraps beside the picture, so that the controls stay where they are.
            beside(portrait(self.value), tag("div", fields, style="flex:1 1 370px"), gap=12),
        )


class PaintShop(Widget):
    """The learner's `encode` makes a row of cells, and their `with_color` repaints them.

    >>> PaintShop(encode, with_color)
    """

    STOCK = (
        (WHITE, PILL, 22),
        (BLACK, PILL, 22),
        (GRAY, VIRUS, 0),
        (BLACK, VIRUS, 0),
        (GRAY, PILL, 4095),
        (WHITE, PILL, 4095),
        (WHITE, VIRUS, 0),
        (BLACK, PILL, 7),
    )

    def __init__(
        self, encode: Callable[[int, int, int], int], with_color: Callable[[int, int], int]
    ) -> None:
        valid, wants = fits(CELL.width), "a cell from 0 to 65535"
        fields = [field.name for field in CELL]
        self._encode = self.drive(encode, "encode", fields, valid=valid, wants=wants)
        self._with_color = self.drive(
            with_color, "with_color", ("cell", "color"), valid=valid, wants=wants
        )
        self.brush = WHITE
        self._painted: dict[int, int] = {}
        self._last: tuple[int, int] | None = None  # a cell before and after
        super().__init__()

    @property
    def cells(self) -> list[int]:
        made = [int(self._encode(*fields)) for fields in self.STOCK]
        return [self._painted.get(i, cell) for i, cell in enumerate(made)]

    def on_brush(self, option: str) -> None:
        self.brush = _COLORS.index(option)

    def on_paint(self, position: str) -> None:
        before = self.cells[int(position)]
        after = self._painted[int(position)] = int(self._with_color(before, self.brush))
        self._last = before, after

    def on_restock(self, _: str) -> None:
        self._painted, self._last = {}, None

    def draw(self) -> Html:
        cells = self.attempt(lambda: self.cells)
        change = instruction("Choose a colour, then click a cell to paint it.")
        if self._last:
            before, after = self._last
            rows = [Row(before, "before"), Row(after, "after", marked=before ^ after)]
            change = grid(rows, CELL.width, layout=CELL)
        return stack(
            beside(
                choices("paint", "brush", _COLORS[1:], _COLORS[self.brush]),
                button("Start again", "restock"),
            ),
            tray(cells, "paint") if cells else empty_tray(len(self.STOCK)),
            change,
        )
