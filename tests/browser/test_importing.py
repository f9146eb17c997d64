from playwright.sync_api import expect

DESK = b"flow: {states: {menu: {kind: ask, say: 'How can I help?'}}}"
SHEET = b"Foo,Bar,Baz\n1,Which day suits you?,2\n2,You are booked.,\n"


def upload(person, name, content):
    person.page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def test_a_sheet_with_unknown_headings_becomes_a_task_of_the_open_design(person, workspace):
    page, design_id = person.page, workspace.designs.upload("desk.yaml", DESK)
    person.visit(f"flow?design={design_id}")
    page.locator(".st-key-panel").get_by_role("link", name="Import").click()
    expect(page).to_have_title("Import · Tableread")
    person.settle()
    upload(person, "flow.drawio.png", b"\x89PNG\r\n\x1a\n")
    expect(page.get_by_role("alert")).to_contain_text("save it as a .drawio file")

    upload(person, "visits.csv", SHEET)
    page.locator(".st-key-arrival-side").get_by_text("A task").click()
    expect(page.get_by_text("Which column is what?")).to_be_visible()
    for heading, role in {"Foo": "Step number", "Baz": "Next step", "Bar": "What the agent says"}.items():
        person.pick(heading, role)
        expect(page.get_by_test_id("stProgress")).to_have_count(0)
        person.settle()
    expect(page.get_by_text("Everything was carried over.")).to_be_visible()
    page.get_by_label("Customers ask for it by saying").fill("I want to book a visit")
    person.click("Add it to the design")
    expect(page).to_have_title("Flow · Tableread")
    expect(person.box("Which day suits you?")).to_be_visible()
    design = workspace.designs.open(design_id).design
    assert design.intents[design.tasks["visits"].intent].examples == ["I want to book a visit"]
