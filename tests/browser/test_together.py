"""Two browsers on one design; history; patterns; copy and paste."""

import pytest
from playwright.sync_api import expect

from designer.edits.flow import connect, relabel_state
from tests.browser.designs import grid_of_states
from tests.browser.legibility import hard_to_read
from tests.building import design

DESK = design("""
    variables: {order: {label: Order number}}
    flow:
      states:
        hello: {label: Welcome, kind: ask, say: Hi, collect: [order], next: [{to: bye}]}
        bye: {label: Farewell, kind: end}
    layout: {flow: {hello: [0, 0], bye: [0, 200]}}
""")


@pytest.fixture
def design_id(person, workspace):
    added = workspace.designs.add(DESK)
    person.visit(f"flow?design={added}")
    return added


@pytest.fixture
def saved(workspace, design_id):
    return lambda: workspace.designs.open(design_id).design


def toast(person):
    return person.page.get_by_test_id("stToastContainer")


def field(person, label):
    """The first, because a redraw shows a field twice for a moment."""
    return person.page.locator(".st-key-panel").get_by_label(label, exact=True).first


def says(person):
    return field(person, "The agent says")


def relabel(person, label, new):
    person.page.mouse.dblclick(*person.centre(label))
    person.type(new)
    person.settle()


def test_edits_to_different_fields_merge_while_one_is_half_typed(person, saved):
    with person.colleague() as other:
        person.select("Welcome")
        where = person.centre("Farewell")
        says(person).fill("Good ")
        relabel(other, "Welcome", "Greeting")
        expect(person.box("Greeting")).to_be_visible()
        person.page.keyboard.type("morning")
        says(person).blur()
        expect(says(other)).to_have_value("Good morning")
        expect(field(person, "Label")).to_have_value("Greeting")
        expect(other.page.get_by_label("The agent says", exact=True)).to_have_count(1)
        assert person.centre("Farewell") == where
    assert (saved().flow.states["hello"].label, saved().flow.states["hello"].say) == (
        "Greeting",
        "Good morning",
    )


def test_a_clash_in_a_form_is_shown_and_the_newer_work_stays(person, saved):
    with person.colleague() as other:
        person.select("Welcome")
        other.select("Welcome")
        says(person).fill("Mine")
        other.fill("The agent says", "Theirs")
        relabel(other, "Farewell", "Goodbye")
        expect(person.box("Goodbye")).to_be_visible()
        expect(says(person)).to_have_value("Mine")
        says(person).blur()
        expect(person.page.locator(".st-key-unsaved")).to_contain_text(
            "Someone else changed this to “Theirs”"
        )
        expect(says(person)).to_have_value("Theirs")
    assert saved().flow.states["hello"].say == "Theirs"


def test_a_label_and_a_drag_outlast_news_and_only_clash_on_the_same_box(person, saved):
    with person.colleague() as other:
        person.page.mouse.dblclick(*person.centre("Welcome"))
        person.page.keyboard.type("Mi")
        relabel(other, "Welcome", "Theirs")
        expect(person.box("Theirs")).to_be_attached()
        person.type("ne")
        expect(toast(person)).to_contain_text("You had typed “Mine”")

        (x, y), mouse = person.centre("Farewell"), person.page.mouse
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + 100, y, steps=4)
        relabel(other, "Farewell", "Goodbye")
        expect(person.box("Goodbye")).to_be_attached()
        mouse.move(x + 200, y, steps=4)
        mouse.up()
        person.settle()
    assert [state.label for state in saved().flow.states.values()] == ["Theirs", "Goodbye"]
    assert saved().layout["flow"]["bye"] == [200, 200]


def test_a_version_is_named_compared_restored_and_the_restore_undone(person, saved):
    person.go("History")
    person.page.get_by_label("Name the design as it is now").fill("*Monday*")
    person.click("Keep")
    person.go("Flow")
    person.select("Farewell")
    person.click("Delete the selection")
    person.go("History")
    person.page.locator(".st-key-versions").get_by_role("button", name="*Monday*").click()
    expect(person.page.get_by_text("From “*Monday*” to now")).to_be_visible()
    expect(person.page.get_by_role("button", name="Removes the box “Farewell”.")).to_be_visible()
    expect(person.box("Farewell")).to_contain_text("Removed")
    person.click("Restore “*Monday*”")
    expect(person.page.get_by_text("Nothing has changed")).to_be_visible()
    assert list(saved().flow.states) == ["hello", "bye"]
    person.pick("Compare with", "Before restoring")
    expect(person.box("Farewell")).to_contain_text("Removed")
    person.click("Undo the restore")
    assert list(saved().flow.states) == ["hello"]


def test_changes_that_lie_far_apart_stay_readable_and_a_button_leads_to_each(person, workspace):
    design_id = workspace.designs.add(grid_of_states(24))
    workspace.versions.name(design_id, "Before")

    def work(draft):
        relabel_state(draft, "s0", "Top")
        relabel_state(draft, "s23", "Bottom")
        connect(draft, "s1", "s5")

    workspace.editor.change(design_id, work)
    person.visit(f"history?design={design_id}")
    expect(person.box("Top")).to_be_in_viewport(ratio=0.99)
    assert person.canvas.evaluate("(canvas) => canvas.querySelector('.world').getCTM().a") >= 1
    assert hard_to_read(person.page) == []
    person.click("Next change (1 out of view)")
    expect(person.box("Bottom")).to_be_in_viewport(ratio=0.99)
    person.click("Next change (2 out of view)")
    expect(person.box("Top")).to_be_in_viewport(ratio=0.99)
    person.click("Fit")
    expect(person.page.get_by_role("button", name="Next change")).to_have_count(0)


def test_a_pattern_is_joined_on_and_can_be_saved_as_ones_own(person, workspace, saved):
    person.select("Welcome")
    person.click("Insert a pattern")
    person.click("Confirm before acting")
    expect(person.box("Ask to confirm")).to_be_in_viewport()
    assert [saved().flow.states[box].next[0].to for box in ("hello", "acted")] == ["confirm", "bye"]
    person.click("save these boxes")
    person.page.get_by_label("Save the selection as a pattern").fill("Ours")
    person.page.keyboard.press("Enter")
    expect(toast(person)).to_contain_text("Saved")
    assert len(workspace.patterns.offered("en")[0].fragment.flow.states) == 5
    toast(person).get_by_role("button").click()
    person.click("save these boxes")
    menu = person.page.locator(".st-key-patterns")
    expect(menu.get_by_text("Ours", exact=True)).to_be_visible()
    person.click("Delete", within=menu)
    person.click("Delete for good?", within=menu)
    expect(menu.get_by_text("Ours", exact=True)).to_have_count(0)


def test_boxes_are_copied_between_designs_by_keys_and_by_buttons(person, workspace, saved):
    person.select("Welcome")
    person.page.keyboard.press("Control+c")
    person.page.keyboard.press("Control+v")
    expect(person.canvas.locator(".box.ask")).to_have_count(2)
    assert list(saved().variables) == ["order"]
    blank = workspace.designs.start_blank()
    person.visit(f"flow?design={blank}")
    person.click("Paste the copied boxes")
    expect(person.box("Welcome")).to_be_in_viewport()
    assert workspace.designs.open(blank).design.variables["order"].label == "Order number"

    field(person, "Label").select_text()
    person.page.keyboard.press("Control+c")
    person.select("Welcome")
    person.page.keyboard.press("Control+v")
    expect(toast(person)).to_contain_text("Only boxes can be pasted here")


def test_a_sign_off_says_when_someone_else_changes_the_design(person, workspace, design_id):
    person.go("Review")
    person.page.get_by_label("Version name").fill("Ready")
    person.click("Sign off")
    expect(toast(person)).to_contain_text("Say who signs it off.")
    person.page.get_by_label("Signed by").fill("Ana")
    person.page.keyboard.press("Enter")
    expect(person.page.get_by_text("The design has not changed since.")).to_be_visible()
    workspace.editor.change(design_id, lambda draft: draft.put(("flow", "states", "hello", "say"), "Hey"))
    expect(person.page.get_by_text("“Welcome” now says “Hey”")).to_be_visible()
