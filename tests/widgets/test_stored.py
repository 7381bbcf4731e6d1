"""A stored picture must not invite keys: they would go to Lab, where X cuts a cell."""

import re

import pytest

from bitlab.draw.markup import RUN_TO_PLAY, Html
from bitlab.widgets import BitRow
from bitlab.widgets.stored import stored_picture
from tests.toys import TOYS, play, text_of, toy_names

INVITATION = re.compile(
    r"\b(click|tap|press|type|choose|drag|upload|keys|enter|space|arrows?|pick (a|an|another))\b|▶",
    re.IGNORECASE,
)
CONTROL_STYLE = re.compile(r'<(?:button|input)\b(?![^>]*bitlab-bit)[^>]* (style="[^"]*")')


def stored(widget):
    return widget._repr_mimebundle_()["text/html"]


@pytest.fixture(scope="module")
def names():
    return toy_names()


@pytest.mark.parametrize("toy", TOYS)  # test_random_play.py fails if a widget is not in TOYS
def test_a_picture_says_to_run_its_cell_and_invites_nothing_else(toy, names):
    widget = eval(toy, names)

    def look():
        picture = stored(widget)
        assert text_of(picture).startswith(RUN_TO_PLAY)
        assert not INVITATION.search(text_of(picture))
        assert not re.search(r"<(button|input|select|textarea|a)\b", picture)
        assert not [style for style in CONTROL_STYLE.findall(widget._html) if style in picture]

    look()
    play(widget, 15, after_each=look)


@pytest.mark.parametrize(
    ("toy", "action", "kept", "left_out"),
    [
        ("NumbersGame([25, 3], 75)", ("answer", "25 x 3"), "Your answer 25 x 3", "New game"),
        ("NumbersGame([25, 3], 75)", ("answer", ""), "Large tiles 1", "Your answer"),
        ("Inventory()", ("level", "2"), "Level 2", "Turn"),
        ("Quiz(PREDICTION)", ("choose", "0"), "A: 3 B: 7 C: 111", "D:"),
    ],
)
def test_settings_and_typed_values_stay_as_text(toy, action, kept, left_out, names):
    widget = eval(toy, names)
    widget.act(*action)
    assert kept in text_of(stored(widget)) and left_out not in text_of(stored(widget))


def test_text_stays_text_and_loose_html_is_kept():
    assert "&lt;i&gt; &amp;amp;" in stored(BitRow(label="<i> &amp;"))
    assert text_of(stored_picture(Html("<p>one<br/>two<hr><p>three"))).endswith("one two three")
