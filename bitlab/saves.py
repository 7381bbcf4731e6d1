"""The capstone's game: everything that its save code has to hold."""

import random
from typing import Any

from bitlab.fields import CELL, PILL, VIRUS
from bitlab.pills import COLORS, COLUMNS, ROWS, SIZE

State = dict[str, Any]  # a number for each of WIDTHS, and "board": a list of CELLS

WIDTHS = {"parts": 8, "flags": 15, "shape": 16}
CELLS = [0, *(CELL.pack(color=c, kind=k) for k in (PILL, VIRUS) for c in COLORS)]
STATES: int = 2 ** sum(WIDTHS.values()) * len(CELLS) ** SIZE


def new_game() -> State:
    return dict.fromkeys(WIDTHS, 0) | {"board": [0] * SIZE}


def random_state(rng: random.Random, rows: int = ROWS) -> State:
    """Any state whose board is empty above its bottom `rows`, each as likely as the next."""
    filled = rng.choices(CELLS, k=rows * COLUMNS)
    numbers = {name: rng.getrandbits(width) for name, width in WIDTHS.items()}
    return numbers | {"board": [0] * (SIZE - len(filled)) + filled}


def is_state(value: Any) -> bool:
    """Whether this has the form of a state, whatever numbers are in it."""
    if not isinstance(value, dict) or not isinstance(value.get("board"), list | tuple):
        return False
    return all(isinstance(n, int) for n in [*map(value.get, WIDTHS), *value["board"]])
