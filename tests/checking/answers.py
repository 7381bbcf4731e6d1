"""Exercises of the tests' own, so that the checker's tests do not depend on the lessons."""

from bitlab.checking import Bits, Cases, Rules, Whole, exercise, judge
from tests.cells import run_cell

WORD = Bits(64)


def declare(inputs, **options):
    return exercise(inputs, hints=[], mistakes=[], **options)


@declare({"x": WORD, "n": Whole(0, 63)}, returns=WORD)
def turn_on(x, n):
    return x | 1 << n


@declare({"x": WORD, "n": Whole(0, 63)}, returns=WORD)
def turn_off(x, n):
    return x & ~(1 << n)


@declare({"x": WORD, "n": Whole(0, 63)})
def is_on(x, n):
    return x >> n & 1 == 1


@declare({"n": Whole(0, 64)}, returns=WORD)
def low_ones(n):
    return (1 << n) - 1


@declare({"x": WORD}, returns=WORD)
def low_28(x):
    return x & 0xFFF_FFFF


@declare({"x": WORD}, returns=WORD)
def halve(x):
    return x >> 1


@declare({"x": WORD})
def ones(x):
    return x.bit_count()


@declare({"x": Bits(16)}, returns=Bits(16))
def invert(x):
    return x ^ 0xFFFF


@declare({"x": WORD})
def halves(x):
    return x >> 32, x & 0xFFFF_FFFF


@declare({"x": Bits(8)}, any_order=True)
def positions(x):
    return [n for n in range(8) if x >> n & 1]


@declare(Cases(["items"], lambda rng: [([],), ([2, 1],), ([3, 1, 2],)]))
def in_order(items):
    return sorted(items)


@declare(
    {"x": Bits(32)}, rules=Rules(operators="& | ^ ~ + -".split(), loops=False, budget=3, best=2)
)
def lowest(x):
    return x & -x


def verdict_on(exercise, source, **options):
    """Judge `f`, written as in a notebook. A bare lambda is given that name."""
    source = f"f = {source}" if source.startswith("lambda") else source
    return judge(run_cell(source, **options)["f"], exercise)
