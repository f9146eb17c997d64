from playwright.sync_api import expect

from tests.browser.driver import PROJECTOR, Person
from tests.browser.legibility import hard_to_read
from tests.building import ROOT, design

LIGHT, DARK = "rgb(255, 255, 255)", "rgb(18, 22, 31)"
GREETER = design("flow: {states: {a: {label: Hello?, kind: ask, say: Hello?, next: [{to: a}]}}}")


def expect_paper(person, colour):
    """Streamlit's and our own."""
    expect(person.page.get_by_test_id("stApp")).to_have_css("background-color", colour)
    expect(person.canvas).to_have_css("background-color", colour)


def test_the_theme_follows_the_system_until_one_is_chosen_and_then_holds(person, workspace):
    design_id, page = workspace.designs.add(GREETER), person.page
    page.emulate_media(color_scheme="dark")
    person.visit(f"play?design={design_id}")
    expect_paper(person, DARK)
    page.get_by_test_id("stChatInputTextArea").fill("half a sentence")
    person.click("Switch to light")
    expect_paper(person, LIGHT)
    expect(page.get_by_test_id("stChatInputTextArea")).to_have_value("half a sentence")
    person.visit(f"flow?design={design_id}")
    expect_paper(person, LIGHT)
    person.click("Switch to dark")
    expect_paper(person, DARK)
    page.emulate_media(color_scheme="light")
    expect_paper(person, LIGHT)


def test_text_is_large_and_clear_in_both_themes(person, workspace):
    design_id = workspace.designs.upload("d.yaml", (ROOT / "samples" / "dispute.yaml").read_bytes())
    person.visit(f"play?design={design_id}")
    person.say("I want a refund")
    person.open_option("Tools")
    for scheme, paper in (("dark", DARK), ("light", LIGHT)):
        person.page.emulate_media(color_scheme=scheme)
        expect_paper(person, paper)
        person.settle()
        assert hard_to_read(person.page) == []
    person.page.add_style_tag(content=".design-name { color: #aaa }")
    assert len(hard_to_read(person.page)) == 1


def test_a_larger_screen_shows_a_wide_flow_larger_and_from_its_start(person, workspace):
    states = {f"s{n}": {"label": f"Step {n}."} for n in range(20)}
    places = {f"s{n}": [n * 220, 0] for n in range(20)}
    wide = design(str({"flow": {"states": states}, "layout": {"flow": places}}))
    person.page.set_viewport_size({"width": 1920, "height": 1080})
    person.visit(f"flow?design={workspace.designs.add(wide)}")
    (first, _), (second, _) = person.centre("Step 0."), person.centre("Step 1.")
    assert 0 < first < person.canvas.bounding_box()["width"] * 0.4
    assert second - first > 220 * 1.3


def test_on_a_chinese_phone_streamlit_speaks_chinese_and_thumbs_can_be_tapped(chromium, server, workspace):
    with chromium.new_context(viewport=PROJECTOR, locale="zh-CN", has_touch=True) as context:
        person = Person(page := context.new_page(), server)
        design_id = workspace.designs.add(GREETER)
        person.visit(f"play?design={design_id}")
        expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
        person.say("Select all")
        expect(person.chat).to_contain_text("Select all")
        expect(person.chat.locator(".agent .actions").first).to_have_css("opacity", "1")
        thumb = person.chat.locator(".thumb").first.bounding_box()
        assert min(thumb["width"], thumb["height"]) >= 40

        person.visit(f"flow?design={design_id}")
        person.select("Hello?")
        field = page.locator(".st-key-panel [data-testid=stMultiSelect] input").first
        field.click()
        field.fill("订单号")
        expect(page.get_by_role("option").last).to_have_text("添加：订单号")
