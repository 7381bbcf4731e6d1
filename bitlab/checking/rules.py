"""Limits on how an answer may be written: which operators, how many, and whether it loops."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType, ModuleType

from bitlab.checking.running import source
from bitlab.checking.running.guard import Guarded
from bitlab.checking.running.source import Definition

BITWISE = ("&", "|", "^", "~", "<<", ">>")
MAX_NUMBER_BITS = 1_024  # in all of an answer's numbers and strings, where operators are counted

SYMBOLS: dict[type, str] = {
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.Invert: "~", ast.LShift: "<<",
    ast.RShift: ">>", ast.Add: "+", ast.UAdd: "+", ast.Sub: "-", ast.USub: "-", ast.Mult: "*",
    ast.MatMult: "@", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**", ast.Eq: "==",
    ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in",
    ast.NotIn: "in", ast.Is: "is", ast.IsNot: "is", ast.And: "and", ast.Or: "or", ast.Not: "not",
    ast.If: "if", ast.IfExp: "if", ast.Match: "if", ast.Try: "try", ast.Subscript: "[]",
    ast.FormattedValue: "f-string",
}  # fmt: skip
_FREE_CALLS = ("bool()", "int()", "print()", "show()")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """What an answer, with the learner's own functions that it calls, may use.

    `operators` are symbols such as "&" and "if", and calls such as "divmod()".
    `forbidden` are such things too, or modules such as "struct", where all else is allowed.
    Arithmetic on literal numbers alone, such as `1 << 31`, counts as a number.
    """

    operators: Sequence[str] | None = None
    loops: bool = True
    budget: int | None = None
    best: int | None = None  # the fewest operators known to be enough
    forbidden: Sequence[str] = ()

    def __str__(self) -> str:
        """The rules as the learner is told them."""
        parts = []
        if self.operators is not None:
            parts.append(f"use only `{' '.join(self.operators)}`")
        if self.forbidden:
            parts.append(f"do without {', '.join(f'`{name}`' for name in self.forbidden)}")
        if not self.loops:
            parts.append("no loop, comprehension or recursion")
        if self.budget is not None:
            parts.append(f"at most {self.budget} operators")
        best = f" The best known answer uses {self.best}." if self.best is not None else ""
        return f"Rules: {'; '.join(parts)}.{best}" if parts else best.strip()


def _is_literal(node: ast.AST) -> bool:
    kinds = ast.Constant | ast.BinOp | ast.UnaryOp | ast.operator | ast.unaryop
    return all(isinstance(part, kinds) for part in ast.walk(node))


def _uses(node: Definition, own: Mapping[str, Definition], callers: list[str]) -> Iterator[str]:
    """Each operator, loop and call in a definition; an own function's, once for each call."""
    parts = source.body(node)
    inner = {part.name for part in parts if isinstance(part, ast.FunctionDef)}
    for part in parts:
        match part:
            case ast.BinOp() | ast.UnaryOp() if _is_literal(part):
                pass
            case ast.BinOp() | ast.UnaryOp() | ast.AugAssign():
                yield SYMBOLS[type(part.op)]
            case ast.BoolOp():
                yield from [SYMBOLS[type(part.op)]] * (len(part.values) - 1)
            case ast.Compare():
                yield from (SYMBOLS[type(op)] for op in part.ops)
            case ast.While() | ast.For() | ast.comprehension():
                yield "loop"
            case ast.Call(func=ast.Name(id=name)) if name in callers:
                yield "loop"
            case ast.Call(func=ast.Name(id=name)) if name in own:
                yield from _uses(own[name], own, [*callers, name])
            case ast.Call(func=ast.Name(id=name)) if name in inner:
                yield "inner function"
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                yield f"{name}()"
            case ast.Call():
                yield "inner function"
            case ast.stmt() | ast.expr() if type(part) in SYMBOLS:
                yield SYMBOLS[type(part)]


def modules_used(guarded: Guarded) -> set[str]:
    """The top-level modules that an answer imports, or takes any name from."""
    names = [
        value.__name__
        if isinstance(value, ModuleType)
        else getattr(value, "__module__", None) or type(value).__module__
        for value in guarded.copy.outside_values
    ]
    for definition in guarded.copy.definitions.values():
        for node in source.body(definition):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names.append(node.module or "")
    tops = {str(name).partition(".")[0] for name in names}
    return {top if top == "__main__" else top.lstrip("_") for top in tops}  # `_struct` is `struct`


def _bits_of_numbers(guarded: Guarded) -> int:
    nodes = (node for tree in guarded.copy.definitions.values() for node in ast.walk(tree))
    written = [node.value for node in nodes if isinstance(node, ast.Constant)]
    values = (*written, *guarded.copy.outside_values)
    numbers = {value for value in values if isinstance(value, int)}
    texts = {value for value in values if isinstance(value, str | bytes)} - _docstrings(guarded)
    return sum(number.bit_length() for number in numbers) + 4 * sum(map(len, texts))


def _docstrings(guarded: Guarded) -> set[str | bytes]:
    definitions = guarded.copy.definitions.values()
    functions = (node for node in definitions if isinstance(node, ast.FunctionDef))
    return {ast.get_docstring(node, clean=False) or "" for node in functions}


def review(rules: Rules, guarded: Guarded) -> tuple[str | None, int]:
    """The rule that an answer breaks, if any, and its number of operators."""
    definitions = guarded.copy.definitions
    answer = guarded.answer
    if not isinstance(answer, FunctionType) or answer not in definitions:
        return "this exercise reads your code, so write it as a plain `def` in a cell.", 0
    own = {
        name: definitions[value]
        for name, value in answer.__globals__.items()
        if isinstance(value, FunctionType) and value in definitions
    }
    used = list(_uses(definitions[answer], own, [answer.__name__]))
    operators = [use for use in used if use not in ("loop", *_FREE_CALLS)]
    count = len(operators)
    if "loop" in used and not rules.loops:
        return "this exercise allows no loop, comprehension or recursion.", count
    if rules.operators is not None:
        for symbol in operators:
            if symbol not in rules.operators:
                allowed = " ".join(rules.operators)
                return f"`{symbol}` is not allowed here. You may use `{allowed}`.", count
    for name in rules.forbidden:
        if name in used or name in modules_used(guarded):
            return f"`{name}` is not allowed here.", count
    is_counted = rules.budget is not None or rules.best is not None
    if is_counted and (bits := _bits_of_numbers(guarded)) > MAX_NUMBER_BITS:
        table = f"your numbers hold {bits:,} bits, which is a table in disguise."
        return f"{table} Where operators are counted, the limit is {MAX_NUMBER_BITS}.", count
    if rules.budget is not None and count > rules.budget:
        return f"you used {count} operators, and the budget is {rules.budget}.", count
    return None, count
