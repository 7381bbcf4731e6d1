"""Leaves pictures, not links to live widgets, in a lesson that is being saved.

A live widget dies with its kernel, and Lab would show "model not found" in its place. This is
also a Jupyter Server extension, which the package turns on in the environment that it is in.
"""

from typing import Any

from bitlab.draw.markup import WIDGET_MIME

RUN_THIS_CELL = "<p>▶ Run this cell to show its control.</p>"
_REVIEW = "# Review · "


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


def before_saving(model: dict[str, Any], **_: Any) -> None:
    """Other notebooks on the same server are left alone."""
    content = model.get("content") or {}
    if model.get("type") == "notebook" and _is_ours(content):
        keep_pictures(content)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_saving)
