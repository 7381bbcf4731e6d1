"""Lesson 07: my int is bigger than your float."""

from bitlab.checking import (
    BITWISE,
    Bits,
    Mistake,
    Option,
    PowerOfTwo,
    Prediction,
    Rules,
    WrongResult,
    exercise,
    failing_input,
)
from bitlab.floats import FLOAT32

ID = Bits(32, edges=[2**24 + 3, 2**25 + 2, 2**25 + 3, 2**25 + 6, 0x8000_0005, 0x8000_00C8])
INTEGERS_ONLY = Rules(forbidden=("/", "float()", "round()", "ctypes", "struct", "array", "numpy"))

ONLY_23 = (
    "These results are for a window of 23 bits. That is how many the mantissa stores, but "
    "the hidden 1 comes free. How wide does that make the window?"
)
WINDOW_SLIDES = (
    "These results are for eight bits outside the window, which is so only when bit 31 is "
    "on. The window slides: it starts at the highest 1, wherever that is."
)
ALWAYS_DOWN = (
    "This always rounds down. A float goes to the nearer neighbour, which may be the one "
    "above. Look at how much was left over."
)
HALF_OF_ONE = (
    "Only a gap of 1 goes wrong: an odd number moves up, although it is a multiple of 1 "
    "already. Does your test for a tie hold when nothing is left over?"
)
TIES_UP = (
    "A number exactly halfway always goes up here. It should go up only when an odd "
    "number of whole gaps fit in it."
)
TIES_DOWN = (
    "A number exactly halfway always goes down here. It should go up when an odd number "
    "of whole gaps fit in it. What is odd or even is that count: with a gap of 2, the "
    "multiple 6 is 3 gaps."
)


@exercise(
    {"pattern": Bits(FLOAT32, edges=[0x3F80_0000, 0x40D0_0000, 0xC0D0_0000])},
    where=lambda pattern: 0 < pattern >> 23 & 0xFF < 255,
    hints=[
        "Shift the field down to bit 0, and then mask off what is above it.",
        "The 23 bits of the mantissa lie below the exponent, and the sign lies above its 8 bits.",
        "The field is 127 more than the power that it stands for.",
    ],
    mistakes=[
        WrongResult(
            lambda pattern: pattern >> 23 & 0xFF,
            "That is the field as it is stored. Which field value stands for a power of 0?",
        ),
        WrongResult(
            lambda pattern: (pattern >> 23) - 127,
            "For a negative float the sign bit comes down with the exponent, and adds 256 to it. "
            "Keep only the exponent's 8 bits.",
        ),
        WrongResult(
            lambda pattern: 2 ** ((pattern >> 23 & 0xFF) - 127),
            "This gives 2 raised to the power. Return the power itself.",
        ),
    ],
)
def float_exponent(pattern: int) -> int:
    """Return p, where this float32 is 1.something * 2**p."""
    return ((pattern >> 23) & 0xFF) - 127


def looks_safe(n: int) -> bool:
    """Will a float32 hold this whole number exactly?"""
    return n < 2**24 or n % 2 == 0


@failing_input(
    looks_safe,
    lambda n: FLOAT32.nearest(n) == n,
    {"n": ID},
    hints=[
        "`looks_safe` trusts every even number. An even number has bit 0 off. Is bit 0 the only "
        "one that can fall out of the window?",
        "In the window above, turn on one high bit. Which is the lowest that leaves two bits "
        "outside? Then turn on one of those two, and keep the number even.",
    ],
    mistakes=[
        WrongResult(
            lambda: 2**24 + 1,
            "A float32 does damage this number, but `looks_safe` knows that. Find one that it "
            "trusts.",
        ),
        WrongResult(
            lambda: 2**24 + 2,
            "This has 25 bits, so only bit 0 is outside the window. What pushes more bits out?",
        ),
    ],
)
def fool_looks_safe() -> int:
    """Return a number for which looks_safe gives the wrong answer."""
    return 2**25 + 2


@exercise(
    {"n": ID},
    hints=[
        "The window covers the top 24 of the number's `n.bit_length()` bits. How many are "
        "left below it? For a small number, none.",
        "The gap is the value of the lowest bit inside the window. If 3 bits are below it, "
        "that is bit 3. What is it worth?",
    ],
    mistakes=[
        WrongResult(lambda n: 1 << max(n.bit_length() - 23, 0), ONLY_23),
        WrongResult(
            lambda n: 2 ** (n.bit_length() - 24),
            "For a small number this gives a fraction. Small floats do lie closer together than "
            "1, but the question is about whole numbers, whose gap is never less than 1.",
        ),
        Mistake(
            lambda n: 1 << n.bit_length() - 24,
            "For a number with fewer than 24 bits the shift count is negative, which Python "
            "refuses. Such a number has no bits outside the window. What is its gap?",
            shows="_ << _",
        ),
        WrongResult(
            lambda n: max(n.bit_length() - 24, 0),
            "That is how many bits fall outside the window. The gap doubles with each of them.",
        ),
        WrongResult(
            lambda n: max(n.bit_length() - 24, 1),
            "Small numbers are right. For big ones this counts the bits outside the window. "
            "What does each of those bits do to the gap?",
        ),
        WrongResult(
            lambda n: max(n >> 23, 1),
            "This grows smoothly with `n`, and the gap climbs in stairs. It depends only on how "
            "many bits `n` has.",
        ),
    ],
)
def float_gap(n: int) -> int:
    """Return the gap between whole float32 values around n."""
    return 1 << max(n.bit_length() - 24, 0)


@exercise(
    {"n": ID},
    hints=[
        "Find the gap at `n`, as in `float_gap`. The floats on that stair are the multiples "
        "of the gap.",
        "A multiple leaves no remainder. Or use a mask: the gap minus 1 has a 1 for each bit "
        "below the window.",
    ],
    mistakes=[
        WrongResult(
            lambda n: n <= 1 << 24,
            "Some bigger numbers survive too. It is not the size that matters, but whether a 1 "
            "lies below the window.",
        ),
        WrongResult(
            lambda n: n.bit_length() <= 24,
            "A longer number can survive too, if all that falls outside the window is 0s.",
        ),
        WrongResult(lambda n: n % (1 << max(n.bit_length() - 23, 0)) == 0, ONLY_23),
        WrongResult(
            lambda n: n & (1 << max(n.bit_length() - 24, 0)) == 0,
            "This tests the lowest bit inside the window, the one that is worth the gap. The bits "
            "that get lost are all those below it. Which mask covers them?",
        ),
        WrongResult(
            lambda n: n & 0xFF == 0,
            "The low 8 bits are not always outside. How many does a small number lose?",
        ),
        WrongResult(lambda n: n < 1 << 24 or n & 0xFF == 0, WINDOW_SLIDES),
        WrongResult(
            lambda n: n.bit_count() <= 24,
            "This says `True` for any number with at most 24 ones. The window holds 24 places "
            "side by side, and the 0s between the 1s take up places too.",
        ),
        WrongResult(
            lambda n: n < 1 << 24 or n % 2 == 0,
            "This trusts every even number, as `looks_safe` did. The higher the top 1, the more "
            "bits fall outside the window.",
        ),
    ],
    rules=INTEGERS_ONLY,
)
def survives_float32(n: int) -> bool:
    """Can a float32 hold this whole number exactly?"""
    outside = (n >> 24).bit_length()  # how many bits past 24
    return (n & ((1 << outside) - 1)) == 0


@exercise(
    {"n": Bits(10), "gap": PowerOfTwo(6)},
    starter="""
def nearest_multiple(n, gap):
    below = n // gap
    left_over = n % gap
    if 2 * left_over >= gap:
        return (below + 1) * gap
    return below * gap
""",
    hints=[
        "There are three cases: `2 * left_over` is less than `gap`, more, or exactly equal. "
        "The code treats two of them alike.",
        "In a tie the choice is between `below` gaps and `below + 1` gaps. One of those two "
        "counts is even.",
    ],
    mistakes=[
        WrongResult(lambda n, gap: (2 * n + gap) // (2 * gap) * gap, TIES_UP),
        WrongResult(lambda n, gap: (2 * n + gap - 1) // (2 * gap) * gap, TIES_DOWN),
        WrongResult(lambda n, gap: n // gap * gap, ALWAYS_DOWN),
        WrongResult(
            lambda n, gap: (2 * n + gap - n // gap % 2) // (2 * gap) * gap,
            "Ties go to an odd number of gaps here. If the count of whole gaps in `n` is even "
            "already, which way should a tie go?",
        ),
        WrongResult(
            lambda n, gap: (n // gap + (2 * (n % gap) >= gap and n // gap % 2)) * gap,
            "Here a number that is past halfway goes down if the count of whole gaps is even. "
            "Even or odd settles only an exact tie.",
        ),
        WrongResult(
            lambda n, gap: n + n % 2 if gap == 1 else round(n / gap) * gap,
            HALF_OF_ONE,
        ),
    ],
)
def nearest_multiple(n: int, gap: int) -> int:
    """Round n to a multiple of gap. Ties go to even."""
    below = n // gap
    left_over = n % gap
    tie = 2 * left_over == gap
    if 2 * left_over > gap or (tie and below % 2 == 1):
        return (below + 1) * gap
    return below * gap


def _gap(n: int, precision: int = 24) -> int:
    return 1 << max(n.bit_length() - precision, 0)


@exercise(
    {"n": ID},
    returns=Bits(33),
    rules=INTEGERS_ONLY,
    hints=[
        "There are two steps: find the gap at `n`, then round `n` to a multiple of that gap.",
        "`float_gap` does the first, and `nearest_multiple` the second.",
    ],
    mistakes=[
        WrongResult(lambda n: n - n % _gap(n), ALWAYS_DOWN),
        WrongResult(lambda n: (n + _gap(n) // 2) & -_gap(n), TIES_UP),
        WrongResult(lambda n: (n + (_gap(n) - 1) // 2) & -_gap(n), TIES_DOWN),
        WrongResult(lambda n: round(n / _gap(n, 23)) * _gap(n, 23), ONLY_23),
        WrongResult(lambda n: round(n / 256) * 256, WINDOW_SLIDES),
        WrongResult(
            lambda n: round(n / _gap(n)),
            "Those are the right 24 bits, but they have slid down to bit 0. Put them back where "
            "they were.",
        ),
        WrongResult(
            lambda n: n & 0xFF_FFFF,
            "This keeps the low 24 bits, as a 24-bit int would. A float keeps the 24 that start "
            "at the highest 1.",
        ),
        WrongResult(
            lambda n: n + n % 2 if n < 1 << 24 else round(n / _gap(n)) * _gap(n),
            HALF_OF_ONE,
        ),
    ],
)
def round_to_float32(n: int) -> int:
    """Return the nearest whole number that a float32 can hold."""
    outside = (n >> 24).bit_length()  # how many bits past 24
    gap = 1 << outside
    window = n >> outside
    twice_rest = 2 * (n & (gap - 1))
    if twice_rest > gap or (twice_rest == gap and window & 1):
        window += 1
    return window << outside


@exercise(
    {"gid": Bits(32), "flag": PowerOfTwo(32)},
    rules=Rules(forbidden=BITWISE),
    hints=[
        "Dividing by `flag` with `//` is a shift: it brings the flag's bit down to bit 0.",
        "The higher flags come down too. Which remainder tells you bit 0 and nothing else?",
    ],
    mistakes=[
        WrongResult(
            lambda gid, flag: gid >= flag,
            "This says `True` for any ID that is at least as big as the flag, and a higher bit "
            "makes it big enough too. Get rid of the bits above the flag.",
        ),
        WrongResult(
            lambda gid, flag: gid // flag == 1,
            "This is right only while no higher bit is on. Once the flag is down at bit 0, look "
            "at that bit alone.",
        ),
        WrongResult(
            lambda gid, flag: gid % flag == 0,
            "This asks whether the bits below the flag are all 0, which says nothing about the "
            "flag itself. Bring the flag down to bit 0 first.",
        ),
    ],
)
def lua_has_flag(gid: int, flag: int) -> bool:
    """Is this flag on? Use no bit operators."""
    return (gid // flag) % 2 == 1


@exercise(
    {"pattern": Bits(FLOAT32, edges=[0x3F80_0000, 0x40D0_0000, 0x4B80_0001, 0x4F00_0001])},
    where=lambda pattern: 127 <= pattern >> 23 < 127 + 32,
    core=False,
    rules=INTEGERS_ONLY,
    hints=[
        "Put the hidden 1 back, as bit 23 above the mantissa. Those 24 bits are the window.",
        "Read as a whole number, the window is right as it stands when the power is 23. For "
        "any other power, shift it by the difference.",
    ],
    mistakes=[
        WrongResult(
            lambda pattern: (pattern & 0x7F_FFFF) << (pattern >> 23) - 127 >> 23,
            "The hidden 1 is missing. It is not stored, so you have to put it back.",
        ),
        WrongResult(
            lambda pattern: (pattern & 0x7F_FFFF | 1 << 23) << (pattern >> 23) - 127,
            "The result is `2**23` times too big. The mantissa's 23 bits come after the point.",
        ),
        Mistake(
            lambda pattern: (pattern & 0x7F_FFFF | 1 << 23) << (pattern >> 23) - 150,
            "For a power below 23 the shift count is negative, which Python refuses. "
            "Such a number needs a shift the other way.",
            shows="_ << _",
        ),
        Mistake(
            lambda pattern: (pattern & 0x7F_FFFF | 1 << 23) >> 150 - (pattern >> 23),
            "For a power above 23 the shift count is negative, which Python refuses. "
            "Such a number needs a shift the other way.",
            shows="_ >> _",
        ),
    ],
)
def float32_to_int(pattern: int) -> int:
    """Return the whole part of the float32 with these bits."""
    power = (pattern >> 23) - 127
    window = (1 << 23) | (pattern & 0x7F_FFFF)
    return (window << power) >> 23


@exercise(
    {"n": Bits(24)},
    core=False,
    returns=Bits(FLOAT32),
    rules=INTEGERS_ONLY,
    hints=[
        "The power is the position of the highest 1, which is `n.bit_length() - 1`.",
        "Shift `n` left until that 1 is bit 23. The 23 bits below it are the mantissa.",
        "0 has no highest 1, so it needs a line of its own.",
    ],
    mistakes=[
        WrongResult(
            lambda n: n and n.bit_length() + 126 << 23 | n << 24 - n.bit_length(),
            "The leading 1 is still there, and lands on the exponent's lowest bit. A float does "
            "not store it.",
        ),
        WrongResult(
            lambda n: n and n.bit_length() + 126 << 23 | n ^ 1 << n.bit_length() - 1,
            "The mantissa's bits belong at the top of their field, straight after the point. "
            "Yours are at the bottom.",
        ),
        WrongResult(
            lambda n: n and n.bit_length() + 127 << 23 | n << 24 - n.bit_length() & 0x7F_FFFF,
            "The exponent is 1 too big. A number with 3 bits has its highest 1 at bit 2.",
        ),
        WrongResult(
            lambda n: n.bit_length() + 126 << 23 | n << 24 - n.bit_length() & 0x7F_FFFF,
            "Only 0 is wrong. It has no leading 1, so it has a pattern of its own.",
        ),
    ],
)
def int_to_float32(n: int) -> int:
    """Return the bits of the float32 that equals n."""
    if n == 0:
        return 0
    power = n.bit_length() - 1
    mantissa = (n << (23 - power)) & 0x7F_FFFF
    return ((power + 127) << 23) | mantissa


PREDICTIONS = [
    Prediction(
        "float32_plus_one",
        """
from ctypes import c_float

n = 2**24 + 1    # 16777217
print(c_float(n).value)
""",
        [
            Option(
                "16777217.0",
                "A float32 goes far higher than this, but not in steps of 1. "
                "This number has a 1 at bit 24 and a 1 at bit 0, which is 25 places.",
            ),
            Option(
                "16777216.0",
                "There is room for 24 of its 25 bits, and the last one is lost without any error. "
                "It is the first whole number that a float32 cannot hold.",
                right=True,
            ),
            Option("1.0", "A 24-bit int would drop the top bit like that. A float never does."),
            Option("inf", "Infinity is for numbers past the largest float, which is near 2¹²⁸."),
        ],
    ),
    Prediction(
        "flipped_tile_in_float32",
        """
from ctypes import c_float

gid = 0x80000005    # tile 5, with the top flag on
back = int(c_float(gid).value)
print(f"0x{back:08X}")    # as 8 hex digits
""",
        [
            Option("0x80000005", "From bit 31 down to bit 0 is 32 places, and only 24 are kept."),
            Option(
                "0x00000005",
                "It is natural to blame the flag, as only flagged tiles go wrong. But the highest "
                "1 is the one bit that a float is sure to keep.",
            ),
            Option(
                "0x80000000",
                "The flag is safe, and the tile is gone. The 24 bits now run from bit 31 to "
                "bit 8, and 5 lies wholly below them.",
                right=True,
            ),
        ],
    ),
    Prediction(
        "float32_tie",
        """
from ctypes import c_float

for extra in (1, 3, 5):    # each is halfway between two floats
    print(int(c_float(2**24 + extra).value) - 2**24, end=" ")
""",
        [
            Option("0 2 4", "That is what cutting off the last bit would give: always down."),
            Option("2 4 6", "That is the rule from school, where a half always goes up."),
            Option(
                "0 4 4",
                "Down, up, down. Each goes to the neighbour that is an even number of gaps: "
                "0 and 4 are, and 2 and 6 are not.",
                right=True,
            ),
        ],
    ),
    Prediction(
        "date_in_float32",
        """
from ctypes import c_float

date = 20170103    # 3 January 2017
print(int(c_float(date).value))
""",
        [
            Option("20170103", "It has only eight digits, but it is above 2²⁴, and it is odd."),
            Option("20170102", "It is a tie, but this neighbour is an odd number of gaps of 2."),
            Option(
                "20170104",
                "The gap here is 2, so no odd date exists. The tie goes to the multiple of 4, "
                "and the 3rd of January becomes the 4th.",
                right=True,
            ),
            Option("20170000", "A float drops binary digits, not decimal ones."),
        ],
    ),
    Prediction(
        "long_id_in_json",
        """
import json

text = "15793596808644609"
as_python = json.loads(text)
as_javascript = int(float(text))    # what JSON.parse does
print(as_python % 1000, as_javascript % 1000)
""",
        [
            Option("609 609", "A double keeps 53 bits, and this ID has 54."),
            Option(
                "609 608",
                "Python's `json` reads whole numbers as ints, and keeps every digit. JavaScript "
                "reads a double, whose gap here is 2. The same file gives two different IDs.",
                right=True,
            ),
            Option("608 608", "JSON is only text. It is the reader that rounds, or does not."),
        ],
    ),
]
