"""Every widget, played at random by someone whose clicks may arrive late."""

import pytest

from bitlab.checking import Bits, Whole
from bitlab.exercises import catalogue
from bitlab.widgets.driver import Driver
from bitlab.widgets.offers import offers
from tests.sweeps import sample
from tests.toys import TOYS, play, toy_names, widget_classes

STEPS = 80


def exercises_in(toy):
    return [name for name in compile(toy, "", "eval").co_names if name in catalogue()]


@pytest.fixture(scope="module")
def names():
    return toy_names()


def is_allowed(name, args):
    """Whether an exercise of this name, if it has a domain for each input, covers this call."""
    inputs = catalogue()[name].inputs if name in catalogue() else None
    if not inputs or not inputs.domains:
        return True
    pairs = zip(args, inputs.domains, strict=True)
    within = all(arg in domain for arg, domain in pairs if isinstance(domain, Bits | Whole))
    return within and (inputs.where is None or inputs.where(*args))


def test_every_widget_is_played():
    bases = {"Widget", "NumberWidget", "MapViewer", "_Floor"}
    assert {toy.partition("(")[0] for toy in TOYS} == set(widget_classes()) - bases


@pytest.mark.parametrize("toy", sample(TOYS, every=2))
def test_right_answers_are_asked_only_what_their_exercises_allow(toy, names, monkeypatch):
    call = Driver.__call__

    def watched(driver, *args):
        assert is_allowed(driver.name, args), (driver.name, args)
        return call(driver, *args)

    monkeypatch.setattr(Driver, "__call__", watched)
    widget = eval(toy, names)
    assert offers(widget._html)
    play(widget, STEPS)


@pytest.mark.parametrize(
    ("toy", "name"), sample([(toy, name) for toy in TOYS for name in exercises_in(toy)], every=4)
)
def test_no_wrong_answer_breaks_a_toy(toy, name, names):
    mistakes = [mistake.function for mistake in catalogue()[name].mistakes]
    for wrong in [*mistakes[:2], lambda *args: 0, lambda *args: 1 // 0]:
        play(eval(toy, names | {name: wrong}), STEPS // 4)


@pytest.mark.parametrize(
    ("toy", "first", "late"),
    [
        ("Inventory(level=2)", ("level", "1"), ("hold", "hammer")),
        ("FloatBits(1.0, width=64)", ("width", "32"), ("toggle", "39")),
        ("TreeEditor([[1], [1, 0]])", ("toggle", "0"), ("toggle", "4")),
        ("Rescue(LEVEL, tile_id)", ("next", ""), ("layer", "4")),
    ],
)
def test_a_click_on_a_control_that_has_gone_changes_nothing(toy, first, late, names):
    widget = eval(toy, names)
    widget.act(*first)
    before = widget._html
    widget.act(*late)
    assert widget._html == before


def test_a_misspelt_action_is_an_error(names):
    with pytest.raises(AttributeError, match="on_togle"):
        names["BitRow"]().act("togle", "0")
