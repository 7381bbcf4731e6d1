"""The failing call, step by step."""

import textwrap

from bitlab.draw import feedback
from tests.checking.answers import in_order, ones, turn_on, verdict_on


def told(exercise, source):
    return "\n".join(map(str, verdict_on(exercise, source).trace))


def test_bits_are_aligned_under_their_line():
    source = "def f(x, n):\n    bit = 1 << n\n    return x + bit"
    assert told(turn_on, source) == textwrap.dedent("""\
        line 1:  def f(x, n):
            x = 0000 0001  (1)
            n = 0
        line 2:  bit = 1 << n
            bit = 0000 0001  (1)
        line 3:  return x + bit
            x       = 0000 0001  (1)
            bit     = 0000 0001  (1)
            x + bit = 0000 0010  (2)""")


def test_a_loop_shows_its_first_and_last_passes():
    text = told(ones, "def f(x):\n n = 0\n for i in range(1, 64):\n  n += x >> i & 1\n return n")
    assert "pass 1 of 63" in text
    assert "… 61 more passes …" in text
    assert "pass 63 of 63" in text
    assert text.count("line 4:") == 2


def test_a_long_stretch_of_zeros_is_left_out():
    assert "1000 0000 … 0000 0001  (" in told(ones, "lambda x: (1 | x | 1 << 63) % 7 + 5")


def test_a_runaway_shows_how_it_starts():
    text = told(ones, "def f(x):\n n = 0\n while x:\n  n += x & 1\n return n")
    assert "pass 2\n" in text
    assert text.endswith("… and so on.")


def test_a_list_is_shown_as_it_was_at_the_time():
    text = told(in_order, "def f(a):\n b = []\n for v in a:\n  b.append(v)\n return b")
    assert text.index("b = []") < text.index("b = [2]\n") < text.index("b = [2, 1]")


def test_a_helper_is_followed_and_a_generator_is_not_used_up():
    source = "def g(a):\n for v in a:\n  yield v * 7\ndef f(a):\n it = g(a)\n return list(it)"
    text = told(in_order, source)
    assert "list(it) = [14, 7]" in text
    assert "yield v * 7" in text
    assert " at 0x" not in text


def test_it_is_folded_in_the_picture_and_the_learners_text_stays_text():
    picture = feedback.verdict(verdict_on(in_order, "def f(a):\n  return a or '<i>x</i>'"))
    assert "<details><summary" in picture._repr_html_()
    assert "<i>x" not in picture._repr_html_()
    assert "Step by step:" in repr(picture)


def test_a_line_with_two_statements_is_shown_once():
    text = told(turn_on, "def f(x, n): return x + (1 << n)")
    assert text.count("line 1:") == 1
    assert "x + (1 << n) = 0000 0010" in text
