"""Runs in a sandbox: finds a notebook's answers, and the few statements that each one needs.

Those statements are a small program. It is judged in another sandbox, so nothing that the
notebook does here, such as replacing the checker, can change a mark.
"""

import ast
import dis
import io
import linecache
import pickle
import sys
from collections.abc import Callable, Iterable, Sequence
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import bitlab
from bitlab import tutor
from bitlab.checking import Verdict, global_names

_ONLY_SHOW = ("hint", "practice", "predict", "prove", "scoreboard", "solution", "statement")

Function = Callable[..., Any]
# Where a program leaves its answer: under a name, or as its last statement's nth call of `check`.
Place = str | int


class Found(NamedTuple):
    exercise: str
    place: Place
    statements: list[int]  # by their numbers, in the order that they ran
    is_extra: bool = False  # the function was checked already, and only what it uses has changed


class _Checked(BaseException):
    """Stops a program at the call of `check` that is wanted."""


def _fresh_names(on_check: Callable[[Function, Any], None], on_id: Function) -> dict[str, Any]:
    """A new `__main__`, and a bitlab whose `check` and `student` only report their arguments."""

    def check(function: Function, exercise: Any = None, *, name: Any = None) -> Verdict:
        on_check(function, exercise or name or getattr(function, "__name__", ""))
        return Verdict(exercise="", status="passed", summary="")

    silent = dict.fromkeys(_ONLY_SHOW, lambda *args, **options: None)
    for module in bitlab, tutor:
        vars(module).update(silent, check=check, student=lambda student_id: on_id(student_id))
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.display = print  # type: ignore[attr-defined]
    return vars(main)


def _compiled(text: str, number: int) -> CodeType:
    file = f"<statement {number}>"
    linecache.cache[file] = len(text), None, io.StringIO(f"{text}\n").readlines(), file
    return compile(text, file, "exec")


def rebuilt(program: Sequence[str], place: Place) -> Function:
    """Run an answer's statements, and return its function."""
    checked: list[Function] = []

    def on_check(function: Function, exercise: Any) -> None:
        checked.append(function)
        if number == len(program) - 1 and len(checked) - 1 == place:
            raise _Checked

    names = _fresh_names(on_check, str)
    for number, text in enumerate(program):
        checked.clear()
        try:
            exec(_compiled(text, number), names)
        except BaseException:  # as it did in the notebook
            continue
    function: Function = checked[place] if isinstance(place, int) else names[place]
    return function


class _State(pickle.Pickler):
    """Writes what a value holds, with functions and modules by identity."""

    def persistent_id(self, value: Any) -> int | None:
        return id(value) if callable(value) or isinstance(value, ModuleType) else None


def _state(value: Any) -> object:
    """Something that differs once the value has been changed in place, as by `append`."""
    written = io.BytesIO()
    try:
        _State(written).dump({**vars(value)} if isinstance(value, FunctionType | type) else value)
    except Exception:
        return id(value) if callable(value) else object()  # `next` may have moved a generator on
    return written.getvalue()


class Notebook:
    """Runs statements one at a time, and remembers which of them made each name's value."""

    def __init__(self, exercises: Sequence[str]) -> None:
        self.student_id = ""
        self._exercises = exercises
        self._names = _fresh_names(self._on_check, self._on_id)
        self._made_by: dict[str, set[int]] = {}  # with the statements that those needed
        self._read_later: dict[int, set[str]] = {}  # by the functions that a statement defines
        self._latest: dict[str, Found] = {}
        self._checked: dict[str, Function] = {}
        # Of the statement that is running:
        self._before: dict[str, Any] = {}
        self._needs: set[int] = set()
        self._found: list[Found] = []
        self._checks = 0

    def run(self, text: str, number: int) -> tuple[list[Found], str | None]:
        """The answers that are new or were checked, and the error if the statement raised one."""
        self._found, self._before, self._checks = [], dict(self._names), 0
        self._needs, self._read_later[number] = {number}, set()
        states, error = {}, None
        try:
            code = _compiled(text, number)
            read = self._reached(self._note_names(code, text, number))
            self._needs |= self._statements(read)
            states = {name: _state(self._names.get(name)) for name in read}
            exec(code, self._names)
        except BaseException as raised:
            error = _described(raised)
        for name, value in list(self._names.items()):
            is_new = name not in self._before or value is not self._before[name]
            if is_new or (name in states and states[name] != _state(value)):
                self._made_by[name] = self._needs
        for name in self._exercises:
            if callable(self._names.get(name)):
                found = self._named(name, name)
                if found != self._latest.get(name):
                    self._latest[name] = found
                    is_checked = self._checked.get(name) is self._names[name]
                    self._found.append(found._replace(is_extra=is_checked))
        return self._found, error

    def _note_names(self, code: CodeType, text: str, number: int) -> set[str]:
        """Note what its functions will read when they are called. Returns what it reads now."""
        inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
        later = self._read_later[number] = {name for part in inner for name in global_names(part)}
        now = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_NAME"}
        tree = ast.parse(text)
        if all(isinstance(node, ast.FunctionDef) for node in tree.body):
            return now
        if isinstance(loop := tree.body[0], ast.For):  # an earlier loop's `i` is not needed
            now -= _names_under(loop.target) - _names_under(loop.iter)
        return now | later

    def _reached(self, names: Iterable[str]) -> set[str]:
        """These names, and all that the functions among their values may read."""
        pending, reached = set(names), set[str]()
        while pending:
            reached |= pending
            pending = {n for i in self._statements(pending) for n in self._read_later[i]} - reached
        return reached

    def _statements(self, names: Iterable[str]) -> set[int]:
        return {number for name in names for number in self._made_by.get(name, ())}

    def _named(self, exercise: str, name: str) -> Found:
        return Found(exercise, name, sorted(self._statements(self._reached([name]))))

    def _on_check(self, function: Function, exercise: Any) -> None:
        exercise = getattr(exercise, "name", exercise)
        if exercise in self._exercises and callable(function):
            names = (n for n in (exercise, *self._before) if self._before.get(n) is function)
            name, self._checked[exercise] = next(names, None), function
            unnamed = Found(exercise, self._checks, sorted(self._needs))
            self._found.append(self._named(exercise, name) if name else unnamed)
        self._checks += 1

    def _on_id(self, student_id: object) -> None:
        self.student_id = str(student_id).strip() or self.student_id


def _names_under(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _described(error: BaseException) -> str:
    """Reads on from "the cell"."""
    if isinstance(error, EOFError):
        return "asked for input, and there is nobody to type it"
    detail = (error.msg if isinstance(error, SyntaxError) else str(error))[:200].partition("\n")[0]
    return f"raised {type(error).__name__}{': ' * bool(detail)}{detail}"
