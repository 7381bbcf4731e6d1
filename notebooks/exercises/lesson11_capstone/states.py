"""The game states that a save code is tried on."""

import random
from collections.abc import Iterator

from bitlab.bits import mask
from bitlab.pills import ROWS, SIZE
from bitlab.saves import CELLS, WIDTHS, State, new_game, random_state


def trial_states(rng: random.Random) -> Iterator[State]:
    """Boundary and random states. The first dozen are simple, and catch most faults."""
    full = {name: mask(width) for name, width in WIDTHS.items()}

    def with_cell(index: int, cell: int) -> State:
        state = new_game()
        state["board"][index] = cell
        return state

    yield new_game()
    for name in WIDTHS:
        yield from (new_game() | {name: value} for value in (1, full[name]))
    yield from (with_cell(0, CELLS[1]), with_cell(-1, CELLS[-1]), new_game() | full)
    yield from (random_state(rng, rows) for rows in (1, ROWS, ROWS))
    for cell in CELLS:
        board = {"board": [cell] * SIZE}
        yield from (new_game() | board, full | board, with_cell(0, cell), with_cell(-1, cell))
    for name, width in WIDTHS.items():
        yield from (new_game() | {name: 1 << n} for n in range(width))
    yield from (with_cell(index, rng.choice(CELLS[1:])) for index in range(SIZE))
    yield from (random_state(rng, rows) for rows in [*range(ROWS), *[ROWS] * 76])
