"""The picture in a verdict on a save code."""

from typing import Any

from bitlab.draw.markup import Html, beside
from bitlab.draw.saves import scene
from bitlab.saves import State, is_state


def before_and_after(args: tuple[State], wanted: Any, got: Any) -> Html:
    """A failed round trip, for a verdict."""
    saved = scene(args[0], "Saved", scale=0.92)
    if not is_state(got):
        return saved
    return beside(saved, scene(got, "Loaded", original=args[0], scale=0.92), gap=8)
