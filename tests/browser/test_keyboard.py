from playwright.sync_api import expect

from tests.building import design

SHOP = design("""
    capabilities: {find: {label: Find it}, pay: {label: Pay it}}
    flow: {states: {a: {label: Hello?, kind: ask, say: Hello?, next: [{to: a}]}}}
""")


def press(person, *keys):
    for key in keys:
        person.page.keyboard.press(key)
    person.settle()


def tab_to(person, target):
    for _ in range(40):
        if target.evaluate("(element) => element.matches(':focus')"):
            break
        person.page.keyboard.press("Tab")
    expect(target).to_be_focused()
    expect(target).to_have_css("outline-style", "solid")


def test_a_flow_is_drawn_and_changed_without_a_mouse(person, workspace):
    design_id = workspace.designs.start_blank("Keys")

    def arrows():
        flow = workspace.designs.open(design_id).design.flow
        return [(source, arrow.to, arrow.label) for source, arrow in flow.arrows()]

    person.visit(f"flow?design={design_id}")
    tab_to(person, person.canvas)
    press(person, "Enter")
    person.type("One", then="Tab")
    person.type("Two", then="Tab")
    person.type("Three")
    press(person, "c", "ArrowUp", "ArrowUp", "Enter", "Enter")
    person.type("again")
    press(person, "Escape", "ArrowDown", "Shift+ArrowDown", "a", "Delete")
    assert arrows() == [("one", "two", ""), ("three", "one", "again")]

    press(person, "n", "a", "c", "n", "Enter")
    assert arrows()[0] == ("one", "three", "")
    press(person, "Escape", "n", "n", "F2")
    person.type("Second")
    person.settle()
    assert workspace.designs.open(design_id).design.flow.states["two"].label == "Second"
    press(person, "Delete")
    assert list(workspace.designs.open(design_id).design.flow.states) == ["one", "three"]

    press(person, "n", "?")
    expect(person.canvas.locator(".help")).to_contain_text("leave the canvas")
    press(person, "Escape", "Escape")
    tab_to(person, person.page.locator(".st-key-panel button:visible").first)


def test_a_thumb_keeps_the_focus_and_the_map_takes_keys(person, workspace):
    person.visit(f"play?design={workspace.designs.add(SHOP)}")
    thumb = person.chat.locator(".thumb.up")
    tab_to(person, thumb)
    press(person, "Enter")
    expect(thumb).to_have_attribute("aria-pressed", "true")
    expect(thumb).to_be_focused()

    person.go("Tools")
    boxes = person.page.locator(".st-key-map-keys button")
    tab_to(person, boxes.first)
    press(person, "ArrowRight", "Enter")
    expect(person.page.locator(".st-key-map-panel strong").first).to_have_text("Pay it")
    expect(boxes.last).to_be_focused()
