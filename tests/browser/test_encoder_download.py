from playwright.sync_api import expect

from simulator.workspace import Workspace
from tests.browser.driver import PROJECTOR, Person, Server
from tests.building import design

BAR = design("""
    flow:
      states:
        ask: {kind: ask, say: What will it be, next: [{label: Food, to: eat}, {label: Drinks, to: pour}]}
        eat: {kind: end, say: Here is the menu}
        pour: {kind: end, say: Here is the wine list}
""")


def test_the_model_panel_downloads_the_encoder_when_asked_and_play_uses_it(chromium, hub, tmp_path):
    server, page = Server(tmp_path).start(), chromium.new_page(viewport=PROJECTOR)
    try:
        person, panel = Person(page, server), page.get_by_role("dialog")
        person.visit(f"play?design={Workspace(tmp_path).designs.add(BAR)}")
        person.say("I'm thirsty")
        expect(person.chat).not_to_contain_text("wine list")
        person.click("Model: offline")
        expect(panel).to_contain_text("wording alone")
        assert hub.requests == []

        files, hub.files = hub.files, {}
        person.click("Download the English model (23 MB)")
        expect(panel.get_by_role("alert")).to_contain_text("could not be downloaded", timeout=30_000)
        hub.files = files
        person.click("Download the English model (23 MB)")
        expect(panel).to_contain_text("sense and wording", timeout=30_000)
        person.click("Done")
        person.say("I'm thirsty")
        expect(person.chat).to_contain_text("wine list")
    finally:
        page.close()
        server.kill()
