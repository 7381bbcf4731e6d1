"""Lesson 03's conclusions, its item file, and answers as learners write them."""

import pytest

from bitlab.checking import judge
from bitlab.course.lessons import NOTEBOOKS, lessons
from bitlab.exercises import catalogue
from bitlab.items import read_items
from tests.cells import run_cell


def cell_with(text):
    cells = [cell for cell in lessons()["03"].read().cells if cell.cell_type == "code"]
    return next(cell.source for cell in cells if text in cell.source)


def concluded(capsys, baseline, **totals):
    best = {"loop alone": baseline, **totals}
    run_cell("\n".join([f"best = {best}", cell_with("def conclude"), cell_with("Here, a mask")]))
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("mask", "words", "claim"),
    [
        (10, "mask was 100.0 times faster than dict.", "a mask is orders"),
        (11, "mask was 90.9 times faster than dict.", "a mask is not orders"),
        (800, "mask was 1.2 times faster than dict.", "a mask is not orders"),
        (801, "mask and dict were about the same speed.", "a mask is not orders"),
        (1249, "mask and dict were about the same speed.", "a mask is not orders"),
        (200_000, "mask was 200.0 times slower than dict.", "a mask is not orders"),
    ],
)
def test_the_words_follow_the_costs_beyond_the_baseline(mask, words, claim, capsys):
    printed = concluded(capsys, 100, dict=1_100, mask=100 + mask, IntFlag=3_100)
    assert words in printed and claim in printed
    assert "IntFlag was 3.0 times slower than dict." in printed


def test_close_totals_are_not_a_draw_when_the_loop_is_most_of_them(capsys):
    printed = concluded(capsys, 17.8, dict=27.5, mask=23.5, IntFlag=500)
    assert "mask was 1.7 times faster than dict." in printed


@pytest.mark.parametrize("mask", [17, 17.8, 17.85])
def test_a_cost_lost_in_the_noise_gets_no_conclusion(mask, capsys):
    printed = concluded(capsys, 17.8, dict=27.5, mask=mask, IntFlag=500)
    assert "too near the baseline" in printed and "faster" not in printed


@pytest.mark.parametrize(
    ("required", "banned", "found"),
    [
        ("magic weapon", "", ["dagger", "wand"]),
        ("magic weapon", "cursed", ["wand"]),
        ("edible", "cursed", ["apple"]),
        ("load_error", "", []),
    ],
)
def test_the_item_file_answers_the_lessons_questions(required, banned, found, monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)
    loaded = run_cell(cell_with("read_items("))

    def mask(names):
        return catalogue()["item_mask"].solution(names, loaded["FEATURES"])

    passes = catalogue()["passes_filter"].solution
    asked = mask(required.split()), mask(banned.split())
    assert [item for item, names in loaded["items"].items() if passes(mask(names), *asked)] == found


@pytest.mark.parametrize(
    "body",
    [
        "if masks & asked == asked:\n        return 1\n    return 0",
        "return len(masks) if masks & asked else 0",
        "return (masks and asked).sum()",
        "return (not ~masks & asked).sum()",
    ],
)
def test_asking_an_array_for_one_truth_value_is_explained(body):
    answer = run_cell(f"def count_with_features(masks, asked):\n    {body}")["count_with_features"]
    assert "need one truth value" in judge(answer, catalogue()["count_with_features"]).mistake


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<d><features>a</features>\n<item name='x'>a</d>", "not well-formed XML.*line 2"),
        ("<d/>", "lists no features"),
        ("<d><features>a</features><item>a</item></d>", "item 1 needs a name"),
        ("<d><features>a</features><item name='x'/><item name='x'/></d>", "item 2 needs a name"),
    ],
)
def test_a_slip_in_the_item_file_is_named(text, cause, tmp_path):
    path = tmp_path / "items.xml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=cause):
        read_items(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_item_file_saved_on_windows_reads_the_same(encoding, tmp_path):
    path = tmp_path / "items.xml"
    text = "<d><features>a\r\nb</features>\r\n<item name='épée'>b</item><item name='x'/></d>"
    path.write_bytes(text.encode(encoding))
    assert read_items(path) == (["a", "b"], {"épée": ["b"], "x": []})
