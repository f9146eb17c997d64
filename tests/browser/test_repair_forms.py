from playwright.sync_api import expect

from tests.building import design

DESK = design("""
    name: Desk
    intents: {why: {examples: [what is that for]}}
    variables: {seats: {label: Seats, type: number, max: 8}}
    flow:
      states:
        seats: {label: Seats, kind: ask, say: How many seats?, collect: [seats], next: [{to: pay}]}
        pay: {label: Pay, kind: ask, say: Shall I charge your card?, next: [{to: done}]}
        done: {kind: end, say: Charged.}
    scenarios: {asks: {script: [{user: {intent: why}}], expect: {outcome: waiting}}}
""")


def test_repairs_are_worded_in_forms_seen_in_play_and_expected_in_a_scenario(person, workspace):
    design_id = workspace.designs.add(DESK)
    person.visit(f"flow?design={design_id}")
    person.page.locator(".st-key-panel").get_by_text("Settings", exact=True).click()
    person.unfold("Built-in repairs")
    person.fill("Wording: Asks in other words after a miss", "Pardon me.")
    person.visit(f"flow?design={design_id}&select=seats")
    person.unfold("More")
    person.fill("When asked why it needs this, it says", "To find a table that fits.")

    person.visit(f"play?design={design_id}")
    for line in ("what is that for", "qwzx", "12"):
        person.say(line)
    for words in ("To find a table that fits.", "Pardon me. I still need this: Seats.", "at most 8"):
        expect(person.chat).to_contain_text(words)
    person.page.locator(".feed.timeline").get_by_text("Says why it asks").click()
    person.settle()
    person.page.get_by_text("Everything that happened").click()
    expect(person.page.get_by_text("Built-in repair:").first).to_be_visible()

    person.visit(f"what_if?design={design_id}&tab=Scenarios&scenario=asks")
    person.unfold("Repairs")
    person.pick("Add a repair", "Says why it asks")
    expect(person.page.get_by_text("Repairs · holds")).to_be_visible()
