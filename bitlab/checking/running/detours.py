"""Meters the learner's methods, and functions that are kept in containers.

Other functions are replaced by name in a copy of the notebook's names. These cannot be, so during a
call their code is swapped for a detour: code that passes the call on to the metered copy.
"""

import functools
import gc
import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FunctionType, MethodType
from typing import Any

CACHED = type(functools.cache(len))
DETOUR = "<detour>"  # the filename of its code
MAX_ITEMS = 100  # looked at in one container
MAX_OBJECTS = 2_000  # looked at under one name

_WRAPPERS = (
    MethodType, functools.partial, functools.cached_property, property, staticmethod, classmethod,
)  # fmt: skip
_ATOMS = {int, bool, float, str, bytes, type(None)}


def functions_in(value: Any) -> Iterator[FunctionType]:
    """The functions that a value holds, as items, methods or attributes."""
    pending, seen = deque([value]), {id(value): value}
    while pending and len(seen) < MAX_OBJECTS:
        value = pending.popleft()
        if isinstance(value, FunctionType):
            yield value
        for part in _parts(value):
            if type(part) not in _ATOMS and id(part) not in seen:
                seen[id(part)] = part
                pending.append(part)


def _parts(value: Any) -> Iterable[Any]:
    if isinstance(value, FunctionType | CACHED):
        return [getattr(value, "__wrapped__", None)]
    if isinstance(value, _WRAPPERS):
        return [part for part in gc.get_referents(value) if not isinstance(part, type)]
    if isinstance(value, type):
        own = [kind for kind in value.__mro__ if kind.__module__ != "builtins"]
        members = [member for kind in own for member in vars(kind).values()]
        return [m for m in members if isinstance(m, (FunctionType, CACHED, type, *_WRAPPERS))]
    items: Iterable[Any] = ()
    if isinstance(value, dict | list | tuple):
        items = value.values() if isinstance(value, dict) else value
    elif type(value).__module__ == "__main__":
        items = getattr(value, "__dict__", {}).values()
    return [type(value), *itertools.islice(items, MAX_ITEMS)]


def detour(function: FunctionType, target: Callable[..., Any]) -> CodeType:
    """Code that can stand in for the function's own, and that passes each call on to `target`."""
    template = _template(function.__code__.co_freevars)
    constants = tuple(
        target if constant == "target" else constant for constant in template.co_consts
    )
    return template.replace(co_consts=constants)


@functools.lru_cache(maxsize=64)
def _template(free_names: tuple[str, ...]) -> CodeType:
    """A function accepts only code with as many closure variables as its own."""
    free = "".join(f"free{n}, " for n in range(len(free_names)))
    text = f"""
def outer({free}):
    def detour(*args, **options):
        if False: ({free})
        call = "target"
        return call(*args, **options)
    return detour.__code__"""
    namespace: dict[str, Any] = {}
    exec(compile(text, DETOUR, "exec"), namespace)
    code: CodeType = namespace["outer"](*free_names)
    return code
