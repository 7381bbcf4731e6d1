"""The capstone's judge, on designs as learners write them."""

import textwrap

import pytest

from bitlab.checking import NO_RETURN, PRINT_FOR_RETURN, judge
from bitlab.exercises import catalogue
from bitlab.saves import CELLS
from notebooks.exercises.lesson11_capstone import round_trip, slips
from tests.cells import run_cell

EXERCISE = catalogue()["save_code"]
SMALL = catalogue()["small_save_code"]
BASE_7 = f"{SMALL.solution_source}\nsave, load = small_save, small_load"
PLAIN = f"""
CELLS = {CELLS}

def flat(state):
    return [state["parts"], state["flags"], state["shape"], *state["board"]]

def unflat(values):
    parts, flags, shape, *board = map(int, values)
    return dict(parts=parts, flags=flags, shape=shape, board=board)

def save(state): return flat(state)
def load(values): return unflat(values)
def save_code(): return save, load
"""


def cell(*changes):
    return run_cell("\n".join([PLAIN, *map(textwrap.dedent, changes)]))


def verdict_on(*changes):
    return judge(cell(*changes)["save_code"], EXERCISE)


def in_pieces(bits_a_cell, bits_a_value):
    count = -(-(39 + 128 * bits_a_cell) // bits_a_value)
    return f"""
    def save(state):
        n = 0
        for cell in state["board"]:
            n = n << {bits_a_cell} | CELLS.index(cell)
        n = ((n << 8 | state["parts"]) << 15 | state["flags"]) << 16 | state["shape"]
        return (n >> {bits_a_value} * i & (1 << {bits_a_value}) - 1 for i in range({count}))

    def load(values):
        n = 0
        while values:
            n = (n << {bits_a_value}) + int(values.pop())
        digits = [n >> 39 + {bits_a_cell} * i & 7 for i in reversed(range(128))]
        board = [CELLS[digit % 7] for digit in digits]
        return unflat([n >> 31 & 255, n >> 16 & 32767, n & 65535, *board])
    """


SPARSE = """
    def save(state):
        return flat(state)[:3] + [i << 4 | c for i, c in enumerate(state["board"]) if c]

    def load(values):
        board = [0] * 128
        for value in map(int, values[3:]):
            board[value >> 4] = value & 15
        return unflat(values[:3] + board)
"""
# The recap's claim: 17 cells to a pair of values, and no number of over 48 bits.
IN_64_BITS = """
    def save(state):
        values = [state["flags"] << 8 | state["parts"]]
        for start in range(0, 128, 17):
            n = state["shape"] if start == 119 else 0
            for cell in reversed(state["board"][start : start + 17]):
                n = n * 7 + CELLS.index(cell)
            values += divmod(n, 1 << 24)
        return values

    def load(values):
        flags, parts = divmod(int(values[0]), 256)
        board = []
        for high, low in zip(values[1::2], values[2::2]):
            n = int(high) << 24 | int(low)
            for _ in range(min(17, 128 - len(board))):
                n, digit = divmod(n, 7)
                board.append(CELLS[digit])
        return unflat([parts, flags, n, *board])
"""
WITH_A_CACHE = """
    seen = {}
    def save(state): return [seen.setdefault(value, value) for value in flat(state)]
"""
WITH_NUMPY = """
    import numpy as np
    def save(state): return np.array(flat(state), dtype=np.float32)
"""
WITH_A_LAYOUT = """
    from bitlab.fields import Layout
    HEAD = Layout(parts=8, flags=15)
    def save(state):
        return [HEAD.pack(parts=state["parts"], flags=state["flags"])] + flat(state)[2:]
    def load(values): return unflat([*HEAD.unpack(int(values[0])).values(), *values[1:]])
"""


@pytest.mark.parametrize(
    ("design", "size"),
    [
        ("", 131),
        (in_pieces(4, 24), 23),
        (in_pieces(3, 24), 18),
        (BASE_7, 17),
        (IN_64_BITS, 17),
        (SPARSE, 131),
        (WITH_A_CACHE, 131),
        (WITH_NUMPY, 131),
        (WITH_A_LAYOUT, 130),
    ],
    ids=["plain", "4 bits", "3 bits", "base 7", "in 64 bits", "sparse", "cache", "numpy", "layout"],
)
def test_any_design_that_survives_passes_with_its_size(design, size):
    verdict = verdict_on(design)
    assert verdict.status == "passed", str(verdict)
    assert f"has {size} values; the least possible is 17" in verdict.notes[0]
    assert ("No design can do better" in verdict.notes[0]) == (size == 17)


@pytest.mark.parametrize(
    ("design", "says"),
    [
        ("", "has 131 values, and this card holds 18"),
        (in_pieces(3, 23), "has 19 values, and this card holds 18"),
        (
            f"{SMALL.solution_source}\n"
            "def save(state): return [-value for value in small_save(state)]\n"
            "def load(values): return small_load([-value for value in values])",
            "one of yours is `-1`",
        ),
    ],
    ids=["plain", "one too many", "negative"],
)
def test_the_small_card_refuses_a_sound_design_that_does_not_fit(design, says):
    verdict = judge(cell(design)["save_code"], SMALL)
    assert verdict.status == "wrong" and says in verdict.summary


def test_three_bits_a_cell_fit_the_small_card():
    verdict = judge(cell(in_pieces(3, 24))["save_code"], SMALL)
    assert verdict.ok and verdict.size == 18


def test_a_verdict_calls_each_function_by_its_name():
    names = run_cell(f"{SMALL.solution_source}\ndef small_load(values): return values[99]")
    assert "Your `small_load`" in judge(names["small_save_code"], SMALL).summary
    names = run_cell(SMALL.unanswered_source)
    assert "`small_save` and `small_load`" in judge(names["small_save_code"], SMALL).summary


def test_values_outside_the_rule_pass_if_they_survive_but_get_no_score():
    verdict = verdict_on("""
        def save(state): return [-value / 2 for value in flat(state)]
        def load(values): return unflat([-2 * value for value in values])
    """)
    assert verdict.ok and "no score" in verdict.notes[0] and "-0.5" in verdict.notes[0]


@pytest.mark.parametrize("bits_a_value", [25, 32, 2000])
def test_values_too_wide_for_a_float32_fail(bits_a_value):
    verdict = verdict_on(in_pieces(3, bits_a_value))
    assert not verdict.ok and verdict.mistake == round_trip.ROUNDED
    assert "went into the store" in verdict.notes[0]


SMUGGLERS = {
    "global": ("", "global kept; kept = state", "kept"),
    "list": ("kept = []", "kept.append(state)", "kept.pop(0)"),
    "dict": ("kept = {}", "kept[key] = state", "kept[key]"),
    "nested": ("kept = {'all': [{}]}", "kept['all'][0][key] = state", "kept['all'][0][key]"),
    "class": ("class Box: kept = {}", "Box.kept[key] = state", "Box.kept[key]"),
    "class attribute": ("class Box: kept = None", "Box.kept = state", "Box.kept"),
    "object": ("class Box: pass\nbox = Box()", "vars(box)[key] = state", "vars(box)[key]"),
}


@pytest.mark.parametrize(("before", "put", "take"), SMUGGLERS.values(), ids=SMUGGLERS)
def test_a_smuggled_state_fails_though_its_code_is_long_enough(before, put, take):
    verdict = verdict_on(
        before,
        f"""
        def save(state):
            key = hash(tuple(flat(state))) % 2**24
            {put}
            return [key] * 17

        def load(values):
            key = int(values[0])
            return {take}
        """,
    )
    assert not verdict.ok and verdict.mistake == round_trip.KEPT_OUTSIDE


def test_a_code_too_short_to_be_true_fails_wherever_the_state_was_kept(tmp_path):
    verdict = verdict_on(f"""
        import json, pathlib
        def place(key): return pathlib.Path({str(tmp_path)!r}, str(int(key)))
        def save(state):
            key = hash(tuple(flat(state))) % 2**24
            place(key).write_text(json.dumps(state))
            return [key]
        def load(values): return json.loads(place(values[0]).read_text())
    """)
    assert verdict.status == "wrong" and "that takes 17" in verdict.summary


def test_checking_leaves_the_learners_lists_as_they_were():
    names = cell("log = [[1]]\ndef save(state): log[0].append(2); return flat(state)")
    inner = names["log"][0]
    assert judge(names["save_code"], EXERCISE).ok
    assert names["log"] == [[1]] and names["log"][0] is inner


@pytest.mark.parametrize(
    ("change", "status", "says"),
    [
        ("def save(state): ...\ndef load(values): ...", "unattempted", "`save` and `load`"),
        ("def load(values): ...", "unattempted", "in `load` with"),
        ("def save_code(): return save", "error", "`return save, load`"),
        ("def save_code():\n while True: pass", "error", "`return save, load`"),
        ("def save(state):\n while True: pass", "error", "Your `save` did not finish"),
        ("def load(values):\n while True: pass", "error", "Your `load` did not finish"),
        ("def save(a, b): return []", "error", "needs to take 1 parameter"),
        ("def save(state): return 5", "error", "flat list of numbers"),
        ("def save(state): return list(state.values())", "error", "flat list of numbers"),
        ("def save(state): return [0] * 5000", "error", "the store holds 4,096"),
        ("def save(state): return [state.pop('parts')]", "error", "changed what it was given"),
        ("def load(values): return values[999]", "error", "IndexError"),
        ("def load(values): return {'board': []}", "wrong", "needs the keys"),
        ("def load(values): return unflat(values[:-1])", "wrong", "came back with 127"),
        (
            "def save(state): return [value & 0x7FFF for value in flat(state)]",
            "wrong",
            '`state["shape"]` went in as `65535` and came back as `32767`',
        ),
        (
            "from notebooks.exercises.lesson11_capstone import exercises\n"
            "theirs, ours = exercises.load, exercises.save\n"
            "def save(state): return ours(state)\ndef load(values): return theirs(values)",
            "wrong",
            "did the work",
        ),
    ],
)
def test_each_accident_is_named(change, status, says):
    verdict = verdict_on(change)
    assert verdict.status == status and says in verdict.summary, str(verdict)


@pytest.mark.parametrize(
    ("change", "mistake"),
    [
        ("def save(state): print(flat(state))", PRINT_FOR_RETURN),
        ("def load(values): unflat(values)", NO_RETURN),
        (
            "def load(values): return unflat([v & 0xFFFF for v in values])",
            round_trip.FLOATS_COME_BACK,
        ),
        ("def load(values): return unflat(values[:3] + values[:2:-1])", slips.BACKWARDS),
        (
            "def save(state): return flat(state)[:3] + [c for c in state['board'] if c]",
            slips.LOST_ZEROS,
        ),
        (
            "def save(state): return flat(state)[:3] + [c & 7 for c in state['board']]",
            slips.CELL_TOO_BIG,
        ),
        ("def load(values): return unflat(values) | {'flags': 0}", None),
        # Each of these looks like a listed slip on the first state that it gets wrong.
        ("def load(values): return unflat(values[:-1])", None),
        ("def load(values): return unflat(values[:3] + values[4:] + values[3:4])", None),
        ("def load(values): return unflat(values[:3] + [v % 4 for v in values[3:]])", None),
        ("def save(state): global last; last = state; return flat(state | {'flags': 0})", None),
    ],
)
def test_mistakes_are_recognised_by_what_they_do(change, mistake):
    verdict = verdict_on(change)
    assert not verdict.ok and verdict.mistake == mistake


def test_a_slow_design_is_judged_on_fewer_states():
    verdict = verdict_on("def save(state):\n for _ in range(9000): pass\n return flat(state)")
    assert verdict.ok and round_trip.BATCH <= verdict.tried < verdict_on().tried


def test_a_code_that_is_cut_too_short_is_told_so():
    verdict = verdict_on(
        "def save(state): return flat(state)[:16]",
        "def load(values): return unflat(values + [0] * 115)",
    )
    assert verdict.status == "wrong"
    assert "has 16 values, and it takes 17" in verdict.mistake
