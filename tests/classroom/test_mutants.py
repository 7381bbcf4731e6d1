from bitlab.checking import Cases
from bitlab.classroom.authoring.mutants import survivors
from tests.checking.answers import declare


def largest_on(make):
    @declare(Cases(["items"], make))
    def largest(items):
        best = items[0]
        for item in items:
            if item > best:
                best = item
        return best

    return largest


def test_weak_inputs_leave_a_survivor_and_strong_ones_do_not():
    weak = survivors(largest_on(lambda rng: [([1, 2],), ([3, 4, 5],)]))
    strong = survivors(largest_on(lambda rng: [([1, 2],), ([7],), ([3, 9, 5],), ([-1, -2],)]))
    assert any("item != best" in survivor.source for survivor in weak)
    assert not any("item != best" in survivor.source for survivor in strong)
    assert any("item >= best" in survivor.source for survivor in strong)  # it is right as well


def test_another_seed_shows_that_a_survivor_is_wrong():
    found = survivors(largest_on(lambda rng: [([rng.random() for _ in range(2)],)]))
    assert any(survivor.witness for survivor in found)
