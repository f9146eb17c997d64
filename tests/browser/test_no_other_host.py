"""With no model set, the server contacts nobody. The `person` fixture holds the browser to the same."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Server
from tests.browser.test_sharing import CHART, bring, fetch
from tests.fence import fenced
from tests.model_service import says


@pytest.fixture
def reached(monkeypatch, tmp_path, service):
    service.will(says({}))
    return fenced(monkeypatch, tmp_path, service.url)


@pytest.fixture
def server(chromium, reached, tmp_path):
    running = Server(tmp_path).start()
    yield running
    running.kill()


def test_importing_playing_simulating_and_exporting_reach_for_no_address(person, reached):
    bring(person, "desk.mmd", CHART.encode())
    expect(person.page.locator(".st-key-arrival")).to_contain_text("4 boxes")
    person.click("Talk to it")
    person.say("I would like a refund")
    expect(person.chat).to_contain_text("Which order is it?")
    person.go("What if")
    expect(person.page.locator(".sankey")).to_be_visible(timeout=60_000)
    person.go("Share")
    for export in ("Report", "Requirements workbook", "LangGraph project", "Whole workshop"):
        assert fetch(person, export).failure() is None
    assert reached() - {("127.0.0.1", person.server.port)} == set()
