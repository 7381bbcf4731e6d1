import pytest

from bitlab.exercises import catalogue
from bitlab.saves import new_game
from bitlab.widgets.offers import offers
from bitlab.widgets.saves import GameState, MemoryCard
from tests.cells import run_cell


def memory_card(change=""):
    design = catalogue()["small_save_code"].solution_source
    names = run_cell(f"{design}\nsave, load = small_save, small_load\n{change}")
    return MemoryCard(names["save"], names["load"])


def test_every_part_of_the_state_can_be_changed():
    game = GameState()
    game.act("new_game")
    for action in [("parts", "7"), ("flags", "14"), ("shape", "0"), *[("cell", "127")] * 4]:
        game.act(*action)
    assert game.state == {"parts": 128, "flags": 16384, "shape": 1, "board": [0] * 127 + [13]}
    assert "cell 127, black virus" in game._html
    game.act("shuffle")
    assert game.state["board"][:127] != new_game()["board"][:127]


def test_a_right_pair_brings_back_each_change():
    card = memory_card()
    card.act("parts", "3")
    assert "17 values on the card" in card._html and "Everything came back" in card._html
    assert "After loading: parts 79" in card._html


def test_a_scratch_does_damage_until_it_is_undone():
    card = memory_card()
    card.act("scratch", "0")
    assert "After loading: parts 70" in card._html and "Everything came back" not in card._html
    card.act("scratch", "0")
    assert "Everything came back" in card._html


@pytest.mark.parametrize(
    ("value", "scratched"),
    [
        (2**24 - 1, 2**24 - 2),
        (2**24, 2**24 + 2),
        (2**30, 2**30 + 128),
        (-4, -5),
        (0.5, 0.5 + 2**-24),
    ],
)
def test_a_scratch_flips_the_lowest_bit_that_the_card_holds(value, scratched):
    card = memory_card(f"def save(state): return [{value}]")
    card.act("scratch", "0")
    assert card._write_card() == [scratched]


def test_every_value_of_the_plain_design_can_be_scratched():
    card = memory_card(
        "def save(s): return [s['parts'], s['flags'], s['shape'], *s['board']]\n"
        "def load(v):\n    a, b, c, *board = map(int, v)\n"
        "    return dict(parts=a, flags=b, shape=c, board=board)"
    )
    assert card._html.count('data-act="scratch"') == 131 and "came back" in card._html
    card.act("scratch", "130")
    assert "127" in card._html.partition('role="status"')[2]
    assert "Everything came back" not in card._html


def test_a_longer_code_shows_both_its_ends():
    card = memory_card("def save(state): return [0] * 1000")
    shown = sorted(int(i) for action, i in offers(card._html) if action == "scratch")
    assert shown == [*range(80), *range(920, 1000)] and "840 more" in card._html


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("def load(values): ...", "Waiting for your"),
        ("def save(state): return '<b>'", "flat list of numbers"),
        ("def save(state): return [1 << 2000, 0.5]", "float NaN"),
        ("def load(values): return values[0] & 1", "TypeError"),
        ("def load(values): return ['<b>']", "gave no state"),
        (
            "def load(values): return dict(parts=-1, flags=2**999, shape=0, board=[99])",
            "went in as",
        ),
        ("def save(state):\n while True: pass", "did not finish"),
        ("def load(values):\n while True: pass", "did not finish"),
        (
            "kept = []\ndef save(state): kept.append(state); return []\n"
            "def load(values): return kept[0]",
            "IndexError",
        ),
    ],
)
def test_the_card_outlives_any_pair(change, message):
    card = memory_card(change)
    card.act("scratch", "0")
    assert message in card._html and "<b>" not in card._html


def test_a_call_in_place_of_a_function_is_refused():
    with pytest.raises(TypeError, match="pass save, with no brackets"):
        MemoryCard([1, 2], print)
