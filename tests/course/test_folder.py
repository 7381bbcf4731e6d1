import errno
import os

import pytest

from bitlab.cli import main
from bitlab.course import folder
from bitlab.course.lessons import NOTEBOOKS, lessons, read, write

SAVE_FILE = lessons()["02"].path.name


def start(course):
    return main(["start", str(course), "--no-launch"])


def contents(course):
    return {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


@pytest.fixture
def course(tmp_path, capsys):
    path = tmp_path / "Zoë's course"
    assert start(path) == 0
    assert str(path) in capsys.readouterr().out
    return path


def test_start_copies_every_lesson_and_its_data(course):
    for name in folder.shipped_files():
        assert (course / name).read_bytes() == (NOTEBOOKS / name).read_bytes()
    assert len(list(course.glob("*.ipynb"))) == len(lessons()) + 1
    assert (course / "review.ipynb").is_file()


def test_start_again_adds_only_what_is_missing(course):
    (course / SAVE_FILE).write_bytes(b"my work, and not even a notebook")
    (course / "notes.txt").write_bytes(b"mine")
    before = contents(course)
    (course / lessons()["00"].path.name).unlink()
    assert start(course) == 0
    assert contents(course) == before


@pytest.mark.parametrize("inside", ["", "deeper"])
def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path, capsys, inside):
    (tmp_path / "file").write_bytes(b"")
    assert start(tmp_path / "file" / inside) == 1
    error = capsys.readouterr().err
    assert error.startswith("bitlab: cannot write to") and error.count("\n") == 1


def test_lab_opens_on_the_first_lesson_then_on_the_one_last_worked_on(course, monkeypatch):
    opened = []
    monkeypatch.setattr("bitlab.course.lab.launch", lambda path, *_: opened.append(path.name))
    main(["start", str(course)])
    for age, (number, name) in enumerate([("02", "renamed.ipynb"), ("00", "00_start_here.ipynb")]):
        notebook = lessons()[number].read()
        notebook.cells[1].source += "\n# mine"
        write(notebook, course / name)
        os.utime(course / name, (1000 - age, 1000 - age))
    main(["start", str(course)])
    assert opened == ["00_start_here.ipynb", "renamed.ipynb"]


def test_start_names_a_lesson_with_a_newer_revision(course, capsys):
    notebook = read(course / SAVE_FILE)
    notebook.metadata.bitlab.revision -= 1
    write(notebook, course / SAVE_FILE)
    start(course)
    out = capsys.readouterr().out
    assert out.count("newer revision") == 1 and "of lesson 02." in out
    assert f'bitlab update "{course}"' in out


def test_reset_keeps_every_old_copy(course):
    for attempt, name in enumerate(["2", "02_save_file", str(course / SAVE_FILE)]):
        (course / SAVE_FILE).write_bytes(b"attempt %d" % attempt)
        assert main(["reset", name, str(course)]) == 0
        assert (course / SAVE_FILE).read_bytes() == (NOTEBOOKS / SAVE_FILE).read_bytes()
    kept = {path.read_bytes() for path in course.glob("02_save_file.before-reset*.ipynb")}
    assert kept == {b"attempt 0", b"attempt 1", b"attempt 2"}


@pytest.mark.parametrize("lesson", ["99", "", "masks"])
def test_reset_of_an_unknown_lesson_changes_nothing(course, capsys, lesson):
    before = contents(course)
    assert main(["reset", lesson, str(course)]) == 1
    assert "Use one of 00," in capsys.readouterr().err and contents(course) == before


def test_start_repairs_an_empty_file_and_names_a_damaged_one(course, capsys):
    (course / SAVE_FILE).write_bytes(b"")
    (course / "cut.ipynb").write_bytes(b'{"cells": [')
    assert start(course) == 0
    assert (course / SAVE_FILE).read_bytes() == (NOTEBOOKS / SAVE_FILE).read_bytes()
    assert "cut.ipynb is damaged" in capsys.readouterr().out


@pytest.mark.parametrize("step", ["pathlib.Path.write_bytes", "os.fsync", "pathlib.Path.replace"])
def test_a_full_disk_leaves_the_folder_as_it_was(course, monkeypatch, capsys, step):
    def full(*_):
        raise OSError(errno.ENOSPC, "")

    (course / SAVE_FILE).write_bytes(b"my work")
    (course / lessons()["00"].path.name).unlink()
    before = contents(course)
    monkeypatch.setattr(step, full)
    assert start(course) == main(["reset", "02", str(course)]) == 1
    assert capsys.readouterr().err.count("the disk is full") == 2 and contents(course) == before


def test_reset_restores_the_data_of_that_lesson_alone(course):
    items = course / "data" / "items.xml"
    items.write_bytes(b"<broken")
    main(["reset", "02", str(course)])
    assert items.read_bytes() == b"<broken"
    for _ in ("broken", "deleted"):
        main(["reset", "03", str(course)])
        assert items.read_bytes() == (NOTEBOOKS / "data" / "items.xml").read_bytes()
        items.unlink()
    assert [path.read_bytes() for path in course.glob("data/*before-reset*")] == [b"<broken"]


@pytest.mark.parametrize("inside", ["", "data"])
def test_inside_a_course_folder_that_folder_is_the_default(course, monkeypatch, inside):
    monkeypatch.chdir(course / inside)
    assert main(["reset", "02"]) == 0
    assert (course / "02_save_file.before-reset.ipynb").exists()


def test_a_downloaded_lesson_or_our_originals_are_no_course_folder(tmp_path, monkeypatch):
    write(lessons()["02"].read(), tmp_path / SAVE_FILE)
    for place in (tmp_path, NOTEBOOKS):
        monkeypatch.chdir(place)
        assert folder.default_folder().name == "bitlab-course"


def test_reset_takes_the_review(course):
    (course / "review.ipynb").write_bytes(b"used")
    assert main(["reset", "review", str(course)]) == 0
    assert (course / "review.ipynb").read_bytes() == (NOTEBOOKS / "review.ipynb").read_bytes()
    assert (course / "review.before-reset.ipynb").read_bytes() == b"used"
