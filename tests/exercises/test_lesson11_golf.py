"""A solution is the prover's standard, so each is held here to a slow, plain definition."""

import itertools

import pytest

from bitlab.checking import judge
from bitlab.course.lessons import lessons
from bitlab.exercises import catalogue
from tests.cells import run_cell

DEFINITIONS = {
    "golf_lowest_one": lambda x: next((1 << n for n in range(64) if x >> n & 1), 0),
    "golf_power_of_two": lambda x: x.bit_count() == 1,
    "golf_byte_swap": lambda x: int.from_bytes(x.to_bytes(4, "big"), "little"),
    "golf_parity": lambda x: x.bit_count() % 2,
    "golf_count_ones": int.bit_count,
    "golf_next_same_ones": lambda x: next(
        y for y in itertools.count(x + 1) if y.bit_count() == x.bit_count()
    ),
}
# What the first hints lead to, which must be within the budget.
CLASSICS = {
    "golf_lowest_one": "return x ^ (x & (x - 1))",
    "golf_power_of_two": "return x != 0 and x & (x - 1) == 0",
    "golf_byte_swap": "return (x & 255) << 24 | (x >> 8 & 255) << 16 | (x >> 16 & 255) << 8 "
    "| x >> 24 & 255",
    "golf_parity": "".join(f"x ^= x >> {n}; " for n in (16, 8, 4, 2, 1)) + "return x & 1",
    "golf_count_ones": "".join(
        f"x = (x & {mask}) + (x >> {n} & {mask}); "
        for n, mask in ((1, 0x5555), (2, 0x3333), (4, 0x0F0F), (8, 0xFF))
    )
    + "return x",
    "golf_next_same_ones": "low = x & -x; return x + low | (x ^ x + low) // low >> 2",
}


@pytest.mark.parametrize("name", DEFINITIONS)
def test_the_solution_does_what_the_puzzle_says(name):
    exercise = catalogue()[name]
    inputs = [case.args[0] for case in exercise.inputs.cases()]
    assert list(map(exercise.solution, inputs)) == list(map(DEFINITIONS[name], inputs))


@pytest.mark.parametrize("name", DEFINITIONS)
def test_the_best_and_the_classic_answers_are_proved_and_scored(name):
    exercise = catalogue()[name]
    for source in (exercise.solution_source, f"def {name}(x): {CLASSICS[name]}"):
        verdict = judge(run_cell(source)[name], exercise)
        assert verdict.status == "proved", str(verdict)
        assert f"the best known is {exercise.rules.best}" in verdict.notes[-1]


def test_the_lessons_proof_fails_as_it_says_when_the_input_is_widened():
    cells = [cell.source for cell in lessons()["11"].read().cells]
    proof = next(source for source in cells if "prove(trick" in source)
    assert "Change `Bits(32)` to `Bits(34)`" in cells[cells.index(proof) + 1]
    widened = proof.replace("Bits(32)", "Bits(34)").replace("prove(trick", "verdict = prove(trick")
    assert run_cell(widened)["verdict"].counterexample == (0b11 << 32,)
