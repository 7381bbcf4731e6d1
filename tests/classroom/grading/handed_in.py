"""Builds notebooks and batches as students and platforms make them."""

import csv
import io
import re
import time
import zipfile
from html import unescape

import nbformat
import psutil

from bitlab.course.lessons import exercise_of, lessons, solved
from bitlab.exercises import exercises_of

LESSON = "02"
CORE = lessons()[LESSON].core
NAMES = [exercise.name for exercise in exercises_of(LESSON)]
PATIENT = ["--cell-seconds=600", "--notebook-seconds=6000"]  # for a busy machine

RIGHT = "def collect(save, part):\n    return save | part"
ADDS = "def collect(save, part):\n    return save + part"
HAS_PART = "def has_part(save, part):\n    return save & part != 0"


def untouched(lesson=LESSON):
    return nbformat.writes(lessons()[lesson].read())


def answered(lesson=LESSON, **answers):
    """The whole lesson, solved but for these answers."""
    notebook = solved(lessons()[lesson].read())
    for cell in notebook.cells:
        cell.source = answers.get(exercise_of(cell), cell.source)
    return nbformat.writes(notebook)


def short(*cells, lesson=LESSON):
    """A quick notebook of these cells: each a source, or a source and its execution count."""
    notebook = nbformat.v4.new_notebook(metadata={"bitlab": {"lesson": lesson}})
    for cell in ["from bitlab import check", *cells]:
        source, count = (cell, None) if isinstance(cell, str) else cell
        notebook.cells.append(nbformat.v4.new_code_cell(source, execution_count=count))
    return nbformat.writes(notebook)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def put(path, files):
    """Write the files as a zip or as a folder, as the path's name says."""
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def rows(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def words(page):
    html = page.read_text(encoding="utf-8").partition("<body")[2].replace("\u200b", "")
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def has_ended(pid):
    """Whether a process is gone, or goes soon. One that nobody has reaped is gone too."""
    for _ in range(1200):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False
