from playwright.sync_api import expect

from tests.building import CASES


def test_knowledge_a_channel_a_planner_and_a_sub_agent_are_set_in_forms(person, workspace):
    design_id = workspace.designs.upload("dispute.yaml", (CASES / "dispute.yaml").read_bytes())
    person.visit(f"data?design={design_id}&tab=Knowledge")
    person.unfold("Paste many")
    person.fill("Rows from a sheet", "When do you open?\tAt *nine*\tDoor sign")
    person.click("Add these")
    person.fill("Try a question", "what time do you open")
    expect(person.page.locator(".st-key-data-form")).to_contain_text("At *nine* (Door sign)")

    person.go("Flow")
    panel = person.page.locator(".st-key-panel")
    panel.get_by_text("Settings", exact=True).click()
    person.pick("Usual channel", "SMS")
    person.unfold("What each channel can show")
    person.fill("Most characters", "300")

    person.visit(f"flow?design={design_id}&select=settle")
    person.pick("As a planner, it must get", "offer")
    person.page.keyboard.press("Escape")
    person.unfold("More")
    person.pick("Group", "Payments")
    panel.get_by_text("is a sub-agent").click()
    person.pick("It may read", "offer")
    saved = workspace.designs.open(design_id).design
    assert (saved.settings.channel, saved.channels["sms"].max_length) == ("sms", 300)
    assert (saved.flow.states["settle"].achieve, saved.agents["Payments"].inputs) == (["offer"], ["offer"])
