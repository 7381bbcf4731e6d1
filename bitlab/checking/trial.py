"""Runs one answer against one exercise's solution, an input at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bitlab.checking.declarations import Exercise
from bitlab.checking.inputs import Case
from bitlab.checking.running.guard import Outcome, copied
from bitlab.checking.running.plain_data import plain

MAX_SHRINK_CALLS = 3_000
SHRINK_STEPS = 600_000


@dataclass(frozen=True)
class Failure:
    case: Case
    wanted: Any
    outcome: Outcome
    objection: str | None = None  # from an exercise's own `accept`

    @property
    def ran_away(self) -> bool:
        return self.outcome.was_stopped


class Trial:
    def __init__(self, exercise: Exercise, answer: Callable[..., Any]) -> None:
        self.exercise = exercise
        self.guarded = exercise.guarded(answer)

    def wanted(self, case: Case) -> Any:
        return plain((self.exercise.quick or self.exercise.solution)(*copied(case.args)))

    def failure(self, case: Case, steps: int | None = None) -> Failure | None:
        """How the answer fails on this input, or None if it is right."""
        return self.compared(case, self.guarded.run(case.args, steps or self.exercise.steps))

    def compared(self, case: Case, outcome: Outcome) -> Failure | None:
        exercise = self.exercise
        if exercise.accept and not outcome.problem and outcome.value is not None:
            objection = exercise.accept(outcome.value, *case.args)
            return Failure(case, self.wanted(case), outcome, objection) if objection else None
        wanted = self.wanted(case)
        if outcome.problem or not exercise.agrees(wanted, outcome.value):
            return Failure(case, wanted, outcome)
        return None

    def shrink(self, failure: Failure) -> Failure:
        """Move to ever simpler inputs for as long as they fail too."""
        step_limit = self.guarded.steps_taken + SHRINK_STEPS
        calls = 0
        while not failure.ran_away:
            for case in self.exercise.inputs.simpler(failure.case):
                calls += 1
                if calls > MAX_SHRINK_CALLS or self.guarded.steps_taken > step_limit:
                    return failure
                if simpler := self.failure(case):
                    failure = simpler
                    break
            else:
                break
        return failure
