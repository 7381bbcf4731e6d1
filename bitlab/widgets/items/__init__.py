"""Lesson 03's widgets: items on the ground, filtered by a mask or by the learner's code."""

from collections.abc import Callable, Mapping, Sequence

from bitlab import bits
from bitlab.draw.controls import button, choices, instruction, live_only
from bitlab.draw.grid import Row, grid
from bitlab.draw.markup import Html, caption, line, stack, tag
from bitlab.draw.palette import GREEN, ORANGE, PURPLE
from bitlab.widgets.base import Widget
from bitlab.widgets.driver import fits, is_truth
from bitlab.widgets.items.pictures import ground
from bitlab.widgets.number import NumberWidget

MAX_FEATURES = 32
MAX_ITEMS = 60

Items = Mapping[str, Sequence[str]]  # each item's name, and the names of its features


def _in_columns(buttons: list[Html]) -> Html:
    """Fixed columns, so that a button which grows when pressed stays under the pointer."""
    style = "display:grid;grid-template-columns:repeat(5,auto);gap:4px;max-width:570px"
    return tag("div", buttons, style=f"{style};text-align:center")


class _Floor(Widget):
    """What both widgets show: the items, one of which is chosen for a closer look."""

    def lay_out(self, features: Sequence[str], items: Items) -> None:
        if not isinstance(items, Mapping) or not all(isinstance(name, str) for name in items):
            raise TypeError('items must be a dict by name, such as {"key": ["holdable"]}')
        if not all(isinstance(names, list | tuple) for names in (features, *items.values())):
            raise TypeError("features must be in a list: use .split() on a string of names")
        bits.between(len(features), 1, MAX_FEATURES, "the number of features")
        bits.between(len(items), 1, MAX_ITEMS, "the number of items")
        self.features = list(features)
        self.items = {name: list(names) for name, names in items.items()}
        self.chosen = next(iter(items))

    def on_choose(self, index: str) -> None:
        self.chosen = list(self.items)[int(index)]

    def floor(self, kept: Sequence[str] | None, rows: Sequence[Row]) -> Html:
        """`kept` is None while the learner's code cannot say."""
        count = "" if kept is None else f"{len(kept)} of {len(self.items)} items kept. "
        listed = ", ".join(map(str, self.items[self.chosen])) or "no features"
        return stack(
            ground(list(self.items), kept or (), self.chosen, click="choose"),
            caption(count, live_only("Click an item to see its bits.", element="span")),
            grid(rows, len(self.features)),
            line(f"The {self.chosen}: {listed}."),
        )


class Ground(_Floor, NumberWidget):
    """Keeps the items that have any, or all, of the features in the mask `value`.

    >>> Ground(["load_error", "holdable"], {"key": ["holdable"], "trap": []}, 0b10)
    """

    def __init__(self, features: Sequence[str], items: Items, value: int = 0) -> None:
        self.lay_out(features, items)
        self.mode = "any"
        super().__init__(value, len(features))

    def on_mode(self, mode: str) -> None:
        self.mode = mode

    def _mask(self, item: str) -> int:
        """An unknown feature counts as bit 0, the load error."""
        known = self.features
        return sum({1 << known.index(name) if name in known else 1 for name in self.items[item]})

    @property
    def kept(self) -> list[str]:
        shared = {item: self._mask(item) & self.value for item in self.items}
        if self.mode == "all":
            return [item for item in self.items if shared[item] == self.value]
        return [item for item in self.items if shared[item]]

    def draw(self) -> Html:
        switches = [
            button(f"{n} {name}", "toggle", n, pressed=bool(self.value >> n & 1), kept=True)
            for n, name in enumerate(self.features)
        ]
        item = self._mask(self.chosen)
        rows = [
            Row(item, "item", str(item), color=PURPLE),
            Row(self.value, "asked", str(self.value), action="toggle"),
            Row(item & self.value, "both", str(item & self.value), color=GREEN),
        ]
        return stack(
            choices("Keep the items that have", "mode", ("any", "all"), self.mode),
            _in_columns(switches),
            self.floor(self.kept, rows),
        )


class LootFilter(_Floor):
    """The learner's `item_mask` loads the items, and their `passes_filter` picks among them.

    >>> LootFilter(FEATURES, items, item_mask, passes_filter)
    """

    def __init__(
        self,
        features: Sequence[str],
        items: Items,
        item_mask: Callable[[list[str], list[str]], int],
        passes_filter: Callable[[int, int, int], bool],
    ) -> None:
        self.lay_out(features, items)
        self._item_mask = self.drive(
            item_mask,
            "item_mask",
            ("names", "features"),
            valid=fits(len(features)),
            wants=f"a mask of at most {len(features)} bits",
        )
        self._passes_filter = self.drive(
            passes_filter,
            "passes_filter",
            ("item", "required", "banned"),
            valid=is_truth,
            wants="True or False",
        )
        self.required = self.banned = 0
        self.kept: list[str] = []
        super().__init__()

    def on_cycle(self, position: str) -> None:
        """A feature goes from ignored to required to banned, and round again."""
        flag = 1 << int(position)
        if self.required & flag:
            self.required ^= flag
            self.banned |= flag
        elif self.banned & flag:
            self.banned ^= flag
        else:
            self.required |= flag

    def _switch(self, n: int, name: str) -> Html:
        sign, state = "·", "ignored"
        if self.required >> n & 1:
            sign, state = "✓", "required"
        elif self.banned >> n & 1:
            sign, state = "✗", "banned"
        text = f"{sign} {name}"
        return button(text, "cycle", n, pressed=state != "ignored", label=f"{text}, {state}")

    def draw(self) -> Html:
        def load() -> dict[str, int]:
            listed = self.items.items()
            return {item: int(self._item_mask(names, self.features)) for item, names in listed}

        def pick() -> list[str]:
            asked = self.required, self.banned
            return [item for item, mask in masks.items() if self._passes_filter(mask, *asked)]

        masks = self.attempt(load)
        kept = masks and self.attempt(pick)
        self.kept = kept or []
        rows = [
            Row(self.required, "required", str(self.required)),
            Row(self.banned, "banned", str(self.banned), color=ORANGE),
        ]
        if masks:
            rows.insert(0, Row(masks[self.chosen], "item", str(masks[self.chosen]), color=PURPLE))
        return stack(
            instruction("Click a feature once to require it (✓), and again to ban it (✗)."),
            _in_columns([self._switch(n, name) for n, name in enumerate(self.features)]),
            self.floor(kept, rows),
        )
