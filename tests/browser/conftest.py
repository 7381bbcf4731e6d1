import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import NODE_MODULES, Lab, find_chromium, launch_chromium, serve

WINDOW = {"width": 1024, "height": 900}


def pytest_itemcollected(item):
    if Path(__file__).parent in item.path.parents and not item.get_closest_marker("hub"):
        item.add_marker("browser")


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="package")
def axe():
    script = NODE_MODULES / "axe-core" / "axe.min.js"
    if not script.exists():
        missing("axe-core: npm install --prefix tests/browser")
    return script


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        missing("Chromium: put it on PATH, or name it in BITLAB_CHROMIUM")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="package")
def shared_tab(browser, server):
    server.shared_notebook = server.new_notebook()
    with browser.new_page(viewport=WINDOW) as page:
        yield Lab(page, server).open(server.shared_notebook)


@pytest.fixture
def notebook(shared_tab):
    """An empty notebook, in a tab and a kernel that tests share, as starting them takes seconds.

    A test that reloads or patches the page, or stalls or ends the kernel, uses `lab`.
    """
    return shared_tab.clear()


@pytest.fixture
def lab(browser, server):
    """A tab of the test's own, with nothing open in it."""
    page = browser.new_page(viewport=WINDOW)
    yield Lab(page, server)
    page.close()
    server.stop_kernels()
