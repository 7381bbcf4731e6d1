"""Lesson 06's widgets: a list folded into rows, and the pill game."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from bitlab import bits, pills
from bitlab.draw.cells import name
from bitlab.draw.controls import button, choices, live_only, pointed, text_box
from bitlab.draw.grid import Row, grid
from bitlab.draw.markup import Html, beside, code, line, stack, table, tag
from bitlab.fields import CELL
from bitlab.pills import COLUMNS, LEFT, MAX_LEVEL, RIGHT, ROWS, SIZE, Game
from bitlab.widgets.base import Widget
from bitlab.widgets.pills.flat_list_picture import folded
from bitlab.widgets.pills.pictures import Walls, game_screen

_KEYS = {
    "ArrowLeft": "left",
    "ArrowRight": "right",
    "ArrowUp": "turn",
    "ArrowDown": "down",
    " ": "drop",
    "t": "turn_back",
    "s": "step",
}
_STATE_MS = {"deal": 90, "match": 60, "clear": 420, "settle": 130}
_FASTEST_FALL_MS = 220
_SPOKEN_ONLY = "height:1px;overflow:hidden"


class FlatList(Widget):
    """Choose a cell of a list that is folded into rows, and see where each step from it lands.

    >>> FlatList()
    """

    SIZE = 24

    def __init__(self) -> None:
        self.columns, self.chosen = 6, 8
        super().__init__()

    def on_choose(self, i: str) -> None:
        self.chosen = int(i)

    def on_columns(self, columns: str) -> None:
        self.columns = int(columns)

    def draw(self) -> Html:
        i, columns = self.chosen, self.columns

        def place(j: int) -> str:
            inside = 0 <= j < self.SIZE
            return f"row {j // columns}, column {j % columns}" if inside else "not on the board"

        steps = {
            "i": i,
            "← i - 1": i - 1,
            "→ i + 1": i + 1,
            "↑ i - columns": i - columns,
            "↓ i + columns": i + columns,
        }
        rows = [(code(step), j, place(j)) for step, j in steps.items()]
        return stack(
            choices("columns", "columns", (4, 6, 8, 12), columns),
            folded(self.SIZE, columns, i),
            table(("Step", "Index", "Lands on"), rows, align="lr"),
        )


def _four_answers(value: Any) -> bool:
    four = isinstance(value, list | tuple) and len(value) == 4
    return four and all(isinstance(answer, int) for answer in value)


def _indices(value: Any) -> bool:
    return isinstance(value, list | tuple | set) and all(
        type(i) is int and -SIZE <= i < SIZE for i in value
    )


class PillGame(Widget):
    """The game, in real time or a step at a time. The learner's functions can be its rules.

    >>> PillGame(level=3, edges_of=edges_of, find_runs=find_runs)
    """

    def __init__(
        self,
        level: int = 0,
        *,
        puzzle: str | None = None,
        edges_of: Callable[..., Any] | None = None,
        find_runs: Callable[..., Any] | None = None,
    ) -> None:
        self._edges_of: pills.EdgeTests = pills.edges_of
        self._find_runs: pills.RunFinder = pills.find_runs
        if edges_of is not None:
            names, wants = ("i", "columns", "size"), "four answers, each True or False"
            self._edges_of = cache(
                self.drive(edges_of, "edges_of", names, valid=_four_answers, wants=wants)
            )
        if find_runs is not None:
            wants = f"a list of indices from 0 to {SIZE - 1}"
            self._find_runs = self.drive(
                find_runs, "find_runs", ("board", "columns"), valid=_indices, wants=wants
            )
        self._puzzle = puzzle
        self._begin_game(level, seed=0)
        super().__init__()

    def _begin_game(self, level: int, seed: int) -> None:
        self.game = Game(
            level,
            seed=seed,
            puzzle=self._puzzle,
            edges_of=self._edges_of,
            find_runs=self._find_runs,
        )
        if self.game.state == "deal":
            self.game.update()
        self._seed = seed
        self.running = self._started = False
        self._invite = self._puzzle is None  # a puzzle may fill the space under the banner
        self._inspected: int | None = None
        self._refused: tuple[str, str] | None = None  # the typed index, and what is wrong with it

    def _walls(self) -> Walls:
        return tuple(tuple(self._edges_of(i, COLUMNS, SIZE)) for i in range(SIZE))

    def _do(self, change: Callable[[], object]) -> None:
        """Change the game. Trouble in a learner's function stops the clock, and changes nothing."""
        was_running, self.running = self.running, False
        if not self.waiting:
            self._walls()  # every edge test is made, and remembered, before anything moves
            change()
            self._started = True
            self.running, self._invite = was_running and not self.game.over, False

    def on_play(self, _: str) -> None:
        if self.game.over:
            self.on_new("")
        self.running = True
        self._do(lambda: None)

    def on_pause(self, _: str) -> None:
        self.running, self._invite = False, True

    def on_tick(self, _: str) -> None:
        self._do(self.game.update)

    def on_step(self, _: str) -> None:
        self.running = False
        self._do(self.game.update)

    def on_left(self, _: str) -> None:
        self._do(lambda: self.game.move(LEFT))

    def on_right(self, _: str) -> None:
        self._do(lambda: self.game.move(RIGHT))

    def on_down(self, _: str) -> None:
        if self.game.pill:
            self._do(self.game.update)

    def on_drop(self, _: str) -> None:
        self._do(self.game.drop)

    def on_turn(self, _: str) -> None:
        self._do(self.game.turn)

    def on_turn_back(self, _: str) -> None:
        self._do(lambda: self.game.turn(clockwise=False))

    def on_new(self, _: str) -> None:
        """A puzzle starts again. Otherwise there is a new bottle: after a win, a level higher."""
        if self._puzzle is not None:
            self._begin_game(self.game.level, self._seed)
            return
        won, score = self.game.state == "won", self.game.score
        self._begin_game(min(self.game.level + won, MAX_LEVEL), self._seed + 1)
        self.game.score = score if won else 0

    def on_point(self, fractions: str) -> None:
        column, row = pointed(fractions, COLUMNS, ROWS)
        i = row * COLUMNS + column
        self._inspected, self._refused = None if i == self._inspected else i, None
        self._invite = False

    def on_inspect(self, text: str) -> None:
        try:
            typed = text.strip() and bits.between(bits.parse(text), 0, SIZE - 1, "An index")
            self._inspected, self._refused = typed if isinstance(typed, int) else None, None
        except ValueError as error:
            self._refused = text[: bits.MAX_TYPED_LENGTH], str(error)

    def draw(self) -> Html:
        game = self.game
        # The game's own walls stand whatever the matter with a learner's `find_runs`.
        walls = self._walls() if self._edges_of is pills.edges_of else self.attempt(self._walls, ())
        picture = game_screen(
            game,
            walls=walls,
            landing=game.landing() if walls else (),
            inspected=self._inspected,
            running=self.running,
            invite=self._invite and bool(walls) and not self.waiting,
            started=self._started,
        )
        keys = _KEYS | {"p": "pause" if self.running else "play"}
        if game.over:
            keys["n"] = "new"
        focusable = {"tabindex": 0, "role": "application", "aria_label": "The pill game"}
        return tag(
            "div",
            stack(
                tag("div", picture, style="width:fit-content;max-width:100%", **focusable),
                self._buttons(),
                self._inspector(),
            ),
            tag("div", self._news(), aria_live="polite", style=_SPOKEN_ONLY),
            data_keys=json.dumps(keys),
            data_tick=self._tick_ms() if self.running else None,
            class_="bitlab-running" if self.running else None,
        )

    def _tick_ms(self) -> int:
        falling = 700 - 15 * self.game.level - 40 * (self.game.dealt // 10)
        return _STATE_MS.get(self.game.state, max(falling, _FASTEST_FALL_MS))

    def _news(self) -> str:
        game = self.game
        if game.over:
            return f"You {game.state}, with {game.score} points."
        return f"Viruses left: {game.viruses}."

    def _buttons(self) -> Html:
        return beside(
            button(*(("Pause", "pause") if self.running else ("Play", "play")), primary=True),
            button("Step", "step"),
            button("←", "left", label="← left"),
            button("→", "right", label="→ right"),
            button("↓", "down", label="↓ down"),
            button("↺", "turn_back", label="↺ turn back"),
            button("↻", "turn", label="↻ turn"),
            button("Drop", "drop"),
            button("New game", "new"),
            gap=6,
        )

    def _inspector(self) -> Html:
        """The chosen cell's bits; until one is chosen, those of the falling pill."""
        chosen = self._inspected
        i = (self.game.pill or pills.ENTRY)[0] if chosen is None else chosen
        cell = self.game.board[i]
        text, problem = self._refused or ("" if chosen is None else chosen, "")
        where = f"row {i // COLUMNS}, column {i % COLUMNS}"
        box = text_box("Click a cell, or type its index", "inspect", text, size=4, problem=problem)
        return stack(
            live_only(box),
            grid([Row(cell)], CELL.width, layout=CELL),
            line(f"`board[{i}]` is `{cell}`: {name(cell)}, in {where}."),
            gap=4,
        )
