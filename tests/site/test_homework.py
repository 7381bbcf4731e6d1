"""A site of one lesson of a handout, beside the built-in course's on the same host."""

import csv
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bitlab.cli import main
from bitlab.course.lessons import exercise_of, lessons, solved
from bitlab.exercises import Course
from tests.site.visitor import FIRST, Visitor, grade

EXAMPLES = Path(__file__).parents[2] / "examples" / "homework"
TEXT = (".ipynb", ".py", ".json", ".html")


@pytest.fixture
def private(tmp_path):
    return shutil.copytree(EXAMPLES, tmp_path / "private")


def bitlab(*arguments):
    return main([str(argument) for argument in arguments])


@pytest.mark.site
def test_homework_is_done_in_the_browser_and_graded(visitor, site, url, private, tmp_path):
    course, handout, out = Course(private), tmp_path / "handout", site.with_name("homework")
    lesson, other = lessons(course)["02"], lessons(course)["01"]
    both = "--lesson", lesson.id, "--lesson", other.id
    assert bitlab("export", "homework", handout, "--course", private, *both) == 0
    assert bitlab("export", "site", out, "--course", handout, "--lesson", lesson.id) == 0
    assert [path.name for path in (out / "files").glob("*.ipynb")] == [lesson.path.name]
    files = [path.read_bytes() for path in out.rglob("*") if path.suffix in TEXT]
    with zipfile.ZipFile(next(out.rglob("bitlab_notebooks-*.whl"))) as package:
        files += map(package.read, package.namelist())
    secrets = [json.loads((private / "homework.json").read_bytes())[lesson.id]["seed"]]
    for exercise in lesson.exercises:
        body = set(exercise.solution_source.splitlines()) - set(
            exercise.unanswered_source.splitlines()
        )
        secrets.append(max(map(str.strip, sorted(body)), key=len))
    assert [secret for secret in secrets if any(secret.encode() in file for file in files)] == []
    visitor.show(FIRST.path.name).save()

    student = Visitor(visitor.page, url.replace("/course/", "/homework/"))
    student.page.goto(student.url)
    expect(student.page.get_by_role("heading", name=course.title)).to_be_visible()
    student.page.get_by_role("link", name=f"Start lesson {lesson.id}").click()
    student.wait_for_python()
    assert student.stored(FIRST.path.name) is None  # the two sites share no files
    answers = {c.id: c.source for c in solved(lesson.read(), course).cells if exercise_of(c)}
    student.set_sources(answers)
    student.run_all()
    passed = student.page.locator(".jp-OutputArea").get_by_text("Passed", exact=True)
    assert passed.count() >= len(answers)
    student.download("Download all", tmp_path / "in" / "Ada")

    # The built-in lesson of the same number must not take this one's place.
    namesake = shutil.copy(lessons()[lesson.id].path, tmp_path)
    assert f"Brought in {Path(namesake).name}." in student.upload(namesake)

    marks = tmp_path / "marks"
    grade(tmp_path / "in", "--course", private, "--out", marks, *both[:2])
    with (marks / "grades.csv").open(encoding="utf-8-sig") as table:
        assert [int(row["total"]) for row in csv.DictReader(table)] == [len(lesson.core)]
