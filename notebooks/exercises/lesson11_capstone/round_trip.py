"""Judges a `save` and a `load` together, by a round trip through a store of float32 values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from bitlab.checking import (
    Case,
    Exercise,
    Function,
    Guarded,
    Status,
    Verdict,
    borrowed,
    describe,
    is_stub,
    restoring,
    same,
)
from bitlab.save_and_load import VALUE_BITS, Broken, Pair, difference, is_safe, stored

BATCH = 16  # states saved before any is loaded, so that keeping the latest one is no use
WITNESSES = 40  # states on which a slip must show too, before it is named
STEPS_PER_CHECK = 1_500_000

KEPT_OUTSIDE = (
    "Loading counts on something that saving left behind, outside the list. The game is switched "
    "off between the two, and only the returned values are kept."
)
ROUNDED = (
    "The store rounded a value. A float32 is sure to hold only whole numbers up to 2**24: "
    "how many bits does each of your values use?"
)
FLOATS_COME_BACK = (
    "The store hands back floats, such as `72.0`, and your `load` works only when they are "
    "ints. Turn each value back into an int before you use it."
)
NOT_A_DICT = "Loading must build the whole dict again, with the same keys as the state."

# Given states and what came back for each, the failing one first, says what they all show.
Slip = Callable[[Sequence[tuple[Any, Any]]], str | None]


@dataclass(frozen=True)
class _RoundTrip:
    pair: Pair
    exercise: Exercise
    slip: Slip
    least: int  # values that any design needs
    most: int | None  # values that the card holds

    def verdict(self, status: Status, summary: str, **more: Any) -> Verdict:
        return Verdict(exercise=self.exercise.name, status=status, summary=summary, **more)

    def broken(self, state: Any, trouble: Broken) -> Verdict:
        outcome = trouble.outcome
        return self.verdict(
            "error",
            str(trouble),
            counterexample=(state,),
            wanted=state,
            mistake=trouble.mistake,
            line=outcome.problem.line if outcome.problem else "",
            printed=outcome.printed,
        )

    def brought_back(self, state: Any) -> Any:
        try:
            with restoring(self.pair.shared):
                code = self.pair.save(state)
            return self.pair.load(stored(code))
        except Broken:
            return None

    def cause(self, state: Any, got: Any) -> str | None:
        if not isinstance(got, dict):
            return NOT_A_DICT
        trips = [(state, got)]
        for case in islice(self.exercise.inputs.cases(), WITNESSES):
            if self.is_spent:
                return None
            trips.append((case.args[0], self.brought_back(case.args[0])))
        return self.slip(trips)

    @property
    def is_spent(self) -> bool:
        return self.pair.saving.steps_taken + self.pair.loading.steps_taken > STEPS_PER_CHECK

    def failure(self, state: Any, code: list[float]) -> Verdict | None:
        """How this code fails to bring its state back, and why."""
        kept = stored(code)
        try:
            got = self.pair.load(kept)
            if same(state, got):
                return None
            failed = self.verdict(
                "wrong",
                difference(state, got),
                counterexample=(state,),
                wanted=state,
                got=got,
                mistake=self.cause(state, got),
            )
        except Broken as trouble:
            failed = self.broken(state, trouble)
        rounded = [(a, b) for a, b in zip(code, kept, strict=True) if not same(b, a)]
        note = f"Its code was `{describe(code)}`."
        if rounded:
            note = "`{}` went into the store, and `{}` came out.".format(*map(describe, rounded[0]))
        failed = replace(failed, notes=(note,))
        if self.pair.keeps_state_outside(state):
            return replace(failed, mistake=KEPT_OUTSIDE)
        if rounded:
            return replace(failed, mistake=ROUNDED)
        if self.pair.restores(state, code):
            return replace(failed, mistake=FLOATS_COME_BACK)
        return failed

    def run(self) -> Verdict:
        pair, states = self.pair, [case.args[0] for case in self.exercise.inputs.cases()]
        codes: list[list[float]] = []
        while batch := states[len(codes) : len(codes) + BATCH]:
            with restoring(pair.shared):
                for state in batch:
                    try:
                        codes.append(pair.save(state))
                    except Broken as trouble:
                        return self.broken(state, trouble)
            for state, code in zip(batch, codes[-len(batch) :], strict=True):
                if failed := self.failure(state, code):
                    if not failed.mistake and (size := max(map(len, codes))) < self.least:
                        short = f"Your longest code has {size} values, and it takes {self.least}"
                        return replace(failed, mistake=f"{short} to tell every state apart.")
                    return failed
            if self.is_spent:
                break
        return self.borrowing(states[0], codes[0]) or self.score(codes)

    def borrowing(self, state: Any, code: list[float]) -> Verdict | None:
        for guarded, given in (self.pair.saving, state), (self.pair.loading, stored(code)):
            with restoring(self.pair.shared):
                helper = borrowed(guarded, [Case((given,))], self.exercise)
            if helper:
                return self.verdict("wrong", f"`{helper}` did the work. Design the code yourself.")
        return None

    def score(self, codes: list[list[float]]) -> Verdict:
        size, least = max(map(len, codes)), self.least
        unsafe = [value for code in codes for value in code if not is_safe(value)]
        if self.most is not None and (unsafe or size > self.most):
            return self.verdict("wrong", f"every state came back, but {self.misfit(size, unsafe)}")
        note = f"Size: your longest code has {size} values; the least possible is {least}."
        if unsafe:
            note = (
                f"Size: your longest code has {size} values, but it gets no score against the "
                f"least possible, {least}. That is for whole numbers from 0 to 2**24 - 1, and "
                f"one of yours is `{describe(unsafe[0])}`."
            )
        elif size < least:
            summary = f"{size} values cannot tell every state apart: that takes {least}."
            return self.verdict("wrong", summary, mistake=KEPT_OUTSIDE)
        elif size == least:
            note += " No design can do better."
        save, load = self.pair.names.values()
        summary = f"`{load}` brought back all {len(codes):,} states that `{save}` was given."
        scored = None if unsafe else size
        return self.verdict("passed", summary, notes=(note,), tried=len(codes), size=scored)

    def misfit(self, size: int, unsafe: list[float]) -> str:
        if unsafe:
            allowed = "this card takes only whole numbers from 0 to 2**24 - 1"
            return f"{allowed}, and one of yours is `{describe(unsafe[0])}`."
        return f"your longest code has {size} values, and this card holds {self.most}."


def judge_for(
    states: int, slip: Slip, most: int | None = None
) -> Callable[[Function, Exercise], Verdict]:
    """A judge of answers that return (save, load), for a game with so many possible states.

    With `most`, a code must fit in that many 24-bit values.
    """
    least = -(-(states - 1).bit_length() // VALUE_BITS)

    def judge(answer: Function, exercise: Exercise) -> Verdict:
        name = exercise.name

        def is_pair(value: Any, _: Any) -> bool:
            return isinstance(value, tuple | list) and len(value) == 2 and all(map(callable, value))

        outcome = Guarded(answer).run((), read=is_pair)
        if outcome.problem or not outcome.value:
            status: Status = "unattempted" if is_stub(answer) else "error"
            given = exercise.unanswered_source.splitlines()[-1].strip()
            summary = f"`{name}` must take no parameters, and be just `{given}`."
            notes = (f"It {outcome.problem.text}",) if outcome.problem else ()
            return Verdict(exercise=name, status=status, summary=summary, notes=notes)
        # The guarded call shows that it ends. This one gives the learner's functions, not copies.
        trip = _RoundTrip(Pair(*answer()), exercise, slip, least, most)
        if unwritten := " and ".join(f"`{name}`" for name in trip.pair.unwritten):
            return trip.verdict(
                "unattempted",
                f"replace the `...` in {unwritten} with your code, run that cell, then this one.",
            )
        return trip.run()

    return judge
