import copy
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bitlab.course.merging import merge, text_digest


def cell(id, source, exercise=None, kind="code"):
    metadata = {"bitlab": {"exercise": exercise}} if exercise else {}
    return {"id": id, "cell_type": kind, "source": source.splitlines(True), "metadata": metadata}


def notebook(*cells, revision=1):
    return {"cells": copy.deepcopy(list(cells)), "metadata": {"bitlab": {"revision": revision}}}


def sources(merged):
    return ["".join(cell["source"]) for cell in merged.notebook["cells"]]


TITLE, NEW_TITLE = cell("t", "# Old", kind="markdown"), cell("t", "# New", kind="markdown")
WIDTH, TOY = cell("w", "WIDTH = 8"), cell("toy", "Toy(1)")
F, CHECK_F = cell("f", "def f(x):\n    ...", "f"), cell("cf", "check(f)")
G = cell("g", "def g(x):\n    ...", "g")
MY_F = cell("f", "def f(x):\n    return x", "f")
OLD = notebook(TITLE, WIDTH, TOY, F, CHECK_F)
NEW = notebook(NEW_TITLE, G, F | {"id": "f2"}, CHECK_F, TOY, revision=2)
HANDED_OUT = {cell["id"]: text_digest(cell) for cell in OLD["cells"]}


def merged(*cells, into=NEW):
    return merge(notebook(*cells), into, HANDED_OUT)


def test_an_untouched_lesson_becomes_the_new_one():
    result = merged(*OLD["cells"])
    assert sources(result) == [
        "# New",
        "def g(x):\n    ...",
        "def f(x):\n    ...",
        "check(f)",
        "Toy(1)",
    ]
    assert result[1:] == ([], 0, ["g"]) and result.notebook["metadata"] == NEW["metadata"]


@pytest.mark.parametrize("lost", [{}, {"metadata": {}}, {"metadata": {}, "id": "theirs"}])
def test_an_answer_takes_the_place_of_its_starter(lost):
    result = merged(TITLE, MY_F | lost, CHECK_F)
    assert result.notebook["cells"][2] == MY_F | {"id": "f2"} and result.answers == ["f"]


def test_added_cells_stay_by_their_neighbours():
    result = merged(TITLE, TOY, cell("a", "import math"), MY_F, CHECK_F, cell("b", "f(3)"))
    assert sources(result)[2:6] == ["import math", "def f(x):\n    return x", "check(f)", "f(3)"]
    assert result.other_cells == 2


def test_a_dropped_cell_stays_if_an_answer_needs_it():
    answer = cell("f", "def f(x):\n    return x % WIDTH", "f")
    assert "WIDTH = 8" in sources(merged(TITLE, WIDTH, answer))
    assert "WIDTH = 8" not in sources(merged(TITLE, WIDTH, MY_F))


def test_a_changed_cell_replaces_ours_unless_ours_has_changed_too():
    assert sources(merged(cell("toy", "Toy(2)")))[-2:] == ["check(f)", "Toy(2)"]
    revised = notebook(cell("toy", "Toy(1, fast=True)"))
    assert sources(merged(cell("toy", "Toy(2)"), into=revised)) == ["Toy(1, fast=True)", "Toy(2)"]


cells = st.sampled_from(OLD["cells"]) | st.builds(
    cell,
    st.sampled_from([None, "t", "f", "f2", "g", "mine"]),
    st.sampled_from(["def f(x): return WIDTH", "def g(:", "%time f(1)", "é = 1", "Toy(3)"]),
    st.sampled_from([None, "f", "g", "gone"]),
    st.sampled_from(["code", "markdown", "raw"]),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(cells, max_size=8))
def test_nothing_that_a_learner_wrote_is_lost(theirs):
    mine, newer = notebook(*map(copy.deepcopy, theirs)), copy.deepcopy(NEW)
    result = merge(mine, newer, HANDED_OUT)
    written = ["".join(c["source"]) for c in theirs if c not in OLD["cells"]]
    assert all(sources(result).count(text) >= written.count(text) for text in written)
    ids = [cell["id"] for cell in result.notebook["cells"]]
    assert len(set(ids)) == len(ids) and {"t", "toy", "cf"} <= set(ids)
    assert mine["cells"] == theirs and newer == NEW


def test_merging_needs_no_nbformat():
    code = "import sys, bitlab.course.merging; sys.exit('nbformat' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_choices_in_predictions_move_too():
    mine = notebook(*OLD["cells"])
    mine["metadata"]["bitlab"]["choices"] = {"carry": "16"}
    about = merge(mine, NEW, HANDED_OUT).notebook["metadata"]["bitlab"]
    assert about == {"revision": 2, "choices": {"carry": "16"}}
