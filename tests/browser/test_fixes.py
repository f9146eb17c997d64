"""Fixes as the room meets them: each with its effect, and none that does harm one click away."""

from itertools import pairwise

from playwright.sync_api import expect

from simulator.batches.batch import USUAL_RUNS
from tests.browser.test_review import all_tried, opened, show_all
from tests.building import ROOT, design
from tests.simulator.review.test_fix_trials import HESITANT, if_understood

FIRST_DRAFT = ROOT / "samples" / "dispute_first_draft.yaml"


def first_draft(workspace):
    design_id = workspace.designs.upload(FIRST_DRAFT.name, FIRST_DRAFT.read_bytes())
    return design_id, lambda: workspace.designs.open(design_id).design


def served(drawn):
    return if_understood(drawn, USUAL_RUNS)[0]


def test_pressing_every_fix_on_the_first_draft_serves_more_and_review_stays_honest(person, workspace):
    design_id, saved = first_draft(workspace)
    person.visit(f"review?design={design_id}")
    page, rates = person.page, [served(saved())]
    one_click = page.locator("[class*=st-key-fix-] button[kind=primary]:enabled:visible")
    all_tried(person)
    expect(page.locator("[class*=st-key-effect-]").first).to_contain_text(f"understood) {rates[0]:.0%} → ")
    lines, without_a_fix = page.locator("[class*=st-key-item-] details > summary p"), set()
    for _ in range(40):
        show_all(person)
        # After its badges, which change with the cost.
        titles = lines.evaluate_all("(all) => all.map((line) => line.childNodes[1].textContent.trim())")
        if (title := next((each for each in titles if each not in without_a_fix), None)) is None:
            break
        opened(person, title)
        if not one_click.count():
            without_a_fix.add(title)
            continue
        version = workspace.designs.version_of(design_id)
        one_click.last.click()
        person.settle()
        assert workspace.designs.version_of(design_id) > version
        rates.append(served(saved()))
    assert title is None
    assert all(after >= before - 0.01 for before, after in pairwise(rates))
    assert rates[-1] > rates[0] + 0.15
    expect(page.get_by_text("Simulated customers are trying")).to_have_count(0, timeout=60_000)
    expect(page.get_by_text("Nothing is left to look at")).to_have_count(0)


def test_a_trade_off_takes_a_second_click(person, workspace):
    person.visit(f"review?design={(design_id := workspace.designs.add(design(HESITANT)))}")
    version = workspace.designs.version_of(design_id)
    finding = opened(person, "without a clear yes")
    expect(finding).to_contain_text("A trade-off for the room")
    expect(finding).to_contain_text("served (if always understood) 100% → ")
    finding.locator("[class*=st-key-harmful-] button:visible").first.click()
    person.settle()
    assert workspace.designs.version_of(design_id) == version
    person.click("Apply anyway")
    expect(finding).to_have_count(0)
    assert workspace.designs.version_of(design_id) > version


def test_a_story_preselects_the_harmless_fix_and_warns_of_the_others(person, workspace):
    design_id, saved = first_draft(workspace)
    person.visit(f"play?design={design_id}")
    page, before = person.page, saved()
    person.say("I want to cancel my order")
    person.click("Thumbs down")
    expect(page.get_by_role("radio", name="messages like")).to_be_checked()
    expect(page.get_by_role("button", name="Apply the fix and replay")).to_be_disabled()
    person.pick("The arrow leads to", "Which order shall I cancel?")
    expect(page.locator(".st-key-effect-story")).to_contain_text("all 5 scenarios still pass")

    page.get_by_text("Add an arrow for “Claims for a bad order”").click()
    person.settle()
    person.pick("The arrow leads to", "Settled")
    expect(page.locator(".st-key-effect-story")).to_contain_text("Makes things worse")
    person.click("Apply the fix and replay")
    expect(page.get_by_role("button", name="Apply anyway")).to_be_visible()
    assert saved() == before


def test_a_correction_that_would_break_a_scenario_is_not_made_in_one_click(person, workspace):
    design_id = workspace.designs.add(
        design("""
        intents:
          refund: {label: Refund, examples: [my money back]}
          track: {label: Track, examples: [where is it]}
        flow:
          states:
            hi: {kind: ask, next: [{event: refund, to: paid}, {event: track, to: found}]}
            paid: {kind: end, say: Refunded.}
            found: {kind: end, say: On its way.}
        scenarios: {back: {script: [{user: my money back}], expect: {visited: [paid]}}}
        """)
    )
    person.visit(f"play?design={design_id}")
    person.say("my money back")
    person.chat.get_by_label("Correct it…").select_option(label="Track")
    expect(person.page.get_by_role("dialog")).to_contain_text("1 scenario would fail: “back”")
    assert workspace.designs.open(design_id).design.intents["refund"].examples == ["my money back"]
    person.click("Apply anyway")
    expect(person.chat).to_contain_text("On its way.")
