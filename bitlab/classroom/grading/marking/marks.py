"""From submissions to results: run each notebook, judge its answers, and note what is doubtful."""

import re
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import replace
from importlib.util import find_spec
from queue import LifoQueue
from time import monotonic

from bitlab.classroom.grading.limits import Limits
from bitlab.classroom.grading.marking import homework, plan
from bitlab.classroom.grading.marking.examiner import Examiner, shortened
from bitlab.classroom.grading.marking.judging import Task
from bitlab.classroom.grading.marking.running import Run, run_notebook
from bitlab.classroom.grading.records import Submission
from bitlab.classroom.grading.results import Mark, Result
from bitlab.classroom.grading.sandbox.launch import Launch
from bitlab.classroom.homework.assignment import Assignment, recorded
from bitlab.exercises.variants import canonical

MAX_ERRORS = 10
MAX_VERSIONS = 20  # of one answer; the latest are judged


def marked(
    submissions: Sequence[Submission], sandbox: Launch, limits: Limits
) -> Generator[tuple[Submission, Result], None, None]:
    """Each submission with its result, as it is finished. Closing this ends every sandbox."""
    course, cancel = submissions[0].lesson.course, threading.Event()
    terms, lessons = recorded(course), {each.lesson for each in submissions}
    assignments = {each: Assignment(each, terms[each.id]) for each in lessons if each.id in terms}
    for assignment in assignments.values():
        _ = assignment.packed  # now, because the checker cannot run in several threads

    def mark(submission: Submission, statements: list[plan.Statement]) -> tuple[Submission, Result]:
        examiner = idle.get()
        try:
            marking = _Marking(submission, assignments.get(submission.lesson), examiner, limits)
            return submission, marking.result(statements)
        finally:
            idle.put(examiner)

    with ExitStack() as stack:
        idle = LifoQueue[Examiner]()
        for _job in range(min(limits.jobs, len(submissions))):
            idle.put(stack.enter_context(closing(Examiner(course, sandbox, limits, cancel))))
        threads = ThreadPoolExecutor(limits.jobs)
        stack.callback(threads.shutdown, cancel_futures=True)
        stack.callback(cancel.set)
        jobs = [threads.submit(mark, each, plan.statements(each)) for each in submissions]
        for finished in as_completed(jobs):
            yield finished.result()


class _Marking:
    def __init__(
        self,
        submission: Submission,
        assignment: Assignment | None,
        examiner: Examiner,
        limits: Limits,
    ) -> None:
        self.submission, self.assignment = submission, assignment
        self.examiner, self.limits = examiner, limits
        self.names = [exercise.name for exercise in submission.exercises]
        self.deadline = 0.0

    def result(self, statements: list[plan.Statement]) -> Result:
        if plan.own_cells(self.submission):
            run = run_notebook(statements, self.names, self.examiner.students_sandbox, self.limits)
            result = self.judged(run)
            self.note_trouble(run, result)
        else:
            untouched = Mark("unattempted", "It is as it was handed out.")
            result = Result(dict.fromkeys(self.names, untouched), self.submission.exercises)
        if result.untouched:
            result.warnings.append("Untouched: no exercise is attempted. Was it saved first?")
        shown = self.submission.shown_solved
        if lost := [name for name, mark in result.marks.items() if name in shown and not mark.ok]:
            result.warnings.append(
                f"Saved as solved, but not solved when run afresh: {', '.join(lost)}. "
                "The answer, or a cell that it needs, may have been changed since."
            )
        result.doubts += tuple(mark.doubt for mark in result.marks.values() if mark.doubt)
        return result

    def judged(self, run: Run) -> Result:
        self.deadline = monotonic() + self.limits.notebook_seconds
        assignment, entered = self.assignment, run.student_id if canonical(run.student_id) else ""
        if not assignment:
            return self.on_tasks(run, [Task(name, entered) for name in self.names])
        results = []
        for variant in homework.variants_to_try(assignment, self.submission, entered):
            result = self.on_tasks(run, [homework.task(assignment, variant, n) for n in self.names])
            result.exercises = [homework.as_asked(assignment, variant, e) for e in result.exercises]
            results.append(result)
        best = max(results, key=lambda each: sum(mark.ok for mark in each.marks.values()))
        if assignment.terms.variants > 1 and not best.untouched:
            best.entered_id = entered
            homework.note_variant(self.submission, best)
        return best

    def on_tasks(self, run: Run, tasks: Sequence[Task]) -> Result:
        result = Result({}, self.submission.exercises)
        for task in tasks:
            result.marks[task.name] = self.best_version(run, task, result.warnings)
        return result

    def best_version(self, run: Run, task: Task, warnings: list[str]) -> Mark:
        """The last right version, or else the last attempt."""
        name, last, doubt = task.name, None, ""
        written = list(run.answers[name])[::-1]
        for answer in list(dict.fromkeys([*written, *reversed(run.extras[name])]))[:MAX_VERSIONS]:
            if monotonic() > self.deadline:
                doubt = f"Time ran out before `{name}` was judged. Raise --notebook-seconds."
                last = last or Mark("error", "Time ran out before it was judged.")
                break
            is_attempt = last is not None and last.status != "unattempted"
            mark = self.examiner.mark(task, answer, explain=not is_attempt)
            if mark.ok:
                if is_attempt and answer in written:
                    warnings.append(
                        f"`{name}` counts as solved, though a later version is not right. "
                        "That was taken for an experiment."
                    )
                return mark
            doubt = doubt or mark.doubt
            if not last or (not is_attempt and mark.status != "unattempted"):
                last = mark
        if not last or last.status == "unattempted":
            last = self.undefined(run, name) or last
        missing = Mark("unattempted", f"The notebook has no function called `{name}`.")
        return replace(last or missing, doubt=doubt)

    def undefined(self, run: Run, name: str) -> Mark | None:
        """Why the student's definition of this name never took effect, if there is one."""
        late = dict.fromkeys(run.not_run, "was not run, as the notebook ran out of time")
        for statement, why in self.own(run.raised | run.stopped | late).items():
            if name in plan.names_in(statement.text).bound:
                return Mark("error", f"Its cell {why}.", source=shortened(statement.text))
        return None

    def own(self, troubles: dict[plan.Statement, str]) -> dict[plan.Statement, str]:
        shipped = plan.shipped_cells(self.submission.lesson)
        return {each: why for each, why in troubles.items() if each.cell.strip() not in shipped}

    def note_trouble(self, run: Run, result: Result) -> None:
        result.warnings += [f"The {_line(each)} {why}." for each, why in run.stopped.items()]
        if run.not_run:
            limit = f"{self.limits.notebook_seconds:g} s"
            result.warnings.append(f"Stopped after {limit}. The cells below that were not run.")
            if not all(mark.ok for mark in result.marks.values()):
                result.doubts += (f"Some cells were not run, as it took more than {limit}.",)
        raised = self.own(run.raised)
        result.errors = [f"The {_line(each)} {why}." for each, why in raised.items()][:MAX_ERRORS]
        for name, mark in result.marks.items():
            if not mark.ok:
                self.note_cause(name, mark, run, result)

    def note_cause(self, name: str, mark: Mark, run: Run, result: Result) -> None:
        """An unsolved answer may need a statement that failed, perhaps because of the sandbox."""
        needed, troubles = {name} | plan.names_in(mark.source).used, run.raised | run.stopped
        cause = next((each for each in troubles if plan.names_in(each.text).bound & needed), None)
        note = f"`{name}` is not solved, and the {_line(cause)} {troubles[cause]}." if cause else ""
        module = re.search(r"No module named '(\w+)'", mark.summary + note)
        if cause in run.stopped:
            result.doubts += (note,)
        elif module and find_spec(module[1]):
            result.doubts += (f"`{name}` needs `{module[1]}`, which the sandbox does not have.",)
        elif cause in self.own(troubles):
            result.warnings.append(note)


def _line(statement: plan.Statement) -> str:
    return f"line `{statement.text.strip().splitlines()[0][:60]}`"
