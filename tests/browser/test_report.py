"""The grader's pages on a phone, for the lesson with the most exercises."""

import subprocess
import sys

from bitlab.course.lessons import lessons
from bitlab.exercises import exercises_of
from tests.classroom.grading.handed_in import put, untouched

WIDTH = 390


def test_the_report_and_feedback_fit_a_phone(browser, tmp_path):
    lesson = max(lessons(), key=lambda lesson: len(exercises_of(lesson)))
    name = "Wolfeschlegelsteinhausenbergerdorff"
    batch = put(tmp_path / "batch", {f"{name}/x.ipynb": untouched(lesson)})
    # In a process of its own, as Playwright holds this one's event loop.
    program = "import sys; from bitlab.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "grade", batch, "--out", tmp_path / "out"]
    subprocess.run(command, check=True)
    with browser.new_page(viewport={"width": WIDTH, "height": 800}) as page:
        page.goto((tmp_path / "out/report.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
        squares = [square.bounding_box() for square in page.locator(".heat td[title]").all()]
        labels = [label.bounding_box() for label in page.locator(".heat th > span").all()]
        assert len(squares) == len(exercises_of(lesson))
        for square, label in zip(squares, labels, strict=True):
            assert square["width"] >= 20
            assert square["x"] <= label["x"] <= square["x"] + square["width"] - label["width"]
        page.locator(".heat a").click()
        page.wait_for_url("**/feedback/*")
        assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
