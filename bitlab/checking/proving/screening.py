"""Finds code that could tell a symbolic integer from a real one, or remember an earlier call.

A proof of such code would be about the stand-ins, and not about real integers.
"""

import ast
import operator
from collections.abc import Iterator
from typing import Any

from bitlab.checking.proving import obstacles
from bitlab.checking.proving.obstacles import Obstacle
from bitlab.checking.running import source
from bitlab.checking.running.guard import Guarded

_SAFE_BUILTINS = {
    "abs", "all", "any", "bin", "bool", "bytes", "chr", "dict", "divmod", "enumerate", "filter",
    "float", "format", "frozenset", "hex", "int", "len", "list", "map", "max", "min", "next", "ord",
    "pow", "print", "range", "reversed", "set", "show", "sorted", "str", "sum", "tuple", "zip",
    "AssertionError", "Exception", "TypeError", "ValueError",
}  # fmt: skip
_OPERATORS = "add sub mul floordiv mod neg and_ or_ xor invert lshift rshift eq ne lt le gt ge"
_SAFE_FUNCTIONS = (abs, divmod, max, min, *(getattr(operator, n) for n in _OPERATORS.split()))
_SAFE_ATTRIBUTES = {
    name
    for kind in (int, float, str, bytes, list, set, dict, range)
    for name in dir(kind)
    if not name.startswith("_")
} - {"format", "format_map", "keys", "items"}  # fields read any attribute; `keys() | x` drains x
_UNSAFE_STATEMENTS: dict[type, str] = {
    ast.Try: "try", ast.TryStar: "try", ast.With: "with", ast.Match: "match", ast.Global: "global",
    ast.Nonlocal: "nonlocal", ast.Import: "import", ast.ImportFrom: "import", ast.ClassDef: "class",
}  # fmt: skip


def screen(guarded: Guarded, name: str) -> Obstacle | None:
    """What keeps the function called `name` from being proved, if anything does."""
    copy = guarded.copy
    if copy.needs_tracing:
        return obstacles.no_source(name)
    features = [f"`{builtin}`" for builtin in sorted(copy.builtins_used - _SAFE_BUILTINS)]
    for function, definition in copy.definitions.items():
        features += _unsafe_syntax(source.body(definition))
        features += [f"`{function.__name__}.{attribute}`" for attribute in vars(function)]
    unsafe = [_label(value) for value in copy.outside_values if not is_safe(value)]
    return next((obstacles.unsupported(name, feature) for feature in unsafe + features), None)


def is_safe(value: Any, depth: int = 20) -> bool:
    """Whether this is plain data, or a function that only applies an operator."""
    if type(value) is dict:
        value = list(value.items())
    if type(value) in (list, tuple, set, frozenset):
        return depth > 0 and all(is_safe(item, depth - 1) for item in value)
    is_plain = value is None or type(value) in (int, bool, float, str, bytes, range)
    return is_plain or any(value is function for function in _SAFE_FUNCTIONS)


def _label(value: Any) -> str:
    if hasattr(value, "cache_info"):
        return "a cache"
    name = getattr(value, "__name__", None)
    return f"`{name}`" if isinstance(name, str) else f"a `{type(value).__name__}` from outside it"


def _unsafe_syntax(nodes: list[ast.AST]) -> Iterator[str]:
    looped_over = {
        node.iter.func
        for node in nodes
        if isinstance(node, ast.For | ast.comprehension) and isinstance(node.iter, ast.Call)
    }
    for node in nodes:
        match node:
            case ast.Attribute(ast.Constant(str(text)), "format") if "._" not in text:
                pass
            case ast.Attribute(attr="keys" | "items") if node in looped_over:
                pass
            case ast.Attribute(attr=name, ctx=context):
                if name not in _SAFE_ATTRIBUTES or not isinstance(context, ast.Load):
                    yield f"`.{name}`"
            case ast.Compare(ops=ops, comparators=others):
                for op, other in zip(ops, others, strict=True):
                    if isinstance(op, ast.Is | ast.IsNot) and ast.unparse(other) != "None":
                        yield "`is`"
            case _ if type(node) in _UNSAFE_STATEMENTS:
                yield f"`{_UNSAFE_STATEMENTS[type(node)]}`"
