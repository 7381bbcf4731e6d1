import re

import numpy as np
import pytest

from bitlab.exercises import catalogue
from bitlab.widgets.floats import Float8
from bitlab.widgets.ship import DISTANCES, Ship, SteadyShip
from bitlab.widgets.ship.pictures import CORNERS

NAMES = ("to_fixed", "fixed_mul", "from_camera")


def steady(**answers):
    return SteadyShip(**{name: catalogue()[name].solution for name in NAMES} | answers)


def millimetres_out(ship):
    """The worst corner's error, on each screen that has a ship."""
    found = re.findall(r">Worst corner: ([\d,.]+) mm", ship._html)
    return [float(error.replace(",", "")) for error in found]


@pytest.mark.parametrize("distance", DISTANCES)
def test_the_float32_ship_is_as_far_out_as_numpy_says(distance):
    ship = Ship(distance)
    for _ in range(5):
        ship.act("step")
        seen = np.float32(np.add(ship.camera, CORNERS)) - np.float32(ship.camera)
        assert millimetres_out(ship) == [pytest.approx(abs(seen - CORNERS).max() * 1000, abs=0.01)]
        assert ship.gap == np.spacing(np.float32(distance))


@pytest.mark.parametrize("distance", DISTANCES)
def test_right_answers_hold_the_ship_still_at_any_distance(distance):
    ship = steady()
    ship.act("jump", f"{distance:,}")
    for _ in range(10):
        ship.act("step")
        assert millimetres_out(ship)[1] < 0.05


def test_the_bug_hunts_code_shakes_the_ship():
    ship = steady(from_camera=catalogue()["from_camera"].mistakes[0].function)
    assert min(millimetres_out(ship)) > 100


def test_a_product_that_drops_the_speed_leaves_the_ship_behind_and_then_out_of_sight():
    ship = steady(fixed_mul=lambda a, b: (a >> 16) * b)
    for _ in range(8):
        ship.act("step")
    assert millimetres_out(ship)[1] == pytest.approx(960, abs=0.1)
    ship.frame = 1000
    ship.act("step")
    assert "No ship in sight" in ship._html


@pytest.mark.parametrize("odd", [float("nan"), float("inf"), 1 << 2000, "1", None], ids=type)
@pytest.mark.parametrize("name", NAMES)
def test_a_result_that_cannot_be_drawn_is_named(name, odd):
    drawing = steady(**{name: lambda *args: odd})._html
    assert "this toy needs" in drawing and "No ship in sight" in drawing


def test_the_clock_ticks_only_in_flight():
    ship = Ship()
    for action in ("tick", "fly", "tick", "tick", "pause", "tick"):
        ship.act(action)
    assert ship.seconds == 0.25


def test_another_distance_is_refused():
    with pytest.raises(ValueError, match="one of 100, 100_000"):
        Ship(5)


def test_a_step_past_the_biggest_float8_is_infinity_and_then_nan():
    tiny = Float8(57344)
    tiny.act("step", "1")
    assert "means infinity" in tiny._html
    tiny.act("step", "1")
    assert "means NaN" in tiny._html
