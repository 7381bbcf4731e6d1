"""Real JupyterLab, started by `bitlab start`, in the system's Chromium."""

import json
import os
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from bitlab.course.lessons import solved, write
from bitlab.draw.markup import RUN_TO_PLAY

TIMEOUT_MS = 90_000
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
NODE_MODULES = Path(__file__).parent / "node_modules"
PANEL = "window.jupyterapp.shell.currentWidget"
IS_IDLE = (
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
)

expect.set_options(timeout=30_000)


def find_chromium():
    found = (shutil.which(name) for name in CHROMIUM_NAMES)
    return os.environ.get("BITLAB_CHROMIUM") or next(filter(None, found), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)


class Server:
    def __init__(self, folder, info):
        self.folder, self.info = folder, info
        self.url, self.token = info["url"], info["token"]
        self.shared_notebook = None  # its kernel runs until the server stops

    def api(self, path, method="GET"):
        request = urllib.request.Request(
            f"{self.url}api/{path}", method=method, headers={"Authorization": f"token {self.token}"}
        )
        with urllib.request.urlopen(request) as response:
            return json.loads(response.read() or "null")

    def address_of(self, name):
        return f"{self.url}lab/tree/{name}?token={self.token}&reset"

    def new_notebook(self, *sources, **metadata):
        """Write a notebook with these code cells, and return its name."""
        name = f"scratch-{time.monotonic_ns()}.ipynb"
        kernel = {"name": "python3", "display_name": "Python 3"}
        cells = [new_code_cell(source) for source in sources]
        metadata["kernelspec"] = kernel
        write(new_notebook(cells=cells, metadata=metadata), self.folder / name)
        return name

    def stop_kernels(self):
        for session in self.api("sessions"):
            if session["path"] != self.shared_notebook:
                self.api(f"sessions/{session['id']}", "DELETE")


@contextmanager
def serve(home, *folder):
    """Run `bitlab start`, with any folder given, as a user whose home folder is `home`."""
    runtime = home / "runtime"
    env = os.environ | {
        "HOME": str(home),
        "USERPROFILE": str(home),
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
    }
    bitlab = shutil.which("bitlab", path=Path(sys.executable).parent) or "bitlab"
    command = [
        bitlab,
        "start",
        *folder,
        "--",
        "--no-browser",
        "--port=0",
        "--expose-app-in-browser",
    ]
    log = home / "lab.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    server = None
    try:
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while not any(runtime.glob("jpserver-*-open.html")):  # written after the .json
            assert process.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.1)
        info = json.loads(next(runtime.glob("jpserver-*.json")).read_text(encoding="utf-8"))
        server = Server(Path(info["root_dir"]), info)
        yield server
    finally:
        if server:
            server.shared_notebook = None
            server.stop_kernels()
        process.terminate()
        process.wait(30)


class Lab:
    """One browser tab, with one notebook open in it."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        page.set_default_timeout(TIMEOUT_MS)
        self.cells = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell")

    def open(self, name):
        self.page.goto(self.server.address_of(name))
        self.wait_until_idle()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        return self

    def blank(self):
        """Open a new, empty notebook."""
        return self.open(self.server.new_notebook())

    def clear(self):
        """Delete the open notebook's cells, and its kernel's variables."""
        self.run("%reset -f")
        self.page.evaluate(
            f"""() => {{
                const model = {PANEL}.content.model.sharedModel;
                model.deleteCellRange(0, model.cells.length);
            }}"""
        )
        expect(self.cells).to_have_count(1)  # Lab puts an empty cell into an empty notebook
        return self

    def open_solved(self, lesson):
        """Open a solved copy of a lesson, with the lesson's stored outputs."""
        name = f"solved-{lesson.path.name}"
        write(solved(lesson.read()), self.server.folder / name)
        return self.open(name)

    def run_lesson(self, lesson):
        """Run the open copy of a lesson, and return its live widgets."""
        self.run_all()
        live = self.page.locator(".jp-OutputArea-output:has(.bitlab-live, .widget-text)")
        expect(live).to_have_count(lesson.path.read_text(encoding="utf-8").count(RUN_TO_PLAY))
        return self.page.locator(".bitlab-live").all()

    def wait_until_idle(self):
        self.page.wait_for_function(IS_IDLE)

    def command(self, name, **args):
        self.page.evaluate(
            "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }",
            [name, args],
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def run(self, source):
        """Run code in a new last cell, and return its output area."""
        index = self.page.evaluate(
            f"""source => {{
                const notebook = {PANEL}.content, cells = notebook.model.sharedModel;
                cells.addCell({{cell_type: "code", source, metadata: {{trusted: true}}}});
                return notebook.activeCellIndex = cells.cells.length - 1;
            }}""",
            source,
        )
        self.command("notebook:run-cell")
        output = self.cells.nth(index).locator(".jp-OutputArea")
        output.wait_for(state="attached")  # Lab draws a long notebook's cells only when it is idle
        return output

    def value(self, expression):
        """The repr of an expression in the kernel, once it has handled all earlier clicks."""
        return self.page.evaluate(
            f"""async expression => {{
                const kernel = {PANEL}.sessionContext.session.kernel;
                const request = {{code: "", silent: true, user_expressions: {{it: expression}}}};
                const reply = await kernel.requestExecute(request).done;
                const {{ it }} = reply.content.user_expressions;
                return it.data?.["text/plain"] ?? `${{it.ename}}: ${{it.evalue}}`;
            }}""",
            expression,
        )

    def sources(self):
        return self.page.evaluate(
            f"{PANEL}.content.model.sharedModel.cells.map(cell => cell.getSource())"
        )

    def output_of(self, text):
        """The output area of the first code cell whose source has this text."""
        code_cells = self.cells.and_(self.page.locator(".jp-CodeCell"))
        index = self.page.evaluate(
            f"""text => {PANEL}.content.model.sharedModel.cells
                .filter(cell => cell.cell_type === "code")
                .findIndex(cell => cell.getSource().includes(text))""",
            text,
        )
        assert index >= 0, f"no cell has {text!r}"
        return code_cells.nth(index).locator(".jp-OutputArea")

    def save(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.context.save() }}")

    def theme(self):
        return self.page.evaluate("document.body.dataset.jpThemeName").removeprefix("JupyterLab ")

    def use_theme(self, theme):
        """Switch to "Light" or "Dark"."""
        name = f"JupyterLab {theme}"
        self.command("apputils:change-theme", theme=name)
        self.page.wait_for_function("name => document.body.dataset.jpThemeName === name", arg=name)
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
