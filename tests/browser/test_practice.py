"""Practice by keyboard and by touch, and the quiz on paper."""

import re

from playwright.sync_api import expect

from bitlab.classroom.export.quiz import KEY, QUIZ, export_quiz
from bitlab.course.lessons import lessons
from bitlab.exercises import BUILT_IN
from tests.browser.lab import Lab

START = "from bitlab import practice\ntoy = practice('operators')\ntoy"
ANSWER = "toy.dealer.question.answer"
PRINTED_WIDTH = 700  # pixels between the margins of an A4 sheet


def test_enter_checks_and_moves_on_and_no_key_reaches_the_notebook(notebook):
    output, keys = notebook.run(START), notebook.page.keyboard
    box, before = output.get_by_role("textbox"), notebook.sources()
    box.click()
    keys.type("dd")
    keys.press("Tab")  # leaving the box is no answer
    assert notebook.value("toy.dealer.answered") == "0"
    box.fill("")
    for turn in (1, 2):
        keys.type(hex(int(notebook.value(ANSWER))))
        keys.press("Enter")
        expect(output).to_contain_text(f"{turn} of {turn} right")
        keys.press("Enter")
        expect(box).to_be_editable()
        expect(box).to_have_value("")
    output.get_by_role("button", name="Show me how").press("Enter")  # which then goes
    expect(output).to_contain_text("2 of 3 right")
    for key in "d d x a b m 1 0 0 Enter".split():
        keys.press(key)
    expect(output).to_contain_text("another go")
    assert notebook.sources() == before

    output.get_by_role("button", name="Show me how").click()
    expect(box).to_be_focused()
    keys.press("Enter")
    expect(box).to_be_editable()
    keys.type("12")
    expect(box).to_have_value("12")


def test_bits_can_be_tapped(browser, server):
    with browser.new_page(viewport={"width": 768, "height": 1024}, has_touch=True) as page:
        lab = Lab(page, server).blank()
        output = lab.run(START)
        answer = int(lab.value(ANSWER))
        for position in [0, 0, *(n for n in range(8) if answer >> n & 1)]:
            output.get_by_role("button", name=f"yours bit {position}").tap()
        output.get_by_role("button", name="Check").tap()
        expect(output).to_contain_text("1 of 1 right")
    server.stop_kernels()


def test_each_version_of_a_quiz_fits_one_sheet_and_no_key_is_cut_off(browser, tmp_path):
    with browser.new_page(viewport={"width": PRINTED_WIDTH, "height": 900}) as page:
        page.emulate_media(media="print")
        for lesson in filter(BUILT_IN.drills_of, lessons()):
            export_quiz(tmp_path / lesson, BUILT_IN, [lesson], seed=1, versions=3)
            for name in (KEY, QUIZ):
                page.goto((tmp_path / lesson / name).as_uri())
                assert page.evaluate("document.documentElement.scrollWidth") <= PRINTED_WIDTH
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3, lesson
