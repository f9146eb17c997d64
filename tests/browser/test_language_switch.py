"""The switch between English and Chinese."""

from playwright.sync_api import expect

from tests.building import ROOT


def test_the_language_changes_in_place_outlasts_a_reload_and_edits_nothing(person, workspace):
    design_id = workspace.designs.upload("d.yaml", (ROOT / "samples/dispute_first_draft.yaml").read_bytes())
    page, top = person.page, person.page.locator(".st-key-top")
    person.visit(f"flow?design={design_id}&select=which_order")
    person.click("中文")
    expect(page.get_by_role("combobox", name="它做什么")).to_have_value("询问用户")

    page.reload()
    expect(top).to_contain_text("试演")
    person.settle()
    person.click("English")
    expect(top).to_contain_text("Play")
    assert workspace.designs.version_of(design_id) == 1
