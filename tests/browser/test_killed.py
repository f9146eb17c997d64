import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.building import HELP_DESK


def test_all_that_was_shown_as_saved_is_there_after_a_kill_in_the_middle_of_a_batch(person, workspace):
    design_id = workspace.designs.add(HELP_DESK)
    person.visit(f"what_if?design={design_id}")
    person.click("Another batch")
    person.fill("Conversations", "100000")
    person.page.get_by_role("button", name="Run conversations").click()
    expect(person.page.get_by_role("button", name="Cancel")).to_be_visible()
    person.visit(f"play?design={design_id}")
    person.say("I want my money back")
    expect(person.chat).to_contain_text("Which order is it?")
    person.go("Flow")
    person.add_box((60, 600), "Last words")
    expect(person.canvas.get_by_role("status")).to_have_text("Saved")

    person.server.kill()
    person.server.start()

    with closing(sqlite3.connect(workspace.folder / "tableread.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    person.visit(f"flow?design={design_id}")
    expect(person.box("Last words")).to_be_attached()
    person.go("Play")
    expect(person.chat).to_contain_text("I want my money back")
    person.say("A-1001")
    expect(person.chat).to_contain_text("Noted")
