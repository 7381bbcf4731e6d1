"""Progress, where the notebook has changed since a real kernel checked its answers."""

import copy

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from bitlab import fingerprint
from bitlab.course.lessons import exercise_of, write
from bitlab.course.progress import read_progress
from bitlab.course.refresh import execute
from tests.course.released import solved_first_revision

SOURCES = [
    "from bitlab import check\nNONE = 0",
    "def either(a, b):\n    return a | b | NONE",
    "%time pass\ndef collect(save, part):\n    return either(save, part)",
    "check(collect)",
]


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    notebook = new_notebook(cells=[*map(new_code_cell, SOURCES)])
    return execute(notebook, tmp_path_factory.mktemp("kernel"))


@pytest.mark.parametrize(
    ("old", "new", "state"),
    [
        ("return either", '"""Doc."""\n    # why\n    return  either', "solved"),
        ("import check", "import check, hint\nUNUSED = 1", "solved"),
        ("either(save, part)", "save + part", "written"),
        ("either(save, part)", "either(save, part", "written"),
        ("a | b", "a ^ b", "written"),
        ("NONE = 0", "NONE = 1", "written"),
        (SOURCES[2], "", "unattempted"),
    ],
)
def test_a_verdict_counts_while_its_code_is_there(checked, tmp_path, old, new, state):
    notebook = copy.deepcopy(checked)
    for cell in notebook.cells:
        cell.source = cell.source.replace(old, new)
        if "def collect" in cell.source:
            cell.metadata = {"bitlab": {"exercise": "collect"}}
    write(notebook, tmp_path / "mine.ipynb")
    assert read_progress(tmp_path)[0][2].core["collect"] == state


def test_a_stored_fingerprint_keeps_matching():
    cell = "def collect(save, part):\n    return save | part"
    assert fingerprint.of_names([cell]) == {("collect", "b97de2ef29a1")}


def test_progress_names_the_cell_that_stopped_a_run(tmp_path):
    notebook = solved_first_revision("02")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    broken = next(cell for cell in code if exercise_of(cell))
    for cell in code[code.index(broken) + 1 :]:
        cell.outputs, cell.execution_count = [], None
    broken.source = "def collect(save, part)\n    return save | part"
    broken.outputs = [new_output("error", ename="SyntaxError", evalue="", traceback=[])]
    write(notebook, tmp_path / "mine.ipynb")
    standings, (problem,) = read_progress(tmp_path)
    assert set(standings[2].core.values()) == {"written"}
    assert "stopped with SyntaxError in the cell that starts `def collect(save, part)`" in problem


def test_the_scoreboard_counts_a_verdict_while_its_code_is_in_the_kernel(tmp_path):
    changes = [
        "from bitlab import scoreboard",
        "def collect(save, part):\n    return save + part",
        SOURCES[2] + "  # as it was",
        "NONE = 1",
        "NONE = 0",
        "del collect",
    ]
    sources = [*SOURCES, *(cell for change in changes for cell in (change, 'scoreboard("02")'))]
    cells = execute(new_notebook(cells=[*map(new_code_cell, sources)]), tmp_path).cells
    boards = [cell.outputs[0].data["text/plain"] for cell in cells[len(SOURCES) + 1 :: 2]]
    assert [(board[0], board.splitlines()[1]) for board in boards] == 3 * [
        ("1", "collect: proved"),
        ("0", "collect: changed since it was checked"),
    ]
