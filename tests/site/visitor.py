"""A site on a plain loopback server, and a browser that can reach nothing else."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from bitlab.course.lessons import lessons
from bitlab.course.writing import is_kept_copy
from tests.browser.lab import CHROMIUM_FLAGS, PANEL, Lab, find_chromium

NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
TIMEOUT_MS = 300_000
TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True}
PHONE = TABLET | {"viewport": {"width": 390, "height": 844}}
FIRST = next(iter(lessons().values()))


def sources(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"]]


def grade(*arguments):
    """In a process of its own, as Playwright has this one's event loop."""
    subprocess.run([Path(sys.executable).with_name("bitlab"), "grade", *arguments], check=True)


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(self.server.withheld):
            self.server.stopped.wait()
        else:
            super().do_GET()

    def log_request(self, code="-", size="-"):
        if code == 200:
            self.server.sent.append(Path(self.translate_path(self.path)))

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")  # as Pyodide's distribution does
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def host(folder, withheld=()):
    """A server with a `url`, and a list of the files that it has `sent`.

    It never answers a request for one of the names in `withheld`.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.url, server.sent = f"http://127.0.0.1:{server.server_port}/", []
        server.withheld, server.stopped = withheld, threading.Event()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.stopped.set()
            server.shutdown()


@contextmanager
def browser_with(playwright, profile, **options):
    """Chromium, which keeps its storage in the folder `profile`. Yields its tab."""
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=find_chromium(),
        args=[*CHROMIUM_FLAGS, NO_OTHER_HOST],
        **{"viewport": {"width": 1024, "height": 900}} | options,
    )
    try:
        yield context.pages[0]
    finally:
        context.close()


class Visitor(Lab):
    """A tab on a site."""

    def __init__(self, page, url):
        super().__init__(page, None)
        page.set_default_timeout(TIMEOUT_MS)
        self.url = url
        self.bar = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .bitlab-bar")
        self.dialog = page.get_by_role("dialog")

    def show(self, name):
        """Open a notebook, and do not wait for Python."""
        self.page.goto(f"{self.url}lab/index.html?path={name}")
        self.bar.wait_for()
        return self

    def open(self, name):
        return self.show(name).wait_for_python()

    def wait_for_python(self):
        expect(self.bar).to_have_attribute("data-python", "ready", timeout=TIMEOUT_MS)
        self.wait_until_idle()
        return self

    def value(self, expression):
        """As in Lab, but through a cell: this kernel does not answer `user_expressions`."""
        return self.run(expression).locator(".jp-OutputArea-output").inner_text().strip()

    def press(self, label):
        self.bar.get_by_role("button", name=label, exact=True).click()

    def answer(self, label="OK"):
        """Press a dialog's button, and return what the dialog said."""
        button = self.dialog.get_by_role("button", name=label)
        button.wait_for()
        said = self.dialog.inner_text()
        button.click()
        return said

    def download(self, label, folder):
        with self.page.expect_download() as started:
            self.press(label)
        started.value.save_as(folder / started.value.suggested_filename)
        return folder / started.value.suggested_filename

    def upload(self, *paths):
        with self.page.expect_file_chooser() as chooser:
            self.press("Upload")
        chooser.value.set_files(paths)
        return self.answer()

    def set_sources(self, sources):
        """Type over the cells that have these IDs."""
        self.page.evaluate(
            f"""sources => {PANEL}.content.model.sharedModel.cells.forEach(cell => {{
                if (cell.id in sources) cell.setSource(sources[cell.id]);
            }})""",
            sources,
        )

    def type_in(self, cell_id, text):
        """Type at the end of a cell, key by key."""
        index = self.page.evaluate(
            f"id => {PANEL}.content.widgets.findIndex(cell => cell.model.id === id)", cell_id
        )
        self.page.evaluate(f"index => {PANEL}.content.scrollToItem(index)", index)
        self.cells.nth(index).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+End")
        self.page.keyboard.type(text)

    def kept_copies(self):
        """The sources of each notebook that has been set aside, by its name."""
        names = (entry["name"] for entry in self.stored(""))
        return {name: sources(self.stored(name)) for name in names if is_kept_copy(name)}

    def stored(self, path):
        """A file's content as the browser holds it, or None."""
        return self.page.evaluate(
            """path => window.jupyterapp.serviceManager.contents.get(path, {content: true})
                .then(model => JSON.parse(JSON.stringify(model.content)), () => null)""",
            path,
        )
