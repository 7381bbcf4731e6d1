"""Runs one notebook and marks its exercises. Any right answer that it holds counts."""

import asyncio
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import monotonic
from typing import Any, get_args, get_type_hints

from bitlab.checking.verdict import Status
from bitlab.course.grading import homework, plan
from bitlab.course.grading.homework import Key
from bitlab.course.grading.kernel import RECORDER, Kernel, Trouble, fresh_kernel
from bitlab.course.grading.limits import Limits
from bitlab.course.grading.recorder import shortened
from bitlab.course.grading.records import Submission
from bitlab.course.grading.results import Mark, Result

Step = tuple[int, str]  # a cell's position, with "" to run it or an exercise to check after it

MAX_ERRORS = 10
_LOGGED = get_type_hints(Mark) | {"status": str, "picture": str}


class _KernelLost(Exception):
    pass


class _OutOfTime(Exception):
    pass


def marked(
    submissions: Sequence[Submission], limits: Limits
) -> Iterator[tuple[Submission, Result]]:
    """Each submission with its result, as it is finished. Closing this ends every kernel."""
    waiting, running = list(reversed(submissions)), dict[asyncio.Task[Result], Submission]()
    # Windows' default loop cannot watch a kernel's sockets.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with homework.keys_for(list(dict.fromkeys(s.lesson for s in submissions))) as keys, runner:
        while waiting or running:
            while waiting and len(running) < limits.jobs:
                each = waiting.pop()
                marking = mark(each, limits, keys.get(each.lesson.id))
                running[runner.get_loop().create_task(marking)] = each
            done, _ = runner.run(asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED))
            for task in done:
                yield running.pop(task), task.result()


async def mark(submission: Submission, limits: Limits, key: Key | None = None) -> Result:
    """Homework needs its key."""
    result = Result({}, submission.exercises)
    if not plan.own_cells(submission):
        names = [exercise.name for exercise in submission.exercises]
        result.marks = dict.fromkeys(names, Mark("unattempted", "It is as it was handed out."))
    else:
        await _Marking(submission, result, limits, key).run()
    if key:
        ids = {name: found.entered_id for name, found in result.marks.items()}
        result.exercises = [key.as_asked(e, ids[e.name]) for e in submission.exercises]
        result.entered_id = max(ids.values())
        homework.note_variant(submission, result)
    if result.untouched:
        result.warnings.append("Untouched: no exercise is attempted. Was it saved first?")
    lost = [n for n, m in result.marks.items() if n in submission.shown_solved and not m.ok]
    if lost:
        result.warnings.append(
            f"Saved as solved, but not solved when run afresh: {', '.join(lost)}. "
            "The answer, or a cell that it needs, may have been changed since."
        )
    return result


def _is_well_formed(record: dict[str, Any]) -> bool:
    """A notebook can write to the log too, and must not stop the others from being marked."""
    needed = {"source", "summary", "picture"} if "status" in record else {"source"}
    return (
        needed <= record.keys()
        and record.get("status", "error") in get_args(Status)
        and all(isinstance(value, _LOGGED.get(field, ())) for field, value in record.items())
    )


def _as_mark(record: dict[str, Any], trouble: Trouble | None) -> Mark:
    if not _is_well_formed(record):
        return Mark("error", "The record of its check was damaged.")
    if "status" not in record:  # its start; if no finish follows, this stands
        cause = trouble.text if trouble else "did not finish"
        return Mark("error", f"The check {cause}.", source=record["source"])
    picture = zlib.compress(record.pop("picture").encode(errors="replace"))
    return Mark(**record, packed_picture=picture)


class _Marking:
    def __init__(
        self, submission: Submission, result: Result, limits: Limits, key: Key | None
    ) -> None:
        self.submission, self.result, self.limits, self.key = submission, result, limits, key
        self.course = key.handout if key else submission.lesson.course
        self.cells = plan.cells_to_run(submission)
        self.names = [exercise.name for exercise in submission.exercises]
        self.deadline = 0.0
        self.troubles: dict[Step, Trouble] = {}  # these outlast a kernel
        self.found: dict[Step, list[tuple[str, Mark]]] = {}
        self.growth: dict[Step, int] = {}  # in this kernel's memory

    async def run(self) -> None:
        warnings = self.result.warnings
        finished = False
        while not finished:
            async with fresh_kernel(self.limits, self.course) as kernel:
                self.growth = {}
                self.deadline = self.deadline or monotonic() + self.limits.notebook_seconds
                try:
                    await self.top_to_bottom(kernel)
                    await self.as_the_student_ran_it(kernel)
                    finished = True
                except _KernelLost:
                    pass
                except _OutOfTime:
                    limit = f"{self.limits.notebook_seconds:g} s"
                    warnings.append(f"Stopped after {limit}. The cells below that were not run.")
                    finished = True
        if kernel.memory_unknown:
            warnings.append("The memory limit was not enforced: this system hides memory use.")
        for (index, name), trouble in self.troubles.items():
            if not name and index < len(self.cells):
                notes = warnings if trouble.stopped else self.result.errors
                notes.append(f"The {self.describe(index)} {trouble.text}.")
        del self.result.errors[MAX_ERRORS:]
        self.result.marks = {name: self.final(name) for name in self.names}
        for name, found in self.result.marks.items():
            warnings += self.doubts(name, found)

    async def top_to_bottom(self, kernel: Kernel) -> None:
        for index, cell in enumerate(self.cells):
            await self.step(kernel, (index, ""), cell.source)
            # With no check of it, check here, before a later cell changes it or a constant.
            for name in sorted(plan.names_in(cell.source).bound & set(self.names)):
                if not plan.is_checked_later(name, self.cells[index:]):
                    await self.check_by_name(kernel, index, name)
        for name in self.names:
            if not self.final(name).ok and self.may_have_changed(name):
                await self.check_by_name(kernel, len(self.cells), name)

    async def as_the_student_ran_it(self, kernel: Kernel) -> None:
        """People answer in a cell further down, then go back up to the check."""
        order = plan.order_run(self.cells)
        unsolved = [name for name in self.names if not self.final(name).ok]
        if not unsolved or order == sorted(order):
            return
        solved = set(self.names) - set(unsolved)
        for turn, index in enumerate(order, len(self.cells) + 1):
            source, trouble = self.cells[index].source, self.troubles.get((index, ""))
            done_with = any(source.strip() == f"check({name})" for name in solved)
            if not done_with and not (trouble and trouble.stopped):
                await self.step(kernel, (turn, ""), source)

    async def check_by_name(self, kernel: Kernel, index: int, name: str) -> None:
        await self.step(kernel, (index, name), f"{RECORDER}.check_by_name({name!r})")

    async def step(self, kernel: Kernel, step: Step, source: str) -> None:
        if step in self.troubles and self.troubles[step].fatal:
            return
        left = self.deadline - monotonic()
        if left <= 0:
            raise _OutOfTime
        before = kernel.memory
        trouble = await kernel.run(source, min(left, self.limits.cell_seconds))
        self.growth[step] = kernel.memory - before
        culprit = step
        if trouble and trouble.memory:  # the last straw may not be the heavy one
            culprit = max(self.growth, key=self.growth.__getitem__)
        found = self.found[step] = []
        for record in map(self.key.confirmed, kernel.checks()) if self.key else kernel.checks():
            if "status" in record:
                del found[-1:]  # the record of its start
            found.append((record.pop("exercise"), _as_mark(record, trouble)))
        self.troubles.pop(step, None)
        if trouble:
            self.troubles[culprit] = trouble
            if trouble.fatal:
                raise _KernelLost

    def history(self, name: str, *, with_rerun: bool = False) -> list[tuple[Step, Mark]]:
        """Every verdict on the exercise, from the top of the notebook down."""
        steps = [step for step in sorted(self.found) if with_rerun or step[0] <= len(self.cells)]
        return [(step, mark) for step in steps for of, mark in self.found[step] if of == name]

    def may_have_changed(self, name: str) -> bool:
        """Whether the answer, or a name that it uses, has been set since it was last checked."""
        history = [check for check in self.history(name) if check[0][0] < len(self.cells)]
        if not history or history[-1][1].status == "unattempted":
            return True
        (index, is_after_cell), last = history[-1]
        needed = {name} | plan.names_in(last.source).used
        since = self.cells[index + bool(is_after_cell) :]
        return any(plan.names_in(cell.source).bound & needed for cell in since)

    def final(self, name: str) -> Mark:
        """The last right answer, or else the last attempt."""
        if right := [mark for _, mark in self.history(name, with_rerun=True) if mark.ok]:
            return right[-1]
        marks = [mark for _, mark in self.history(name)]
        if attempts := [mark for mark in marks if mark.status != "unattempted"]:
            return attempts[-1]
        for index, cell in enumerate(self.cells):
            if name in plan.names_in(cell.source).bound:
                failed = Mark("error", "", source=shortened(cell.source))
                if trouble := self.own_trouble(index):
                    return replace(failed, summary=f"Its cell {trouble.text}.")
                if (index, "") not in self.found:
                    return replace(failed, summary="The notebook ran out of time before its cell.")
        missing = Mark("unattempted", f"The notebook has no function called `{name}`.")
        return marks[-1] if marks else missing

    def own_trouble(self, index: int) -> Trouble | None:
        """What went wrong in this cell, if the student wrote it."""
        is_ours = self.cells[index].source.strip() in plan.shipped_cells(self.submission.lesson)
        return None if is_ours else self.troubles.get((index, ""))

    def doubts(self, name: str, final: Mark) -> Iterator[str]:
        """Why a teacher might mark this exercise otherwise."""
        attempts = [mark for _, mark in self.history(name) if mark.status != "unattempted"]
        if any(mark.ok for mark in attempts) and not attempts[-1].ok:
            yield (
                f"`{name}` counts as solved, though a later version is not right. "
                "That was taken for an experiment."
            )
        needed = {name} | plan.names_in(final.source).used
        for index, cell in enumerate(self.cells):
            trouble = self.own_trouble(index)
            if trouble and not trouble.stopped and plan.names_in(cell.source).bound & needed:
                outcome = "counts as solved, though" if final.ok else "is not solved, and"
                yield f"`{name}` {outcome} the {self.describe(index)} {trouble.text}."
                break

    def describe(self, index: int) -> str:
        first_line = self.cells[index].source.strip().partition("\n")[0]
        return f"cell that starts `{first_line[:60]}`"
