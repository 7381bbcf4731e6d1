"""Once a course has homework, only `export solutions` writes its solutions."""

import html
import json
import re
import shutil

import pytest

from bitlab.cli import main
from bitlab.cli.exporting import KINDS
from bitlab.exercises import Course

EXPORTS = [f"export {kind} OUT" for kind in KINDS if kind != "solutions"]
COPIES = ["start OUT --no-launch", "update OUT", "reset 01 OUT"]
ADVISED = [*COPIES, "export html OUT"]  # and export site, which tests/site gives a handout


def bitlab(command, out, course):
    words = [str(out) if word == "OUT" else word for word in command.split()]
    return main([*words, "--course", str(course)])


def secrets_in(folder, private):
    """The solutions' last lines and the homework's seed, wherever a file has them."""
    seed = json.loads((private / "homework.json").read_bytes())["01"]["seed"]
    solutions = [e.solution_source.splitlines()[-1] for e in Course(private).exercises.values()]
    texts = [path.read_text("utf-8") for path in folder.rglob("*") if path.is_file()]
    # A page has tags around each token of highlighted code.
    texts += [html.unescape(re.sub(r"</?span[^>]*>", "", text)) for text in texts]
    wanted = [seed, str(int(seed, 16)), *map(str.strip, solutions)]
    return {secret for secret in wanted if any(secret in text for text in texts)}


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("privacy") / "private"
    assert main(["new", str(folder)]) == 0
    drills = 'from bitlab.exercises import BUILT_IN\nLESSON = "01"\nhex = BUILT_IN.drills["hex"]\n'
    (folder / "exercises" / "practice.py").write_text(drills, encoding="utf-8")
    assert bitlab("export homework OUT", folder.with_name("handout"), folder) == 0
    return folder


@pytest.fixture
def handout(private):
    return private.with_name("handout")


def folder_for(command, handout, tmp_path):
    """`update` and `reset` need a student's folder to be there."""
    if command.startswith(("update", "reset")):
        shutil.copytree(handout, tmp_path / "out")
    return tmp_path / "out"


@pytest.mark.parametrize("command", COPIES + EXPORTS)
def test_a_command_for_students_writes_no_secret(private, handout, command, tmp_path, capsys):
    out = folder_for(command, handout, tmp_path)
    before = sorted(tmp_path.rglob("*"))
    if command.startswith(("export homework", "export quiz")):
        assert bitlab(command, out, private) == 0 and any(out.iterdir())
    else:
        assert bitlab(command, out, private) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert "has homework" in line and "bitlab export homework" in line
        assert sorted(tmp_path.rglob("*")) == before
    assert secrets_in(tmp_path, private) == set()


@pytest.mark.parametrize("command", ADVISED)
def test_the_handout_works_in_its_place(private, handout, command, tmp_path):
    out = folder_for(command, handout, tmp_path)
    assert bitlab(command, out, handout) == 0
    lesson = next(out.glob("01_permissions.*")).read_text("utf-8")
    assert "apply_umask" in lesson and "<summary>Solution" not in lesson
    assert secrets_in(out, private) == set()


def test_the_teacher_still_gets_the_solutions(private, tmp_path):
    assert bitlab("export solutions OUT", tmp_path, private) == 0
    assert secrets_in(tmp_path, private) == {"return (mode >> 3) & 0b111", "return mode & ~umask"}
