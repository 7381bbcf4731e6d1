"""Lesson 01's display: worked by hand, and by the learner's code."""

from collections.abc import Callable

from bitlab.bits import ones
from bitlab.draw.controls import action, button, choices, instruction, live_only
from bitlab.draw.grid import Row, grid
from bitlab.draw.markup import Html, beside, code, line, stack, tag
from bitlab.draw.palette import AMBER, CORAL, DUSK, GREEN, INK, MIST, MONO
from bitlab.draw.svg import screen
from bitlab.widgets.base import Widget
from bitlab.widgets.driver import fits
from bitlab.widgets.number import NumberWidget

LAMPS = 8
DIGITS = (0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F)  # the lamps of 0 to 9

_ACROSS = "M-41 0l12-12h58l12 12l-12 12h-58z"
_UPRIGHT = "M0-41l12 12v58l-12 12l-12-12v-58z"
_DOT = "M-13 0a13 13 0 1 1 26 0a13 13 0 1 1-26 0z"
# Each lamp's centre and outline: clockwise from the top, then the middle bar and the dot.
_SHAPES = (
    (0, -90, _ACROSS),
    (45, -45, _UPRIGHT),
    (45, 45, _UPRIGHT),
    (0, 90, _ACROSS),
    (-45, 45, _UPRIGHT),
    (-45, -45, _UPRIGHT),
    (0, 0, _ACROSS),
    (78, 90, _DOT),
)
_SLANT = "translate(96 120) skewX(-6)"


def _glow(n: int) -> list[Html]:
    x, y, outline = _SHAPES[n]
    place = f"translate({x} {y})"
    return [tag("path", d=outline, transform=place, stroke_width=width) for width in (6, 13, 22)]


def _lamp(n: int, lit: bool, click: str) -> Html:
    x, y, outline = _SHAPES[n]
    return tag(
        "g",
        tag("path", d=outline, fill=AMBER if lit else DUSK),
        tag("text", n, y=5, fill=INK if lit else MIST, font_weight="bold" if lit else None),
        transform=f"translate({x} {y})",
        **action(click, n, label=f"lamp {n}, {'on' if lit else 'off'}"),
    )


def reading(lamps: int) -> str:
    """What the display shows, in words. The dot makes no difference."""
    bars = lamps & 0x7F
    if bars in DIGITS:
        return f"The lamps draw the digit {DIGITS.index(bars)}."
    return "The lamps draw no digit."


def digit(lamps: int, *, click: str) -> Html:
    """The display, with each lamp marked by the position of its bit."""
    lit = [n for n in ones(lamps) if n < LAMPS]
    return screen(
        200,
        240,
        f"{reading(lamps)} Lamps lit: {', '.join(map(str, lit)) or 'none'}.",
        tag(
            "g",
            [_glow(n) for n in lit],
            transform=_SLANT,
            stroke=CORAL,
            stroke_opacity=0.13,
            stroke_linejoin="round",
        ),
        tag(
            "g",
            [_lamp(n, n in lit, click) for n in range(LAMPS)],
            transform=_SLANT,
            text_anchor="middle",
            font_family=MONO,
            font_size=14,
        ),
    )


BitTool = Callable[[int, int], int]


class Digit(NumberWidget):
    """Toggle the bits of a byte, and the lamps of a seven-segment display follow.

    >>> Digit(0b0000_0110)
    """

    def __init__(self, value: int = 0) -> None:
        super().__init__(value, LAMPS)

    def draw(self) -> Html:
        return beside(
            digit(self.value, click="toggle"),
            stack(
                instruction("Click a bit here, or a lamp on the display."),
                grid([Row(self.value, action="toggle")], LAMPS),
                line("The eight bits make the number ", code(self.value), "."),
                line(reading(self.value)),
                self.extra_control(),
            ),
        )

    def extra_control(self) -> Html | None:
        return None


class Spinner(Digit):
    """A display whose outer lamps the learner's `spin_ring` moves round.

    >>> Spinner(spin_ring)
    """

    def __init__(self, spin_ring: Callable[[int], int]) -> None:
        self._spin_ring = self.drive(
            spin_ring, "spin_ring", ("x",), valid=fits(LAMPS), wants="a number from 0 to 255"
        )
        super().__init__(0b1000_0011)

    def on_spin(self, _: str) -> None:
        self.value = self._spin_ring(self.value)

    def extra_control(self) -> Html:
        return button("Spin one step", "spin", primary=True)


class Switchboard(Widget):
    """A display whose lamps change only through the learner's three functions.

    >>> Switchboard(set_bit, clear_bit, flip_bit)
    """

    def __init__(self, set_bit: BitTool, clear_bit: BitTool, flip_bit: BitTool) -> None:
        given = {"set_bit": set_bit, "clear_bit": clear_bit, "flip_bit": flip_bit}
        # There is room above the lamps, so that a stray carry is seen and not refused.
        self._tools = {
            name: self.drive(tool, name, ("x", "n"), valid=fits(12), wants="a number from 0 to 255")
            for name, tool in given.items()
        }
        self.tool = "set_bit"
        self.on_reset("")
        super().__init__()

    def on_reset(self, _: str) -> None:
        self.counted = 0
        self.lamps = self._before = DIGITS[0]
        self._wrong_bits = 0
        self._news = ""

    def on_tool(self, name: str) -> None:
        self.tool = name

    def on_lamp(self, position: str) -> None:
        lamps = int(self._tools[self.tool](self.lamps, int(position)))
        self._news = f"`{self.tool}({self.lamps}, {position})` gave `{lamps}`."
        self._before, self.lamps, self._wrong_bits = self.lamps, lamps, 0

    def on_count(self, _: str) -> None:
        """Set or clear every lamp, even one that is right already: that is what finds bugs."""
        counted = (self.counted + 1) % len(DIGITS)
        wanted, lamps = DIGITS[counted], self.lamps
        for n in range(LAMPS):
            lamps = int(self._tools["set_bit" if wanted >> n & 1 else "clear_bit"](lamps, n))
        self._before, self.lamps, self.counted = self.lamps, lamps, counted
        self._wrong_bits = lamps ^ wanted
        self._news = f"Your functions drew the digit {counted}."
        if self._wrong_bits:
            wrong = ", ".join(f"bit {n}" for n in ones(self._wrong_bits))
            self._news = f"That should be the digit {counted}. Wrong: {wrong}."

    def draw(self) -> Html:
        rows = [
            Row(self._before, "before", str(self._before)),
            Row(self.lamps, "now", str(self.lamps), marked=self._wrong_bits, color=GREEN),
        ]
        return beside(
            digit(self.lamps, click="lamp"),
            stack(
                choices("use", "tool", self._tools, self.tool),
                grid(rows, max(LAMPS, (self._before | self.lamps).bit_length())),
                line(self._news or live_only("Choose a function, then click a lamp.")),
                beside(button("Count up", "count", primary=True), button("Reset", "reset"), gap=8),
            ),
        )
