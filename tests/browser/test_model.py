import json
import os

import pytest
from playwright.sync_api import expect

from simulator.kernel.trace import ModelCall
from tests.building import HELP_DESK, design
from tests.model_service import fails, says

KEY = "sk-typed-0123456789"


@pytest.fixture
def at_the_desk(person, workspace):
    person.visit(f"play?design={workspace.designs.add(HELP_DESK)}")
    return person


def test_a_misread_message_is_corrected_in_one_click(at_the_desk):
    person = at_the_desk
    person.say("this is a letdown")
    person.click("Meant “Refund”")
    expect(person.chat.locator(".agent").last).to_contain_text("Which order is it?")
    person.chat.get_by_label("Correct it…").select_option(label="Complain")
    expect(person.chat.locator(".agent").last).to_contain_text("Sorry. Your PIN?")
    expect(person.chat.locator(".user")).to_have_count(1)


def test_intents_that_get_confused_are_listed(person, workspace):
    muddled = design("""
        intents:
          pay: {label: Pay, examples: [pay my bill, settle the bill, where is my parcel today]}
          track: {label: Track, examples: [where is my parcel, track my parcel, has the parcel shipped]}
        flow: {states: {a: }}
    """)
    person.visit(f"flow?design={workspace.designs.add(muddled)}")
    person.unfold("Which intents get confused?")
    expect(person.page.locator(".feed.facts")).to_contain_text(
        "“Pay” is taken for “Track”where is my parcel today"
    )


def test_the_four_jobs_run_in_play_and_the_inspector_shows_each_call(at_the_desk, service):
    person, page = at_the_desk, at_the_desk.page
    service.will(fails(401), says({"ok": True}))
    person.connect(service.url, key=KEY, also=["Play the customer"])
    person.click("Test the connection")
    expect(page.get_by_role("alert")).to_contain_text("did not accept the key")
    person.click("Test the connection")
    expect(page.get_by_role("dialog")).to_contain_text("small answered in")
    assert (service.headers[0]["Authorization"], KEY in page.content()) == (f"Bearer {KEY}", False)
    person.click("Done")

    service.will(
        says({"message": "That last purchase was a letdown"}),
        says({"intent": "refund", "values": {"order": "A-7777"}}),
        says({"outcome": "urgent", "values": {"summary": "Unhappy buyer"}}),
        says("Thank you, A-7777 is with us now.", pause_after=2),
    )
    page.get_by_role("button", name="Play their turn").click()
    expect(person.chat.locator(".agent").last).to_have_text("Thank you,")
    person.click("hello", within=page.locator(".timeline"))
    service.released.set()
    expect(person.chat).to_contain_text("Reached the end")
    expect(person.chat).to_contain_text("Understood by the model: “Refund”; Order number: A-7777")
    expect(person.chat.locator(".agent .body").last).to_have_text("Thank you, A-7777 is with us now.")

    person.click("sort", within=page.locator(".timeline"))
    inspector = page.locator(".feed.facts")
    expect(inspector).to_contain_text("small was asked to act as the tool (100 tokens in, 7 out")
    inspector.get_by_text("Prompt and raw reply").click()
    expect(inspector.get_by_text("Decide how urgent the case is")).to_be_visible()
    expect(inspector).to_contain_text("Calls: 4 (400 tokens in, 28 out")

    person.click("Compare with the model")
    expect(inspector).to_contain_text("The paths part at 1 of them.")
    assert len(service.requests) == 6
    files = [person.server.log, *person.server.folder.iterdir()]
    assert not any(KEY.encode() in file.read_bytes() for file in files)


def test_on_a_bad_day_the_chat_says_why_and_goes_on_offline(at_the_desk, service):
    person = at_the_desk
    service.will(fails(429))
    person.connect(service.url)
    person.click("Done")
    person.say("I want my money back please")
    expect(person.chat).to_contain_text("Read offline:the service is limiting requests")
    expect(person.chat.locator(".agent").last).to_contain_text("Which order is it?")


def test_a_listed_model_and_its_address_survive_a_reload_and_the_key_does_not(at_the_desk, service):
    person, page = at_the_desk, at_the_desk.page
    person.connect(service.url, model="", key=KEY)
    assert service.fetched == []
    person.click("List the models")
    person.pick("Model name", "large")
    page.reload()
    person.click("Model: large (needs a key)")
    expect(page.get_by_label("Address", exact=True)).to_have_value(service.url)
    assert (KEY in str(page.context.storage_state()), service.fetched) == (False, ["/v1/models"])


def test_what_is_typed_while_the_model_works_is_not_lost(at_the_desk, service):
    person = at_the_desk

    def slowly(exchange):
        service.released.wait(60)
        says({"intent": "refund"})(exchange)

    service.will(slowly, fails(500))
    person.connect(service.url)
    person.click("Done")
    person.say("this is a letdown")
    person.page.keyboard.type("A-1001\n")
    person.page.wait_for_timeout(1000)
    service.released.set()
    expect(person.chat).to_contain_text("Noted: A routine case.")


@pytest.mark.skipif("TABLEREAD_TEST_MODEL_URL" not in os.environ, reason="no real model server was named")
def test_the_four_jobs_run_against_a_real_server(at_the_desk, workspace):
    """It proves the protocol, not the model: a small one may well misread."""
    person = at_the_desk
    person.connect(
        os.environ["TABLEREAD_TEST_MODEL_URL"],
        os.environ.get("TABLEREAD_TEST_MODEL", "local"),
        also=["Play the customer"],
    )
    person.fill("Go on offline after (seconds)", "120")
    person.click("Test the connection")
    expect(person.page.get_by_role("dialog")).to_contain_text("answered in", timeout=120_000)
    person.click("Done")
    person.click("Play their turn")
    person.wait_for_the_model(400)
    person.click("New")
    person.wait_for_the_model()
    person.say("I want my money back")
    person.wait_for_the_model(400)
    if "Ended" not in person.chat.inner_text():
        # Two jobs are only reached once the order number is read, so that is left to the offline layer.
        person.click("Model:")
        person.page.get_by_role("dialog").get_by_text("Understand messages").click()
        person.settle()
        person.click("Done")
        person.say("The order is A-1001")
        person.wait_for_the_model(400)
    expect(person.chat).to_contain_text("Reached the end")

    headings = workspace.play.past(workspace.designs.recent()[0].id)
    calls = [call for heading in headings for call in workspace.play.open(heading.id).history.all(ModelCall)]
    for call in calls:
        print(call.job, call.seconds, call.tokens_in, call.tokens_out, call.failure, json.dumps(call.reply))
    assert {call.job for call in calls if not call.failure and call.tokens_out} == {
        "understand",
        "word",
        "act",
        "customer",
    }
