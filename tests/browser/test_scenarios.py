from playwright.sync_api import expect

from tests.building import CASES, design

PAGE_SCROLLS = "(main) => main.scrollHeight > main.clientHeight"


def what_if(person, workspace, case, tab):
    design_id = workspace.designs.upload(case, (CASES / case).read_bytes())
    workspace.editor.change(design_id, lambda draft: draft.put(("scenarios",), None))
    person.visit(f"what_if?design={design_id}&tab={tab}")
    return design_id


def enter(person, label, text):
    person.page.get_by_label(label, exact=True).fill(text)
    person.page.keyboard.press("Enter")
    person.settle()


def test_a_scenario_is_written_fails_where_it_parts_and_opens_there_in_play(person, workspace):
    design_id, page = what_if(person, workspace, "sketch.yaml", "Scenarios"), person.page
    verdict = page.locator("[class*=st-key-verdict-] .feed")
    enter(person, "New scenario", "*Parcel* <b>")
    expect(verdict).to_contain_text("Expects nothing yet")
    enter(person, "The user types next", "track my parcel")
    expect(page.get_by_label("Line 1: text")).to_have_value("track my parcel")
    person.click("Expect what happens now")
    expect(verdict).to_contain_text("Passes")
    expect(page.locator(".feed.menu .good")).to_have_text("✓*Parcel* <b>")

    def reroute(draft):
        [scenario] = draft.design.scenarios.values()
        first, second = scenario.expect.path
        [arrow] = [each for each in draft.get(("flow", "states", first, "next")) if each["to"] == second]
        arrow["to"] = "refuse"

    workspace.editor.change(design_id, reroute)
    expect(verdict).to_contain_text("Fails at step 2")
    expect(verdict).to_contain_text("Expected:it goes to “Show tracking”Actual:it goes to “refuse”")
    assert not page.get_by_test_id("stMain").evaluate(PAGE_SCROLLS)
    person.click("Open in Play")
    expect(page.locator(".feed.timeline .current")).to_contain_text("refuse")


def test_one_click_covers_a_design_and_one_undo_takes_it_back(person, workspace):
    what_if(person, workspace, "dispute.yaml", "Scenarios")
    page = person.page
    expect(person.canvas.locator(".box.uncovered")).to_have_count(12)
    person.click("Write scenarios for what is not covered")
    expect(page.get_by_text("Everything is covered.")).to_be_visible(timeout=90_000)
    expect(person.canvas.locator(".box.covered")).to_have_count(12)
    expect(person.canvas.locator(".uncovered")).to_have_count(0)
    person.settle()
    person.click("Undo")
    expect(page.get_by_text("There is none yet.")).to_be_visible()


def test_a_ready_persona_is_added_in_the_designs_language_and_a_refusal_shows_at_once(person, workspace):
    design_id, page = what_if(person, workspace, "permit_zh.yaml", "Personas"), person.page
    person.click("糊涂的用户")
    expect(page.get_by_label("Name", exact=True)).to_have_value("糊涂的用户")
    person.fill("Leaves after this many turns", "")
    person.fill("Stays silent (% of turns)", "80")
    expect(page.get_by_text("can add up to 100% at most")).to_be_visible()
    confused = workspace.designs.open(design_id).design.personas["confused"]
    assert (str(confused.habits.no_input), confused.patience) == ("0.8", None)
    assert not page.get_by_test_id("stMain").evaluate(PAGE_SCROLLS)


def test_an_assumption_is_marked_measured_until_its_value_is_changed(person, workspace):
    coin = design("flow: {states: {toss: {label: Toss, next: [{to: heads}, {to: tails}]}, heads: , tails: }}")
    design_id, page = workspace.designs.add(coin), person.page
    person.visit(f"what_if?design={design_id}&tab=Batch")
    person.unfold("such as which way it goes at “Toss”")
    page.get_by_role("button", name="Change").first.click()
    page.get_by_text("Measured from real data").click()
    expect(page.get_by_role("checkbox", name="Measured from real data")).to_be_checked()
    person.settle()
    assert workspace.designs.open(design_id).design.measured == ["flow.states.toss.next.*.weight"]
    person.fill("Heads (%)", "80")
    expect(page.get_by_text("heads 80%, tails 20%")).to_be_visible()
    assert workspace.designs.open(design_id).design.measured == []
