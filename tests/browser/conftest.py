import os

import pytest
from playwright.sync_api import sync_playwright

from simulator.workspace import Workspace
from tests.browser.driver import PROJECTOR, Person, Server, find_chromium, launch_chromium


# Not for the session: Playwright keeps an event loop running, which other tests must not find.
@pytest.fixture(scope="package")
def chromium():
    if find_chromium() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.kill()


@pytest.fixture
def server(shared_server, tmp_path_factory):
    """One process serves many tests, each from an empty data folder."""
    shared_server.use_folder(tmp_path_factory.mktemp("data"))
    return shared_server if shared_server.is_running else shared_server.start()


@pytest.fixture
def workspace(server):
    """The server's own database, to set designs up in and to see what was saved."""
    return Workspace(server.folder)


@pytest.fixture(scope="package")
def idle_tab(chromium):
    """It keeps a renderer alive, so that each test's tab finds Streamlit's scripts loaded and compiled."""
    return chromium.new_context(viewport=PROJECTOR, reduced_motion="reduce").new_page()


@pytest.fixture
def person(idle_tab, server):
    """Whatever the test does, no script fails, no page fails, and nothing is fetched from another host."""
    if not idle_tab.url.startswith(f"{server.url}/"):
        idle_tab.goto(f"{server.url}/_stcore/health")
    idle_tab.evaluate("localStorage.clear()")
    idle_tab.context.clear_cookies()
    page = idle_tab.context.new_page()
    errors, addresses = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: addresses.append(request.url))
    logged = len(server.log.read_text())
    yield Person(page, server)
    page.close()
    assert errors == []
    assert [url for url in addresses if not url.startswith(("http://127.0.0.1:", "blob:", "data:"))] == []
    assert "Traceback" not in server.log.read_text()[logged:]
