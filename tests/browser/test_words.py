from playwright.sync_api import expect

from tests.model_service import says
from tests.simulator.drafting.test_drafting import DESK, REFUND


def test_a_request_is_previewed_discarded_accepted_and_undone(person, workspace, service):
    design_id, page = workspace.designs.add(DESK), person.page
    dialog = page.get_by_role("dialog")
    service.will(says(REFUND))
    person.visit(f"flow?design={design_id}")
    expect(page.get_by_role("button", name="Ask for a change")).to_have_count(0)
    person.connect(service.url)
    person.click("Close", dialog)
    for verdict in ("Discard", "Accept"):
        assert "refunded" not in workspace.designs.open(design_id).design.flow.states
        person.click("Ask for a change")
        person.fill("What should change?", "add a refund path")
        person.click("Draft it")
        expect(dialog.locator(".feed.facts")).to_contain_text("Refunded")
        expect(dialog.locator(".st-key-effect-request")).to_contain_text(
            "Tried: served (if always understood)"
        )
        person.settle()
        person.click(verdict)
        expect(dialog).to_have_count(0)
    expect(person.box("Refunded")).to_be_visible()
    person.click("Undo the change")
    expect(person.box("Refunded")).to_have_count(0)


def test_a_draft_that_makes_things_worse_says_so_and_is_not_one_click_away(person, workspace, service):
    design_id, dialog = workspace.designs.add(DESK), person.page.get_by_role("dialog")
    service.will(says({"title": "Fail", "boxes": [{"id": "bye", "kind": "end", "outcome": "failure"}]}))
    person.visit(f"flow?design={design_id}")
    person.connect(service.url)
    person.click("Close", dialog)
    person.click("Ask for a change")
    person.fill("What should change?", "make it fail")
    person.click("Draft it")
    expect(dialog.locator(".st-key-effect-request")).to_contain_text("Makes things worse")
    person.click("Accept")
    assert workspace.designs.version_of(design_id) == 1
    person.click("Apply anyway")
    expect(dialog).to_have_count(0)
    assert workspace.designs.open(design_id).design.flow.states["bye"].outcome == "failure"


def test_transcripts_are_played_and_one_opens_in_play(person, workspace):
    rows = b"id,speaker,text\n1,user,yes\n2,user,<b>purple</b>\n"
    person.visit(f"what_if?design={workspace.designs.add(DESK)}&tab=Transcripts")
    person.page.locator("input[type=file]").set_input_files(
        {"name": "chats.csv", "mimeType": "text/csv", "buffer": rows}
    )
    expect(person.page.locator(".headline")).to_contain_text("1 of 2")
    expect(person.page.locator(".figures").last).to_contain_text("“<b>purple</b>”")
    person.click("Open in Play")
    expect(person.chat.locator(".user")).to_contain_text("<b>purple</b>")
