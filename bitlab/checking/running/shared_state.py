"""Undoes a function's changes to the lists, dicts and objects that it can reach."""

import copy
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bitlab.checking.running.guard import Guarded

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
