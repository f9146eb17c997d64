"""Takes the pictures in the docs from the running app."""

from tests.browser.driver import ROOT, person_at_a_fresh_app

PICTURES = ROOT / "docs" / "pictures"


def main():
    with person_at_a_fresh_app() as person:

        def take(name):
            person.page.mouse.move(800, 20)
            person.page.wait_for_timeout(600)
            person.page.screenshot(path=PICTURES / f"{name}.png")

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
        take("review")

        person.visit()
        person.click("See its flow", within=person.page.locator(".st-key-sample-retail"))
        person.select("Ask for name and zip")
        take("flow")
        person.go("Capabilities")
        take("capabilities")
        person.go("What if")
        person.page.get_by_text("95% interval").first.wait_for(timeout=60_000)
        take("batch")
        person.go("Share")
        take("share")
        person.go("Play")
        person.pick_tool_outcomes()
        person.say("Hi, I'd like to cancel an order")
        person.say("sam@example.com")
        person.click("Customer found")
        person.click("Find the account", within=person.page.locator(".timeline"))
        take("inspector")


if __name__ == "__main__":
    main()
