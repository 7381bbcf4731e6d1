"""Notices or undoes a function's changes to the lists, dicts and objects that it can reach."""

import copy
import operator
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from bitlab.checking.running.guard import Guarded
from bitlab.checking.running.source import disassembled, nested

_CHANGEABLE = (list, dict, set, deque, bytearray)


def reachable(guarded: Guarded) -> list[Any]:
    """The containers that the function names, and those inside them."""
    found: dict[int, Any] = {}
    pending = [*guarded.copy.outside_values, *map(vars, guarded.copy.definitions)]
    while pending:
        value = pending.pop()
        if isinstance(value, int | str) or id(value) in found:
            continue
        found[id(value)] = value
        if isinstance(value, dict):
            pending += value.values()
        elif isinstance(value, list | tuple | deque):
            pending += value
        elif getattr(value, "__module__", None) == "__main__" and hasattr(value, "__dict__"):
            own = vars(value)
            pending += own.values() if isinstance(value, type) else [own, type(value)]
    return [value for value in found.values() if isinstance(value, _CHANGEABLE)]


def watch_state(guarded: Guarded) -> Callable[[], bool]:
    """Returns a test of whether a later call may see something that a call since now has left."""
    functions, values = guarded.copy.definitions, guarded.copy.outside_values
    if any(map(_sets_outer_name, functions)) or any(isinstance(v, Iterator) for v in values):
        return lambda: True
    before = [(container, _contents(container)) for container in reachable(guarded)]
    return lambda: any(
        len(now := _contents(container)) != len(items) or any(map(operator.is_not, now, items))
        for container, items in before
    )


def _contents(container: Any) -> list[Any]:
    return [*container, *container.values()] if isinstance(container, dict) else list(container)


def _sets_outer_name(function: FunctionType) -> bool:
    """With `global` or `nonlocal`, or as an attribute of a function, such as `f.calls += 1`."""
    outer, has_attributes = function.__code__.co_freevars, bool(vars(function))
    return any(
        step.opname == "STORE_GLOBAL"
        or (step.opname == "STORE_DEREF" and step.argval in outer)
        or (step.opname == "STORE_ATTR" and has_attributes)
        for code in nested(function.__code__)
        for step in disassembled(code)
    )


@contextmanager
def restoring(containers: list[Any]) -> Iterator[None]:
    """On the way out, each container gets back what it held on the way in."""
    before = [(container, copy.copy(container)) for container in containers]
    try:
        yield
    finally:
        for container, contents in before:
            container.clear()
            (container.update if isinstance(container, dict | set) else container.extend)(contents)
