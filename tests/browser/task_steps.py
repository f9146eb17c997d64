"""What a person does to draw tasks. Each function gives the number of clicks and fields that it took."""

import re

from playwright.sync_api import expect


def breadcrumb(person):
    return person.canvas.locator(".breadcrumb")


def _expect_open(person, name):
    expect(breadcrumb(person).locator("[aria-current]")).to_have_text(name)
    person.settle()


def new_task(person, name, phrases=()):
    """It leaves the new task open, with a first box that has the task's name."""
    person.click("New task")
    person.page.get_by_label("Name of the task").fill(name)
    if phrases:
        person.page.get_by_test_id("stForm").get_by_label("What people say to start it").fill(
            "\n".join(phrases)
        )
    person.click("Make the task")
    _expect_open(person, name)
    return 4 if phrases else 3


def back_to_the_overview(person):
    breadcrumb(person).get_by_role("button", name="All tasks").click()
    expect(breadcrumb(person)).to_be_hidden()
    person.settle()
    return 1


def open_task(person, name):
    """From the overview."""
    person.canvas.locator(
        ".box.card", has=person.page.locator("title", has_text=re.compile(f"^.*{re.escape(name)}"))
    ).locator("[data-fold]").click()
    _expect_open(person, name)
    return 1


def relabel(person, old, new):
    """It leaves the box selected. A label that ends in a question mark makes it ask."""
    person.page.mouse.dblclick(*person.centre(old))
    person.type(new)
    person.settle()
    return 2


def add_next_box(person, after, label):
    person.select(after)
    person.page.keyboard.press("Tab")
    person.type(label)
    person.settle()
    return 3


def tick_tasks(person, names):
    """In the form of a task: those that it requires, or, if nobody asks for it, those that require it."""
    if person.page.locator("details:not([open]) > summary", has_text="About this task").count():
        person.unfold("About this task")
        return 1 + tick_tasks(person, names)
    for name in names:
        person.page.locator(".st-key-panel").get_by_test_id("stCheckbox").get_by_text(
            name, exact=True
        ).filter(visible=True).click()
        person.settle()
    return len(names)
