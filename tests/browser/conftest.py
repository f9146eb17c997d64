import os

import pytest
from playwright.sync_api import sync_playwright

from simulator.workspace import Workspace
from tests.browser.driver import PROJECTOR, QUIET, Person, Server, find_chromium


@pytest.fixture(scope="package")
def chromium():
    path = find_chromium()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data")).start()
    yield running
    running.kill()


@pytest.fixture
def workspace(server):
    """The server's own database, to set designs up in and to see what was saved."""
    return Workspace(server.folder)


@pytest.fixture
def person(chromium, server):
    """Whatever the test does, no script fails, no page fails, and nothing is fetched from another host."""
    page = chromium.new_page(viewport=PROJECTOR)
    errors, addresses = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: addresses.append(request.url))
    logged = len(server.log.read_text())
    yield Person(page, server)
    page.close()
    assert errors == []
    assert [url for url in addresses if not url.startswith(("http://127.0.0.1:", "blob:", "data:"))] == []
    assert "Traceback" not in server.log.read_text()[logged:]
