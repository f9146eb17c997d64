"""Giving a demo, and the guided path."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.building import ROOT, design


def present(person, workspace, *scenarios):
    design_id = workspace.designs.upload("d.yaml", (ROOT / "samples/dispute_first_draft.yaml").read_bytes())
    person.visit(f"present?design={design_id}")
    for label in scenarios:
        person.page.get_by_text(label).click()
        person.settle()
    person.click("Start presenting")
    expect(person.page.locator(".opening")).to_contain_text("Settles an everyday claim in a minute")
    person.click("Next")
    expect(person.chat.locator(".agent")).to_have_count(1)
    return design_id


def show_the_workings(person):
    person.page.get_by_text("Show the workings").click()
    expect(person.canvas).to_be_visible()
    person.settle()


def press(person, key, times=1):
    for _ in range(times):
        person.page.keyboard.press(key)
    person.settle()


def test_a_show_steps_by_key_through_its_scenarios_and_ends_on_the_goals_or_the_story(person, workspace):
    design_id, page = present(person, workspace, "The order system is down"), person.page
    expect(page.locator(".st-key-top")).to_have_count(0)
    expect(page.locator(".canvas, .pane")).to_have_count(0)
    show_the_workings(person)
    press(person, "ArrowRight", 5)
    press(person, "ArrowLeft")
    expect(page.locator(".show-title")).to_contain_text("1/2 · Step 5 of 12")
    expect(page.locator(".show-caption")).to_have_text("Behind the scenes, “Find the order” succeeds.")
    for box in person.canvas.locator(".box:not(.cropped) > .outline").all():
        expect(box).to_be_in_viewport(ratio=0.99)
    expect(person.canvas.locator(".box.active")).to_be_visible()
    expect(page.locator(".goal.good")).to_have_text(["✓Order confirmed"])
    expect(person.chat.locator(".user")).to_have_text(["My speaker came damaged", "A-1001"])

    page.reload()
    expect(page.locator(".show-title")).to_contain_text("Step 5 of 12")
    person.settle()
    press(person, "PageDown", 8)
    expect(page.locator(".pane")).to_contain_text("Goals met: 3 of 3")
    press(person, "ArrowRight", 5)
    expect(page.locator(".pane")).to_contain_text("What went wrong")
    expect(page.locator(".show-caption")).to_contain_text("Got stuck")
    press(person, "Escape")
    expect(page.get_by_role("button", name="Start presenting")).to_be_visible()
    assert workspace.designs.version_of(design_id) == 1


def test_a_show_plays_by_itself_and_a_guest_can_take_over(person, workspace):
    present(person, workspace)
    page = person.page
    press(person, " ")
    expect(person.chat).to_contain_text("My speaker came damaged")
    person.click("Take over")
    person.say("I want to complain")
    show_the_workings(person)
    expect(page.locator(".show-caption")).to_contain_text("“Complains or asks for a person”")
    person.click("Back to the scenario")
    expect(person.chat).not_to_contain_text("I want to complain")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


DIARY = """
    name: Diary
    tables: {slots: [{time: "09:00"}, {time: "11:30"}]}
    variables: {slot: {type: record, from: tables.slots, show: "{row.time}"}}
    flow:
      states:
        pick: {kind: ask, say: "Which time?", collect: [slot], next: [{to: done}]}
        done: {kind: end, say: "See you at {slot.time}."}
    scenarios: {books: {script: [{user: the first one}]}}
"""


def test_a_demo_has_its_own_look_and_captions_and_closes_on_the_business_case(person, workspace, tmp_path):
    design_id, page = workspace.designs.add(design(DIARY)), person.page
    Image.new("RGB", (300, 200), "teal").save(tmp_path / "logo.png")
    person.visit(f"present?design={design_id}")
    person.unfold("Name, colour and logo")
    person.fill("Name that customers see", "Riverside")
    page.locator("input[type=file]").set_input_files(tmp_path / "logo.png")
    expect(page.locator(".screen img")).to_have_js_property("naturalWidth", 128)
    person.click("Start presenting")
    expect(page.locator(".opening h1")).to_have_text("Riverside")
    press(person, "ArrowRight")
    expect(person.chat.locator(".card")).to_have_text(["09:00", "11:30"])

    person.click("Add a caption")
    page.keyboard.type("Only <free> times")
    person.click("Next")
    press(person, "ArrowLeft")
    show_the_workings(person)
    expect(page.locator(".show-caption")).to_have_text("Only <free> times")
    person.click("Reset the caption")
    expect(page.locator(".show-caption")).to_contain_text("waits for the customer")

    person.click("Take over")
    person.click("11:30")
    expect(person.chat.locator(".agent").last).to_have_text("See you at 11:30.")
    person.click("Back to the scenario")
    press(person, "ArrowRight", 4)
    expect(page.locator(".big-figures")).to_contain_text("Payback", timeout=60_000)
    expect(page.locator(".closing-notice")).to_contain_text("Every input is still a default")


def shares_in(element):
    return [float(each) for each in re.search(r"([\d.]+)% → ([\d.]+)%", element.inner_text()).groups()]


def test_a_first_visit_is_guided_from_a_failure_to_a_comparison(person):
    person.visit()
    page, strip = person.page, person.page.locator(".st-key-tour")
    person.click("Take the guided path")
    expect(strip).to_contain_text("1/5")
    person.say("hello")
    expect(strip).to_contain_text("1/5")
    person.say(strip.inner_text().split("“")[1].split("”")[0])
    expect(strip).to_contain_text("2/5")
    person.click("Thumbs down")
    expect(page.locator(".feed.story")).to_contain_text("was broken (Offer: 5000, Price paid: 400)")
    person.click("I have read it")
    expect(strip).to_contain_text("4/5")
    effect = page.locator(".st-key-effect-story")
    expect(effect).to_contain_text(re.compile(r"understood\) \d+% → \d+%, breaking a constraint 19% → 0%"))
    foretold = shares_in(effect)
    expect(effect).to_be_in_viewport(ratio=1)
    person.click("Apply the fix and replay")
    expect(person.chat).to_contain_text("I can refund $120")
    person.click("Compare before and after")
    headlines = page.locator(".headline")
    expect(headlines.first).to_contain_text("of customers are served", timeout=60_000)
    before, after = shares_in(headlines.first)
    assert [before, after] == pytest.approx(foretold, abs=2)
    assert after - before > 15
    expect(headlines.last).to_contain_text("→ 0% of conversations break a constraint")
    person.click("Finish")
    person.visit()
    expect(strip).to_have_count(0)


def test_the_show_draws_the_boxes_where_the_team_put_them(person, workspace):
    sideways = """
        flow: {states: {first: {kind: ask, say: Hello, next: [{to: second}]}, second: {}}}
        layout: {flow: {first: [0, 0], second: [-200, 0]}}
    """
    person.visit(f"present?design={workspace.designs.add(design(sideways))}")
    person.click("Present a live conversation")
    person.click("Next")
    show_the_workings(person)
    (first_x, first_y), (second_x, second_y) = map(person.centre, ("first", "second"))
    assert second_x < first_x
    assert round(second_y - first_y) == 0
