from playwright.sync_api import expect

from tests.building import design

SHOP = """
    settings: {max_misses: 2}
    variables:
      size: {label: Size, options: [small, large], prompt: Which size?}
      day: {label: Day, type: date, prompt: Which day?}
    flow:
      states:
        form: {label: Order, kind: ask, collect: [size, day], next: [{to: done}]}
        done: {kind: end, say: Ordered.}
"""


def test_a_value_is_corrected_at_its_message_learned_and_undone(person, workspace):
    design_id = workspace.designs.add(design(SHOP))
    person.visit(f"play?design={design_id}")
    person.say("the jumbo one please")
    person.chat.get_by_label("Correct it…").select_option(label="A detail, such as a name or a date…")
    person.fill("Day", "Friday")
    expect(person.page.get_by_role("dialog")).to_contain_text("Write “Day” like 2026-01-31.")
    person.fill("Day", "")
    person.pick("Size", "large")
    expect(person.page.get_by_label("The words that meant “large”")).to_have_value("jumbo")
    person.click("Correct and replay")
    expect(person.chat.locator(".agent").last).to_contain_text("Which day?")
    assert workspace.designs.open(design_id).design.variables["size"].synonyms == {"large": ["jumbo"]}
    person.click("Undo the correction")
    expect(person.chat).to_contain_text("Not understood")
    assert workspace.designs.open(design_id).design.variables["size"].synonyms == {}


def test_a_story_with_no_known_misreading_offers_the_correction(person, workspace):
    person.visit(f"play?design={workspace.designs.add(design(SHOP))}")
    person.say("jumbo")
    person.say("I said jumbo")
    expect(person.page.locator(".feed.story")).to_contain_text("A gap in the design.")
    person.click("Was the message misread? Correct it")
    person.pick("Size", "large")
    person.click("Correct and replay")
    expect(person.chat.locator(".agent").last).to_contain_text("Which day?")
