"""Lesson 02's widgets: a save shown as a robot, and a workshop run by the learner's code."""

from collections.abc import Callable

from bitlab.draw.controls import button, instruction
from bitlab.draw.grid import Row, grid
from bitlab.draw.markup import Html, beside, caption, code, line, stack
from bitlab.draw.robot import PARTS
from bitlab.widgets.base import Widget
from bitlab.widgets.driver import fits, is_truth
from bitlab.widgets.number import NumberWidget
from bitlab.widgets.robot.pictures import robot

WIDTH = len(PARTS)


class Robot(NumberWidget):
    """Toggle the bits of a save, and the robot gains and loses parts.

    >>> Robot(0b0000_0101)
    """

    def __init__(self, value: int = 0) -> None:
        super().__init__(value, WIDTH)

    def draw(self) -> Html:
        worth = [1 << n for n in range(WIDTH)]
        owned = [bool(self.value & part) for part in worth]
        terms = [str(part) for part in reversed(worth) if self.value & part]
        working = f"{' + '.join(terms)} = " if len(terms) > 1 else ""
        return beside(
            robot(owned, click="toggle"),
            stack(
                grid([Row(self.value, action="toggle")], WIDTH, headings=worth),
                caption("Above each bit, its position. Below, its value."),
                line("Total: ", code(f"{working}{self.value}")),
                self.number_box("save"),
            ),
        )


class Workshop(Widget):
    """Pick up parts with the learner's `collect`; their `has_part` decides what is drawn.

    >>> Workshop(collect, has_part)
    """

    def __init__(
        self, collect: Callable[[int, int], int], has_part: Callable[[int, int], bool]
    ) -> None:
        names = ("save", "part")
        # There is room above the parts, so that a stray carry is seen and not refused.
        self._collect = self.drive(
            collect, "collect", names, valid=fits(16), wants="a save from 0 to 65535"
        )
        self._has_part = self.drive(
            has_part, "has_part", names, valid=is_truth, wants="True or False"
        )
        self.on_new_game("")
        super().__init__()

    def on_new_game(self, _: str) -> None:
        self.save = 0
        self._rows = {"save": 0}

    def on_pick_up(self, position: str) -> None:
        before, part = self.save, 1 << int(position)
        self.save = int(self._collect(before, part))
        self._rows = {"before": before, "part": part, "save": self.save}

    def draw(self) -> Html:
        def load() -> list[bool]:
            return [bool(self._has_part(self.save, 1 << n)) for n in range(WIDTH)]

        rows = [Row(value, label, str(value)) for label, value in self._rows.items()]
        width = max(WIDTH, *(row.value.bit_length() for row in rows))
        return beside(
            robot(self.attempt(load, [False] * WIDTH), click="pick_up"),
            stack(
                instruction("Click a part in the list to pick it up."),
                grid(rows, width),
                button("New game", "new_game"),
            ),
        )
