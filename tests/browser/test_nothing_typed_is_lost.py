"""What someone types is saved, or stays in front of them with the reason why it was not."""

import pytest
from playwright.sync_api import expect

from simulator.nlu import MAX_MESSAGE_LENGTH
from tests.building import HELP_DESK, design
from tests.model_service import says

SKETCH = design("""
    flow:
      states:
        hello: {label: Welcome, kind: ask, say: Welcome, next: [{to: bye}]}
        bye: {label: Farewell, kind: end}
    layout: {flow: {hello: [0, 0], bye: [0, 200]}}
    scenarios: {usual: {label: Usual, script: [{user: one}, {user: two}]}}
""")


def message_box(person):
    return person.page.get_by_test_id("stChatInputTextArea")


def send(person, text):
    message_box(person).fill(text)
    person.page.keyboard.press("Enter")


def field(person, label):
    return person.page.get_by_label(label, exact=True).first


def unsaved(person):
    return person.page.locator(".st-key-unsaved")


@pytest.fixture
def saved(person, workspace):
    """The box whose form is open, as it is stored."""
    design_id = workspace.designs.add(SKETCH)
    person.visit(f"flow?design={design_id}")
    person.select("Welcome")
    return lambda: workspace.designs.open(design_id).design.flow.states.get("hello")


def test_each_browser_has_its_own_conversation_and_stays_in_it(person, workspace):
    path = f"play?design={workspace.designs.add(HELP_DESK)}"
    person.visit("flow" + path.removeprefix("play"))
    with person.colleague() as other:
        person.go("Play")
        other.go("Play")
        person.say("I want my money back")
        other.say("I want to complain")
        expect(other.chat.locator(".user .body")).to_have_text(["I want to complain"])
        other.click("New")
        person.click("hello", within=person.page.locator(".timeline"))
        expect(person.chat.locator(".user .body")).to_have_text(["I want my money back"])
        person.go("Flow")
        person.go("Play")
        expect(person.chat.locator(".user .body")).to_have_text(["I want my money back"])
        other.say("I want to complain")
    person.page.reload()
    expect(person.chat.locator(".user .body")).to_have_text(["I want my money back"])
    person.settle()
    person.page.go_back()
    expect(person.page).to_have_title("Flow · Tableread")


def test_present_plays_a_message_typed_while_the_model_works(person, workspace, service):
    design_id = workspace.designs.add(HELP_DESK.model_copy(update={"personas": {}}))
    person.visit(f"play?design={design_id}")
    person.connect(service.url)
    person.click("Done")
    person.go("Present")
    person.click("Present a live conversation")
    person.click("Next")

    def slowly(exchange):
        service.released.wait(30)
        says({"intent": "refund", "values": {}})(exchange)

    service.will(slowly, says({"intent": None, "values": {}}))
    send(person, "I want my money back")
    expect(person.page.get_by_role("img", name="The agent is typing")).to_be_visible()
    send(person, "let me look")
    person.settle()
    service.released.set()
    expect(person.chat.locator(".user .body")).to_have_text(["I want my money back", "let me look"])


@pytest.mark.parametrize(
    "where", ["play?design={design}", "present?design={design}&show=", "guest?link={link}"]
)
def test_a_message_that_is_too_long_stays_in_the_box_with_the_reason(person, workspace, where):
    design_id, long = workspace.designs.add(HELP_DESK), "好" * (MAX_MESSAGE_LENGTH + 1)
    workspace.guests.invite(design_id)
    path = where.format(design=design_id, link=workspace.guests.token_of(design_id))
    person.page.goto(f"{person.server.url}/{path}")
    expect(message_box(person)).to_be_editable()
    person.settle()
    for count in (1, 2):
        send(person, long * count)
        expect(
            person.page.get_by_text(f"has {len(long) * count} characters; the most is 2000")
        ).to_be_visible()
        expect(message_box(person)).to_have_value(long * count)
    person.say("I want my money back")
    expect(message_box(person)).to_have_value("")


def test_the_cursor_stays_in_a_field_that_the_last_one_rewrites(person, saved):
    field(person, "Label").fill("Greeting")
    field(person, "The agent says").click()
    expect(field(person, "The agent says")).to_have_value("Greeting")
    person.page.keyboard.type(", friend")
    expect(field(person, "The agent says")).to_have_value("Greeting, friend")
    person.page.keyboard.press("Tab")
    person.settle()
    assert (saved().label, saved().say) == ("Greeting", "Greeting, friend")


@pytest.mark.parametrize("leaves_at_once", [False, True])
def test_typing_that_begins_before_the_server_answers_is_kept(person, saved, leaves_at_once):
    with person.server.paused():
        field(person, "Label").fill("Greeting")
        field(person, "The agent says").fill("Good ")
        if leaves_at_once:
            person.type("morning", then="Tab")
    expect(person.box("Greeting")).to_be_visible()
    person.settle()
    if not leaves_at_once:
        person.type("morning", then="Tab")
    expect(person.canvas.get_by_role("status")).to_have_text("Saved")
    person.settle()
    assert (saved().label, saved().say) == ("Greeting", "Good morning")
    expect(unsaved(person)).to_have_count(0)


def test_the_cursor_goes_from_line_to_line_of_a_script(person, workspace):
    design_id = workspace.designs.add(SKETCH)
    person.visit(f"what_if?design={design_id}&tab=Scenarios&scenario=usual")
    first, second = (person.page.get_by_label(": text").nth(n) for n in (0, 1))
    first.fill("first")
    second.click()
    # Slowly, so that the redraw comes between two keys.
    person.page.keyboard.type(" and a little more", delay=60)
    person.page.keyboard.press("Enter")
    person.settle()
    expect(person.page.locator("body")).to_have_attribute("data-form-text", "saved")
    script = workspace.designs.open(design_id).design.document()["scenarios"]["usual"]["script"]
    assert script == [{"user": "first"}, {"user": "two and a little more"}]


def test_form_text_outlasts_a_restart_and_a_reload(person, saved):
    field(person, "The agent says").fill("Typed as it went down")
    person.server.kill()
    expect(field(person, "The agent says")).to_be_disabled()
    person.server.start()
    expect(field(person, "The agent says")).to_be_enabled()
    person.settle()
    expect(field(person, "The agent says")).to_have_value("Typed as it went down")
    field(person, "Label").click()
    expect(person.canvas.get_by_role("status")).to_have_text("Saved")
    person.settle()
    assert saved().say == "Typed as it went down"

    field(person, "The agent says").fill("Typed before a reload")
    person.page.reload()
    person.select("Welcome")
    expect(field(person, "The agent says")).to_have_value("Typed before a reload")
    assert saved().say == "Typed before a reload"


def test_a_number_and_a_sign_off_outlast_a_restart(person, workspace):
    design_id = workspace.designs.add(SKETCH)
    person.visit(f"review?design={design_id}")
    field(person, "Version name").fill("Ready")
    field(person, "Signed by").fill("Ana")
    with person.colleague() as other:
        other.visit(f"what_if?design={design_id}&tab=Personas")
        other.click("Confused")
        silent = field(other, "Stays silent (% of turns)")

        def saved_share():
            other.settle()
            expect(other.page.locator("body")).to_have_attribute("data-form-text", "saved")
            return str(workspace.designs.open(design_id).design.personas["confused"].habits.no_input)

        with person.server.paused():
            silent.fill("12.50")
            silent.blur()
            person.server.kill()
        person.server.start()
        expect(silent).to_be_enabled(timeout=60_000)
        assert saved_share() == "0.125"

        silent.fill("150")
        silent.blur()
        assert saved_share() == "0.125"
    expect(field(person, "Signed by")).to_be_enabled(timeout=60_000)
    person.settle()
    person.click("Sign off")
    expect(person.page.get_by_text("“Ready” was signed off by Ana")).to_be_visible()


def test_text_that_lost_a_clash_waits_to_be_used_or_discarded(person, saved):
    with person.colleague() as other:
        other.select("Welcome")
        field(person, "The agent says").fill("*Mine*")
        other.fill("The agent says", "Theirs")
        field(person, "The agent says").blur()
        expect(unsaved(person)).to_contain_text("*Mine*")
        expect(field(person, "The agent says")).to_have_value("Theirs")
        person.page.reload()
        person.select("Welcome")
        expect(unsaved(person)).to_contain_text("*Mine*")
        assert saved().say == "Theirs"
        person.click("Use mine")
        expect(field(other, "The agent says")).to_have_value("*Mine*")
        expect(unsaved(person)).to_have_count(0)

        field(person, "The agent says").fill("Too late")
        other.click("Delete the selection")
        field(person, "The agent says").blur()
        expect(unsaved(person)).to_contain_text("Too late")
        person.click("Discard")
        expect(unsaved(person)).to_have_count(0)
        assert saved() is None
