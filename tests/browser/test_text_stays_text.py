"""What a person typed is shown as typed, and makes the browser fetch nothing.

Each kind of place is seen here. The test of the same name among the pages' tests goes through every form.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.test_review import opened
from tests.marked import PROBE, fields_in, marked_workshop, misshown, typed

# Markup that was acted on leaves a gap in the text, so this also shows that no element was made of it.
ALL_TEXT = """() => {
    const said = [], hints = [document.title];
    const read = (node) => {
        if (node.nodeType === Node.TEXT_NODE) said.push(node.data);
        for (const name of ['title', 'placeholder']) hints.push(node.getAttribute?.(name));
        if (node.matches?.('input, textarea')) hints.push(node.value);
        else [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].forEach(read);
    };
    read(document.body);
    return [...said, ...hints].join(' ');
}"""

NOTE_PAINTED_LINES = """
    window.painted = [];
    const paint = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text) {
        window.painted.push(text);
        return paint.apply(this, arguments);
    };
"""


class Reader:
    def __init__(self, person, workspace):
        self.person, self.page, self.faults = person, person.page, []
        self.design_id, self.talks = marked_workshop(workspace)

    def visit(self, path, *fields):
        self.person.visit(f"{path}{'&' if '?' in path else '?'}design={self.design_id}")
        self.read(*fields)

    def click(self, name, *fields):
        self.person.click(name)
        self.read(*fields)

    def read(self, *fields):
        """Waits until these fields are on the page, and then checks every field that is."""
        for _ in range(100):
            if not (missing := set(fields) - fields_in(self.page.evaluate(ALL_TEXT))):
                break
            self.page.wait_for_timeout(300)
        assert not missing
        self.person.settle()
        self.faults += misshown(self.page.evaluate(ALL_TEXT))


@pytest.fixture
def reader(person, workspace):
    addresses = []
    person.page.on("request", lambda request: addresses.append(request.url))
    reading = Reader(person, workspace)
    yield reading
    assert list(dict.fromkeys(reading.faults)) == []
    assert [address for address in addresses if PROBE in address] == []


def test_while_designing(reader, person):
    reader.visit("", "Name")
    reader.visit("flow?select=approval", "Hello", "Group", "Left", "Desk")
    reader.visit("goals?select=known", "Served", "Look")
    reader.visit("history", "Version", "Renamed")
    reader.visit("review", "Signer")
    person.unfold("Accepted")
    reader.read("Accepted")
    opened(person, "forget it")
    reader.click("Preview", "Hello")


def test_on_the_map(reader, person):
    person.page.add_init_script(NOTE_PAINTED_LINES)
    reader.visit("capabilities?select=look", "Look")
    frame = person.page.locator(".st-key-map iframe").element_handle().content_frame()
    frame.wait_for_function("window.painted?.some((line) => line.includes('§Find§'))")
    painted = frame.evaluate("window.painted.join(' ')")
    assert misshown(painted) == []
    assert {"Look", "Known", "Find"} <= fields_in(painted)
    reader.visit("data?tab=Variables&part=way", "Way", "Option")


def test_while_playing(reader, person):
    reader.visit(f"play?conversation={reader.talks['fine']}&step=3", "Message", "Operator", "Returned")
    reader.visit(f"play?conversation={reader.talks['broken']}", "Lost")
    person.click("Open", within=person.page.locator(".st-key-play-tools"))
    reader.read("User", "Fine")
    person.page.locator(".feed.menu").get_by_text("§Broken§").last.click()
    expect(person.page.get_by_test_id("stToast")).to_be_visible()
    reader.read()
    reader.visit(f"play?conversation={reader.talks['live']}", "Reprompt", "Task", "Left")
    person.click("New", within=person.page.locator(".st-key-play-tools"))
    expect(person.chat.locator(".user")).to_have_count(0)
    person.settle()
    person.say(typed("Chat"))
    reader.read("Chat")


def test_while_asking_what_if(reader, person):
    reader.visit("what_if?tab=Scenarios&scenario=broken", "Broken", "Say")
    reader.visit("what_if?tab=Batch", "Served", "Lost")
    reader.visit("what_if?tab=Compare")
    person.pick("What if we change…", "§Down§")
    reader.read("Look")
    person.page.get_by_text("Sweep", exact=True).click()
    expect(person.page.locator(".vega-embed svg")).to_contain_text("§Look§", timeout=60_000)
    reader.read()


def test_before_an_audience_and_on_a_guests_phone(reader, person, workspace):
    reader.visit("present", "Fine")
    for scenario, at_its_end in {"fine": "Served", "broken": "Lost"}.items():
        person.page.goto(
            f"{person.server.url}/present?design={reader.design_id}&show={scenario}&at=0-99&workings=1"
        )
        expect(person.page.locator(".st-key-show-ending")).to_be_visible()
        reader.read(at_its_end)
    person.page.goto(f"{person.server.url}/present?design={reader.design_id}&show=fine&at=start")
    reader.read("Name", "Value", "Human")

    workspace.guests.invite(reader.design_id)
    person.page.goto(f"{person.server.url}/guest?link={workspace.guests.token_of(reader.design_id)}")
    reader.read("Name", "Say")
    person.say(typed("Guest"))
    reader.read("Guest")
    reader.visit("present", "Fine")
