import shutil
import time
from importlib.util import find_spec

import pytest
from playwright.sync_api import sync_playwright

from bitlab.classroom.site import export_site
from tests.browser.conftest import missing
from tests.browser.lab import find_chromium
from tests.site.visitor import FIRST, TIMEOUT_MS, Visitor, browser_with, host

SUB_PATH = "a teacher/course"


@pytest.fixture(scope="package")
def www(tmp_path_factory, worker_id):
    """One folder for all the workers of a run."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "www"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="package")
def site(www):
    """The first worker to ask builds it, and any other waits."""
    if not (find_spec("jupyterlite_core") and shutil.which("npm")):
        missing("npm, and the extra called site")
    try:
        (www / "started").touch(exist_ok=False)
    except FileExistsError:
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while not (www / "ended").exists() and time.monotonic() < deadline:
            time.sleep(0.2)
    else:
        try:
            export_site(www / SUB_PATH)
        finally:
            (www / "ended").touch()
    assert (www / SUB_PATH).exists(), "another worker could not build the site"
    return www / SUB_PATH


@pytest.fixture(scope="package")
def server(www):
    with host(www) as running:
        yield running


@pytest.fixture(scope="package")
def url(site, server):
    return f"{server.url}{SUB_PATH.replace(' ', '%20')}/"


@pytest.fixture(scope="module")
def playwright():
    if not find_chromium():
        missing("Chromium: put it on PATH, or name it in BITLAB_CHROMIUM")
    with sync_playwright() as running:
        yield running


@pytest.fixture
def visitor(playwright, url, tmp_path):
    with browser_with(playwright, tmp_path / "profile") as page:
        yield Visitor(page, url)


@pytest.fixture
def reader(playwright, site, tmp_path):
    """A visitor whose Python never finishes loading, which saves seconds for each lesson opened."""
    with (
        host(site, withheld=("pyodide.mjs",)) as slow,
        browser_with(playwright, tmp_path / "profile") as page,
    ):
        yield Visitor(page, slow.url)


@pytest.fixture(scope="module")
def python(playwright, url, tmp_path_factory):
    """A visitor whose Python a module's tests share."""
    with browser_with(playwright, tmp_path_factory.mktemp("profile")) as page:
        yield Visitor(page, url).open(FIRST.path.name)
