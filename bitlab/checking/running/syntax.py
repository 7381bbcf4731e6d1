"""Builds syntax trees from others without changing them, so that trees can share their parts."""

import ast
from collections.abc import Callable
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)

MASKING = (ast.BitAnd, ast.BitOr, ast.BitXor)
_SIGNS = (ast.expr_context, ast.operator, ast.unaryop, ast.cmpop, ast.boolop)  # always shared


def changed(node: Node, **fields: Any) -> Node:
    """A new node like this one, apart from these fields."""
    copy = type(node).__new__(type(node))
    vars(copy).update(vars(node), **fields)
    return copy


def with_children(node: Node, convert: Callable[[Any], Any]) -> Node:
    """A new node like this one, with each child converted."""
    fields: dict[str, Any] = {}
    for name, value in ast.iter_fields(node):
        if isinstance(value, list):
            fields[name] = [convert(v) if isinstance(v, ast.AST) else v for v in value]
        elif isinstance(value, ast.AST):
            fields[name] = convert(value)
    return changed(node, **fields) if fields else node


def rebuilt(
    root: ast.AST,
    finish: Callable[[Any, Any], Any] = lambda node, copy: copy,
    done: dict[ast.AST, Any] | None = None,
) -> Any:
    """A new tree, built from the leaves up with no recursion, as a chain of `elif`s is deep.

    `finish` is given each node and a copy with finished children, and returns what to use for it.
    `done` remembers the results, so that a part that trees share is built once.
    """
    done = {} if done is None else done
    pending: list[tuple[Any, bool]] = [(root, False)]
    while pending:
        node, is_ready = pending.pop()
        if is_ready:
            copy = changed(node)
            for name in node._fields:
                value = getattr(node, name, None)
                if type(value) is list:
                    setattr(copy, name, [done.get(item, item) for item in value])
                elif isinstance(value, ast.AST):
                    setattr(copy, name, done.get(value, value))
            done[node] = finish(node, copy)
        elif node not in done:
            pending.append((node, True))
            for name in node._fields:
                value = getattr(node, name, None)
                for child in value if type(value) is list else (value,):
                    if isinstance(child, ast.AST) and not isinstance(child, _SIGNS):
                        pending.append((child, False))
    return done[root]


def placed(node: Node, at: ast.AST) -> Node:
    """The node, with each new part of it put where `at` stands in the source."""
    pending: list[ast.AST] = [node]
    while pending:
        part = pending.pop()
        if not hasattr(part, "lineno"):
            if "lineno" in part._attributes:
                ast.copy_location(part, at)
            pending += ast.iter_child_nodes(part)
    return node
