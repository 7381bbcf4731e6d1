"""A learner's `save` and `load`, and the store of float32 values that lies between them.

Each function runs in its own copy of the notebook's names, and whatever `save` puts in a shared
list or dict is taken out again before `load` runs. So only the stored values pass between them.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bitlab.checking import (
    NO_RETURN,
    PRINT_FOR_RETURN,
    Function,
    Guarded,
    Outcome,
    describe,
    disassembled,
    is_stub,
    name_of,
    reachable,
    restoring,
    same,
)
from bitlab.errors import ToyTrouble
from bitlab.floats import FLOAT32

VALUE_BITS = FLOAT32.stored + 1
MAX_VALUES = 4096


class Broken(ToyTrouble):
    """One of the two functions gave nothing that can be used."""

    def __init__(self, text: str, outcome: Outcome | None = None, mistake: str | None = None):
        super().__init__(text)
        self.outcome, self.mistake = outcome or Outcome(), mistake


def is_safe(value: float) -> bool:
    """Whether this is one of the whole numbers that count towards a score."""
    return 0 <= value < 1 << VALUE_BITS and value % 1 == 0


def stored(values: Sequence[float]) -> list[float]:
    """What the store gives back."""
    return [float(value) if is_safe(value) else FLOAT32.nearest(value) for value in values]


def _globals(guarded: Guarded, verb: str) -> set[str]:
    steps = (step for f in guarded.copy.definitions for step in disassembled(f.__code__))
    return {step.argval for step in steps if step.opname == f"{verb}_GLOBAL"}


class Pair:
    """A learner's two functions under guard. Calling either may raise Broken."""

    def __init__(self, save: Function, load: Function) -> None:
        functions = {"save": save, "load": load}
        for name, function in functions.items():
            if not callable(function):
                raise TypeError(f"{name} must be a function: pass {name}, with no brackets")
        self.names = {role: name_of(function, role) for role, function in functions.items()}
        self.unwritten = [self.names[role] for role, f in functions.items() if is_stub(f)]
        self.saving, self.loading = Guarded(save, ["state"]), Guarded(load, ["values"])
        self.shared = reachable(self.saving)

    def _call(self, role: str, guarded: Guarded, argument: Any) -> Outcome:
        name = self.names[role]
        # The game still needs its state, but `load` may use up its list of values.
        outcome = guarded.run((argument,), copy_args=role == "save")
        if outcome.problem:
            raise Broken(f"Your `{name}` {outcome.problem.text}", outcome)
        if outcome.value is None:
            mistake = PRINT_FOR_RETURN if outcome.printed else NO_RETURN
            raise Broken(f"Your `{name}` gave `None`.", outcome, mistake)
        return outcome

    def save(self, state: Any) -> list[float]:
        """The state's code. Call this inside `restoring(pair.shared)`."""
        outcome = self._call("save", self.saving, state)
        name, values = self.names["save"], outcome.value
        is_list = isinstance(values, list | tuple | bytes)
        if not is_list or not all(isinstance(value, int | float) for value in values):
            gave = f"Your `{name}` gave `{describe(values, 80)}`"
            raise Broken(f"{gave}, and the store takes a flat list of numbers.", outcome)
        if len(values) > MAX_VALUES:
            text = f"Your `{name}` gave {len(values):,} values, and the store holds {MAX_VALUES:,}."
            raise Broken(text, outcome)
        return list(values)

    def load(self, values: Sequence[float]) -> Any:
        return self._call("load", self.loading, list(values)).value

    def restores(self, state: Any, values: Sequence[float]) -> bool:
        try:
            return same(state, self.load(values))
        except Broken:
            return False

    def keeps_state_outside(self, state: Any) -> bool:
        """Whether a round trip that failed was counting on something besides the values."""
        left = _globals(self.saving, "STORE") - _globals(self.loading, "STORE")
        if left & _globals(self.loading, "LOAD"):
            return True
        with restoring(self.shared), suppress(Broken):
            return self.restores(state, stored(self.save(state)))
        return False


def difference(wanted: Any, got: Any, where: str = "state") -> str:
    """The first place where two unlike values part."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        if wanted.keys() != got.keys():
            return f"`{where}` needs the keys `{list(wanted)}`, not `{describe(list(got))}`."
        key = next(key for key in wanted if not same(wanted[key], got[key]))
        return difference(wanted[key], got[key], f'{where}["{key}"]')
    if isinstance(wanted, list) and isinstance(got, list | tuple):
        if len(wanted) != len(got):
            return f"`{where}` went in with {len(wanted)} items and came back with {len(got)}."
        i = next(i for i, item in enumerate(wanted) if not same(item, got[i]))
        return difference(wanted[i], got[i], f"{where}[{i}]")
    return f"`{where}` went in as `{describe(wanted, 50)}` and came back as `{describe(got, 50)}`."
