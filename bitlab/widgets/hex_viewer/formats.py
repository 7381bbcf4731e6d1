"""Finds the fields of a PNG or of UTF-8 text, in bytes that may be damaged or anything else."""

import re
import struct
from dataclasses import dataclass

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_HEADER = PNG_SIGNATURE + b"\0\0\0\x0dIHDR"
_WIDE_CHARACTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]+")


@dataclass(frozen=True)
class Chunk:
    """A part of a PNG: 4 bytes of length, 4 of name, its data, and 4 of CRC."""

    name: str
    start: int
    length: int

    @property
    def end(self) -> int:
        return self.start + self.length + 12


@dataclass(frozen=True)
class Contents:
    """What a file is, and what of it can be read."""

    kind: str = ""
    problem: str = ""
    chunks: tuple[Chunk, ...] = ()
    size: tuple[int, int] | None = None  # a picture's width and height
    text: bytes = b""  # as much of the start as is good UTF-8

    def wide_characters(self, span: range) -> list[tuple[range, str]]:
        """The characters of several bytes that lie, even partly, in this span."""
        found = _WIDE_CHARACTER.finditer(self.text, max(span.start - 3, 0), span.stop + 3)
        return [
            (range(*match.span()), match[0].decode())
            for match in found
            if match.end() > span.start and match.start() < span.stop
        ]


def contents_of(data: bytes) -> Contents:
    if not data:
        return Contents(problem="This file is empty: it has no bytes to show.")
    return _png(data) if PNG_SIGNATURE.startswith(data[:8]) else _text(data)


def _png(data: bytes) -> Contents:
    chunks, start = [], len(PNG_SIGNATURE)
    problem = "This PNG is cut off: it stops before the end of its last chunk, `IEND`."
    while start + 8 <= len(data):
        length, name = struct.unpack_from(">I4s", data, start)
        if not name.isalpha():
            problem = f"This PNG is damaged: bytes {start + 4} to {start + 7} should name a chunk."
            break
        chunk = Chunk(name.decode(), start, length)
        if chunk.end > len(data):
            problem = (
                f"This PNG is cut off, or a length is damaged: its `{chunk.name}` chunk needs "
                f"the file to have {chunk.end:,} bytes, and it has {len(data):,}."
            )
            break
        chunks.append(chunk)
        start = chunk.end
        if chunk.name == "IEND":
            problem = ""
            break
    has_size = data.startswith(_PNG_HEADER) and len(data) >= 24
    size = struct.unpack_from(">II", data, 16) if has_size else None
    return Contents("a PNG", problem, tuple(chunks), size)


def _text(data: bytes) -> Contents:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            problem = f"As UTF-8 text, this is cut off inside the character at byte {error.start}."
            return Contents(problem=problem, text=data[: error.start])
        return Contents(f"not a PNG, and not UTF-8 text at byte {error.start}")
    return Contents("UTF-8 text", text=data)
