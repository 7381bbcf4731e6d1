"""Pictures of wrong answers to lesson 10. Each takes `(args, wanted, got)`."""

from collections.abc import Iterable, Mapping
from typing import Any

from bitlab.checking import describe, frozen
from bitlab.draw.countdown import subset
from bitlab.draw.markup import Html, beside, caption, stack, tag
from bitlab.draw.palette import AMBER, INK, LINE, MONO

MAX_CHIPS = 16


def _chip(text: str, note: str = "") -> Html:
    look = f"background-color:{AMBER};color:{INK};" if note else ""
    return tag(
        "span",
        text,
        tag("b", f" {note}", style="font-size:11px") if note else None,
        " ",
        style=f"{look}border:1px solid {AMBER if note else LINE};border-radius:6px;padding:1px 8px;"
        f"font-family:{MONO};font-size:13px",
    )


def _labelled(label: str, chips: Iterable[Html]) -> Html:
    shown = list(chips) or [Html("nothing")]
    more = "and more" if len(shown) > MAX_CHIPS else None
    return tag(
        "div",
        tag(
            "span", label, style=f"font-family:{MONO};font-size:13px;flex:0 0 56px;padding-top:2px"
        ),
        beside(*shown[:MAX_CHIPS], more, gap=5, align="center"),
        style="display:flex",
    )


def _differences(wanted: Iterable[Any], got: Any, width: int = 0) -> Html | None:
    """Two rows of items, with what each lacks of the other marked. A width writes masks."""
    if not isinstance(got, list | tuple | set):
        return None

    def text(item: Any) -> str:
        is_cut = width and isinstance(item, tuple) and len(item) == 2
        if is_cut and all(isinstance(half, int) and 0 <= half < 1 << width for half in item):
            return f"{item[0]:0{width}b}, {item[1]:0{width}b}"
        return describe(item, 24)

    def texts(items: Iterable[Any]) -> list[str]:
        found = [text(frozen(item)) for item in list(items)[:200]]
        return sorted(found, key=lambda t: (len(t), t)) if isinstance(items, set) else found

    def marked(items: list[str], others: list[str], note: str) -> list[Html]:
        spare = [items[: i + 1].count(item) > others.count(item) for i, item in enumerate(items)]
        return [_chip(item, note * odd) for item, odd in zip(items, spare, strict=True)]

    right, yours = texts(wanted), texts(got)
    return stack(
        _labelled("wanted", marked(right, yours, "missing")),
        _labelled("yours", marked(yours, right, "extra")),
        gap=6,
    )


def wrong_values(args: Any, wanted: set[int], got: Any) -> Html:
    return _differences(wanted, got) or Html()


def wrong_cuts(args: tuple[int], wanted: list[tuple[int, int]], got: Any) -> Html:
    (mask,) = args
    width = max(4, mask.bit_length())
    heading = _labelled("mask", [_chip(f"{mask:0{width}b}")])
    return stack(heading, _differences(wanted, got, width), gap=6)


def wrong_subset(args: tuple[int, list[int]], wanted: list[int], got: Any) -> Html:
    return stack(subset(*args), _differences(wanted, got))


def wrong_use(args: tuple[list[int], list[int]], wanted: bool, got: Any) -> Html:
    used, tiles = args
    spare = [used[: i + 1].count(tile) > tiles.count(tile) for i, tile in enumerate(used)]
    chips = [_chip(str(tile), "none left" * odd) for tile, odd in zip(used, spare, strict=True)]
    dealt = [_chip(str(tile)) for tile in tiles]
    return stack(_labelled("tiles", dealt), _labelled("used", chips), gap=6)


def wrong_fewest(args: tuple[Mapping[int, set[int]], int], wanted: int, got: Any) -> Html:
    made, target = args
    width = max(made).bit_length()
    masks = [_chip(f"0b{mask:0{width}b}") for mask, values in made.items() if target in values]
    return stack(caption(f"The subsets that make {target}:"), _labelled("masks", masks), gap=4)
