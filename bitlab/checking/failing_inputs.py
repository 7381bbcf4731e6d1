"""Exercises that give a nearly right function, and ask for an input on which it goes wrong."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bitlab.checking.declarations import Exercise, Function, exercise
from bitlab.checking.inputs import Bits, Cases, Whole
from bitlab.checking.running.plain_data import describe
from bitlab.checking.running.source import as_learner_writes, with_docstring


def failing_input(
    suspect: Function,
    right: Function,
    inputs: Mapping[str, Bits | Whole],
    **options: Any,
) -> Callable[[Function], Exercise]:
    """Declare a function that takes nothing, and returns an input that `suspect` gets wrong.

    That is a number, or a tuple where `inputs` names several. `suspect` is written into the
    answer cell, so it may use only names that the notebook defines or `helpers` lists.
    """

    def objection(found: Any) -> str | None:
        values = [found] if len(inputs) == 1 else found
        if not isinstance(values, list | tuple) or len(values) != len(inputs):
            return f"Return {len(inputs)} numbers, as in `return {', '.join(inputs)}`."
        for (name, domain), value in zip(inputs.items(), values, strict=True):
            if type(value) is not int or value not in domain:
                return f"`{name}` must be a whole number from {domain.low:,} to {domain.high:,}."
        if (result := suspect(*values)) != right(*values):
            return None
        call = f"{suspect.__name__}({', '.join(map(describe, values))})"
        return f"But `{call}` is `{describe(result)}`, as it should be."

    def declare(solution: Function) -> Exercise:
        given = with_docstring(as_learner_writes(suspect), inspect.getdoc(suspect))
        no_inputs = Cases([], lambda rng: [()], complete=True)
        plain = exercise(no_inputs, accept=objection, is_about_code=False, **options)(solution)
        stub = f"{given}\n\n\n{plain.unanswered_source}"
        return replace(plain, stub=stub, helpers=[*plain.helpers, given])

    return declare
