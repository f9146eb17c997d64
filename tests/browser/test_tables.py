from playwright.sync_api import expect

from tests.building import design

DESK = design("{name: Desk, flow: {states: {hello: {kind: ask}}}}")


def type_cell(person, text):
    """Into the cell that has the cursor, which then moves right. The page may be redrawn meanwhile."""
    person.page.keyboard.press("Enter")
    editor = person.page.locator(".gdg-clip-region textarea")
    editor.fill(text)
    person.requests_pass(2)
    expect(editor).to_have_value(text)
    editor.press("Tab")
    expect(editor).to_be_hidden()
    person.settle()


def test_a_table_is_uploaded_told_its_date_order_and_edited_in_the_grid(person, workspace):
    page, design_id = person.page, workspace.designs.add(DESK)
    person.visit(f"data?design={design_id}")
    sheet = {"name": "Patients.csv", "mimeType": "text/csv", "buffer": b"Name;Born\nAnn;01/02/1990"}
    page.locator("input[type=file]").set_input_files(sheet)
    expect(page.get_by_test_id("stFileChipName")).to_be_visible()
    person.settle()
    expect(page.locator(".st-key-table")).to_contain_text("could be 1990-02-01 or 1990-01-02")
    page.get_by_text("The day comes first").click()
    expect(page.locator(".st-key-table td", has_text="1990-02-01")).to_be_visible()
    person.click("Add the table")

    page.locator(".dvn-scroller").click(position={"x": 200, "y": 52})
    expect(page.locator("td[aria-selected=true]")).to_have_text("Ann")
    type_cell(person, "Ann Lee")
    type_cell(person, "soon")
    expect(page.locator(".st-key-table")).to_contain_text("Row 1, “Born”: “soon” should be a date")
    assert workspace.designs.open(design_id).design.tables == {
        "patients": [{"name": "Ann Lee", "born": "1990-02-01"}]
    }
    type_cell(person, "3 March 1985")
    for tab in ("Knowledge", "Tables"):
        page.get_by_role("tab", name=tab).click()
        person.settle()
    expect(page.locator("td", has_text="1985-03-03")).to_be_attached()
    person.fill("Name of the table", "People")
    person.fill("New column", "Phone")
    expect(page.get_by_role("button", name="People")).to_contain_text("1 row")
    assert workspace.designs.open(design_id).design.tables == {
        "people": [{"name": "Ann Lee", "born": "1985-03-03", "phone": None}]
    }
