"""The whole main job, with a real mouse and keyboard."""

from playwright.sync_api import expect


def test_a_team_draws_plays_reads_why_it_failed_fixes_it_and_finds_it_all_after_a_restart(person):
    page = person.page
    person.visit()
    page.get_by_label("Name").fill("Refund desk")
    person.click("Start blank")

    expect(person.canvas).to_contain_text("Double-click here")
    person.add_box((480, 130), "How can I help?", then="Tab")
    person.type("Which order is it?", then="Tab")
    person.type("Look up the order", then="Tab")
    person.type("Shall I refund it?", then="Tab")
    person.type("Refund paid")
    person.settle()
    person.drag(person.port("Look up the order"), (790, 470))
    person.type("Find it by hand")
    person.settle()
    person.drag(person.port("Find it by hand"), person.centre("Shall I refund it?"))
    person.select("Look up the order")
    person.pick("What it does", "Uses a tool")
    person.pick("Tools", "Fetch order")
    person.fill("What else can happen?", "Timed out")
    person.unfold("Timed out")
    expect(page.get_by_role("combobox", name="It counts as").last).to_have_value("Error")
    person.select("Refund paid")
    person.pick("What it does", "Ends the conversation")

    person.go("Goals")
    person.add_box((480, 200), "Customer refunded", then="Tab")
    person.type("Order known")
    person.select("Customer refunded")
    page.keyboard.press("Tab")
    person.type("Money sent")
    person.settle()
    person.pick("Met when we reach…", "Refund paid")
    person.select("Order known")
    person.pick("Met when we reach…", "Shall I refund it?")
    expect(person.box("Customer refunded")).to_contain_text("AND")

    person.go("Play")
    person.pick_tool_outcomes()
    person.say("I want my money back")
    person.say("It is A-1001")
    person.click("Timed out")
    expect(person.chat).to_contain_text("Got stuck")
    expect(person.box("Look up the order")).to_contain_class("stopped")

    story = page.locator(".feed.story")
    expect(story).to_contain_text("“Look up the order” has no arrow for “Error”")
    expect(story).to_contain_text(
        "“Order known” and “Money sent” were never met, which sank “Customer refunded”."
    )
    person.click("gave “Timed out” once", within=story)
    inspector = page.locator(".feed.facts")
    expect(inspector).to_contain_text("Fetch order gave “Timed out”")
    expect(inspector).to_contain_text("Shall I refund it?: it needs the step to go well")
    expect(inspector).to_contain_text("Money sent: pending → not met")
    person.click("Back")

    person.pick("The arrow leads to", "Find it by hand")
    person.click("Apply the fix and replay")
    expect(person.chat.locator(".agent").last).to_contain_text("Shall I refund it?")
    person.say("yes please")
    expect(person.chat).to_contain_text("Goal met")
    expect(page.locator(".feed.chips")).to_contain_text("Customer refunded: met")
    person.click("Save as scenario")
    assert page.evaluate(
        "[...document.querySelectorAll('section')].every((s) => s.scrollHeight <= innerHeight)"
    )

    person.go("Flow")
    labels = ["How can I help?", "Look up the order", "Find it by hand", "Refund paid"]
    places = [person.centre(label) for label in labels]
    person.server.kill()
    person.server.start()

    person.visit()
    person.click("Open", within=page.locator("[class*=st-key-design-]", has_text="Refund desk"))
    expect(person.canvas.locator(".box:not(.anywhere)")).to_have_count(6)
    expect(person.canvas.locator(".words", has_text="Error")).to_be_visible()
    assert [person.centre(label) for label in labels] == places
    person.go("Goals")
    expect(person.canvas.locator(".box")).to_have_count(3)
    person.go("Play")
    expect(person.chat).to_contain_text("Goal met")
    person.click("Open")
    expect(page.get_by_role("button", name="▶I want my money back")).to_be_visible()
    person.click("Got stuck")
    expect(story).to_contain_text("has no arrow for “Error”")
