"""Pictures of wrong answers to lesson 13. Each takes `(args, wanted, got)`."""

from collections.abc import Mapping, Sequence
from typing import Any

from bitlab.bits import binary
from bitlab.draw.markup import Html, lattice, tag

MAX_COMPARED = 12  # bytes in a row of a verdict


def _is_bytes(value: Any) -> bool:
    return (
        isinstance(value, bytes | list | tuple)
        and 0 < len(value) <= MAX_COMPARED
        and all(type(item) is int and 0 <= item < 256 for item in value)
    )


def _rows(rows: Mapping[str, Sequence[str]]) -> Html:
    """A row that is too long wraps between its items."""
    whole = "display:inline-block;margin-right:4px"
    cells = [
        [label, [tag("span", item, style=whole) + " " for item in row]]
        for label, row in rows.items()
    ]
    return lattice(cells, "padding:1px 12px 1px 0;text-align:left;vertical-align:top")


def given_in_hex(args: tuple[bytes], wanted: Any, got: Any) -> Html:
    """For a function from bytes to a number. Python's own spelling of bytes hides the hex."""
    if not _is_bytes(args[0]):
        return Html()
    numbers = {"wanted": wanted, "yours": got}
    return _rows(
        {"data": [args[0].hex(" ").upper()]}
        | {k: [f"0x{n:X}"] for k, n in numbers.items() if type(n) is int and 0 <= n < 1 << 128}
    )


def results_in_binary(args: tuple[int], wanted: Any, got: Any) -> Html:
    """For a function from a number to bytes."""
    results = {"wanted": wanted, "yours": got}
    rows = {k: [binary(b, 8) for b in row] for k, row in results.items() if _is_bytes(row)}
    number = binary(args[0], max(8, -(-args[0].bit_length() // 4) * 4))
    return _rows({"given": [number]}) + _rows(rows)
