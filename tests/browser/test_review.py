import re

from playwright.sync_api import expect

from tests.building import CASES

STILL_WORKING = re.compile("(Trying it first|trying the design|each item costs)…")
BADGES_OUT_OF_SIGHT_OR_IN_THE_WAY = """(canvas) => {
    const meet = (one, other) => {
        const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
        return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 2;
    };
    const texts = [...canvas.querySelectorAll('.words > text, .box > text, .badge > text')];
    const covers = (badge) => texts.some((text) => !badge.contains(text) && meet(badge, text));
    const badges = [...canvas.querySelectorAll('.badge.mark')];
    const bad = badges.filter((badge) => !meet(badge, canvas) || covers(badge));
    return bad.map((badge) => badge.parentNode.textContent);
}"""


def review(person, workspace, case):
    design_id = workspace.designs.upload(case, (CASES / case).read_bytes())
    person.visit(f"review?design={design_id}")
    return lambda: workspace.designs.open(design_id).design


def all_tried(person):
    person.settle()
    expect(person.page.get_by_text(STILL_WORKING)).to_have_count(0, timeout=60_000)
    person.settle()


def card(person, words):
    return person.page.locator("[class*=st-key-item-]", has=person.page.locator("summary", has_text=words))


def show_all(person):
    all_tried(person)
    if (more := person.page.locator(".st-key-more-items button:visible")).count():
        more.click()
        person.settle()


def opened(person, words):
    show_all(person)
    if not card(person, words).locator("details[open]").count():
        card(person, words).locator("summary").first.click()
    all_tried(person)
    return card(person, words)


def test_a_sketch_is_taken_through_the_three_questions_with_only_what_review_offers(person, workspace):
    review(person, workspace, "sketch.yaml")
    page = person.page
    expect(page.get_by_text("Not yet")).to_have_count(3)
    for question, words in {"quit": "forget it", "misses": "cannot answer", "rules": "policy"}.items():
        box = page.locator(f".st-key-question-{question}")
        person.click("Preview", within=opened(person, words))
        expect(page.get_by_role("dialog")).to_contain_text("Adds")
        expect(person.canvas.locator(".badge.mark").first).to_be_visible()
        assert person.canvas.evaluate(BADGES_OUT_OF_SIGHT_OR_IN_THE_WAY) == []
        person.click("Apply")
        expect(box).to_contain_text("Passes")
        expect(card(person, words)).to_have_count(0)
    expect(page.get_by_text("Not yet")).to_have_count(0)
    person.unfold("forget it")
    person.click("Play this", within=page.locator(".st-key-question-quit"))
    expect(person.chat).to_contain_text("The user comes back after 1 h, and goes on")


def test_a_finding_jumps_to_its_mark_and_is_fixed_in_one_click(person, workspace):
    saved = review(person, workspace, "dispute.yaml")
    opened(person, "When “fetch_order” fails").get_by_role("link", name="Show me").click()
    expect(person.canvas.locator(".box.selected.caution")).to_contain_text("lookup")
    expect(person.canvas.locator(".box.selected")).to_be_in_viewport()
    person.go("Review")
    person.click("Hand over to a person", within=opened(person, "When “fetch_order” fails"))
    expect(card(person, "When “fetch_order” fails")).to_have_count(0)
    assert saved().flow.states["lookup"].next[-1].to == "specialist"
    person.click("Undo the fix")
    show_all(person)
    expect(card(person, "When “fetch_order” fails")).to_have_count(1)
    expect(person.page.get_by_role("button", name="Undo the fix")).to_have_count(0)


def test_a_finding_is_accepted_with_a_reason_and_can_be_reopened(person, workspace):
    saved = review(person, workspace, "dispute.yaml")
    person.click("Accept", within=opened(person, "any number of times"))
    person.page.get_by_label("Why is this all right?").last.fill("They may retype the order")
    person.click("Accept it")
    expect(card(person, "any number of times")).to_have_count(0)
    assert list(saved().review.accepted.values()) == ["They may retype the order"]
    person.unfold("1 accepted")
    person.click("Reopen")
    expect(card(person, "any number of times")).to_have_count(1)


def test_the_rooms_answers_questions_and_decisions_are_kept_and_show_where_they_are_pinned(person, workspace):
    saved = review(person, workspace, "dispute.yaml")
    person.unfold("Twelve pitfalls")
    person.fill("Answer: A photo and its caption handled apart", "No photos in the first release")
    expect(person.page.locator(".st-key-pitfall-attachments")).to_contain_text("Answered")
    person.unfold("Questions and decisions")
    person.page.get_by_label("Question or decision").fill("Do we refund postage too?")
    person.pick("About", "Box: propose")
    person.page.get_by_label("Owner", exact=True).fill("Finance")
    person.click("Add")
    person.fill("What was decided", "Yes, up to 10")
    [remark] = saved().review.remarks.values()
    assert (remark.state, remark.owner, remark.answer) == ("propose", "Finance", "Yes, up to 10")
    person.page.locator(".st-key-signing").get_by_role("link", name="Show me").click()
    expect(person.page.locator(".st-key-panel")).to_contain_text(
        "Decided:Do we refund postage too? Yes, up to 10"
    )
