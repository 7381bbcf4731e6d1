from notebooks.exercises.lesson10_countdown import pictures as verdicts
from tests.toys import text_of


def test_verdicts_mark_what_is_missing_and_extra_in_words():
    values = verdicts.wrong_values((7, 2), {5, 9, 14}, {3.5, 9, 14})
    assert text_of(values) == "wanted 5 missing 9 14 yours 9 14 3.5 extra"
    cuts = verdicts.wrong_cuts((3,), [(1, 2)], [[1, 2], [1, 2]])
    assert text_of(cuts) == "mask 0011 wanted 0001, 0010 yours 0001, 0010 0001, 0010 extra"
    use = verdicts.wrong_use(([5, 5], [5, 3]), False, True)
    assert text_of(use) == "tiles 5 3 used 5 5 none left"
    fewest = verdicts.wrong_fewest(({1: {2}, 2: {1}, 3: {1, 2, 3}}, 2), 1, 2)
    assert text_of(fewest).endswith("masks 0b01 0b11")


def test_a_long_wrong_answer_is_cut_short():
    assert text_of(verdicts.wrong_values((), {1}, list(range(10**5)))).endswith("15 extra and more")
