"""Lesson 08's widgets: a tile's flags, a wrecked map, its rescue, and the learner's own map."""

import json
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from bitlab.draw.controls import (
    MAX_UPLOAD,
    alert,
    button,
    choices,
    file_chooser,
    instruction,
    live_only,
    text_box,
)
from bitlab.draw.grid import Row, grid
from bitlab.draw.markup import Html, beside, code, line, stack, tag
from bitlab.draw.tiles import NAMES
from bitlab.fields import GID
from bitlab.tiled import MapError, TileMap, load
from bitlab.tiled.files import bare_name
from bitlab.tiled.limits import MAX_BYTES
from bitlab.tiled.reading import load_upload, maps_among
from bitlab.widgets.maps.flag_pictures import flip_steps, orientations
from bitlab.widgets.maps.games import FLOAT32, Function, LearnersGame, ShrinkingGame
from bitlab.widgets.maps.viewer import Game, MapViewer
from bitlab.widgets.number import NumberWidget


class FlagTile(NumberWidget):
    """Toggle the flags of a raw ID, and watch each take its turn on a tile.

    >>> FlagTile(0xA000_0005)
    """

    def __init__(self, value: int = 5) -> None:
        super().__init__(value, GID.width)

    def on_orient(self, flips: str) -> None:
        self.value = self.value & ~(0b111 << 29) | int(flips) << 29

    def draw(self) -> Html:
        flips = self.value >> 29
        reading = f"tile {GID['tile_id'].read(self.value)}, {NAMES[flips]}"
        return stack(
            flip_steps(flips),
            orientations(flips, "orient"),
            grid([Row(self.value, action="toggle")], GID.width, layout=GID),
            beside(self.number_box("gid"), tag("b", reading, role="status"), align="center"),
        )


class Wreck(MapViewer):
    """A map beside what float32 makes of it. Pick a tile to see the bits that it lost.

    >>> Wreck(tiled.load("data/moonkeep.tmx"))
    """

    def __init__(self, tile_map: TileMap) -> None:
        self.show_map(tile_map)
        super().__init__()

    def game(self) -> Game:
        return FLOAT32


class Rescue(MapViewer):
    """A map beside what the learner's functions make of it. With `tile_id` alone, nothing turns.

    >>> Rescue(level, tile_id, tile_flips, orient_tile)
    """

    def __init__(
        self,
        tile_map: TileMap,
        tile_id: Function,
        tile_flips: Function | None = None,
        orient_tile: Function | None = None,
    ) -> None:
        self._learner = LearnersGame(self, tile_id, tile_flips, orient_tile)
        self.show_map(tile_map)
        super().__init__()

    def game(self) -> Game | None:
        return self._learner.on(self.tile_map)


class Shrunk(MapViewer):
    """A map beside what comes back when each gid is shrunk, kept in a float32, and grown again.

    >>> Shrunk(level, shrink_gid, grow_gid)
    """

    def __init__(self, tile_map: TileMap, shrink_gid: Function, grow_gid: Function) -> None:
        self._learner = ShrinkingGame(self, shrink_gid, grow_gid)
        self.show_map(tile_map)
        super().__init__()

    def game(self) -> Game | None:
        return self._learner.on(self.tile_map)


def _names(files: Iterable[str]) -> set[str]:
    return set(map(bare_name, files))


def _updated(files: dict[str, bytes], new: dict[str, bytes]) -> dict[str, bytes]:
    replaced = _names(new)
    return {name: file for name, file in files.items() if bare_name(name) not in replaced} | new


class OpenMap(MapViewer):
    """Takes a path or an upload, and shows that map through float32 or the learner's functions.

    >>> OpenMap(tile_id, tile_flips, orient_tile, path="levels/one.tmx")
    """

    def __init__(
        self,
        tile_id: Function | None = None,
        tile_flips: Function | None = None,
        orient_tile: Function | None = None,
        *,
        path: str | os.PathLike[str] = "",
    ) -> None:
        self._learner = None
        if tile_id is not None:
            self._learner = LearnersGame(self, tile_id, tile_flips, orient_tile)
        # Unwritten functions must not hold up the float32 view, so they count only when chosen.
        self._learners_drivers, self._drivers = self._drivers, ()
        self._is_open = False
        self._path = self._problem = ""
        self._uploaded: dict[str, bytes] = {}
        self._uploaded_maps: list[str] = []
        self._since_last_map: dict[str, bytes] = {}
        self.on_path(os.fspath(path))
        super().__init__()

    def game(self) -> Game | None:
        return self._learner.on(self.tile_map) if self._learner and self._drivers else FLOAT32

    def _try(self, read: Callable[[], TileMap]) -> None:
        self._is_open, self._problem = False, ""
        try:
            self.show_map(read())
            self._is_open = True
        except MapError as error:
            self._problem = str(error)

    def on_path(self, text: str) -> None:
        self._path = text.strip().strip("\"'")  # a copied path often comes in quotes
        if self._path:
            self._uploaded, self._uploaded_maps, self._since_last_map = {}, [], {}
            self._try(partial(load, self._path))

    def on_reopen(self, _: str) -> None:
        self.on_path(self._path)

    def on_upload(self, names: str, *buffers: Any) -> None:
        """A file dialog shows one folder, so a map's files may come in several uploads."""
        if not buffers:
            if json.loads(names):
                self._problem = (
                    f"One upload can hold {MAX_UPLOAD // 10**6} MB. Upload the files a few at "
                    "a time, or open the map by its path."
                )
            return
        new = dict(zip(json.loads(names), map(bytes, buffers), strict=True))
        new_maps = maps_among(new)
        # Another map must not borrow the last one's art, just because the names are the same.
        is_another = bool(new_maps) and not _names(new_maps) & _names(self._uploaded_maps)
        files = _updated(self._since_last_map if is_another else self._uploaded, new)
        if sum(map(len, files.values())) > MAX_BYTES:
            self._problem = f"A map's files can hold {MAX_BYTES // 10**6} MB in all."
            return
        showing = [self.tile_map.name] if self._is_open and self._uploaded_maps else []
        self._path, self._uploaded = "", files
        self._since_last_map = {} if new_maps else _updated(self._since_last_map, new)
        self._uploaded_maps = [name for name in files if name in new_maps + self._uploaded_maps]
        if self._uploaded_maps:
            self.on_uploaded_map((new_maps or showing or self._uploaded_maps)[0])
        else:
            self._is_open = False
            self._problem = f"{', '.join(new)}: not a map. Add a .tmx, .tmj or .json file."

    def on_uploaded_map(self, name: str) -> None:
        self._try(partial(load_upload, name, self._uploaded))

    def on_compare(self, choice: str) -> None:
        self._drivers = self._learners_drivers if choice == "your code" else ()

    def draw(self) -> Html:
        showing = self.tile_map.name if self._is_open else ""
        compared = "your code" if self._drivers else "float32"
        several = len(self._uploaded_maps) > 1
        return stack(
            beside(
                text_box("Path to a map", "path", self._path, size=36),
                button("Open", "reopen"),
                gap=8,
                align="center",
            ),
            file_chooser("Or upload it, with its tilesets and images ", "upload", multiple=True),
            instruction("Uploads stay in memory. For files in several folders, upload again."),
            choices("Map", "uploaded_map", self._uploaded_maps, showing) if several else None,
            live_only(alert(self._problem)) if self._problem else None,
            self._learner
            and choices("Draw it with", "compare", ["float32", "your code"], compared),
            stack(line(code(showing)), super().draw()) if self._is_open else None,
        )
