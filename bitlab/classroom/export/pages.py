"""The course as linked web pages that need no network and no kernel."""

import re
from collections.abc import Sequence

import jinja2
from nbconvert import HTMLExporter
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output
from pygments.formatters import HtmlFormatter

from bitlab.course.lessons import DEMO_TAG, Lesson, helps_with, solved
from bitlab.course.refresh import execute
from bitlab.draw import feedback
from bitlab.draw.markup import RUN_TO_PLAY, Html, join, page, prose, storable, tag
from bitlab.exercises import Course

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
_LIVE = "In the notebook, this picture is live."
_BY_SOLUTIONS = "Drawn with the solutions. In the notebook, it is live and runs your code."


def name_of(lesson: Lesson) -> str:
    return lesson.path.with_suffix(".html").name


def _render(title: str, body: str, current: Lesson | None, among: Sequence[Lesson]) -> bytes:
    html = _TEMPLATES.get_template("page.html").render(
        title=title,
        body=Html(body),
        current=current,
        lessons=[(lesson, name_of(lesson)) for lesson in among],
        course=among[0].course,
        code_colors=Html(HtmlFormatter(style="xcode").get_style_defs(".highlight")),
    )
    return html.encode()


def index(among: Sequence[Lesson]) -> bytes:
    return _render(among[0].course.title, "", None, among)


def _folded(summary: str, content: Html) -> Html:
    return tag("details", tag("summary", summary), content)


def _for_reading(cell: NotebookNode, course: Course, has_solutions: bool) -> list[NotebookNode]:
    """What needs a kernel in the notebook (hints, solutions, predictions) unfolds on the page."""
    kept, folds = [cell], []
    if asked := re.fullmatch(r'predict\("(\w+)"\)', cell.source):
        prediction = course.predictions[asked[1]]
        question = page(feedback.prediction(prediction, None))
        kept, folds = [], [storable(question), _folded("Answer", feedback.reasons(prediction))]
    elif helped := helps_with(cell):
        exercise = course.exercises[helped]
        kept = []
        folds = [_folded(f"Hint {i}", prose(text)) for i, text in enumerate(exercise.hints, 1)]
        if has_solutions:
            folds.append(_folded("Solution", tag("pre", exercise.solution_source)))
    # As an output, since nbconvert strips the styles and <details> from other kinds of cell.
    shown = new_output("display_data", {"text/html": str(join(folds))})
    sourceless = new_code_cell(outputs=[shown], metadata={"transient": {"remove_source": True}})
    return kept + [sourceless] * bool(folds)


def _is_waiting(cell: NotebookNode) -> bool:
    """Whether this cell shows a toy that needs a function of the learner's."""
    return "Waiting for your" in str(cell.get("outputs"))


def _set_toys_going(notebook: NotebookNode, course: Course) -> None:
    """Draw the waiting toys with the solutions. Only the cells that they may need are run."""
    toys = {cell.id: cell for cell in notebook.cells if _is_waiting(cell)}
    if not toys:
        return
    worked = solved(notebook, course)
    last = max(i for i, cell in enumerate(worked.cells) if cell.id in toys)
    worked.cells = [
        cell
        for cell in worked.cells[: last + 1]
        if cell.id in toys
        or not (DEMO_TAG in cell.metadata.get("tags", []) or cell.source.startswith("check("))
    ]
    for cell in execute(worked, course.folder).cells:
        if cell.id in toys:
            toys[cell.id].outputs = cell.outputs
            data = cell.outputs[-1].data
            data["text/html"] = data["text/html"].replace(RUN_TO_PLAY, _BY_SOLUTIONS)


def lesson_page(lesson: Lesson, among: Sequence[Lesson]) -> bytes:
    notebook = lesson.read()
    has_solutions = not notebook.metadata.get("bitlab", {}).get("homework")
    if has_solutions:
        _set_toys_going(notebook, lesson.course)
    notebook.cells = [
        part for cell in notebook.cells for part in _for_reading(cell, lesson.course, has_solutions)
    ]
    exporter = HTMLExporter(
        template_name="basic",
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    body, _ = exporter.from_notebook_node(notebook)
    # nbconvert's own way to leave these out takes the headings' IDs too, and links need those.
    body = re.sub(r'<a class="anchor-link".*?</a>', "", body)
    for other in among:
        body = body.replace(f'href="{other.path.name}', f'href="{name_of(other)}')
    names = [r'\d\d[^"/]*\.ipynb', *map(re.escape, lesson.course.extra_notebooks)]
    left_out = rf'<a href="(?:{"|".join(names)})(?:#[^"]*)?">(.*?)</a>'
    body = re.sub(left_out, r"\1", body, flags=re.DOTALL)
    body = body.replace(RUN_TO_PLAY, _LIVE)
    return _render(str(lesson), body, lesson, among)
