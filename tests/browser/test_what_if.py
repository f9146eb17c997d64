from playwright.sync_api import expect

from tests.browser.test_review import opened, show_all
from tests.building import CASES, design

REFUNDS = design("""
    capabilities: {pay: {outcomes: {paid: {weight: 39}, down: {kind: error, weight: 1}}}}
    flow:
      states:
        pay: {kind: call, use: [pay], next: [{event: paid, to: done}, {event: down, to: person}]}
        done: {kind: end, say: Paid.}
        person: {kind: end, outcome: handoff, say: Over to a colleague.}
""")


def what_if(person, workspace, tab):
    design_id = workspace.designs.upload("dispute.yaml", (CASES / "dispute.yaml").read_bytes())
    person.visit(f"what_if?design={design_id}&tab={tab}")
    return lambda: workspace.designs.open(design_id).design


def test_a_batch_shows_where_customers_go_and_a_long_one_outlives_a_reload(person, workspace):
    page = person.page
    person.visit(f"what_if?design={workspace.designs.add(REFUNDS)}")
    expect(page.locator(".headline")).to_contain_text("97.6% Served 0% Harmed 2.4% Handed over 0% Left")
    expect(page.locator(".sankey")).to_be_in_viewport(ratio=1)
    expect(page.locator(".sankey button")).to_have_text(
        ["Any request1,000", "Served976", "Handed over24", "Tools24"]
    )
    page.get_by_role("button", name="Handed over → Tools: 24 customers").press("Enter")
    expect(person.chat).to_contain_text("Over to a colleague.")

    person.go("What if")
    page.get_by_role("button", name="Any request → Served").click()
    expect(person.chat).to_contain_text("Paid.")

    person.go("What if")
    page.get_by_text("In detail").click()
    expect(page.locator(".figures", has_text="Exact odds")).to_contain_text("Served97.5%")
    person.settle()
    with page.expect_download() as download:
        person.click("Outcomes as CSV")
    assert download.value.path().read_text(encoding="utf-8-sig").startswith("Outcome,Conversations,Rate")

    what_if(person, workspace, "Batch")
    person.click("Another batch")
    person.fill("Conversations", "100000")
    page.get_by_role("button", name="Run conversations").click()
    expect(page.get_by_text("Playing conversations")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("It was cancelled.")).to_be_visible(timeout=60_000)


def test_a_change_is_tried_without_touching_the_design_and_then_kept(person, workspace):
    saved, page = what_if(person, workspace, "Compare"), person.page
    person.click("“fetch_order” fails a third of the time")
    expect(page.get_by_text("real loss")).to_be_visible(timeout=60_000)
    assert saved().capabilities["fetch_order"].outcomes["slow"].weight == 10
    page.reload()
    expect(page.get_by_text("real loss")).to_be_visible()
    person.settle()
    person.click("See one customer on both sides")
    expect(page.get_by_role("dialog")).to_contain_text("Got stuck")
    person.click("Open in Play")
    expect(page.locator(".st-key-detail")).to_contain_text("fetch_order gave “slow”")
    person.go("What if")
    page.get_by_role("tab", name="Compare").click()
    expect(page.get_by_text("real loss")).to_be_visible()
    person.settle()
    person.click("Keep this change")
    expect(page.get_by_text("The change is in the design")).to_be_visible()
    assert saved().capabilities["fetch_order"].outcomes["slow"].weight == 33


def test_a_gap_is_played_put_on_the_agenda_and_closed(person, workspace):
    saved, page = what_if(person, workspace, "Explore"), person.page
    expect(page).to_have_title("Review · Tableread")
    outage = opened(person, "When “fetch_order” fails")
    expect(outage).to_contain_text("Found by: reading the design, trying every answer")
    person.click("Play this", within=outage)
    expect(person.chat).to_contain_text("Got stuck")
    person.go("Review")
    opened(person, "When “fetch_order” fails")
    person.click("Make it an open question", within=outage)
    expect(outage).to_contain_text("among the open questions")
    assert [remark.state for remark in saved().review.remarks.values()] == ["lookup"]
    person.click("Hand over to a person", within=outage)
    show_all(person)
    expect(page.get_by_text("Every answer was tried")).to_be_visible()
    expect(outage).to_have_count(0)
