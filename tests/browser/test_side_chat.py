from playwright.sync_api import expect

from tests.browser.driver import ROOT
from tests.building import design

SKETCH = """
    variables: {who: {label: Full name}}
    flow: {states: {hi: {kind: ask, label: Greet, say: "Who is it?", collect: [who]}}}
"""


def reword(person, text):
    person.click("Reword", within=person.chat)
    person.chat.get_by_role("textbox", name="Reword").fill(text)
    person.page.keyboard.press("Enter")
    person.settle()


def test_a_sketch_is_drawn_on_and_reworded_while_it_is_talked_to(person, workspace):
    design_id = workspace.designs.add(design(SKETCH))
    page, reply = person.page, person.chat.locator(".agent .body").last
    person.visit(f"flow?design={design_id}")
    person.click("Try it")
    person.say("Kim")
    expect(page.get_by_placeholder("Draw the next box to go on")).to_be_disabled()

    person.select("Greet")
    page.keyboard.press("Tab")
    person.type("Which day?")
    expect(reply).to_have_text("Which day?")
    expect(person.canvas.locator(".box.active")).to_contain_text("Which day?")
    expect(person.canvas.locator(".link.lit .line")).to_have_count(1)

    person.settle()
    reword(person, "When, {Nobody}?")
    expect(page.get_by_test_id("stToast")).to_contain_text("Nobody")
    reword(person, "When, {Full name}?")
    expect(reply).to_contain_text("When, Kim?")
    person.click("Open its form")
    says = page.locator(".st-key-panel").get_by_role("textbox", name="The agent says")
    expect(says).to_have_value("When, {Full name}?")
    person.click("Back to the chat")
    person.click("Undo", within=person.chat)
    expect(reply).to_have_text("Which day?")

    page.reload()
    expect(reply).to_have_text("Which day?")
    person.settle()
    expect(page.get_by_test_id("stChatInput")).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollHeight <= main.clientHeight")
    person.click("Thumbs down")
    person.click("See why")
    expect(page).to_have_title("Play · Tableread")
    expect(page.locator(".feed.story")).to_be_visible()
    person.settle()
    reword(person, "What day suits you?")
    expect(reply).to_contain_text("What day suits you?")


def test_the_canvas_follows_the_chat_into_a_task_but_lets_people_look_elsewhere(person, workspace):
    design_id = workspace.designs.upload("r.yaml", (ROOT / "samples" / "retail.yaml").read_bytes())
    person.visit(f"flow?design={design_id}&chat=open")
    person.say("hi, could you call off an order for me")
    expect(person.canvas.locator(".breadcrumb")).to_be_visible()
    expect(person.canvas.locator(".box.active")).to_be_in_viewport(ratio=0.99)
    expect(person.page.get_by_test_id("stChatInputTextArea")).to_be_focused()
    person.click("All tasks")
    expect(person.canvas.locator(".box.card.active")).to_be_attached()
    expect(person.canvas.locator(".breadcrumb")).to_be_hidden()
