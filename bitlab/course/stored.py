"""Leaves pictures, not links to live widgets, in a lesson that is being saved.

A live widget dies with its kernel, and Lab would show "model not found" in its place. This is
also a Jupyter Server extension, which the package turns on in the environment that it is in.
"""

import re
from typing import Any

from bitlab.draw.markup import WIDGET_MIME, Html, run_first

RUN_THIS_CELL = "<p>▶ Run this cell to show its control.</p>"
_REVIEW = "# Review · "

# Earlier releases stored a widget with its buttons, boxes and instructions, and this line last.
_OLD_ENDING = "▶ Run this cell to make it live.</div></div></div></div>"
_OLD_CONTROL = re.compile(r'<span style="[^"]*(?:padding:3px 12px|min-height:26px)[^"]*"')
_OLD_CAPTION = re.compile(r'<div style="font-size:12px;opacity[^"]*">.*?</div>')


def keep_pictures(notebook: dict[str, Any]) -> None:
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.pop(WIDGET_MIME, None) is not None:
                data.setdefault("text/html", RUN_THIS_CELL)


def _is_ours(notebook: dict[str, Any]) -> bool:
    """The review is not a lesson, so it has no metadata of ours, and is known by its title."""
    texts = ("".join(cell.get("source", "")) for cell in notebook.get("cells", []))
    return "bitlab" in notebook.get("metadata", {}) or any(t.startswith(_REVIEW) for t in texts)


def update_old_pictures(notebook: dict[str, Any]) -> None:
    """Remove the look of controls from old pictures, because keys typed at them go to Lab."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            picture = output.get("data", {}).get("text/html", "")
            if isinstance(picture, str) and picture.endswith(_OLD_ENDING):
                picture = _OLD_CONTROL.sub('<span style="margin-right:12px"', picture)
                picture = _OLD_CAPTION.sub(_unless_instruction, picture)
                output["data"]["text/html"] = str(run_first(Html(picture)))


def _unless_instruction(caption: re.Match[str]) -> str:
    return "" if re.search("[Cc]lick|Enter|▶", caption[0]) else caption[0]


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """Other notebooks on the same server are left alone."""
    content = model.get("content") or {}
    if model.get("type") == "notebook" and _is_ours(content):
        keep_pictures(content)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    contents = server.contents_manager
    contents.register_pre_save_hook(before_saving)
    mark_trusted_cells = contents.mark_trusted_cells

    # Jupyter has no hook for opening a notebook, but it calls this method for each one.
    def after_reading(notebook: dict[str, Any], path: str = "") -> None:
        mark_trusted_cells(notebook, path)
        update_old_pictures(notebook)

    contents.mark_trusted_cells = after_reading
