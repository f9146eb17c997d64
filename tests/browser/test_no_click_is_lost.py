"""A click has its effect, however slow the server is and whatever else the page is asking for."""

import pytest
from playwright.sync_api import expect

from designer.edits.flow import relabel_state
from tests.browser.test_capabilities import DESK
from tests.browser.test_importing import upload
from tests.browser.test_nothing_typed_is_lost import SKETCH, field
from tests.browser.test_review import all_tried
from tests.building import design

UNHANDLED_ERROR = design("""
    capabilities: {pay: {outcomes: {paid: {}, down: {kind: error}}}}
    flow:
      states:
        pay: {kind: call, use: [pay], next: [{to: done}]}
        done: {kind: end, say: Paid.}
""")
POLLER = """[...document.querySelectorAll('.st-key-syncing *')]
    .find((each) => each.shadowRoot?.poller).shadowRoot.poller"""


def button(person, name):
    return person.page.get_by_role("button", name=name).first


@pytest.fixture
def review(person, workspace):
    design_id = workspace.designs.add(UNHANDLED_ERROR)
    person.visit(f"review?design={design_id}")
    all_tried(person)
    return design_id, lambda: workspace.designs.open(design_id).design


def fix_button(person):
    return person.page.locator("[class*=st-key-fix-] button[kind=primary]:enabled:visible").first


def test_a_click_outlasts_the_next_one(person, workspace):
    person.visit(f"flow?design={workspace.designs.add(SKETCH)}&select=hello")
    with person.server.paused():
        button(person, "Write a dialogue").click()
        person.page.locator("summary").last.click()
        person.requests_pass(1)
    expect(person.page.get_by_role("dialog")).to_be_visible()


def test_the_next_click_does_not_bring_the_old_address_back(person, workspace):
    person.visit(f"capabilities?design={workspace.designs.add(DESK)}&select=refund")
    inputs = person.page.locator("summary", has_text="Limits on what goes in")
    with person.server.paused():
        button(person, "Close").click()
        inputs.click()
        person.requests_pass(1)
    person.settle()
    expect(inputs).to_have_count(0)
    assert "select" not in person.page.url


def test_a_poll_that_was_sent_before_the_answer_does_not_bring_the_old_address_back(person, workspace):
    design_id = workspace.designs.add(DESK)
    person.visit(f"capabilities?design={design_id}&select=refund")
    with person.answers_delayed():
        button(person, "Close").click()
        person.requests_pass(2)
        workspace.editor.change(design_id, lambda draft: relabel_state(draft, "ask", "News"))
        person.requests_pass(2)
    person.settle()
    expect(person.page.get_by_label("Owner")).to_have_count(0)
    assert "select" not in person.page.url


def test_a_poll_that_was_sent_before_the_answer_does_not_bring_the_old_page_back(person):
    person.visit()
    person.click("Take the guided path")
    person.go("Flow")
    with person.answers_delayed():
        button(person, "Back to Play").click()
        person.requests_pass(3)
    expect(person.chat.locator(".agent")).to_have_count(1)
    person.settle()
    expect(person.page).to_have_title("Play · Tableread")
    person.say("hello")


def test_a_poll_that_was_sent_before_a_dialog_opened_does_not_close_it(person, workspace, review):
    design_id, saved = review
    box = next(iter(saved().flow.states))
    with person.answers_delayed():
        button(person, "Preview").click()
        person.requests_pass(4)
        workspace.editor.change(design_id, lambda draft: relabel_state(draft, box, "News"))
        person.requests_pass(2)
    person.settle()
    expect(person.page.get_by_role("dialog")).to_be_visible()


def test_a_click_in_the_same_instant_as_a_poll(person, review):
    button(person, "Preview").evaluate(
        f"""(button) => {{
            const poller = {POLLER};
            poller.send('poll', {{ run: poller.run, busy: false, redraw: false }});
            button.click();
        }}"""
    )
    expect(person.page.get_by_role("dialog")).to_be_visible()


def test_an_upload_that_ends_in_the_same_instant_as_a_poll(person, workspace):
    person.visit(f"importing?design={workspace.designs.add(SKETCH)}")
    person.page.evaluate(
        f"""() => {{
            const send = XMLHttpRequest.prototype.send;
            XMLHttpRequest.prototype.send = function (body) {{
                const ended = this.onloadend;
                this.onloadend = (event) => {{
                    const poller = {POLLER};
                    poller.send('poll', {{ run: poller.run, busy: false, redraw: false }});
                    ended(event);
                }};
                send.call(this, body);
            }};
        }}"""
    )
    upload(person, "steps.csv", b"Step,Says\n1,Which day?")
    expect(person.page.get_by_text("Everything was carried over.")).to_be_visible()


@pytest.mark.parametrize("moves_off", [False, True])
def test_a_button_that_a_redraw_moves_during_the_press(person, review, moves_off):
    (_, saved), mouse = review, person.page.mouse
    before = saved()
    fix_button(person).hover()
    mouse.down()
    fix_button(person).evaluate(
        "(button) => (button.closest('.stElementContainer').style.marginTop = '90px')"
    )
    if moves_off:
        mouse.move(5, 400)
    mouse.up()
    person.settle()
    assert (saved() == before) == moves_off


def test_a_field_that_is_left_by_a_click_is_saved_once_and_the_click_counts(person, workspace):
    design_id = workspace.designs.add(SKETCH)
    person.visit(f"flow?design={design_id}")
    person.select("Welcome")
    version = workspace.designs.version_of(design_id)
    with person.server.paused():
        field(person, "The agent says").fill("Good morning")
        button(person, "Write a dialogue").click()
        person.requests_pass(2)
    expect(person.page.get_by_role("dialog")).to_be_visible()
    person.settle()
    assert workspace.designs.open(design_id).design.flow.states["hello"].say == "Good morning"
    assert workspace.designs.version_of(design_id) == version + 1
