from bitlab.saves import CELLS, STATES, is_state, new_game


def test_the_lesson_counts_the_states_of_this_game():
    assert CELLS == [0, 5, 6, 7, 13, 14, 15]
    assert 2 ** (24 * 16) < STATES == 2**39 * 7**128 <= 2 ** (24 * 17)


def test_what_cannot_be_drawn_is_not_a_state():
    odd = [None, {}, new_game() | {"parts": 1.0}, new_game() | {"board": [None]}]
    assert not any(map(is_state, odd))
