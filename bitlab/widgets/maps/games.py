"""The games that lesson 08 compares with Tiled: one with float32 IDs, and the learner's."""

from collections.abc import Callable
from typing import Any

import numpy as np

from bitlab.checking import describe, frozen
from bitlab.draw.grid import Row, grid
from bitlab.draw.markup import Html, caption, code, stack
from bitlab.errors import ToyTrouble
from bitlab.fields import GID
from bitlab.tiled import TileMap
from bitlab.tiled.model import ID_MASK, D, H, V, as_float32, damaged, different_gids
from bitlab.tiled.sprites import is_empty
from bitlab.widgets.base import Widget
from bitlab.widgets.driver import fits
from bitlab.widgets.maps.viewer import Game

Function = Callable[..., Any]

MAX_DIFFERENT_IDS = 20_000
NO_TILE = 1 << 32
SHRUNK_ID_BITS = 20


def _lost_bits(gid: int) -> Html:
    got = int(as_float32(np.array(gid)))
    rows = [Row(gid, "file"), Row(got, "float32", marked=gid ^ got)]
    changed = "^ marks each bit that changed." if got != gid else "No bit changed."
    return stack(
        grid(rows, 32, layout=GID),
        caption(f"The file has `{gid}`, and a float32 holds `{got}`. {changed}"),
        gap=2,
    )


FLOAT32 = Game("Through float32", as_float32, damaged, _lost_bits)

# The learner turns this small tile, and the result says how to turn the art, whatever its size.
_SAMPLE = np.arange(1, 10).reshape(3, 3)
_FLAGS_OF = {
    frozen((_SAMPLE.T if d else _SAMPLE)[:: -1 if v else 1, :: -1 if h else 1].tolist()): h | v | d
    for h in (0, H)
    for v in (0, V)
    for d in (0, D)
}


class DrivenGame:
    """A game that asks the learner's functions about each different ID in a map, once."""

    title = "Your code"

    def __init__(self, toy: Widget) -> None:
        self._toy = toy
        self._games: dict[TileMap, Game] = {}  # the latest only

    def read(self, gid: int) -> tuple[int, list[str]]:
        """The gid that is drawn in place of this one, and the calls that led to it."""
        raise NotImplementedError

    def on(self, tile_map: TileMap) -> Game | None:
        """The game for this map, or None while the learner's functions cannot be used."""
        if tile_map not in self._games and (
            game := self._toy.attempt(lambda: self._play(tile_map))
        ):
            self._games = {tile_map: game}
        return self._games.get(tile_map)

    def _play(self, tile_map: TileMap) -> Game:
        gids = different_gids(tile_map.all_layers)
        if np.count_nonzero(gids) > MAX_DIFFERENT_IDS:
            raise ToyTrouble(f"This map has over {MAX_DIFFERENT_IDS:,} different IDs to ask about.")
        got, calls = {}, {}
        for gid in gids.tolist():
            got[gid], calls[gid] = self.read(gid) if gid else (0, [])
        results = np.array(list(got.values()), np.int64)
        bad = [gid for gid in got if _as_drawn(gid) != _as_drawn(got[gid])]
        only_flips = all(got[gid] & ~(H | V | D) == gid & ID_MASK for gid in bad)
        return Game(
            self.title,
            lambda raw: results[np.searchsorted(gids, raw)],
            lambda raw: np.isin(raw, np.array(bad, np.uint32)),
            lambda gid: stack(*map(code, calls[gid]), gap=0),
            "face the wrong way" if only_flips else "are wrong",
        )


class LearnersGame(DrivenGame):
    """Draws a map with `tile_id` and, if they are given, `tile_flips` and `orient_tile`."""

    def __init__(
        self,
        toy: Widget,
        tile_id: Function,
        tile_flips: Function | None,
        orient_tile: Function | None,
    ) -> None:
        super().__init__(toy)
        self._turned: dict[tuple[bool, ...], int] = {}
        self._tile_id = toy.drive(
            tile_id, "tile_id", ["gid"], valid=lambda n: isinstance(n, int), wants="a whole number"
        )
        self._turning = None
        if tile_flips is not None and orient_tile is not None:
            self._turning = (
                toy.drive(tile_flips, "tile_flips", ["gid"], valid=_is_three, wants="`(h, v, d)`"),
                toy.drive(
                    orient_tile,
                    "orient_tile",
                    ["tile", "h", "v", "d"],
                    valid=lambda rows: frozen(rows) in _FLAGS_OF,
                    wants="the same tile, flipped or turned",
                ),
            )
        elif tile_flips is not None or orient_tile is not None:
            raise TypeError("pass both tile_flips and orient_tile, or neither")

    def read(self, gid: int) -> tuple[int, list[str]]:
        number, flags = self._tile_id(gid), 0
        calls = [f"tile_id({gid}) gave {describe(number)}"]
        if self._turning:
            tile_flips, orient_tile = self._turning
            flips = tuple(map(bool, tile_flips(gid)))
            calls.append(f"tile_flips({gid}) gave {flips}")
            if flips not in self._turned:
                self._turned[flips] = _FLAGS_OF[frozen(orient_tile(_SAMPLE.tolist(), *flips))]
            flags = self._turned[flips]
        return int(number) | flags if 0 <= number <= ID_MASK else NO_TILE, calls


class ShrinkingGame(DrivenGame):
    """Shrinks each gid, keeps it in a float32, and grows it again."""

    title = "Shrunk, and through float32"

    def __init__(self, toy: Widget, shrink_gid: Function, grow_gid: Function) -> None:
        super().__init__(toy)
        self._shrink = toy.drive(
            shrink_gid, "shrink_gid", ["gid"], valid=fits(32), wants="a number of up to 32 bits"
        )
        self._grow = toy.drive(
            grow_gid, "grow_gid", ["small"], valid=fits(64), wants="a number of up to 64 bits"
        )

    def read(self, gid: int) -> tuple[int, list[str]]:
        if gid & ID_MASK >= 1 << SHRUNK_ID_BITS:
            raise ToyTrouble(f"Tile {gid & ID_MASK} needs over {SHRUNK_ID_BITS} bits of ID.")
        small = self._shrink(gid)
        kept = int(as_float32(np.array(small)))
        grown = self._grow(kept)
        return min(grown, NO_TILE), [
            f"shrink_gid(0x{gid:08X}) gave 0x{small:06X}",
            f"a float32 kept 0x{kept:06X}",
            f"grow_gid(0x{kept:06X}) gave 0x{grown:08X}",
        ]


def _is_three(flips: Any) -> bool:
    return isinstance(flips, list | tuple) and [isinstance(f, int) for f in flips] == [True] * 3


def _as_drawn(gid: int) -> int:
    """Flags on an empty cell, and the hexagonal turn, make no difference to the picture."""
    return 0 if is_empty(gid) else gid & ~GID["hex"].mask
