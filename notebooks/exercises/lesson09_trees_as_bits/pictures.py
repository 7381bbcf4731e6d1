"""The pictures in verdicts on trees."""

from typing import Any

from bitlab.checking import describe
from bitlab.draw.markup import Html, beside, caption, code, stack
from bitlab.draw.tree_answers import faults, gallery, missing, read
from bitlab.draw.trees import tree_with_bits


def titled(title: str, value: Any) -> Html:
    """A tree with its bits; or the value as it was written, and what is wrong with it."""
    tree = read(value)
    if isinstance(tree, str):
        return stack(caption(title), code(describe(value, 70)), caption(tree), gap=2)
    return stack(caption(title), tree_with_bits(tree), gap=2)


def wanted_and_yours(wanted: Any, got: Any) -> Html:
    return beside(titled("Wanted", wanted), None if got is None else titled("Yours", got), gap=24)


def listing_review(n: int, got: Any) -> Html:
    """The first few trees that a listing lacks, and the first few things it should not have."""
    values = list(got) if isinstance(got, list | tuple | set) else []
    absent = missing(values, n)[:4]
    extra = [pair for pair in zip(values, faults(values, n), strict=True) if pair[1]][:4]
    return stack(
        [caption("Missing from yours:"), gallery(absent, n)] if absent else None,
        [
            caption("Should not be in yours:"),
            gallery([v for v, _ in extra], n, [f for _, f in extra]),
        ]
        if extra
        else None,
    )
