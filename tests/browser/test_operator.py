from playwright.sync_api import expect

from tests.browser.test_review import opened
from tests.building import design
from tests.simulator.kernel.test_working_agents import DESK
from tests.simulator.workspace.test_play import ROOMS, SHOP


def command(person, text, shows):
    person.page.get_by_test_id("stChatInputTextArea").fill(text)
    person.page.keyboard.press("Enter")
    expect(person.chat).to_contain_text(shows)
    person.settle()


def test_an_operator_overrides_gets_the_card_replies_and_approves(person, workspace):
    person.visit(f"play?design={workspace.designs.add(design(DESK))}")
    person.say("I want my money back")
    command(person, "/override amount = 70", shows="Request: Refund")
    person.page.get_by_label("Operator's reply").fill("Looking now")
    person.page.get_by_role("button", name="Reply", exact=True).click()
    expect(person.chat.locator(".operator")).to_contain_text("Looking now")
    person.settle()
    expect(person.page.get_by_test_id("stChatInput")).to_be_in_viewport(ratio=1)
    person.click("Approve")
    expect(person.chat).to_contain_text("Reached the end")


def test_a_regular_is_remembered_and_another_user_on_another_channel_is_not(person, workspace):
    person.visit(f"play?design={workspace.designs.add(ROOMS)}")
    person.say("Kim")
    person.say("top")
    person.click("Start again")
    expect(person.chat).to_contain_text("The same as usual? Floor: top.")
    person.open_option("User")
    person.page.get_by_role("textbox", name="User", exact=True).fill("Lee")
    person.page.get_by_text("SMS", exact=True).click()
    person.click("Switch", within=person.page.get_by_test_id("stForm"))
    expect(person.chat.locator(".agent.sms")).to_contain_text("Who is it?")
    expect(person.page.locator(".st-key-controls")).to_contain_text("Lee · SMS")
    person.open_option("Attach")
    person.fill("Name of a mock file", "badge.jpg")
    person.click("Send the file alone")
    expect(person.chat.locator(".user")).to_contain_text("badge.jpg")


def test_a_thumbs_down_and_its_reason_reach_review_and_lead_back_to_the_step(person, workspace):
    person.visit(f"play?design={workspace.designs.add(SHOP)}")
    person.say("my kettle exploded")
    person.click("Thumbs down")
    expect(person.page.locator(".feed.story")).to_be_visible()
    person.fill("What was wrong?", "It ignored me")
    person.go("Review")
    expect(opened(person, "Thumbs down: 1").locator(".feed").last).to_contain_text("It ignored me")
    person.click("Open in Play")
    expect(person.page.locator(".st-key-inspector .feed")).to_contain_text("did not understand the message")
