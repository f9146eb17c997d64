"""Undo and What if's results over a reload and a restart."""

from playwright.sync_api import expect

from tests.building import HELP_DESK


def test_undo_and_a_batch_outlast_a_restart_and_another_browser_has_its_own_undo(person, workspace):
    design_id, page = workspace.designs.add(HELP_DESK), person.page
    person.visit(f"flow?design={design_id}")
    person.add_box((60, 600), "Last words")
    expect(person.canvas.get_by_role("status")).to_have_text("Saved")
    with person.colleague() as other:
        expect(other.canvas.get_by_role("button", name="Undo")).to_be_disabled()
    person.visit(f"what_if?design={design_id}")
    person.click("Another batch")
    person.fill("Conversations", "123")
    person.click("Run conversations")
    batch = page.get_by_text("Of 123 simulated customers")
    expect(batch).to_be_visible()

    person.server.kill()
    person.server.start()

    person.visit(f"what_if?design={design_id}")
    expect(batch).to_be_visible()
    outdated = page.get_by_text("The design has changed since this batch")
    expect(outdated).to_have_count(0)
    person.go("Flow")
    person.click("Undo", within=person.canvas)
    expect(person.box("Last words")).to_have_count(0)
    person.go("What if")
    expect(outdated).to_be_visible()
    person.visit(f"flow?design={design_id}")
    person.click("Redo", within=person.canvas)
    expect(person.box("Last words")).to_be_attached()
