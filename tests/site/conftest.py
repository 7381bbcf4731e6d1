import shutil
from importlib.util import find_spec

import pytest
from playwright.sync_api import sync_playwright

from bitlab.classroom.site import export_site
from tests.browser.conftest import missing
from tests.browser.lab import find_chromium
from tests.site.visitor import FIRST, Visitor, browser_with, host

SUB_PATH = "a teacher/course"


@pytest.fixture(scope="package")
def www(tmp_path_factory):
    return tmp_path_factory.mktemp("www")


@pytest.fixture(scope="package")
def site(www):
    if not (find_spec("jupyterlite_core") and shutil.which("npm")):
        missing("npm, and the extra called site")
    export_site(www / SUB_PATH)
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


@pytest.fixture(scope="module")
def python(playwright, url, tmp_path_factory):
    """A visitor whose Python a module's tests share."""
    with browser_with(playwright, tmp_path_factory.mktemp("profile")) as page:
        yield Visitor(page, url).open(FIRST.path.name)
