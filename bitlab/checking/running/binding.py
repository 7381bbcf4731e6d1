"""Passes each of a proof's inputs to the parameter of the same name."""

import inspect
from collections.abc import Callable, Sequence
from inspect import Parameter
from typing import Any

_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def signature_of(function: Callable[..., Any]) -> inspect.Signature | None:
    try:
        return inspect.signature(function)
    except ValueError:  # some built-in functions do not say
        return None


def passing_by_name(
    call: Callable[..., Any], signature: inspect.Signature, names: Sequence[str]
) -> Any:
    """A function that takes the inputs in the order of `names`, and hands them to `call`.

    Raises TypeError if the signature has no clear place for one of them.
    """
    parameters = signature.parameters.values()
    kinds = {parameter.kind for parameter in parameters}
    positional = [p.name for p in parameters if p.kind in _POSITIONAL]
    keyword_only = [p.name for p in parameters if p.kind is Parameter.KEYWORD_ONLY]
    input_for = {name: i for i, name in enumerate(names) if name in positional + keyword_only}

    # Inputs with no parameter of their name fill the other parameters in order, as in `lambda a,
    # b`. If only some of those with defaults would be filled, it is not clear which are meant.
    left = [i for i in range(len(names)) if i not in input_for.values()]
    free = [name for name in positional if name not in input_for]
    required = [name for name in free if signature.parameters[name].default is Parameter.empty]
    targets = free if len(left) >= len(free) and Parameter.VAR_KEYWORD not in kinds else required
    input_for.update(zip(targets, left, strict=False))
    left = left[len(targets) :]

    # Positions are used up to the first gap, as a decorator's wrapper may take no keywords.
    gap = next((i for i, name in enumerate(positional) if name not in input_for), len(positional))
    in_order = [input_for.pop(name) for name in positional[:gap]]
    if Parameter.VAR_KEYWORD in kinds:
        input_for.update((names[i], i) for i in left)
    elif left and gap < len(positional):
        raise TypeError(f"no parameter is called {names[left[0]]}")
    else:
        in_order += left
    signature.bind(*in_order, **input_for)
    if in_order == list(range(len(names))):
        return call
    return lambda *args: call(
        *[args[i] for i in in_order], **{name: args[i] for name, i in input_for.items()}
    )
