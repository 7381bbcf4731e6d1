import random

from bitlab.saves import CELLS, WIDTHS, is_state
from notebooks.exercises.lesson11_capstone.states import trial_states


def test_trial_states_are_legal_and_put_every_cell_everywhere():
    states = list(trial_states(random.Random(0)))
    assert all(is_state(state) and len(state["board"]) == 128 for state in states)
    for name, width in WIDTHS.items():
        assert max(state[name] for state in states) == 2**width - 1
    for i in range(128):
        assert {state["board"][i] for state in states} == set(CELLS)
