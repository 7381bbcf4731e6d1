"""Every solved lesson gets the desktop's verdicts in Chromium, with no other host in reach."""

import json
import re

import pytest
from playwright.sync_api import expect

from bitlab.checking.verdict import TITLES
from bitlab.course import saved
from bitlab.course.folder import shipped_files
from bitlab.course.lessons import DEMO_TAG, NOTEBOOKS, exercise_of, read, solved
from bitlab.draw.markup import RUN_TO_PLAY
from bitlab.exercises import catalogue
from tests.browser.lab import PANEL
from tests.transcript.entries import HERE, recorded

pytestmark = pytest.mark.site

FILES = [str(path) for path in shipped_files() if path.suffix == ".ipynb"]


def run_afresh(python, notebook):
    """In the notebook that is open, as starting a Python for each would double the time."""
    python.run("%reset -f")
    python.page.evaluate(
        f"""cells => {{
            const model = {PANEL}.content.model.sharedModel;
            model.deleteCellRange(0, model.cells.length);
            model.insertCells(0, cells.map(cell => cell.outputs ? {{...cell, outputs: []}} : cell));
        }}""",
        json.loads(json.dumps(notebook.cells)),
    )
    python.run_all()
    python.save()
    return saved.parse(json.dumps(python.stored(FILES[0])).encode())


def outputs(notebook):
    return [(cell.id, output) for cell in notebook.cells for output in cell.get("outputs", [])]


def verdicts(notebook):
    marked = (
        o for _, o in outputs(notebook) if "status" in o.get("metadata", {}).get("bitlab", {})
    )
    return [(o.metadata.bitlab.exercise, o.data["text/plain"].split()) for o in marked]


def on_desktop(name):
    """The words of the verdict on an exercise's solution, as tests/transcript has recorded it."""
    entry = recorded(HERE / f"{catalogue()[name].lesson}.txt")[f"{name}: solution"]
    _, status, *texts = re.split(r"^\w+:", entry.replace("`", ""), flags=re.MULTILINE)
    return " ".join([f"{TITLES[status.strip()]}:", *texts]).split()


def charts(notebook):
    return [cell for cell, output in outputs(notebook) if "image/png" in output.get("data", {})]


@pytest.mark.parametrize("file", FILES)
def test_a_solved_notebook_gets_the_desktops_verdicts_and_its_toys_are_live(python, file):
    shipped = read(NOTEBOOKS / file)
    worked = solved(shipped)
    here = run_afresh(python, worked)
    assert [(cell, o.evalue) for cell, o in outputs(here) if o.output_type == "error"] == []
    assert charts(here) == charts(shipped)  # as stored, since matplotlib is out of reach
    live = python.page.locator(".jp-OutputArea-output:has(.bitlab-live, .widget-text)")
    expect(live).to_have_count(sum(RUN_TO_PLAY in str(output) for _, output in outputs(shipped)))
    for cell, output in outputs(here):
        if "could not be downloaded" in str(output):
            assert cell in charts(shipped), output.data["text/plain"]

    assert saved.saved_verdicts(here).keys() >= set(map(exercise_of, worked.cells)) - {None}
    for notebook in (here, shipped):
        notebook.cells = [c for c in notebook.cells if DEMO_TAG not in c.metadata.get("tags", [])]
    assert verdicts(here) == [(name, on_desktop(name)) for name, _ in verdicts(shipped)]
