"""The samples, in words that are in none of their examples."""

from playwright.sync_api import expect

from designer.formats import load_design
from designer.model import validate
from simulator.server.app_files import SAMPLES_FOLDER


def talk(person, workspace, sample, *messages):
    document = load_design(SAMPLES_FOLDER / sample, []).document()
    for capability in document["capabilities"].values():
        for outcome in capability.get("outcomes", {}).values():
            # An outage that comes by chance is not what is tested here.
            if outcome.get("kind", "ok") != "ok" and "when" not in outcome:
                outcome["weight"] = 0
    person.visit(f"play?design={workspace.designs.add(validate(document))}")
    for message in messages:
        person.say(message)
    return person.chat


def test_an_order_is_cancelled(person, workspace):
    chat = talk(
        person,
        workspace,
        "retail.yaml",
        "hey, I need to undo an order I placed",
        "no clue what email, i'm sam sample",
        "zip is 12345",
        "the one with the mug",
        "clicked buy twice by accident",
        "ok, hang on",
    )
    expect(chat.locator(".agent").last).to_contain_text("take your time")
    person.say("alright, do it")
    expect(chat).to_contain_text("W1002 is cancelled")


def test_one_of_two_items_is_returned(person, workspace):
    chat = talk(
        person,
        workspace,
        "retail.yaml",
        "part of my delivery needs to go back for a refund",
        "this is Sam Sample, 12345",
        "1003",
        "I'm keeping the shirt, take the rest",
        "onto the gift card",
    )
    expect(chat.locator(".agent").last).to_contain_text("(small backpack), with $30 going to your gift card")
    person.say("go for it")
    expect(chat).to_contain_text("Your return is booked")


def send_a_photo(person, name):
    person.open_option("Attach")
    person.fill("Name of a mock file", name)
    person.click("Send the file alone")


def test_a_residence_permit_is_applied_for(person, workspace):
    chat = talk(person, workspace, "permit_zh.yaml", "你好，想弄个居住证", "住了两年了")
    send_a_photo(person, "证件.jpg")
    person.say("我家在城东区梧桐路5号2栋301那边")
    send_a_photo(person, "合同.jpg")
    expect(chat.locator(".agent").last).to_contain_text("城东区梧桐路5号2栋301")
    expect(chat.locator(".agent").last).not_to_contain_text("那边")
    expect(chat.locator(".agent").last).to_contain_text("24")
    person.say("行，交上去吧")
    expect(chat).to_contain_text("受理")
