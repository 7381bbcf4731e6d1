"""Lesson 14's ships: one that shakes in float32, and one that the learner's code steadies."""

from collections.abc import Callable
from fractions import Fraction

from bitlab.bits import mask
from bitlab.draw.controls import announced, button, choices
from bitlab.draw.grid import Row, grid
from bitlab.draw.markup import Html, beside, caption, line, stack, tag
from bitlab.fields import Layout
from bitlab.floats import FLOAT32
from bitlab.widgets.base import Widget
from bitlab.widgets.ship.pictures import CORNERS, HEADING, Point, window

DISTANCES = (100, 100_000, 1_000_000, 4_000_000, 10_000_000)
FIXED = Layout(fraction=16, whole=24)
ONE = 1 << FIXED["fraction"].width


class Ship(Widget):
    """A ship whose corners, and the camera that follows it, are kept in float32.

    >>> Ship(1_000_000)
    """

    FRAMES_A_SECOND = 8
    FRAMES = 8_000  # and then the flight starts again, so that its time fits an int32

    def __init__(self, distance: int = 100) -> None:
        if distance not in DISTANCES:
            raise ValueError(f"distance must be one of {', '.join(f'{d:_}' for d in DISTANCES)}")
        self.distance, self.frame, self.flying = int(distance), 0, False
        super().__init__()

    def on_jump(self, distance: str) -> None:
        self.distance, self.frame = int(distance.replace(",", "")), 0

    def on_fly(self, _: str) -> None:
        self.flying = True

    def on_pause(self, _: str) -> None:
        self.flying = False

    def on_tick(self, _: str) -> None:
        self.frame = (self.frame + 1) % self.FRAMES

    def on_step(self, _: str) -> None:
        self.flying = False
        self.on_tick("")

    @property
    def seconds(self) -> float:
        return self.frame / self.FRAMES_A_SECOND

    @property
    def camera(self) -> Point:
        """Where the middle of the ship really is. It flies at a metre a second."""
        across, up = (self.distance + speed * self.seconds for speed in HEADING)
        return across, up

    @property
    def gap(self) -> float:
        return 2.0 ** (FLOAT32.power(FLOAT32.encode(self.camera[0])) - FLOAT32.stored)

    def in_float32(self) -> Html:
        def seen(camera: float, offset: float) -> float:
            return FLOAT32.nearest(camera + offset) - FLOAT32.nearest(camera)

        across, up = self.camera
        corners = [(seen(across, x), seen(up, y)) for x, y in CORNERS]
        return window("float32", corners, self.seconds, self.gap)

    def scene(self) -> Html:
        across = self.camera[0]
        readings = stack(
            line(f"Really at `{across:,.3f}` m"),
            line(f"Stored as `{FLOAT32.nearest(across):,.3f}` m"),
            announced(line(f"Moves in steps of {Fraction(self.gap)} m")),
            gap=4,
        )
        return stack(
            beside(self.in_float32(), readings),
            grid([Row(FLOAT32.encode(across))], FLOAT32.width, layout=FLOAT32),
        )

    def draw(self) -> Html:
        controls = beside(
            button(*(("Pause", "pause") if self.flying else ("Fly", "fly")), primary=True),
            button("Step", "step"),
            gap=6,
        )
        jumps = choices("Metres out", "jump", [f"{d:,}" for d in DISTANCES], f"{self.distance:,}")
        return tag(
            "div",
            stack(beside(controls, jumps), self.scene()),
            data_tick=1000 // self.FRAMES_A_SECOND if self.flying else None,
        )


class SteadyShip(Ship):
    """The same ship, beside one that the learner's functions keep in fixed point.

    >>> SteadyShip(to_fixed, fixed_mul, from_camera)
    """

    SIGHT = 100 * ONE  # from_camera is asked only about things as near as this

    def __init__(
        self,
        to_fixed: Callable[[float], int],
        fixed_mul: Callable[[int, int], int],
        from_camera: Callable[[int, int], float],
    ) -> None:
        def is_fixed(value: object) -> bool:
            return isinstance(value, int) and abs(value) < 1 << 63

        def is_metres(value: object) -> bool:
            return isinstance(value, int | float) and abs(value) < 1e30

        fixed = "an integer of up to 64 bits"
        self._to_fixed = self.drive(to_fixed, "to_fixed", ("x",), valid=is_fixed, wants=fixed)
        self._times = self.drive(fixed_mul, "fixed_mul", ("a", "b"), valid=is_fixed, wants=fixed)
        self._from_camera = self.drive(
            from_camera, "from_camera", ("position", "camera"), valid=is_metres, wants="metres"
        )
        super().__init__(4_000_000)

    def _position(self, speed: float) -> int:
        """The ship's middle along one axis, by the learner's arithmetic."""
        flown = self._times(self._to_fixed(speed), self._to_fixed(self.seconds))
        return int(self._to_fixed(float(self.distance)) + flown)

    def _corners(self, middle: list[int]) -> list[Point] | None:
        """None if the learner's arithmetic has left any of them far from the camera."""
        axes = []
        for axis, camera in enumerate(round(metres * ONE) for metres in self.camera):
            places = [middle[axis] + self._to_fixed(corner[axis]) for corner in CORNERS]
            if any(abs(place - camera) > self.SIGHT for place in places):
                return None
            axes.append([float(self._from_camera(place, camera)) for place in places])
        return list(zip(*axes, strict=True))

    def scene(self) -> Html:
        middle = self.attempt(lambda: [self._position(speed) for speed in HEADING])
        corners = middle and self.attempt(lambda: self._corners(middle))
        yours = window("your fixed point", corners, self.seconds, 1 / ONE)
        screens = beside(self.in_float32(), yours, gap=8)
        if not middle:
            return screens
        really = f"The ship is really at `{self.camera[0]:,.3f}` m."
        return stack(
            screens,
            line(f"{really} Your code has it at `{middle[0] / ONE:,.3f}` m."),
            grid([Row(middle[0] & mask(FIXED.width))], FIXED.width, layout=FIXED),
            caption("`to_fixed(start) + fixed_mul(to_fixed(speed), to_fixed(seconds))`"),
        )
