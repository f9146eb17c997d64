import re

from playwright.sync_api import expect

from designer.model import validate
from tests.building import CASES, design


def play(person, workspace, case):
    design_id = workspace.designs.upload(case, (CASES / case).read_bytes())
    person.visit(f"play?design={design_id}")
    expect(person.chat).to_be_visible()


def test_the_sample_is_one_click_from_home_and_its_flow_follows_at_a_readable_size(person):
    person.visit()
    person.click("Talk to it", within=person.page.locator(".st-key-sample-retail"))
    expect(person.chat.locator(".agent")).to_have_count(1)
    person.pick_tool_outcomes()
    person.say("hi, could you call off an order for me")
    person.say("sam@example.com")
    person.click("Customer found")
    person.click("Orders found")
    expect(person.chat).to_contain_text("Which order")
    active = person.canvas.locator(".box.active")
    expect(active).to_be_in_viewport(ratio=1)
    sizes = "(texts) => texts.map((t) => parseFloat(getComputedStyle(t).fontSize) * t.getScreenCTM().a)"
    assert min(person.canvas.locator("text").evaluate_all(sizes)) >= 14
    expect(person.canvas.locator(".breadcrumb")).to_contain_text("Choose an order")
    assert person.canvas.locator(".link.lit .line").count() == 1


def test_a_reply_marked_wrong_gets_a_story_and_an_arrow_for_that_message(person, workspace):
    happy_path = (
        "flow: {states: {hi: {kind: ask, next: [{to: which}]}, which: {kind: ask, say: Which order is it?}}}"
    )
    person.visit(f"play?design={workspace.designs.add(design(happy_path))}")
    person.say("I want to complain")
    person.click("Thumbs down")
    expect(person.page.locator(".feed.story")).to_contain_text("The only way on takes any reply")
    person.pick("The arrow leads to", "What went wrong?")
    person.click("Apply the fix and replay")
    expect(person.chat.locator(".agent").last).to_contain_text("What went wrong?")


def test_a_fix_keeps_the_happy_path_and_a_misread_reply_can_be_sent_back_to_it(person, workspace):
    sketch = "flow: {states: {hi: {kind: ask, next: [{to: day}]}, day: {kind: ask, say: Which day?}}}"
    person.visit(f"play?design={workspace.designs.add(design(sketch))}")
    reply = person.chat.locator(".agent").last

    def open_with(message):
        person.click("New")
        person.say(message)

    person.say("I want to take leave")
    open_with("I want to cancel my leave")
    person.click("Thumbs down")
    expect(person.page.get_by_role("checkbox", name="I want to take leave")).to_be_checked()
    person.pick("The arrow leads to", "Cancel which one?")
    person.click("Apply the fix and replay")
    expect(reply).to_contain_text("Cancel which one?")
    open_with("I want to take leave")
    expect(reply).to_contain_text("Which day?")

    open_with("I want to change my leave")
    expect(reply).to_contain_text("Cancel which one?")
    person.chat.get_by_label("Correct it…").select_option(label="An ordinary reply: go on to “day”")
    expect(reply).to_contain_text("Which day?")


def test_a_small_flow_is_shown_whole_again_when_the_story_closes(person, workspace):
    sketch = """
        flow: {states: {first: {kind: ask, next: [{to: second}]}, second: {kind: ask, say: Which day?}}}
        layout: {flow: {first: [0, 0], second: [450, 0]}}
    """
    person.visit(f"play?design={workspace.designs.add(design(sketch))}")
    person.say("hello there")
    person.click("Thumbs down")
    expect(person.box("first")).not_to_be_in_viewport()
    person.click("Close")
    for label in ("first", "second"):
        expect(person.box(label)).to_be_in_viewport(ratio=0.99)


def test_an_open_choice_is_buttons_and_rewinding_keeps_the_first_attempt(person, workspace):
    play(person, workspace, "sketch.yaml")
    person.click("return an item")
    person.page.get_by_role("button", name="no", exact=True).click()
    expect(person.chat).to_contain_text("Ended in failure")
    person.click("Within 30 days?", within=person.page.locator(".timeline"))
    person.click("Rewind to here")
    person.page.get_by_role("button", name="yes", exact=True).click()
    expect(person.chat).to_contain_text("Reached the end")
    person.click("Open")
    expect(person.page.locator(".feed.menu").first.locator(".item")).to_have_text(
        [re.compile("Reached the end"), re.compile("failure")]
    )


def test_silence_time_and_outside_events_are_controls(person, workspace):
    play(person, workspace, "dispute.yaml")
    for _ in range(3):
        person.open_option("Time")
        person.click("Stay silent")
    person.click("Let time pass")
    person.page.get_by_role("menuitem", name="30 seconds").click()
    expect(person.page.get_by_role("button", name="Time runs out (90 s)")).to_be_visible()
    person.click("picked_up")
    expect(person.chat).to_contain_text("Handed to a person")
    person.page.get_by_role("radio", name="Goal tree").click()
    expect(person.box("by_person")).to_contain_text("✓ Met")


def test_a_user_who_left_is_reminded_and_comes_back_to_the_same_question(person, workspace):
    play(person, workspace, "repair.yaml")
    person.click("book a meeting room")
    person.say("forget it")
    person.click("Come back after")
    person.page.get_by_role("menuitem", name="3 hours").click()
    expect(person.chat).to_contain_text("one step from done")
    expect(person.chat.locator(".agent").last).to_contain_text("How many people?")


def test_text_shows_exactly_as_typed(person, workspace):
    odd = "<img src=http://x.invalid/a> ![a](http://x.invalid/b) 2*3*4 $5 $6 :smile: -- 😀"
    arrows = [{"label": odd, "to": odd}, {"label": "other", "to": odd}]
    drawn = validate({"name": odd, "flow": {"states": {odd: {"kind": "ask", "say": odd, "next": arrows}}}})
    person.visit(f"play?design={workspace.designs.add(drawn)}")
    expect(person.chat.locator(".agent .body")).to_have_text(odd)
    expect(person.page.locator(".design-name")).to_have_text(odd)
    assert person.page.locator(".st-key-offers button").first.inner_text().replace("\u2060", "") == odd
    person.say(odd)
    expect(person.chat.locator(".user .body")).to_have_text(odd)
    person.click("1", within=person.page.locator(".timeline"))
    person.go("Flow")
    person.select("2*3*4")
    person.go("Tableread")
    expect(person.page.get_by_text(odd, exact=True)).to_be_visible()
