"""The report, opened from a file with the network off."""

import pytest
from playwright.sync_api import expect

from simulator.export.report import report_html
from tests.browser.driver import PROJECTOR
from tests.simulator.export.documents import HALF_FINISHED, HOSTILE, labelled

# As narrow as A4, and as short as Letter.
INSIDE_THE_MARGINS = {"width": 687, "height": 942}


@pytest.fixture
def opened(chromium, tmp_path, small_usual_batch):
    """Nothing is fetched, and neither a script nor the security policy complains."""
    context, file = chromium.new_context(offline=True, viewport=PROJECTOR), tmp_path / "report.html"
    page, complaints, addresses = context.new_page(), [], []
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda what: complaints.append(what))
    page.on("request", lambda request: addresses.append(request.url))

    def open_report(design, **more):
        file.write_text(report_html(design, **more), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_report
    context.close()
    assert (complaints, addresses) == ([], [file.as_uri()])


def test_the_flow_and_goals_light_up_step_by_step(opened):
    page = opened(HALF_FINISHED)
    active, goal = page.locator(".flow .active"), page.locator('.goals [data-box="opened"]')
    expect(active).to_have_attribute("data-box", "ask")
    expect(goal).to_have_attribute("data-status", "pending")
    page.get_by_role("button", name="Next").click()
    expect(active).to_have_attribute("data-box", "try")
    expect(page.locator(".flow .lit .line")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(goal).to_have_attribute("data-status", "met")
    expect(page.locator(".statuses")).to_contain_text("Door opened: ✓ Met", use_inner_text=True)
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".flow .visited")).to_have_count(2)

    page.locator("select").select_option(label="✕ Jam")
    page.locator(".open .story").get_by_text("Step 2").first.click()
    expect(page.locator(".flow .stopped")).to_have_attribute("data-box", "try")
    expect(page.locator(".conversation:visible")).to_have_count(1)

    page.locator('#flow-diagram [data-box="done"]').click()
    expect(page.locator(":target h3")).to_contain_text("Done")
    page.emulate_media(media="print")
    expect(page.locator(".conversation:visible")).to_have_count(2)
    expect(page.locator(".controls")).to_be_hidden()


def test_the_business_case_opens_to_its_arithmetic_and_fits_the_first_sheet(opened):
    page = opened(HALF_FINISHED, sign_off="Ana signed off “Ready”, and saw these figures. " * 8)
    saved = page.locator(".gains .figure").first
    expect(saved.get_by_text(" = ")).to_be_hidden()
    saved.locator("summary").click()
    expect(saved.get_by_text(" = ")).to_contain_text("$9,000 − ")
    page.emulate_media(media="print")
    page.set_viewport_size(INSIDE_THE_MARGINS)
    case = page.locator("#business").bounding_box()
    assert page.evaluate("scrollY") + case["y"] + case["height"] < INSIDE_THE_MARGINS["height"]


def test_hostile_labels_stay_text(opened):
    page = opened(labelled(HOSTILE), sign_off=HOSTILE)
    expect(page.locator("h1")).to_contain_text("</script></title><img src=x onerror=alert(1)>'\"&amp;")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".flow .active")).to_have_attribute("data-box", "__proto__")
