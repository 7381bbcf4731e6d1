"""A course solved with the first release meets a later one."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from bitlab.cli import main
from bitlab.course import saved
from bitlab.course.lessons import NOTEBOOKS, exercise_of, lessons, read, write
from bitlab.course.progress import read_progress
from bitlab.course.revisions import RECORDS, publish
from bitlab.exercises import exercises_of
from tests.course.released import SOLVED, solved_first_revision

SAVE_FILE = lessons()["02"].path.name


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course").mkdir()
    for name, content in SOLVED.items():
        (tmp_path / "course" / name).write_bytes(content)
    return tmp_path / "course"


@pytest.fixture(autouse=True)
def later_release(tmp_path, monkeypatch):
    """Each lesson gets new prose, new cell IDs, and one more core exercise."""
    shutil.copytree(NOTEBOOKS / RECORDS, tmp_path / RECORDS)
    extra = replace(exercises_of("02")[0], name="extra")
    for number, lesson in lessons().items():
        notebook, path = lesson.read(), tmp_path / lesson.path.name
        for cell in notebook.cells:
            cell.id = f"later-{cell.id}"
            cell.source += "\n\nReworded." * (cell.cell_type == "markdown")
        notebook.cells.append(new_code_cell("...", metadata={"bitlab": {"exercise": "extra"}}))
        grown = SimpleNamespace(exercises_of=lambda n: [*exercises_of(n), extra])
        later = replace(lesson, path=path, revision=publish(notebook, path, grown))
        monkeypatch.setitem(lessons(), number, later)


def begun(course):
    return {lesson.id: lesson for lesson in read_progress(course)[0] if lesson.file in SOLVED}


def answers(notebook):
    return {name: cell.source for cell in notebook.cells if (name := exercise_of(cell))}


def test_an_older_revision_is_counted_out_of_the_exercises_that_it_had(course):
    standings = begun(course).values()
    assert sum(len(lesson.having("solved")) for lesson in standings) == 93
    assert not any(lesson.left for lesson in standings) and begun(course)["02"].score == "6 of 6"


def test_the_revision_is_known_without_metadata(course):
    notebook = solved_first_revision("02")
    for part in (notebook, *notebook.cells):
        part.metadata = {}
    write(notebook, course / SAVE_FILE)
    assert begun(course)["02"].score == "6 of 6"
    assert sum(exercise.core for exercise in saved.exercises_in(notebook, lessons()["02"])) == 6


def test_update_moves_every_answer_and_keeps_the_old_files(course, capsys):
    assert main(["update", str(course)]) == 0
    assert "Answers moved: collect, " in capsys.readouterr().out
    for name, content in SOLVED.items():
        assert (course / name.replace(".ipynb", ".before-update.ipynb")).read_bytes() == content
        notebook = read(course / name)
        nbformat.validate(notebook)
        assert answers(notebook).items() > answers(saved.parse(content)).items()
        assert notebook.metadata.bitlab.revision == lessons()[name[:2]].revision
        assert notebook.cells[0].source.endswith("Reworded.")
    standings = begun(course).values()
    assert sum(len(lesson.having("solved")) for lesson in standings) == 93
    assert all("extra" in lesson.left for lesson in standings)

    files = sorted(course.iterdir())
    assert main(["update", str(course)]) == 0
    assert capsys.readouterr().out.startswith("No lesson") and sorted(course.iterdir()) == files


def test_update_takes_a_renamed_copy_and_leaves_a_damaged_one(course, capsys):
    notebook = solved_first_revision("02")
    notebook.cells.append(new_markdown_cell("My notes"))
    write(notebook, course / "mine.ipynb")
    (course / SAVE_FILE).write_bytes(b'{"cells": [')
    assert main(["update", str(course)]) == 0
    assert f"Left as it is: {SAVE_FILE} is damaged" in capsys.readouterr().out
    assert (course / SAVE_FILE).read_bytes() == b'{"cells": ['
    sources = [cell.source for cell in read(course / "mine.ipynb").cells]
    assert "My notes" in sources and sources[0].endswith("Reworded.")


def test_update_of_a_mistyped_folder_makes_nothing(tmp_path):
    assert main(["update", str(tmp_path / "nowhere")]) == 1 and not (tmp_path / "nowhere").exists()


def test_half_an_emoji_in_a_note_is_carried_over(course):
    notebook = solved_first_revision("02")
    notebook.cells += [new_markdown_cell("Note \\\ud83d"), new_code_cell("x = '\ud83d'")]
    (course / SAVE_FILE).write_text(json.dumps(notebook), encoding="ascii")
    assert main(["update", str(course)]) == 0
    sources = {cell.source for cell in saved.load(course / SAVE_FILE).cells}
    assert {"Note \\\ud83d", "x = '\ud83d'"} <= sources


def test_a_notebook_that_would_grow_past_the_limit_is_left(course, monkeypatch, capsys):
    notebook = solved_first_revision("02")
    notebook.cells.append(new_markdown_cell("\n" * 200_000))
    notebook.cells[-1].source += "My notes"
    content = json.dumps(notebook).encode()
    (course / SAVE_FILE).write_bytes(content)
    monkeypatch.setattr(saved, "MAX_NOTEBOOK_BYTES", 2_000_000)
    assert main(["update", str(course)]) == 0
    assert f"Left as it is: {SAVE_FILE} would be over 2 MB" in capsys.readouterr().out
    assert (course / SAVE_FILE).read_bytes() == content


@pytest.mark.parametrize("command", [["update"], ["reset", "02"]], ids=" ".join)
def test_killed_at_any_point_the_lesson_is_there_and_its_copy_was_named(
    course, monkeypatch, capsys, command
):
    """A kill runs no handler, so it leaves the files as they are between two renames."""
    lesson, said, moments = course / SAVE_FILE, [], []

    def watched(rename):
        def and_look(*arguments, **options):
            rename(*arguments, **options)
            said.append(capsys.readouterr().out)
            named = [p for p in course.glob("02*.before-*") if str(p) in "".join(said)]
            moments.append(
                lesson.exists() and SOLVED[SAVE_FILE] in map(Path.read_bytes, [lesson, *named])
            )

        return and_look

    for name in SOLVED.keys() - {SAVE_FILE}:
        (course / name).unlink()
    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, watched(getattr(os, name)))
    assert main([*command, str(course)]) == 0
    assert moments and all(moments) and lesson.read_bytes() != SOLVED[SAVE_FILE]
