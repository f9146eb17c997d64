"""A slow server must not make a fragment draw where the page has no place for it, which blanks the page."""

import sys

import pytest
from playwright.sync_api import expect

from simulator.server.app_files import DATA_DIR_VARIABLE
from simulator.workspace import Workspace
from tests.browser.driver import PROJECTOR, Person, Server
from tests.building import HELP_DESK

# The app, with work that never ends, and a send queue that stalls just after a fragment's timer,
# and before the page that a change of language empties.
STALLING = """
import asyncio, sys, threading, time
from streamlit import runtime
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue
from streamlit.web import cli
import simulator.workspace.transcripts

simulator.workspace.transcripts.try_transcripts = lambda *_: threading.Event().wait()
flush, until, emptied = ForwardMsgQueue.flush, 0, False

def stall(queue, held):
    global until
    queue._queue, until = held, time.monotonic() + 2
    asyncio.get_running_loop().call_later(2.1, runtime.get_instance()._get_async_objs().need_send_data.set)

def slowly(queue):
    global emptied
    if time.monotonic() < until:
        return []
    messages = flush(queue)
    for number, message in enumerate(messages, 1):
        if message.HasField("auto_rerun"):
            stall(queue, messages[number:])
            return messages[:number]
        if not emptied and b'"empty": true' in message.SerializeToString():
            emptied = True
            stall(queue, messages)
            return []
    return messages

ForwardMsgQueue.flush = slowly
cli.main(["run", "app.py", "--server.port", sys.argv[2]])
"""


@pytest.fixture(scope="module")
def stalling(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    running = Server(folder, (sys.executable, "-c", STALLING)).start(**{DATA_DIR_VARIABLE: str(folder)})
    yield running
    running.kill()


@pytest.fixture
def waiting(chromium, stalling):
    """Someone who watches a progress bar."""
    person = Person(chromium.new_page(viewport=PROJECTOR), stalling)
    errors = []
    person.page.on("pageerror", lambda error: errors.append(str(error)))
    person.page.on("console", lambda line: "delta path" in line.text and errors.append(line.text))
    person.visit(f"what_if?design={Workspace(stalling.folder).designs.add(HELP_DESK)}&tab=Transcripts")
    file = {"name": "calls.csv", "mimeType": "text/csv", "buffer": b"conversation,speaker,text\n1,user,Hi\n"}
    person.page.locator("input[type=file]").set_input_files(file)
    expect(person.page.get_by_role("button", name="Cancel")).to_be_visible()
    yield person
    person.page.close()
    assert errors == []


def test_a_timer_that_overtakes_the_rest_of_the_page(waiting):
    waiting.page.get_by_role("button", name="Personas").click()
    expect(waiting.page.get_by_role("button", name="Cancel")).to_have_count(0)
    waiting.settle()
    waiting.page.get_by_role("button", name="Use real conversations").click()
    expect(waiting.page.get_by_text("See how the design would have coped")).to_be_visible()
    expect(waiting.page.get_by_role("button", name="Cancel")).to_be_visible()


def test_a_timer_that_fires_while_the_language_changes(waiting):
    expect(waiting.page.get_by_text("See how the design would have coped")).to_be_visible()
    waiting.page.get_by_role("button", name="中文").click()
    expect(waiting.page.get_by_role("button", name="取消")).to_be_visible()
