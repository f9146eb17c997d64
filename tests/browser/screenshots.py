"""Takes the pictures in the docs from the running app."""

from functools import partial

from tests.browser.driver import PHONE, ROOT, Person, person_at_a_fresh_app
from tests.browser.task_steps import open_task
from tests.browser.test_review import all_tried

PICTURES = ROOT / "docs" / "pictures"


def main():
    designing()
    presenting()


def take_from(person, name):
    person.page.mouse.move(0, 0)
    person.page.wait_for_timeout(600)
    person.page.screenshot(path=PICTURES / f"{name}.png")


def presenting():
    with person_at_a_fresh_app(TABLEREAD_PASSCODE="for the pictures") as person:
        page = person.page
        page.goto(person.server.url)
        page.get_by_label("Passcode", exact=True).fill("for the pictures")
        person.click("Come in")
        person.click("Talk to it", within=page.locator(".st-key-sample-dispute"))
        person.go("Present")
        person.click("Make a guest link")
        for message in ("Let me speak to a manager", "My speaker came damaged"):
            guest = Person(page.context.browser.new_page(**PHONE), person.server)
            guest.page.goto(page.locator("code").inner_text())
            guest.say(message)
        guest.click("Thumbs up")
        take_from(guest, "phone")
        page.get_by_test_id("stToast").last.wait_for(state="detached")
        take_from(person, "guests")
        person.click("Start presenting")
        for _ in range(5):
            person.click("Next")
        person.click("Add a caption")
        person.type("The offer is in line with how like cases were settled.")
        person.settle()
        take_from(person, "present")


def designing():
    with person_at_a_fresh_app() as person:
        take = partial(take_from, person)
        person.visit()
        person.page.get_by_label("Name").fill("Refund desk")
        person.click("Start blank")
        person.add_box((480, 130), "How can I help?", then="Tab")
        person.type("Which order is it?", then="Tab")
        person.type("Shall I refund it?", then="Tab")
        person.type("Refund paid")
        person.add_box((760, 260), "Fetch a manager")
        person.go("Goals")
        person.add_box((480, 200), "Customer helped", then="Tab")
        person.type("Refunded")
        person.settle()
        person.pick("Met when we reach…", "Refund paid")
        person.go("Play")
        person.say("I want to complain")
        person.click("Thumbs down")
        person.pick("The arrow leads to", "Fetch a manager")
        take("story")
        person.go("Review")
        all_tried(person)
        take("review")

        person.visit()
        person.click("Talk to it", within=person.page.locator(".st-key-sample-retail"))
        person.go("Flow")
        take("tasks")
        open_task(person, "Cancel an order")
        person.select("Ask for the reason")
        take("flow")
        person.go("Tools")
        take("capabilities")
        person.go("What if")
        person.page.locator(".sankey").wait_for(timeout=120_000)
        take("batch")
        person.page.get_by_role("tab", name="Business case").click()
        person.page.get_by_text("The assumptions that matter most").wait_for(timeout=120_000)
        person.settle()
        take("business")
        person.go("Share")
        take("share")

        person.visit()
        person.click("Talk to it", within=person.page.locator(".st-key-sample-clinic"))
        person.say("Hi, Maria Lopez here, born 3 March 1985. Can I see Dr Patel on Thursday?")
        person.say("the second one")
        person.say("hm, could we make that Friday instead")
        person.say("before that, cancel my other appointment")
        take("inspector")


if __name__ == "__main__":
    main()
