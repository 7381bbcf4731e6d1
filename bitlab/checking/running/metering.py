"""Wires a meter into a syntax tree: loops and calls count, and whatever can be big is paid for.

Arithmetic that plainly cannot grow, such as `n - 1` or `x | 1 << n`, is left as it is.
"""

import ast
from typing import Any

from bitlab.checking.running.syntax import changed, rebuilt

METER = "__meter__"
SMALL_BITS = 1024  # a number of up to this size costs nothing

# Calls of these names take no longer when their arguments are big, or must see the caller's frame.
_FREE_CALLS = {
    "abs", "bool", "chr", "float", "int", "isinstance", "len", "ord", "pow", "range", "type",
    "enumerate", "iter", "reversed", "zip", "items", "keys", "values", "startswith", "endswith",
    "add", "append", "appendleft", "discard", "get", "pop", "popleft", "setdefault",
    "bit_count", "bit_length", "bisect", "bisect_left", "bisect_right", "heappop", "heappush",
    "choice", "sample", "dir", "eval", "exec", "globals", "locals", "super", "vars",
}  # fmt: skip
_LOAD = ast.Load()


def _meter(method: str, at: Any, *args: ast.expr) -> ast.expr:
    name = ast.Name(METER, _LOAD)
    function = ast.Attribute(name, method, _LOAD)
    call = ast.Call(function, list(args), [])
    for new in (name, function, call):
        new.lineno, new.col_offset = at.lineno, at.col_offset
        new.end_lineno, new.end_col_offset = at.end_lineno, at.end_col_offset
    return call


def _begin_with(method: str, node: Any) -> None:
    node.body.insert(0, ast.copy_location(ast.Expr(_meter(method, node)), node))


def _is_small(node: ast.AST) -> bool:
    value = node.value if isinstance(node, ast.Constant) else None
    return isinstance(value, int | float) and value <= 1 << 64


def _is_number(node: ast.AST) -> bool:
    """Whether this is plainly no set, list or string."""
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.LShift | ast.RShift | ast.Pow | ast.FloorDiv) or (
            isinstance(node.op, ast.BitAnd) and _is_small(node.right)
        )
    return isinstance(node, ast.UnaryOp) or _is_small(node)


def _method_for(left: ast.AST, op: ast.operator, right: ast.AST) -> str | None:
    """The meter's method that does this operation; "made" if it need only see the result."""
    match op:
        case ast.Add() | ast.Sub():
            return None if _is_small(left) or _is_small(right) else "made"
        case ast.BitOr() | ast.BitXor():
            return None if _is_number(left) or _is_number(right) else "made"
        case ast.FloorDiv() | ast.Mod():
            return None if _is_small(right) else type(op).__name__.lower()
        case ast.Mult():
            return "mul"
        case ast.LShift() | ast.Pow():
            match left, right:
                case ast.Constant(int(base)), ast.Constant(int(n)) if (
                    base.bit_length() * n <= SMALL_BITS
                ):
                    return None
            return type(op).__name__.lower()
    return None


def _can_repeat(target: ast.expr) -> bool:
    """Whether evaluating an assignment's target twice is the same as once."""
    return isinstance(target, ast.Name) or not any(
        isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(target)
    )


def _is_free(callee: ast.expr) -> bool:
    match callee:
        case ast.Attribute(ast.Name(id=name)) | ast.Name(id=name) if name.startswith("__"):
            return True  # the checker's own helper, put there by a rewrite
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name in _FREE_CALLS
    return False


def _names_in(node: ast.expr) -> set[str]:
    """The variables whose value, if it is a tuple, this may be or hold."""
    match node:
        case ast.Call(ast.Attribute(ast.Name(id=helper)), [*_, last]) if helper.startswith("__"):
            return _names_in(last)
        case ast.BinOp(a, ast.Add() | ast.Mult(), b) | ast.IfExp(_, a, b):
            return _names_in(a) | _names_in(b)
        case ast.BoolOp(_, parts) | ast.Tuple(parts):
            return set().union(*map(_names_in, parts))
    return {node.id} if isinstance(node, ast.Name) else set()


def _takes_all(target: ast.expr) -> bool:
    """Whether assigning to this goes through the whole value: `x[:0] = ` or `first, *rest = `."""
    if isinstance(target, ast.Tuple | ast.List):
        return any(isinstance(part, ast.Starred) for part in target.elts)
    return isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Slice)


def _updated(written: ast.AugAssign, node: ast.AugAssign) -> ast.stmt:
    method = _method_for(written.target, written.op, written.value)
    if method is None:
        return node
    method = "iadd" if method == "made" and isinstance(node.op, ast.Add) else method
    if method == "made" or not _can_repeat(written.target):
        return changed(node, value=_meter("taken", node, node.value))
    current = changed(node.target, ctx=_LOAD)
    if method in ("iadd", "mul"):
        value = _meter("imul" if method == "mul" else method, node, current, node.value)
    else:
        name = ast.copy_location(ast.Constant(method), node)
        value = _meter("in_place", node, name, current, node.value)
    return ast.copy_location(ast.Assign([node.target], value), node)


def _with_meter(written: Any, node: Any) -> Any:
    """`node` is a new copy of `written`, whose children are metered already."""
    match written:
        case ast.Name() | ast.Constant():
            pass
        case ast.BinOp(left, op, right):
            if method := _method_for(left, op, right):
                operands = [node] if method == "made" else [node.left, node.right]
                return _meter(method, node, *operands)
        case ast.Call(ast.Name("min" | "max"), [_, _, *_], []):
            pass  # it picks one of its arguments
        case ast.Call(ast.Name("bin" | "hex" | "str" as name), [arg]) if (
            name != "str" or _is_number(arg)
        ):
            return _meter("made", node, node)
        case ast.Call(callee):
            if not _is_free(callee):
                node.func = _meter("priced", node.func, node.func)
        case ast.Compare(ops=[*_, ast.In() | ast.NotIn()], comparators=[*_, last]):
            if not isinstance(last, ast.Constant | ast.Tuple | ast.List | ast.Set):
                node.comparators[-1] = _meter("searched", node, node.comparators[-1])
        case ast.AugAssign():
            return _updated(written, node)
        case ast.Assign(targets):
            if any(map(_takes_all, targets)):
                node.value = _meter("taken", node, node.value)
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            return _meter("made", node, node)
        case ast.Tuple(items, ast.Load()):
            # `t = (t, t)` is small, but `hash` and `==` go through it as if it had doubled.
            names = [name for item in items for name in _names_in(item)]
            if len(set(names)) < len(names):
                return _meter("doubled", node, node)
        case ast.Dict(keys):
            if None in keys:  # {**other}
                return _meter("made", node, node)
        case ast.Starred(ctx=ast.Load()):
            node.value = _meter("taken", node, node.value)
        case ast.YieldFrom():
            node.value = _meter("lazily", node, node.value)
        case ast.FormattedValue():
            node.value = _meter("traversed", node, node.value)
            node.format_spec = node.format_spec and _meter("padded", node, node.format_spec)
        case ast.While() | ast.For() | ast.AsyncFor() | ast.FunctionDef() | ast.AsyncFunctionDef():
            _begin_with("step", node)
        case ast.ExceptHandler():
            _begin_with("reraise", node)
        case ast.comprehension():
            node.ifs.insert(0, _meter("step", node.iter))
        case ast.Lambda():
            both = ast.BoolOp(ast.And(), [_meter("step", node), node.body])
            node.body = ast.copy_location(both, node)
    return node


class Metering:
    """Gives metered copies of trees. Parts that trees share are metered once."""

    def __init__(self) -> None:
        self._done: dict[ast.AST, Any] = {}

    def __call__(self, node: ast.AST) -> Any:
        return rebuilt(node, _with_meter, self._done)
