"""The browser edition: its start beside a bare JupyterLite's, its verdicts beside a desktop's."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import sync_playwright

from benchmarks import Result, duration, within
from bitlab.classroom import site
from bitlab.classroom.site import downloads, runtime
from bitlab.course.lessons import lessons, write
from tests.browser.lab import PANEL
from tests.site.visitor import Visitor, browser_with, host

VISITS = 3
TIME_THE_VERDICTS = """
import json, time
from bitlab.checking import judge
from bitlab.exercises import catalogue

def timed(function, exercise):
    start = time.perf_counter()
    status = judge(function, exercise).status
    return time.perf_counter() - start, exercise.name, status

print(json.dumps([
    timed(function, exercise)
    for exercise in catalogue().values()
    for function in (exercise.solution, *(mistake.function for mistake in exercise.mistakes))
]))
"""


def _build_bare(out: Path, scratch: Path) -> None:
    """JupyterLite as it comes, but with what it would fetch from Pyodide's host served here."""
    (scratch / "files").mkdir(parents=True)
    pyodide, wheels = downloads.npm_packages(scratch)["pyodide"], downloads.wheels(scratch)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    packages = lock["packages"]
    more = [f"{name}=={packages[name]['version']}" for name in ("jedi", "parso", "six")]
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", *more]
    downloads.run(pip, scratch, "pip could not download jedi")

    kernel = {"kernelspec": {"name": "python", "display_name": "Python"}}
    write(new_notebook(cells=[new_code_cell("1 + 1")], metadata=kernel), scratch / "files/a.ipynb")
    extensions = [wheel for wheel in wheels["extensions"] if "pyodide" in wheel.name]
    site.jupyterlite(out, scratch / "files", extensions, scratch)
    for wheel in scratch.glob("*.whl"):
        entry = runtime.lock_entry(Path(shutil.copy(wheel, pyodide)))
        depends = packages.get(entry["name"], entry)["depends"]
        packages[entry["name"]] = entry | {"depends": depends}
    (pyodide / "pyodide-lock.json").write_bytes(json.dumps(lock).encode())
    shutil.copytree(pyodide, out / runtime.FOLDER)
    settings = {site.KERNEL: {"pyodideUrl": f"./{runtime.FOLDER}/pyodide.mjs"}}
    site.configure(out, exposeAppInBrowser=True, litePluginSettings=settings)


def _first_visit(playwright, server, address: str, result: str) -> tuple[float, int]:
    """The seconds and bytes from a link to the result of the first cell, run as soon as it can."""
    with tempfile.TemporaryDirectory() as profile, browser_with(playwright, profile) as page:
        Visitor(page, server.url)
        server.sent.clear()
        start = time.perf_counter()
        page.goto(server.url + address)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel", polling=50
        )
        page.evaluate(
            f"""() => {{
                const notebook = {PANEL}.content;
                notebook.activeCellIndex = notebook.widgets.findIndex(c => c.model.type == "code");
                window.jupyterapp.commands.execute("notebook:run-cell");
            }}"""
        )
        page.locator(result).first.wait_for()
        seconds = time.perf_counter() - start
        return seconds, sum(path.stat().st_size for path in server.sent if path.is_file())


def _start(playwright, server, file: str) -> Iterator[Result]:
    pages = [
        (f"ours/lab/index.html?path={file}", ".bitlab-live .bitlab"),
        ("bare/lab/index.html?path=a.ipynb", ".jp-OutputArea-executeResult"),
    ]
    visits = [[_first_visit(playwright, server, *page) for page in pages] for _ in range(VISITS)]
    (ours, our_bytes), (bare, bare_bytes) = map(min, zip(*visits, strict=True))
    beside = "a bare JupyterLite's `1 + 1`"
    yield Result(
        "Browser edition, time to the first widget",
        f"{duration(ours)}; {beside} {duration(bare)}; {ours / bare:.2f} times",
        "under 1.5 times",
        ours < 1.5 * bare,
    )
    yield Result(
        "Browser edition, bytes to the first widget",
        f"{our_bytes / 1e6:.1f} MB; bare {bare_bytes / 1e6:.1f} MB; "
        f"{our_bytes / bare_bytes:.2f} times",
        "under 1.3 times",
        our_bytes < 1.3 * bare_bytes,
    )


def _verdicts(playwright, server, file: str) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as profile, browser_with(playwright, profile) as page:
        output = Visitor(page, f"{server.url}ours/").open(file).run(TIME_THE_VERDICTS)
        ours = json.loads(output.inner_text())
    desktop = json.loads(subprocess.check_output([sys.executable, "-c", TIME_THE_VERDICTS]))
    differing = sorted({a[1] for a, b in zip(ours, desktop, strict=True) if a[1:] != b[1:]})
    yield Result(
        f"Browser edition, verdicts unlike the desktop's, of {len(ours)} solutions and mistakes",
        ", ".join(differing) or "none",
        "none",
        not differing,
    )
    here, there = (statistics.median(row[0] for row in rows) for rows in (ours, desktop))
    yield Result("Browser edition, median verdict", f"{duration(here)}; desktop {duration(there)}")
    slowest = max(ours)[1]
    for name in dict.fromkeys([slowest, "rotate", "mirror"]):
        here, there = (max(r[0] for r in rows if r[1] == name) for rows in (ours, desktop))
        which = f"slowest verdict (`{name}`)" if name == slowest else f"verdict on `{name}`"
        yield within(f"Browser edition, {which}", here, 3, f"desktop {duration(there)}")


def run() -> Iterator[Result]:
    file = next(iter(lessons().values())).path.name
    with tempfile.TemporaryDirectory() as name:
        www = Path(name)
        size = site.export_site(www / "ours")
        yield Result("Browser edition, size", f"{size / 1e6:.0f} MB", "under 80 MB", size < 80e6)
        _build_bare(www / "bare", www / "scratch")
        with host(www) as server, sync_playwright() as playwright:
            yield from _start(playwright, server, file)
            yield from _verdicts(playwright, server, file)
