"""A map beside a game's idea of it, with a cursor to pick a tile. Lesson 08's maps share this."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitlab.draw.controls import alert, announced, button, instruction, pointed
from bitlab.draw.markup import Html, beside, caption, counted, line, stack, tag
from bitlab.draw.tiles import NAMES
from bitlab.tiled import MapError, TileMap
from bitlab.tiled.model import ID_MASK, Box
from bitlab.tiled.picking import Pick, Selection, tiles_at
from bitlab.tiled.rendering import Reading, render_part
from bitlab.tiled.sprites import cell_size, exists, is_empty
from bitlab.widgets.base import Widget
from bitlab.widgets.maps import pictures

_KEYS = {"ArrowLeft": "left", "ArrowRight": "right", "ArrowUp": "up", "ArrowDown": "down"}
_MOST_CELLS = 18, 14  # each is still big enough to click in a narrow window
_MOST_PIXELS = 432, 336  # few enough to draw twice without a delay
_PLAIN_CELLS = 12, 9  # few enough for their digits to be read
_MOST_LAYER_BUTTONS = 8


@dataclass(frozen=True, eq=False)
class Game:
    """One way of loading a map's raw IDs."""

    title: str
    read: Reading
    wrong: Callable[[NDArray[np.uint32]], NDArray[np.bool_]]
    explain: Callable[[int], Html]  # what became of one raw ID
    fault: str = "are wrong"


@dataclass(frozen=True)
class _Survey:
    """What a game gets wrong, over the whole map."""

    wrong: Selection
    tiles: int
    overview: str


class MapViewer(Widget):
    """Subclasses call `show_map`, and write `game`."""

    tile_map: TileMap
    outline = False

    def game(self) -> Game | None:
        """None while the learner's functions cannot be used."""
        raise NotImplementedError

    def show_map(self, tile_map: TileMap) -> None:
        if not isinstance(tile_map, TileMap):
            raise TypeError('this needs a map, such as tiled.load("data/moonkeep.tmx")')
        self.tile_map, self.window = tile_map, Box()
        self._surveys: dict[Game, _Survey] = {}
        self._addresses: dict[Game | None, str] = {}
        whole = tile_map.box
        self.go_to(whole.left + whole.width // 2, whole.top + whole.height // 2)
        game = self.game()
        middle = whole.height // 2, whole.width // 2
        if game and whole.area and not self._survey(game).wrong.cells[middle]:
            self.on_next("")

    def go_to(self, column: int, row: int) -> None:
        """Move the cursor, and the window too if the cursor has left it."""
        whole = self.tile_map.box
        column, row = self.cursor = whole.nearest(column, row)
        self._chosen_layer: int | None = None
        if self.window.overlap(Box(column, row, column + 1, row + 1)).area:
            return
        most = _PLAIN_CELLS if self.tile_map.note else _MOST_CELLS
        width, height = (
            min(cells, max(1, pixels // size))
            for cells, pixels, size in zip(
                most, _MOST_PIXELS, cell_size(self.tile_map), strict=True
            )
        )
        left = min(column - width // 2, whole.right - width)
        top = min(row - height // 2, whole.bottom - height)
        left, top = max(left, whole.left), max(top, whole.top)
        self.window, self._addresses = Box(left, top, left + width, top + height).overlap(whole), {}

    def _go_into(self, box: Box, point: str) -> None:
        column, row = pointed(point, box.width, box.height)
        self.go_to(box.left + column, box.top + row)

    def _step(self, right: int, down: int) -> None:
        self.go_to(self.cursor[0] + right, self.cursor[1] + down)

    def on_point(self, point: str) -> None:
        self._go_into(self.window, point)

    def on_jump(self, point: str) -> None:
        self._go_into(self.tile_map.box, point)

    def on_left(self, _: str) -> None:
        self._step(-1, 0)

    def on_right(self, _: str) -> None:
        self._step(1, 0)

    def on_up(self, _: str) -> None:
        self._step(0, -1)

    def on_down(self, _: str) -> None:
        self._step(0, 1)

    def on_next(self, _: str) -> None:
        """Go to the next wrong cell in reading order, and round again from the last."""
        game, whole = self.game(), self.tile_map.box
        if game is None or not (cells := self._survey(game).wrong.cells.ravel()).any():
            return
        after = (self.cursor[1] - whole.top) * whole.width + self.cursor[0] - whole.left + 1
        start = after if cells[after:].any() else 0
        row, column = divmod(start + int(cells[start:].argmax()), whole.width)
        self.go_to(whole.left + column, whole.top + row)

    def on_outline(self, _: str) -> None:
        self.outline = not self.outline

    def on_layer(self, index: str) -> None:
        self._chosen_layer = int(index)

    def _survey(self, game: Game) -> _Survey:
        if game not in self._surveys:
            layers = self.tile_map.all_layers
            wrong = Selection(self.tile_map, [game.wrong(layer.gids) for layer in layers])
            tiles = sum(int(np.count_nonzero(layer.gids)) for layer in layers)
            self._surveys[game] = _Survey(wrong, tiles, pictures.overview_address(wrong.cells))
        return self._surveys[game]

    def draw(self) -> Html:
        if not self.tile_map.box.area:
            return line("This map has no cells.")
        note, game = self.tile_map.note, self.game()
        try:
            return stack(
                alert(f"Shown as a grid of IDs. {note}") if note else None,
                self._panels(game),
                game and self._count(game),
                self._left_out(),
                game and self._overview(game),
                game and self._inspector(game),
            )
        except MapError as error:
            return alert(str(error))

    def _address(self, game: Game | None) -> str:
        if game not in self._addresses:
            pixels = render_part(self.tile_map, self.window, game.read if game else np.asarray)
            self._addresses[game] = pictures.image_address(pixels)
        return self._addresses[game]

    def _panels(self, game: Game | None) -> Html:
        outlined = self._survey(game).wrong.outlines(self.window) if game and self.outline else []
        sides = [
            ("In the file" if self.tile_map.note else "As Tiled draws it", self._address(None)),
            (game.title, self._address(game)) if game else ("Your code", None),
        ]
        marks: dict[str, Any] = {"cursor": self.cursor, "outlined": outlined}
        return tag(
            "div",
            [
                pictures.panel(self.tile_map, self.window, it, title=name, **marks)
                for name, it in sides
            ],
            role="application",
            tabindex=0,
            aria_label="The two maps. Arrow keys pick a tile, and N finds the next wrong one",
            data_keys=json.dumps(_KEYS | {"n": "next"}),
            style="display:flex;gap:8px",
        )

    def _count(self, game: Game) -> Html:
        survey = self._survey(game)
        if not survey.tiles:
            return tag("b", "This map has no tiles.")
        if not survey.wrong.count:
            return tag("b", f"All {survey.tiles:,} tiles are right.")
        return beside(
            tag("b", f"{survey.wrong.count:,} of {survey.tiles:,} tiles {game.fault}"),
            button("Outline them", "outline", pressed=self.outline),
            button("Next wrong tile (N)", "next"),
            gap=8,
            align="center",
        )

    def _left_out(self) -> Html | None:
        count = self.tile_map.templated
        text = f"Not drawn or counted: {counted(count, 'object')} made from templates."
        return caption(text) if count else None

    def _overview(self, game: Game) -> Html | None:
        whole = self.tile_map.box
        if self.window == whole:
            return None
        return beside(
            pictures.overview(whole, self.window, self._survey(game).overview),
            stack(
                caption(f"All {whole.width:,} × {whole.height:,} cells, with any wrong ones lit."),
                instruction("Click to move the frame."),
                gap=0,
            ),
            gap=8,
        )

    def _inspector(self, game: Game) -> Html:
        place = f"Column {self.cursor[0]}, row {self.cursor[1]}"
        picks = tiles_at(self.tile_map, *self.cursor)
        if not picks:
            return announced(f"{place} is empty.")
        chosen, gid = self._to_inspect(picks, game)
        got = int(game.read(np.array([gid], np.uint32))[0])
        before, after = self._describe(gid), self._describe(got)
        offered = list(dict.fromkeys(pick.layer for pick in picks))[:_MOST_LAYER_BUTTONS]
        layers = self.tile_map.all_layers
        tabs = [
            button(layers[index].name[:30] or "unnamed", "layer", index, pressed=index == chosen)
            for index in dict.fromkeys([*offered, chosen])
        ]
        change = f"{before} stays as it is." if before == after else f"{before} becomes {after}."
        return stack(
            beside(tag("span", "Layers here"), *tabs, gap=6, align="center"),
            beside(
                pictures.thumbnail(self.tile_map, gid, before),
                tag("span", "→", aria_hidden="true"),
                pictures.thumbnail(self.tile_map, got, after),
                tag("div", f"{place}: {change}", role="status", style="flex:1;min-width:12em"),
                gap=8,
                align="center",
            ),
            game.explain(gid),
        )

    def _to_inspect(self, picks: list[Pick], game: Game) -> Pick:
        """The topmost wrong tile, or else the topmost, in the chosen layer if it has one here."""
        picks = [pick for pick in picks if pick.layer == self._chosen_layer] or picks
        return picks[game.wrong(np.array([pick.gid for pick in picks], np.uint32)).argmax()]

    def _describe(self, gid: int) -> str:
        if is_empty(gid):
            return "an empty cell"
        if not exists(self.tile_map, gid):
            return "a tile that does not exist"
        if self.tile_map.orientation == "hexagonal":  # its flags mean other turns
            return f"tile {gid & ID_MASK}" + f" (flags {gid >> 28:04b})" * bool(gid >> 28)
        return f"tile {gid & ID_MASK}" + f" ({NAMES[gid >> 29]})" * bool(gid >> 29)
