"""Opens JupyterLab on a lesson, and stops the kernel of a lesson that has been replaced."""

import json
import os
import sysconfig
import urllib.request
from collections.abc import Sequence
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bitlab.exercises import Course

# Set for all that Lab starts, so that a command in its terminal means the course that is open.
_OPEN_FOLDER, _OPEN_COURSE = "BITLAB_OPEN_FOLDER", "BITLAB_OPEN_COURSE"
_NEWS_POP_UP = "@jupyterlab/apputils-extension:announcements"
_ANSWER_SECONDS = 15


def _without_news(handler: Any, page_config: dict[str, Any]) -> dict[str, Any]:
    """The pop-up would cover a corner of the lesson. The update check goes with it."""
    disabled = [*page_config.get("disabledExtensions", []), _NEWS_POP_UP]
    return page_config | {"disabledExtensions": disabled}


def open_course() -> tuple[Path, str] | None:
    """If this process was started from our Lab: the learner's folder, and the course's own."""
    folder, course = os.environ.get(_OPEN_FOLDER), os.environ.get(_OPEN_COURSE)
    return (Path(folder), course) if folder and course else None


def _prepare_terminals(server: Any, folder: Path, course: Course) -> None:
    """They open in the learner's folder, and find the `bitlab` that is running."""
    os.chdir(folder)
    os.environ[_OPEN_FOLDER], os.environ[_OPEN_COURSE] = str(folder), str(course.folder)
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    terminals = server.web_app.settings.get("terminal_manager")
    if terminals and "shell_command" not in server.terminado_settings:
        # When its output is redirected, Jupyter asks for a login shell, which resets PATH.
        terminals.shell_command = [part for part in terminals.shell_command if part != "-l"]


def launch(notebook: Path, course: Course, lab_arguments: Sequence[str]) -> None:
    """Run Lab until it is shut down."""
    from jupyterlab.labapp import LabApp  # slow to load

    # As arguments these beat the user's config files. Lab refuses a setting that is given
    # twice, so ours is left out where the user passes it under either of its names.
    settings = {
        ("--ServerApp.root_dir", "--notebook-dir"): str(notebook.parent),
        ("--ServerApp.ip", "--ip"): "127.0.0.1",
        ("--ServerApp.allow_root", "--allow-root"): "True",
        ("--LabApp.default_url",): f"/lab/tree/{quote(notebook.name)}",
    }
    given = {argument.partition("=")[0] for argument in lab_arguments}
    ours = [f"{names[0]}={value}" for names, value in settings.items() if given.isdisjoint(names)]
    server = LabApp.initialize_server([*ours, *lab_arguments])  # type: ignore[no-untyped-call]
    server.web_app.settings["page_config_hook"] = _without_news
    _prepare_terminals(server, notebook.parent, course)
    server.start()


def _servers_of(notebooks: Sequence[Path]) -> list[dict[str, Any]]:
    """This user's running Jupyter servers that can see any of the notebooks."""
    from jupyter_server.serverapp import list_running_servers  # slow to load

    folders = {folder for notebook in notebooks for folder in notebook.resolve().parents}
    return [s for s in list_running_servers() if Path(s["root_dir"]).resolve() in folders]


def is_serving(notebooks: Sequence[Path]) -> bool:
    return bool(_servers_of(notebooks))


def _ask(server: dict[str, Any], method: str, path: str) -> Any:
    token = {"Authorization": f"token {server['token']}"}
    request = urllib.request.Request(f"{server['url']}api/{path}", headers=token, method=method)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))  # no proxy gets the token
    with direct.open(request, timeout=_ANSWER_SECONDS) as response:
        return json.loads(response.read() or "null")


def stop_kernels(notebooks: Sequence[Path]) -> bool:
    """Shut down any kernels of these notebooks. False if a server would not let us."""
    paths = {notebook.resolve() for notebook in notebooks}
    try:
        for server in _servers_of(notebooks):
            for session in _ask(server, "GET", "sessions"):
                if Path(server["root_dir"], session["path"]).resolve() in paths:
                    _ask(server, "DELETE", f"sessions/{session['id']}")
    except (OSError, ValueError, HTTPException):
        return False
    return True
