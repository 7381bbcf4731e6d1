"""What every widget shares: Python holds the state and draws; the browser only reports events."""

import uuid
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from bitlab.draw.controls import alert
from bitlab.draw.markup import WIDGET_MIME, Html, code, line, page, stack
from bitlab.errors import ToyTrouble
from bitlab.widgets.driver import Driver, waiting_card
from bitlab.widgets.offers import offers
from bitlab.widgets.stored import stored_picture

_STATIC = Path(__file__).parent / "static"


def _bundle(widget: "Widget | Together") -> dict[str, Any]:
    """The live view, and beside it the picture that is left when the notebook is stored."""
    return {
        "text/plain": repr(widget),
        "text/html": stored_picture(widget.as_drawn()),
        WIDGET_MIME: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id},
    }


class Widget(anywidget.AnyWidget):
    """Subclasses write `draw`, and a method `on_<action>(argument)` for each control.

    They set their state, then call `super().__init__()`, which draws for the first time.
    Numbers cross to the browser only inside the drawing, as text, so none is ever rounded.
    """

    _esm = "".join(path.read_text(encoding="utf-8") for path in sorted(_STATIC.glob("*.js")))
    # Not anywidget's `_css`, which has the whole page restyled for each new widget.
    _style = traitlets.Unicode((_STATIC / "widget.css").read_text(encoding="utf-8")).tag(sync=True)
    _html = traitlets.Unicode().tag(sync=True)
    _comm_id = traitlets.Unicode().tag(sync=True)  # for slow_start.js

    _drivers: tuple[Driver, ...] = ()
    _holders: tuple["Together", ...] = ()
    _trouble = ""
    _holding = True  # no drawing until an event, or construction, is over

    def __init__(self, **state: Any) -> None:
        for name, value in state.items():
            setattr(self, name, value)
        comm_id = uuid.uuid4().hex
        super().__init__(_html=str(page(self.picture())), model_id=comm_id, _comm_id=comm_id)
        self._holding = False
        self.on_msg(self._receive)

    def draw(self) -> Html:
        raise NotImplementedError

    def drive(
        self,
        function: Callable[..., Any],
        name: str,
        parameters: Sequence[str],
        *,
        valid: Callable[[Any], bool],
        wants: str,
    ) -> Driver:
        """Take on a learner's function. Any trouble in calling it is shown in the widget."""
        driver = Driver(function, name, parameters, valid=valid, wants=wants)
        self._drivers += (driver,)
        return driver

    @property
    def waiting(self) -> bool:
        """Whether a function that this toy needs is still unwritten."""
        return any(driver.waiting for driver in self._drivers)

    def attempt(self, compute: Callable[[], Any], otherwise: Any = None) -> Any:
        """How `draw` calls a learner's function: on any trouble, say so and use `otherwise`.

        One function's trouble does not keep the others from drawing their parts.
        """
        try:
            return compute()
        except ToyTrouble as trouble:
            self._trouble = self._trouble or str(trouble)
            return otherwise

    def picture(self) -> Html:
        drawing = self.draw()
        missing = [driver.name for driver in self._drivers if driver.waiting]
        if missing:
            return stack(drawing, waiting_card(missing))
        return stack(drawing, alert(self._trouble) if self._trouble else None)

    def act(self, action: str, argument: str = "", *buffers: Any) -> None:
        """Do what a control does, then redraw. Tests can play a widget through this.

        A click can arrive after an earlier one has taken its control away. So an action that
        the drawing does not offer is dropped, and no `on_` method need doubt its argument.
        """
        handle = getattr(self, f"on_{action}")
        if offers(self._html).isdisjoint([(action, str(argument)), (action, None)]):
            return
        self._begin()
        self._holding = True
        try:
            handle(argument, *buffers)
        except ToyTrouble as trouble:
            self._trouble = str(trouble)
        finally:
            self._holding = False
        self._html = str(page(self.picture()))

    def _begin(self) -> None:
        self._trouble = ""
        for driver in self._drivers:
            driver.refuel()

    @traitlets.observe("value")
    def redraw(self, change: Any = None) -> None:
        if not self._holding:
            self._begin()
            self._html = str(page(self.picture()))

    def _receive(self, _: Any, message: dict[str, str], buffers: list[Any]) -> None:
        if "wants" in message:  # keep.js, which puts them in the notebook's outputs
            shown: list[Widget | Together] = [self, *self._holders]
            pictures = {each.model_id: stored_picture(each.as_drawn()) for each in shown}
            self.send({"pictures": pictures})
            return
        try:
            self.act(message["action"], message["argument"], *buffers)
        finally:
            self.send({"done": message["action"]})

    def __repr__(self) -> str:
        value = f"value={self.value!r}" if self.has_trait("value") else ""
        return f"{type(self).__name__}({value})"

    def as_drawn(self) -> Html:
        return Html(self._html)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return _bundle(self)


class Together(ipywidgets.VBox):
    """Widgets one above another, stock ipywidgets included, with a picture to store."""

    def __init__(self, *children: Any) -> None:
        super().__init__(children)
        for child in children:
            if isinstance(child, Widget):
                child._holders += (self,)

    def __repr__(self) -> str:
        return f"Together({', '.join(type(child).__name__ for child in self.children)})"

    def as_drawn(self) -> Html:
        def picture(child: Any) -> Html:
            if isinstance(child, Widget):
                return child.as_drawn()
            name = getattr(child, "description", "") or type(child).__name__
            return line(name, " ", code(getattr(child, "value", "")))

        return stack(*map(picture, self.children))

    def _repr_mimebundle_(self, **_: Any) -> Any:
        return _bundle(self)
