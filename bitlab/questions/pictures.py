"""The parts of a question that the screen and the printed page share."""

from collections.abc import Sequence
from itertools import groupby

from bitlab.draw.grid import Row, grid
from bitlab.draw.markup import Html, line, stack
from bitlab.questions.question import Question, Step
from bitlab.questions.spelling import spelled


def drawn(steps: Sequence[Step], question: Question) -> Html | None:
    """Sentences, pictures and bits. Rows that follow one another are lined up."""
    parts = []
    for are_rows, run in groupby(steps, lambda step: isinstance(step, Row)):
        if are_rows:
            rows = [row for row in run if isinstance(row, Row)]
            parts.append(grid(rows, question.width, layout=question.layout))
        else:
            parts += [step if isinstance(step, Html) else line(step) for step in run]
    return stack(*parts) if parts else None


def answer_of(question: Question) -> str:
    return spelled(question.answer, question.base, question.width)


def prompt(question: Question) -> str:
    """What stands before the place for the answer."""
    return "as hex bytes" if question.base == "bytes" else f"in {question.base}"
