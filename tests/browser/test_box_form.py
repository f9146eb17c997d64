"""Details, wordings and arrows, from the form of a box."""

from playwright.sync_api import expect

from tests.building import design

CLINIC = design("""
    variables: {pet: {label: Pet name}, note: {label: Message}}
    flow:
      states:
        ask: {label: "How can we reach you?", kind: ask, say: "How can we reach you?", next: [{to: bye}]}
        bye: {label: Goodbye, kind: end, say: Noted.}
        confirm: {label: Confirm the booking}
        pay: {label: 确认付款金额}
""")


def panel(person):
    return person.page.locator(".st-key-panel")


def drop_down(person, label):
    return panel(person).get_by_role("combobox", name=label)


def collect(person, box, names):
    """Gives the number of clicks and fields that it took."""
    person.select(box)
    drop_down(person, "Details to collect").click()
    for name in names:
        person.type(name)
        expect(panel(person).locator("summary", has_text=f"{name} ·")).to_be_attached()
        person.settle()
    return 2 + len(names)


def test_three_values_are_collected_with_their_types_and_said_by_label(person, workspace):
    design_id = workspace.designs.add(CLINIC)
    person.visit(f"flow?design={design_id}")
    assert collect(person, "How can we reach you?", ["Day", "Phone", "金额"]) <= 8
    for shown in ("Day · A date", "Phone · A phone number", "金额 · An amount of money"):
        expect(panel(person).get_by_text(shown)).to_be_in_viewport(ratio=1)
    expect(panel(person).get_by_text("More", exact=True)).to_be_in_viewport(ratio=1)
    assert panel(person).evaluate("(panel) => panel.scrollTop") == 0

    person.select("Goodbye")
    panel(person).get_by_label("The agent says", exact=True).fill("{day}, {PHONE}, {金额}.")
    panel(person).get_by_label("Label", exact=True).click()
    expect(panel(person).get_by_label("The agent says", exact=True)).to_have_value("{Day}, {Phone}, {金额}.")

    person.go("Play")
    for answer in ("9 January", "(312) 555-0118", "$40"):
        person.say(answer)
    expect(person.chat).to_contain_text("Friday 9 January, (312) 555-0118, 40")


def test_part_of_a_name_picks_what_exists_and_a_new_one_is_asked_for(person, workspace):
    design_id = workspace.designs.add(CLINIC)

    def add_arrow(typed, *keys):
        person.visit(f"flow?design={design_id}&select=confirm")
        drop_down(person, "Add an arrow to…").click()
        person.page.keyboard.type(typed)
        if keys:
            expect(person.page.locator("[role=option][data-focused]")).to_have_text("Goodbye")
        for key in (*keys, "Enter"):
            person.page.keyboard.press(key)
        expect(drop_down(person, "Leads to")).to_be_visible()
        return workspace.designs.open(design_id).design.flow.states["confirm"].next[-1].to

    assert [add_arrow("reach"), add_arrow("付款"), add_arrow("Good", "ArrowUp")] == ["ask", "pay", "good"]

    person.select("How can we reach you?")
    drop_down(person, "Details to collect").click()
    for typed, shown in (
        ("pet", "Pet name · Text"),
        ("Age", "Age · A number"),
        ("Email，生日", "生日 · A date"),
    ):
        person.type(typed)
        expect(panel(person).get_by_text(shown)).to_be_attached()
        person.settle()
    assert workspace.designs.open(design_id).design.flow.states["ask"].collect == [
        "pet",
        "age",
        "email",
        "生日",
    ]
