import re

from playwright.sync_api import expect

from tests.model_service import hangs, says
from tests.simulator.drafting.test_drafting import PARCELS

CHART = """flowchart TD
    hello[How can I help?] -->|a refund| which[Which order is it?]
    hello -->|a complaint| person[Fetch a manager]
    which --> paid([Refund paid])
    style paid fill:#9f9
"""


def bring(person, name, content):
    person.visit()
    person.click("Import a file or a text")
    person.page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )


def fetch(person, button):
    with person.page.expect_download(timeout=90_000) as download:
        person.page.get_by_role("button", name=button).click()
    return download.value


def test_a_mermaid_chart_is_imported_and_played_and_its_report_opens_offline(person, chromium, tmp_path):
    bring(person, "desk.mmd", CHART.encode())
    expect(person.page.locator(".st-key-arrival")).to_contain_text("4 boxes, 3 arrows")
    expect(person.page.locator(".feed.facts")).to_contain_text("Not carried over: 1")
    person.click("Talk to it")
    person.say("I would like a refund")
    expect(person.chat.locator(".agent").last).to_contain_text("Which order is it?")

    person.go("Share")
    fetch(person, "Report").save_as(report := tmp_path / "report.html")
    with chromium.new_context(offline=True) as offline:
        (page := offline.new_page()).goto(report.as_uri())
        expect(page.locator("body")).to_contain_text("I would like a refund")
        expect(page.locator("svg", has_text="Fetch a manager").first).to_be_visible()

    assert "Which order is it?" in fetch(person, "Written brief").path().read_text(encoding="utf-8")
    person.click("JSON schemas")
    assert fetch(person, "Tools for function calling").path().read_text() == "[]\n"
    person.page.keyboard.press("Escape")

    bring(person, "desk.tableread", fetch(person, "Whole workshop").path().read_bytes())
    expect(person.page.locator(".st-key-arrival")).to_contain_text("1 conversation")
    person.click("Talk to it")
    expect(person.chat).to_contain_text("I would like a refund")


def test_a_download_that_cannot_be_made_says_why(person, workspace):
    design = b"""
variables: {pin: {label: PIN, secret: true, pattern: '4829', initial: '4829'}}
flow: {states: {done: {kind: end}}}
"""
    person.visit(f"share?design={workspace.designs.upload('vault.yaml', design)}")
    person.click("LangGraph project")
    expect(person.page.get_by_role("alert")).to_contain_text("“PIN” is secret. Give it an example")


def test_a_damaged_file_is_refused_and_a_pasted_procedure_can_be_discarded(person, workspace):
    before = len(workspace.designs.recent())
    bring(person, "broken.xlsx", b"not a workbook")
    expect(person.page.get_by_test_id("stAlert")).to_contain_text("broken.xlsx was not imported")
    person.page.get_by_label("Or paste it").fill("1. Greet the customer\n2. Take the order\n3. Say goodbye")
    person.click("Preview")
    expect(person.canvas).to_contain_text("Take the order")
    person.click("Discard")
    expect(person.page.get_by_text("Try a sample")).to_be_visible()
    assert len(workspace.designs.recent()) == before


def test_a_slow_draft_shows_its_progress_and_can_be_cancelled(person, service):
    service.will(hangs)
    person.visit()
    person.click("Import a file or a text")
    person.connect(service.url)
    person.click("Done")
    person.page.get_by_label("Or paste it").fill("A desk that books parcel deliveries")
    person.page.get_by_role("button", name="Draft with the model").click()
    expect(person.page.get_by_text(re.compile(r"The model is drafting… [1-9]"))).to_be_visible()
    person.page.get_by_role("button", name="Cancel").click()
    expect(person.page.get_by_text("It was cancelled.")).to_be_visible()


def test_a_model_drafts_a_design_from_a_brief(person, service):
    service.will(says(PARCELS))
    person.visit()
    person.click("Import a file or a text")
    person.connect(service.url)
    person.click("Done")
    person.page.get_by_label("Or paste it").fill("A desk that books parcel deliveries")
    person.click("Draft with the model")
    expect(person.page.locator(".st-key-arrival")).to_contain_text("Parcel desk: 3 boxes, 2 arrows, 1 goal")
    expect(person.page.locator(".feed.facts")).to_contain_text("Prices.")
