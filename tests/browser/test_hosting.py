"""Serving the room: the passcode, and a guest's phone. A passcode is asked for on loopback too."""

import re

import pytest
from playwright.sync_api import expect

from simulator.workspace import Workspace
from tests.browser.driver import PHONE, Person, Server
from tests.building import ROOT

PASSCODE = "open sesame"
PAGES = ["", *(path.stem for path in (ROOT / "pages").glob("[!_]*.py") if path.stem != "guest")]


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("room")).start(TABLEREAD_PASSCODE=PASSCODE)
    yield running
    running.kill()


@pytest.fixture
def design_id(server):
    return Workspace(server.folder).designs.upload("d.yaml", (ROOT / "samples/dispute.yaml").read_bytes())


@pytest.fixture
def guest(chromium, server):
    page = chromium.new_page(**PHONE)
    yield Person(page, server)
    page.close()


def try_passcode(person, passcode):
    person.page.get_by_label("Passcode", exact=True).fill(passcode)
    person.click("Come in")


def test_a_passcode_is_asked_for_under_any_name(server):
    assert server.opens_a_session_for("proxy.example")


def test_no_page_shows_anything_to_a_guest_without_the_passcode(guest, workspace, design_id):
    workspace.guests.invite(design_id)
    token, own = workspace.guests.token_of(design_id), workspace.play.start(design_id)
    guest.page.goto(f"{guest.server.url}/guest?link={token}&conversation={own}")
    guest.say("hello?")
    assert len(workspace.play.open(own).log) == 1
    for page in [*PAGES, "no_such_page"]:
        guest.page.goto(f"{guest.server.url}/{page}?design={design_id}&link={token}&conversation={own}&show=")
        expect(guest.page.locator(".st-key-entrance")).to_be_visible()
        guest.settle()
        expect(guest.page.locator(".st-key-top, .st-key-home, .feed, .screen, .canvas")).to_have_count(0)
        expect(guest.page.locator("body")).not_to_contain_text("After-sales")


def test_a_guest_chats_and_rates_and_the_facilitator_watches_and_answers(person, guest, design_id):
    page = person.page
    page.goto(f"{person.server.url}/present?design={design_id}")
    try_passcode(person, "guess")
    expect(page.get_by_role("alert")).to_contain_text("That is not the passcode")
    page.wait_for_timeout(1000)
    try_passcode(person, PASSCODE)
    person.click("Make a guest link")
    page.reload()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()

    guest.page.goto(page.locator("code").inner_text())
    guest.say("Let me speak to a manager")
    guest.click("Thumbs down")
    guest.page.reload()
    expect(guest.chat).to_contain_text("Waiting for a person")
    expect(guest.page.get_by_role("link", name=re.compile("Tableread|Flow"))).to_have_count(0)
    expect(guest.chat).not_to_contain_text("See why")
    assert guest.page.get_by_test_id("stMain").evaluate(
        "main => main.scrollWidth <= main.clientWidth && main.scrollHeight <= main.clientHeight"
    )

    expect(page.locator(".st-key-arrivals")).to_contain_text(
        "1 message · Waiting for a person… · 0 up, 1 down"
    )
    expect(page.locator("body")).not_to_contain_text("Let me speak to a manager")
    person.click("Guest 1")
    expect(person.chat).to_contain_text("Let me speak to a manager")
    expect(person.chat).to_contain_text("Guest 1 · Thumbs down")
    person.fill("Operator's reply", "I am here.")
    person.click("Reply")
    expect(guest.chat).to_contain_text("I am here.")
    guest.say("At last")
    expect(person.chat).to_contain_text("At last")

    person.go("Present")
    person.click("Close the link")
    expect(guest.page.get_by_role("alert")).to_contain_text("This link is closed")


def test_a_phone_left_open_through_a_restart_still_gets_the_news(guest, workspace, design_id):
    workspace.guests.invite(design_id)
    guest.page.goto(f"{guest.server.url}/guest?link={workspace.guests.token_of(design_id)}")
    guest.say("Let me speak to a manager")
    guest.server.kill()
    guest.server.start(TABLEREAD_PASSCODE=PASSCODE)
    workspace.guests.withdraw(design_id)
    expect(guest.page.get_by_role("alert")).to_contain_text("This link is closed", timeout=60_000)
