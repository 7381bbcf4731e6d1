import csv
import shutil
import subprocess
import sys

import pytest

from bitlab.cli import main
from bitlab.course import saved
from bitlab.course.lessons import exercise_of, lessons, read, solved, write
from bitlab.exercises import catalogue

LESSON = lessons()["02"]


def test_solutions_are_solved_and_executed(tmp_path, capfd):
    # tests/notebooks runs every solved lesson; two are enough to test the command.
    assert main(["export", "solutions", str(tmp_path), "--lesson", "2", "--lesson", "00"]) == 0
    assert len(list(tmp_path.glob("*.ipynb"))) == 2
    assert capfd.readouterr().err == ""
    for number in ("02", "00"):
        verdicts = saved.saved_verdicts(read(tmp_path / lessons()[number].path.name))
        assert set(verdicts) == {e.name for e in catalogue().values() if e.lesson == number}
        assert set(verdicts.values()) <= {"proved", "passed"}


@pytest.mark.parametrize("kind", ["solutions", "html", "nbgrader"])
def test_the_whole_course_has_its_review(tmp_path, monkeypatch, kind):
    monkeypatch.setattr("bitlab.classroom.export.lessons", lambda _: {"00": lessons()["00"]})
    assert main(["export", kind, str(tmp_path)]) == 0
    (review,) = tmp_path.rglob("review.*")
    assert "Bits on one page" in review.read_text(encoding="utf-8")


def test_an_export_never_overwrites(tmp_path, capsys):
    (tmp_path / LESSON.path.name).write_bytes(b"my work")
    assert main(["export", "solutions", str(tmp_path)]) == 1
    assert "is there already" in capsys.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"my work"]


def test_nbgrader_gives_full_marks_to_a_solved_notebook_and_none_to_an_unanswered_one(tmp_path):
    pytest.importorskip(
        "nbgrader", reason="needs nbgrader: uv run --group dev --extra nbgrader pytest"
    )

    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    assert main(["export", "nbgrader", str(tmp_path)]) == 0
    assignment = LESSON.path.stem
    nbgrader("generate_assignment", assignment)
    released = read(tmp_path / "release" / assignment / LESSON.path.name)
    assert [c.source.strip() for c in released.cells if exercise_of(c)] == [
        c.source for c in LESSON.read().cells if exercise_of(c)
    ]
    for student, notebook in (("solved", solved(released)), ("unanswered", released)):
        handed_in = tmp_path / "submitted" / student / assignment
        shutil.copytree(tmp_path / "release" / assignment, handed_in)
        write(notebook, handed_in / LESSON.path.name)
    nbgrader("autograde", assignment)
    nbgrader("export")
    with (tmp_path / "grades.csv").open(encoding="utf-8") as file:
        marks = {r["student_id"]: (r["score"], r["max_score"]) for r in csv.DictReader(file)}
    full = str(float(len(LESSON.core)))
    assert marks == {"solved": (full, full), "unanswered": ("0.0", full)}
