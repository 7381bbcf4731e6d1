"""Judges every solution, starter, listed mistake and sample answer, and compares the verdicts.

After a deliberate change, run `python -m tests.transcript` and read the diff.
"""

import sys

import pytest

from bitlab.checking import is_stub
from tests.sweeps import slow
from tests.transcript.entries import HERE, PYTHON, entries, recorded

pytestmark = pytest.mark.repair

RECORD_AGAIN = "if this change is meant, run: python -m tests.transcript"
FIRST_MISTAKES = {entry.exercise.lesson: entry for entry in reversed(entries()) if entry.mistake}


def each(kind, is_slow=lambda entry: False):
    chosen = [slow(entry) if is_slow(entry) else entry for entry in entries() if entry.kind == kind]
    return pytest.mark.parametrize("entry", chosen, ids=lambda e: f"{e.exercise.lesson} {e.title}")


def assert_as_recorded(entry, verdict):
    if sys.version_info[:2] == PYTHON:
        assert entry.text(verdict) == recorded(entry.file)[entry.title], RECORD_AGAIN


def test_the_transcript_lists_what_the_course_has():
    files = {*HERE.glob("*.txt"), *(entry.file for entry in entries())}
    listed = {(file, title) for file in files for title in recorded(file)}
    assert listed == {(entry.file, entry.title) for entry in entries()}, RECORD_AGAIN


@each("solution")
def test_the_solution_as_shown_to_a_learner_passes_by_itself(entry):
    verdict, rules = entry.verdict(), entry.exercise.rules
    assert verdict.ok, str(verdict)
    if rules and rules.best:
        assert verdict.operators == rules.best
    assert_as_recorded(entry, verdict)


@each("starter")
def test_a_bug_hunt_starts_unattempted_and_shows_its_symptom(entry):
    verdict = entry.verdict()
    assert not is_stub(entry.function())
    assert verdict.status == "unattempted"
    assert verdict.counterexample is not None
    assert_as_recorded(entry, verdict)


@each("mistake", is_slow=lambda entry: entry is not FIRST_MISTAKES[entry.exercise.lesson])
def test_a_listed_mistake_gets_its_own_message_and_its_repair(entry):
    verdict = entry.verdict()
    assert verdict.status in ("wrong", "error")
    assert verdict.mistake == entry.mistake.message
    assert verdict.counterexample is not None
    assert_as_recorded(entry, verdict)


@pytest.mark.slow
@each("answer")
def test_a_sample_answer_gets_its_verdict(entry):
    verdict = entry.verdict()
    assert verdict.ok == entry.is_right
    assert_as_recorded(entry, verdict)
