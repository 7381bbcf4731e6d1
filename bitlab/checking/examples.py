"""Examples stand in for functions that an exercise must not carry: its solution, for one."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from bitlab.checking.inputs import Cases, Domain
from bitlab.checking.running.encoding import encoded
from bitlab.checking.running.guard import Args, Outcome


def key_of(args: Args) -> str:
    return json.dumps(encoded(list(args)))


class Examples(Cases):
    """The only inputs whose results are known, simplest first."""

    def __init__(
        self, names: Sequence[str], args: Sequence[Args], domains: Sequence[Domain] = ()
    ) -> None:
        super().__init__(names, lambda rng: args)
        self.args, self.domains = args, tuple(domains)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {key_of(args): position for position, args in enumerate(self.args)}


class Recorded:
    """What a function did on some examples. It can be called, or run as a Guarded is."""

    def __init__(
        self,
        examples: Examples,
        outcomes: Sequence[Outcome],
        *,
        steps: Sequence[int] = (),
        constructs: Iterable[str] = (),
    ) -> None:
        self.steps_taken = 0
        self.constructs = set(constructs)  # as `matching.constructs` found them
        self._examples, self._outcomes, self._steps = examples, outcomes, steps

    def run(self, args: Args, steps: int = 0) -> Outcome:
        position = self._examples.positions.get(key_of(args))
        if position is None:
            raise LookupError("a handout has no solution, and this is not one of its examples")
        self.steps_taken += self._steps[position] if self._steps else 0
        return self._outcomes[position]

    def __call__(self, *args: Any) -> Any:
        return self.run(args).value
