"""Lesson 13's toy: any file's bytes, whose fields light up as the learner's readers work."""

import json
import os
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

from bitlab.draw.controls import (
    MAX_UPLOAD,
    alert,
    announced,
    button,
    file_chooser,
    instruction,
    live_only,
    text_box,
)
from bitlab.draw.grid import Row, grid, readings
from bitlab.draw.markup import Html, badge, beside, code, counted, line, stack, table, tag
from bitlab.draw.palette import FILLS
from bitlab.widgets.base import Widget
from bitlab.widgets.driver import fits
from bitlab.widgets.hex_viewer.formats import Chunk, contents_of
from bitlab.widgets.hex_viewer.pictures import COLUMNS, dump, thumbnail

Function = Callable[..., Any]

PAGE = 6 * COLUMNS
MAX_CRC_BYTES = 4_096  # a learner's loop visits every bit, on every click
MAX_THUMBNAIL_BYTES = 50_000  # it is sent again with every drawing
TOO_BIG = f"That file is too big: this viewer opens up to {MAX_UPLOAD // 10**6} MB."


@dataclass(frozen=True)
class Reading:
    """What a reader made of a field. The field is lit if the file agrees."""

    name: str
    span: range
    gave: str = "?"
    remark: str = ""
    lit: bool = False


def _are(count: range, width: int) -> Callable[[Any], bool]:
    return lambda value: (
        isinstance(value, list | tuple | bytes)
        and len(value) in count
        and all(map(fits(width), value))
    )


# Each reader's parameter, and what the viewer can use as its result.
_READERS = {
    "read_big": ("data", fits(64), "a whole number that is not negative"),
    "png_size": ("data", _are(range(2, 3), 64), "a width and a height"),
    "crc32_of": ("data", fits(32), "a number of 32 bits"),
    "utf8_bytes": ("code", _are(range(1, 5), 8), "a list of 1 to 4 bytes"),
}


class HexViewer(Widget):
    """Shows a file, given as a path or as bytes. A flipped bit changes only the viewer's copy.

    >>> HexViewer("data/moonkeep_props.png", read_big, png_size, crc32_of)
    >>> HexViewer("café".encode(), utf8_bytes=utf8_bytes)
    """

    def __init__(
        self,
        file: str | os.PathLike[str] | bytes,
        read_big: Function | None = None,
        png_size: Function | None = None,
        crc32_of: Function | None = None,
        utf8_bytes: Function | None = None,
    ) -> None:
        given = zip(_READERS.items(), (read_big, png_size, crc32_of, utf8_bytes), strict=True)
        self._readers = {
            name: self.drive(function, name, [parameter], valid=valid, wants=wants)
            for (name, (parameter, valid, wants)), function in given
            if function is not None
        }
        self._name: str | None = None
        self._path = self._refusal = ""
        if isinstance(file, bytes | bytearray):
            self._open("Your bytes", bytes(file))
        else:
            self.on_path(os.fspath(file))
        super().__init__()

    def _open(self, name: str, data: bytes) -> None:
        self._refusal = TOO_BIG * (len(data) > MAX_UPLOAD)
        if not self._refusal:
            self._name, self._original, self.chosen = name, data, 0
            self._hold(data)

    def _hold(self, data: bytes) -> None:
        self.data, self._contents = data, contents_of(data)

    def on_path(self, text: str) -> None:
        self._path = text.strip().strip("\"'")  # a copied path often comes in quotes
        if not self._path:
            return
        try:
            path = Path(self._path).expanduser()
            if not path.is_file():
                self._refusal = "That is a folder." if path.is_dir() else "No file has that path."
                return
            with path.open("rb") as file:
                self._open(path.name, file.read(MAX_UPLOAD + 1))
        except (OSError, RuntimeError, ValueError) as error:
            self._refusal = f"That file cannot be read: {getattr(error, 'strerror', error)}"

    def on_upload(self, names: str, *buffers: Any) -> None:
        if buffers:
            self._path = ""
            self._open(json.loads(names)[0], bytes(buffers[0]))
        elif json.loads(names):
            self._refusal = TOO_BIG

    def on_choose(self, position: str) -> None:
        self.chosen, self._refusal = int(position), ""

    def on_toggle(self, bit: str) -> None:
        data = bytearray(self.data)
        data[self.chosen] ^= 1 << int(bit)
        self._hold(bytes(data))

    def on_undo(self, _: str) -> None:
        self._hold(self._original)

    def _ask(self, reader: str, argument: Any) -> Any:
        """None, if it is unwritten or in trouble."""
        return self.attempt(lambda: self._readers[reader](argument))

    def _readings(self, page: range) -> Iterator[Reading]:
        contents = self._contents
        if "png_size" in self._readers and contents.size and page.start == 0:
            size = self._ask("png_size", self.data[:PAGE]) or (None, None)
            yield _compared("width", range(16, 20), size[0], contents.size[0])
            yield _compared("height", range(20, 24), size[1], contents.size[1])
        for chunk in contents.chunks:
            if chunk.start < page.stop and chunk.end > page.start:
                if "read_big" in self._readers:
                    span = range(chunk.start, chunk.start + 4)
                    length = self._ask("read_big", self.data[span.start : span.stop])
                    yield _compared(f"{chunk.name} length", span, length, chunk.length)
                if "crc32_of" in self._readers:
                    yield self._crc(chunk)
        if "utf8_bytes" in self._readers:
            for span, character in contents.wide_characters(page):
                name = f"U+{ord(character):04X} " + character * character.isprintable()
                got = self._ask("utf8_bytes", ord(character))
                yield _compared(name, span, got and _hex(bytes(got)), _hex(character.encode()))

    def _crc(self, chunk: Chunk) -> Reading:
        name, span = f"{chunk.name} CRC", range(chunk.end - 4, chunk.end)
        covered, stored = self.data[chunk.start + 4 : span.start], self.data[span.start : span.stop]
        if len(covered) > MAX_CRC_BYTES:
            return Reading(name, span, remark=f"not tried on over {MAX_CRC_BYTES:,} bytes")
        crc = self._ask("crc32_of", covered)
        if crc is None:
            return Reading(name, span)
        gave, right = _hex(crc.to_bytes(4)), zlib.crc32(covered).to_bytes(4)
        if gave == _hex(right) != _hex(stored):
            return Reading(name, span, gave, f"✗ damaged: the file has {_hex(stored)}")
        return _compared(name, span, gave, _hex(right))

    def _page(self) -> Html:
        start, last = self.chosen // PAGE * PAGE, len(self.data) - 1
        page = range(start, min(start + PAGE, last + 1))
        found = sorted(self._readings(page), key=lambda reading: reading.span.start)
        colored = list(zip(found, cycle(FILLS)))
        colors = {i: color for reading, color in colored if reading.lit for i in reading.span}
        rows = [
            [
                badge(r.name, color) if r.lit else r.name,
                f"{r.span[0]} to {r.span[-1]}",
                code(r.gave),
                r.remark,
            ]
            for r, color in colored
        ]
        turns = {
            "First": 0,
            "Back": max(start - PAGE, 0),
            "Next": min(start + PAGE, last),
            "Last": last,
        }
        byte = self.data[self.chosen]
        is_small_png = self._contents.size and len(self.data) <= MAX_THUMBNAIL_BYTES
        return stack(
            dump(self.data, page, colors, self.chosen),
            beside(
                stack(
                    beside(
                        [button(text, "choose", to) for text, to in turns.items() if last >= PAGE],
                        button("Undo flips", "undo") if self.data != self._original else None,
                        gap=6,
                    ),
                    grid([Row(byte, action="toggle")], 8),
                    announced(f"Byte {self.chosen} is {readings(byte, 8)}."),
                    gap=4,
                ),
                thumbnail(self.data) if is_small_png else None,
            ),
            table(["Field", "Bytes", "Your code gave", ""], rows) if rows else None,
        )

    def _file(self) -> Html:
        about = filter(None, [counted(len(self.data), "byte"), self._contents.kind])
        return stack(
            line(tag("b", code(self._name)), f": {', '.join(about)}"),
            self._page() if self.data else None,
            alert(self._contents.problem) if self._contents.problem else None,
        )

    def draw(self) -> Html:
        return stack(
            None if self._name is None else self._file(),
            beside(
                live_only(text_box("Open a path", "path", self._path, size=26)),
                file_chooser("or upload ", "upload"),
                gap=8,
                align="center",
            ),
            alert(self._refusal) if self._refusal else None,
            instruction("Flipping a bit changes only the viewer's copy of the file."),
        )


def _hex(data: bytes) -> str:
    return data.hex(" ").upper()


def _compared(name: str, span: range, got: object, right: object) -> Reading:
    if got is None:
        return Reading(name, span)
    remark = "✓" if got == right else f"✗ should be {right}"
    return Reading(name, span, str(got), remark, lit=got == right)
