"""The capstone's widgets: a game state to edit, and a memory card run by the learner's code."""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any

from bitlab.checking import restoring, same
from bitlab.draw.controls import announced, button, live_only
from bitlab.draw.floats import spelled
from bitlab.draw.markup import Html, badge, beside, card, code, counted, line, stack, tag
from bitlab.draw.palette import GREEN, MONO, ORANGE
from bitlab.draw.saves import blank, scene
from bitlab.floats import FLOAT32
from bitlab.pills import COLUMNS
from bitlab.save_and_load import Broken, Pair, difference, is_safe, stored
from bitlab.saves import CELLS, WIDTHS, State, is_state, new_game, random_state
from bitlab.widgets.base import Widget
from bitlab.widgets.driver import waiting_card

MAX_SHOWN_VALUES = 160  # room for the plain design, which has a value for each cell


def _scratch(value: float) -> float:
    """Flip the lowest bit that the card holds. Above 2**24, that bit is worth 2 or more."""
    if is_safe(abs(value)):
        return math.copysign(int(abs(value)) ^ 1, value)
    return FLOAT32.decode(FLOAT32.encode(value) ^ 1)


class GameState(Widget):
    """Click the lamps and the cells to change `state`, and see it as Python does.

    >>> GameState().state["parts"]
    71
    """

    def __init__(self) -> None:
        self._rng = random.Random(11)
        self.state: State = random_state(self._rng, rows=6)
        self.state.update(parts=71, shape=275)
        super().__init__()

    def on_parts(self, position: str) -> None:
        self.state["parts"] ^= 1 << int(position)

    def on_flags(self, position: str) -> None:
        self.state["flags"] ^= 1 << int(position)

    def on_shape(self, position: str) -> None:
        self.state["shape"] ^= 1 << int(position)

    def on_cell(self, index: str) -> None:
        board, i = self.state["board"], int(index)
        board[i] = CELLS[(CELLS.index(board[i]) + 1) % len(CELLS)]

    def on_shuffle(self, _: str) -> None:
        self.state = random_state(self._rng, rows=self._rng.randint(4, 12))

    def on_new_game(self, _: str) -> None:
        self.state = new_game()

    def buttons(self) -> Html:
        return beside(button("Random state", "shuffle"), button("New game", "new_game"), gap=8)

    def draw(self) -> Html:
        board = self.state["board"]
        rows = [board[i : i + COLUMNS] for i in range(0, len(board), COLUMNS)]
        lines = [f'"{name}": {self.state[name]},' for name in WIDTHS] + ['"board": [']
        lines += ["".join(f"{cell:2}," for cell in row) for row in rows]
        text = "{" + "\n ".join(lines)[:-1] + "]}"
        listing = tag(
            "pre", text, style=f"font-family:{MONO};font-size:11px;line-height:16px;margin:0"
        )
        game = scene(self.state, "The game", clickable=True, scale=1.24)
        return stack(beside(game, listing, gap=10), self.buttons())


class MemoryCard(GameState):
    """The learner's `save` writes the card, and their `load` rebuilds the game from it.

    >>> MemoryCard(save, load)
    """

    def __init__(
        self, save: Callable[[State], Sequence[float]], load: Callable[[list[float]], State]
    ) -> None:
        self._pair = Pair(save, load)
        self.scratched: set[int] = set()  # the values whose lowest bit has been flipped
        super().__init__()

    def on_scratch(self, index: str) -> None:
        self.scratched ^= {int(index)}

    def _write_card(self) -> list[float]:
        with restoring(self._pair.shared):
            values = stored(self._pair.save(self.state))
        return [_scratch(v) if i in self.scratched else v for i, v in enumerate(values)]

    def _read_card(self, values: list[float]) -> Any:
        loaded = self._pair.load(values)
        if not is_state(loaded):
            name = self._pair.names["load"]
            raise Broken(f"Your `{name}` gave no state: {difference(self.state, loaded)}")
        return loaded

    def draw(self) -> Html:
        before = scene(self.state, "Before saving", clickable=True)
        if self._pair.unwritten:
            screens = beside(before, blank("No save yet"), gap=8)
            return stack(screens, waiting_card(self._pair.unwritten))
        values = self.attempt(self._write_card)
        loaded = None if values is None else self.attempt(lambda: self._read_card(values))
        after = blank("The game did not load")
        if loaded:
            after = scene(loaded, "After loading", original=self.state)
        return stack(
            beside(before, after, gap=8),
            self.buttons(),
            None if values is None else self._card(values, loaded),
        )

    def _card(self, values: list[float], loaded: State | None) -> Html:
        intact = same(self.state, loaded)
        outcome = "Everything came back." if intact else ""
        if loaded and not intact:
            outcome = difference(self.state, loaded)
        hidden, half = len(values) - MAX_SHOWN_VALUES, MAX_SHOWN_VALUES // 2
        shown = [
            button(code(spelled(value)), "scratch", i, pressed=i in self.scratched, kept=True)
            for i, value in enumerate(values)
            if not half <= i < half + hidden
        ]
        if hidden > 0:
            shown.insert(half, tag("span", f"… {hidden:,} more …"))
        color = GREEN if intact else ORANGE
        title = badge(f"{counted(len(values), 'value')} on the card", color)
        advice = live_only("Click one to scratch it: its lowest bit flips.", element="span")
        return card(
            line(title, advice),
            tag("div", beside(*shown, gap=4, align="center"), data_arrows=""),
            announced(line(outcome)),
            color=color,
        )
