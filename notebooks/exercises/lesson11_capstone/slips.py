"""Names what has gone wrong with a board, if all of several round trips show the same thing."""

from collections.abc import Callable, Sequence
from typing import Any

from bitlab.saves import CELLS, State

Board = list[int]

LOST_ZEROS = (
    "Only 0s go missing from the board. A number does not know how many 0s stand in front of it, "
    "so empty cells have to be counted. How many cells should there be?"
)
BACKWARDS = (
    "The board comes back in reverse. Which cell goes in first, and which one comes out first?"
)
PLACES_COME_BACK = "The cells came back as their places in `CELLS`. Turn each place into its cell."
STILL_SQUEEZED = "The cells came back in their 3-bit form. Turn each one into its 4-bit cell again."
CELL_TOO_BIG = (
    "Only boards with the bigger cells go wrong. A cell can be 15, which is too big for 3 bits or "
    "a base-7 digit. Does each kind get a small number of its own, and is that turned back?"
)


def _filled(board: Board) -> Board:
    return [cell for cell in board if cell != 0]


_SLIPS: Sequence[tuple[str, Callable[[Board, Board], bool]]] = [
    (LOST_ZEROS, lambda was, now: len(now) <= len(was) and _filled(now) == _filled(was)),
    (BACKWARDS, lambda was, now: now == was[::-1]),
    (PLACES_COME_BACK, lambda was, now: now == [CELLS.index(cell) for cell in was]),
    (STILL_SQUEEZED, lambda was, now: now == [cell >> 1 & 4 | cell & 3 for cell in was]),
    (CELL_TOO_BIG, lambda was, now: (now == was) == (max(was) < 7)),
    (CELL_TOO_BIG, lambda was, now: (now == was) == (max(was) < 8)),
]


def board_slip(trips: Sequence[tuple[State, Any]]) -> str | None:
    """Each trip is a state and what came back. The first is the one that the learner is shown."""
    boards = [
        (state["board"], got["board"])
        if isinstance(got, dict) and isinstance(got.get("board"), list)
        else (state["board"], [None])
        for state, got in trips
    ]
    was, now = boards[0]
    if now in (was, [None]):
        return None
    fitting = [text for text, fits in _SLIPS if all(fits(*pair) for pair in boards)]
    return next((text for text in fitting if text != LOST_ZEROS or len(now) < len(was)), None)
