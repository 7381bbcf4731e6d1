"""The picture that stands for a widget in a saved notebook.

It must not look usable. Keys typed at a picture go to Lab, where X cuts a cell. So buttons, boxes
and whatever is marked `live_only` are left out, and a setting or a typed value stays as plain text.
"""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from markupsafe import escape

from bitlab.draw.markup import VOID_ELEMENTS, Html, code, run_first, storable, tag


def stored_picture(drawing: Html) -> str:
    parser = _WithoutControls()
    parser.feed(str(drawing))
    return str(storable(run_first(parser.result())))


@dataclass
class _Element:
    name: str = ""
    start_tag: str = ""
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list[str | None] = field(default_factory=list)  # None for one that is left out

    def stored(self) -> str | None:
        """This element as it is stored, or None if it is left out."""
        has = self.attributes
        content = Html("".join(filter(None, self.children)))
        if "data-live-only" in has:
            return None
        if self.name == "input":
            return code(has["value"]) if has.get("value") else None
        if self.name == "button" and has.get("class") != "bitlab-bit":
            if has.get("aria-pressed") == "true":
                return tag("b", content, style="margin-right:12px")
            return tag("span", content, style="margin-right:12px") if "data-kept" in has else None
        # A label goes with its box, and a row of buttons leaves no gap behind.
        if None in self.children and (self.name == "label" or (self.name == "div" and not content)):
            return None
        end_tag = "" if self.name in VOID_ELEMENTS else f"</{self.name}>"
        return f"{self.start_tag}{content}{end_tag}"


class _WithoutControls(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._open = [_Element()]

    def handle_starttag(self, name: str, attributes: list[tuple[str, str | None]]) -> None:
        start_tag = (self.get_starttag_text() or "").replace("/>", ">")
        # `name` is in lower case, and SVG's names, such as clipPath, are not.
        self._open.append(_Element(start_tag[1 : 1 + len(name)], start_tag, dict(attributes)))
        if name in VOID_ELEMENTS:
            self._close_element()

    def handle_endtag(self, name: str) -> None:
        if name == self._open[-1].name.lower():
            self._close_element()

    def handle_data(self, data: str) -> None:
        self._open[-1].children.append(escape(data))

    def _close_element(self) -> None:
        element = self._open.pop()
        self._open[-1].children.append(element.stored())

    def result(self) -> Html:
        self.close()
        while self._open[1:]:
            self._close_element()
        return Html("".join(filter(None, self._open[0].children)))
