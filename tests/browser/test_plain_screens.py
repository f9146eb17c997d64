"""No screen opens on a term that its users would not know."""

import re

from playwright.sync_api import expect

from tests.browser.driver import ROOT
from tests.building import design

JARGON = re.compile(r"p95|situation|weight|metacognition", re.IGNORECASE)
PAGES = sorted(path.stem for path in (ROOT / "pages").glob("[!_]*.py") if path.stem != "guest")
# A grid paints on a canvas, and keeps its text inside that element.
LINES_IN_VIEW = """() => {
    const everything = (root) => [...root.querySelectorAll('*')]
        .flatMap((each) => [each, ...(each.shadowRoot ? everything(each.shadowRoot) : [])]);
    return everything(document.body)
        .filter((each) => (each.closest('canvas') ?? each).checkVisibility({ visibilityProperty: true }))
        .map((each) => each.placeholder || [...each.childNodes].map((node) => node.nodeValue ?? '').join(''));
}"""
DESK = design("""
    goals: {paid: {label: Refunded, success: visited('done')}}
    variables: {order: {label: Order number, type: number, examples: [12]}}
    capabilities:
      refund: {label: Pay back, inputs: [order], outcomes: {ok: {weight: 9}, down: {kind: error, weight: 1}}}
    flow:
      states:
        ask: {label: Which order, kind: ask, collect: [order], next: [{to: pay}]}
        pay: {label: Pay, kind: call, use: [refund], next: [{to: done}]}
        done: {label: Paid, kind: end}
    scenarios: {paid: {script: [{user: '12'}], force: {refund: [ok]}}}
""")


def test_no_page_or_tab_opens_on_jargon(person, workspace):
    page, design_id, hits = person.page, workspace.designs.add(DESK), []

    def read(place):
        person.settle()
        expect(page.get_by_test_id("stProgress")).to_have_count(0, timeout=90_000)
        person.settle()
        lines = page.evaluate(LINES_IN_VIEW)
        assert "Tableread" in lines
        hits.extend(f"{place}: {line}" for line in lines if JARGON.search(line))

    person.visit()
    read("home")
    for name in PAGES:
        person.visit(f"{name}?design={design_id}")
        read(name)
        for tab in page.get_by_role("tablist").first.get_by_role("tab").all()[1:]:
            tab.click()
            read(f"{name}, {tab.inner_text()}")
    person.visit(f"play?design={design_id}")
    person.say("12")
    person.click("Pay", within=page.locator(".timeline"))
    expect(page.locator(".feed.facts .summary")).to_contain_text("“Pay back”")
    read("the inspector")
    assert hits == []
