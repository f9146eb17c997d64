from pathlib import Path

from playwright.sync_api import expect

from designer.formats import read_design
from tests.browser.task_steps import (
    add_next_box,
    back_to_the_overview,
    breadcrumb,
    new_task,
    open_task,
    relabel,
    tick_tasks,
)
from tests.building import design

CLINIC = Path(__file__).parents[1] / "cases" / "clinic.yaml"
JOBS = {
    "Book a visit": ["I want to book a visit", "I need to see a doctor"],
    "Cancel a visit": ["cancel my appointment", "I can't come"],
    "Get my results": ["are my test results ready", "what did the blood test show"],
}


def test_three_tasks_drawn_from_blank_share_one_verification_and_play(person, workspace):
    design_id = workspace.designs.add(design("flow: {states: {}}"))
    person.visit(f"flow?design={design_id}")
    expect(breadcrumb(person)).to_be_hidden()
    for name, phrases in JOBS.items():
        new_task(person, name, phrases)

    effort = new_task(person, "Verify") + tick_tasks(person, list(JOBS))
    assert effort <= 6
    relabel(person, "Verify", "Are you a patient here?")
    add_next_box(person, "Are you a patient here?", "Known")
    back_to_the_overview(person)
    expect(person.canvas.locator(".link.requires .line")).to_have_count(3)
    expect(person.box("Book a visit")).to_contain_text("Requires: Verify")

    open_task(person, "Book a visit")
    relabel(person, "Book a visit", "Is Monday fine?")
    add_next_box(person, "Is Monday fine?", "Known")
    person.page.reload()
    expect(person.box("Is Monday fine?")).to_be_visible()
    drawn = workspace.designs.open(design_id).design
    assert [drawn.states_in(task) for task in ("book_a_visit", "verify")] == [
        ["book_a_visit", "known_2"],
        ["verify", "known"],
    ]

    person.go("Play")
    person.say("I need to see a doctor")
    expect(person.box("Are you a patient here?")).to_contain_class("active")
    person.say("yes")
    expect(person.box("Is Monday fine?")).to_contain_class("active")
    person.say("yes")
    expect(person.box("Book a visit")).to_contain_class("visited")
    assert person.page.locator(".feed.chips .root").inner_text().startswith("✓")


def test_selected_boxes_become_a_task_that_a_box_runs_and_undo_takes_it_back(person, workspace):
    sketch = """flow: {states: {
        hello: {label: Hello, next: [{to: who}]},
        who: {label: Who is it, kind: ask, next: [{to: check}]},
        check: {label: Check them, next: [{to: bye}]},
        bye: {label: Goodbye}}}"""
    design_id = workspace.designs.add(design(sketch))
    person.visit(f"flow?design={design_id}&select=who")
    person.page.keyboard.down("Shift")
    person.select("Check them")
    person.page.keyboard.up("Shift")
    person.fill("Make them a task", "Verify")
    expect(breadcrumb(person)).to_contain_text("Verify")
    expect(person.box("Goodbye")).to_contain_class("end")
    back_to_the_overview(person)
    person.page.mouse.click(*person.centre("Verify"))
    expect(person.page.get_by_role("combobox", name="The task to run")).to_have_value("Verify")
    person.click("Undo")
    expect(person.box("Check them")).to_be_visible()
    assert workspace.designs.open(design_id).design.tasks == {}


def test_the_canvas_follows_links_and_the_conversation_from_task_to_task(person, workspace):
    design_id = workspace.designs.add(read_design(CLINIC.read_bytes()))
    person.visit(f"flow?design={design_id}&select=confirm")
    expect(person.box("confirm")).to_contain_class("selected")
    assert "task=book" in person.page.url
    person.click("Fit")
    assert 16 * person.canvas.evaluate("(frame) => frame.getRootNode().canvas.viewport.zoom") >= 14

    person.go("Play")
    person.say("I'd like to book an appointment")
    crumbs = breadcrumb(person).get_by_role("button")
    expect(crumbs).to_have_text(["← All tasks", "● Book a visit", "● Verify the patient"])
    person.say("Maria Lopez, 3 March 1985")
    person.say("cancel my appointment")
    expect(crumbs).to_have_text(["← All tasks", "Book a visit (paused)", "● Cancel a visit"])
    expect(person.box("which")).to_contain_class("active")
    person.page.locator(".feed.timeline").get_by_text("look_up").click()
    expect(crumbs).to_have_text(["← All tasks", "● Book a visit", "● Verify the patient"])
    expect(person.box("look_up")).to_contain_class("active")
