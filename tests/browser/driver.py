"""A real server, and a person at a real browser."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
PROJECTOR = {"width": 1366, "height": 768}
PHONE = {"viewport": {"width": 390, "height": 700}, "is_mobile": True, "has_touch": True}
PARTS_OF_DESIGN, IN_THE_MENU = ("Flow", "Goals", "Tools", "Data"), ("History", "Share")
NO_NETWORKING = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# An emulated GPU and a renderer for each tab cost more than the pages do.
LITTLE_CPU = ["--disable-gpu", "--disable-software-rasterizer", "--process-per-site"]

# Counts the page's requests, and can hold their answers back. Streamlit shows a page as idle until the server
# answers, however long that takes, so `settle` needs this. Some requests get no answer.
WATCH_THE_SOCKET = """
    window.line ??= (window.WebSocket = class extends WebSocket {
        constructor(...details) {
            super(...details);
            this.addEventListener('message', (event) => {
                line.heardAt = performance.now();
                if (!line.held) return (line.answerDueBy = 0);
                event.stopImmediatePropagation();
                line.held.push(() => this.dispatchEvent(new MessageEvent('message', { data: event.data })));
            });
        }
        send(message) {
            line.requests += 1;
            line.answerDueBy ||= performance.now() + 5000;
            super.send(message);
        }
    }) && { requests: 0, answerDueBy: 0, heardAt: 0, held: null };
"""

expect.set_options(timeout=20_000)


def find_chromium():
    """The headless shell comes first: it opens a tab for half the CPU time."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright):
    # With hinting, the headless shell sets text wider than a desktop browser does.
    flags = [*NO_NETWORKING, *LITTLE_CPU, "--font-render-hinting=none"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


@contextmanager
def person_at_a_fresh_app(**environment):
    """For the scripts that take pictures and measurements."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder).start(**environment)
        try:
            yield Person(launch_chromium(playwright).new_page(viewport=PROJECTOR), server)
        finally:
            server.kill()


class Server:
    def __init__(self, folder, command=(sys.executable, "-m", "simulator.cli"), cwd=ROOT):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder, self.command, self.cwd = Path(folder), command, cwd
        self.log = self.folder / "server.log"
        self.process = self._started_in = None

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def use_folder(self, folder):
        """For tabs that open from here on. Each resolves the data folder anew, so a link redirects it."""
        if self.is_running:
            if self._started_in.is_symlink():
                self._started_in.unlink()
            else:
                self._started_in.rename(f"{self._started_in}-used")
            self._started_in.symlink_to(folder)
        self.folder = folder

    def start(self, **environment):
        options = ["--port", str(self.port), "--data-dir", str(self.folder)]
        self._started_in = self.folder
        # No real key may reach it, and each start should find the source compiled by the last one.
        dropped = ("OPENAI_", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *options], cwd=self.cwd, stdout=log, stderr=log, env=inherited | environment
            )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(600):
            assert self.process.poll() is None, self.log.read_text()
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=1).close()
            except OSError:
                time.sleep(0.1)
            else:
                return self
        raise AssertionError("the server did not start")

    @contextmanager
    def paused(self):
        """As slow as a server can be: it answers nothing until the block ends."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def opens_a_session_for(self, host):
        """As for a page whose own name has been pointed at this machine. Only this server is called."""
        headers = {
            "Host": f"{host}:{self.port}",
            "Origin": f"http://{host}:{self.port}",
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        }
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request("GET", "/_stcore/stream", headers=headers)
            return connection.getresponse().status == 101

    def kill(self):
        if self.is_running:
            self.process.kill()
            self.process.wait()


class Person:
    def __init__(self, page, server):
        self.page, self.server = page, server
        page.add_init_script(WATCH_THE_SOCKET)

    def visit(self, path=""):
        self.page.goto(f"{self.server.url}/{path}")
        expect(self.page.locator(".st-key-home, .st-key-top")).to_be_visible()
        self.settle()

    @contextmanager
    def colleague(self):
        """Someone else, in a browser of their own, on the page that this person has open."""
        page, errors = self.page.context.browser.new_page(viewport=PROJECTOR), []
        page.on("pageerror", lambda error: errors.append(error))
        try:
            other = Person(page, self.server)
            other.visit(self.page.url.removeprefix(f"{self.server.url}/"))
            yield other
        finally:
            page.close()
        assert errors == []

    @contextmanager
    def answers_delayed(self):
        """The server works as usual, but the page hears nothing of it until the block ends."""
        self.page.wait_for_function(
            """() => !line.answerDueBy && document.querySelector('[data-test-script-state=notRunning]')
                && (line.held = [])""",
            polling=40,
        )
        yield
        self.page.evaluate("const { held } = line; line.held = null; held.forEach((deliver) => deliver())")

    def requests_pass(self, count):
        """Waits until the page has sent so many more, which its polling does by itself."""
        sent = self.page.evaluate("line.requests")
        self.page.wait_for_function("(least) => line.requests >= least", arg=sent + count, polling=40)

    def settle(self):
        """Wait until the server has answered everything, and stays quiet."""
        self.page.evaluate("window.quietSince = performance.now()")
        self.page.wait_for_function(
            """() => {
                const board = document.querySelector('.st-key-board');
                const canvas = [...(board?.querySelectorAll('*') ?? [])].find((each) => each.shadowRoot);
                const busy = !document.querySelector('[data-test-script-state=notRunning]')
                    || performance.now() < line.answerDueBy
                    || document.querySelector('[data-testid=stSkeleton]')?.checkVisibility()
                    || (board && !canvas?.shadowRoot.canvas?.outbox.idle);
                if (busy || !window.quietSince) window.quietSince = performance.now();
                return performance.now() - Math.max(window.quietSince, line.heardAt) > 200;
            }""",
            polling=40,
        )

    def click(self, name, within=None):
        (within or self.page).get_by_role("button", name=name).last.click()
        self.settle()

    def go(self, page_name):
        """By way of Design or the menu, if the page is one of theirs."""
        bar = self.page.locator(".st-key-top")
        if page_name in PARTS_OF_DESIGN and not bar.locator(".st-key-design-parts").count():
            bar.get_by_role("link", name="Design").click()
            expect(self.page).to_have_title("Flow · Tableread")
            self.settle()
        elif page_name in IN_THE_MENU:
            bar.locator(".st-key-menu, .st-key-menu-here").get_by_role("button").click()
            bar = self.page.get_by_test_id("stPopoverBody")
        if self.page.title() != "Flow · Tableread" or page_name != "Flow":
            bar.get_by_role("link", name=page_name).click()
        expect(self.page).to_have_title(f"{'Home' if page_name == 'Tableread' else page_name} · Tableread")
        self.settle()

    def fill(self, label, text):
        field = self.page.get_by_label(label, exact=True).last
        field.fill(text)
        field.blur()
        self.settle()

    def pick(self, label, option):
        """Choose from a drop-down by typing, which also makes a new option where that is allowed."""
        field = self.page.get_by_role("combobox", name=label).last
        field.click()
        field.fill(option)
        self.page.get_by_role("option", name=option).first.click()
        self.settle()

    def unfold(self, label):
        self.page.locator("summary", has_text=label).last.click()
        self.settle()

    def open_option(self, tab):
        """One tab of Play's Options menu, which stays open."""
        self.click("Options", within=self.page.locator(".st-key-play-tools"))
        self.page.get_by_test_id("stPopoverBody").get_by_role("tab", name=tab).click()

    def pick_tool_outcomes(self):
        self.open_option("Tools")
        self.page.get_by_text("Picked by the room").click()
        self.page.keyboard.press("Escape")
        self.settle()

    def connect(self, url, model="small", key="", also=()):
        """Choose a model in its panel, and leave the panel open."""
        self.click("Model: offline")
        self.pick("Service", "Custom")
        self.fill("Address", url)
        self.fill("Model name", model)
        self.fill("Key", key)
        for job in also:
            self.page.get_by_role("dialog").get_by_text(job).click()
        self.settle()

    def wait_for_the_model(self, seconds=20):
        self.settle()
        expect(self.chat).not_to_contain_text("The model is working", timeout=seconds * 1000)
        self.settle()

    def say(self, text):
        before = self.chat.locator(".user").count()
        self.page.get_by_test_id("stChatInputTextArea").fill(text)
        self.page.keyboard.press("Enter")
        expect(self.chat.locator(".user")).to_have_count(before + 1)
        self.settle()

    @property
    def chat(self):
        return self.page.locator(".feed.chat, .phone-chat")

    @property
    def canvas(self):
        return self.page.locator(".canvas")

    def box(self, label):
        """By the first line of its title. The lines after it are notes, which may name other boxes."""
        title = self.page.locator("title", has_text=re.compile(f"^.*{re.escape(label)}", re.IGNORECASE))
        return self.canvas.locator(".box").filter(has=title).first

    def centre(self, label, part=".halo"):
        """Found and measured in one go, because a repaint replaces the elements."""
        expect(self.box(label)).to_be_attached()
        script = """(canvas, [label, part]) => {
            const boxes = [...canvas.querySelectorAll('.box')];
            const labelOf = (each) => each.querySelector('title').textContent.split('\\n')[0];
            const box = boxes.find((each) => labelOf(each).includes(label));
            const { x, y, width, height } = box.querySelector(part).getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }"""
        return tuple(self.canvas.evaluate(script, [label, part]))

    def port(self, label):
        """The dot on a box's right side."""
        return self.centre(label, ".port:nth-of-type(2)")

    def on_link(self, link_id, share=0.5):
        script = """(canvas, [id, share]) => {
            const line = canvas.querySelector(`.link[data-link='${id}'] .line`);
            const point = line.getPointAtLength(line.getTotalLength() * share);
            const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(line.getScreenCTM());
            return [x, y];
        }"""
        return tuple(self.canvas.evaluate(script, [link_id, share]))

    def select(self, label):
        self.page.mouse.click(*self.centre(label))
        self.settle()

    def drag(self, start, end, steps=6):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=steps)
        mouse.up()

    def type(self, text, then="Enter"):
        self.page.keyboard.type(text)
        self.page.keyboard.press(then)

    def add_box(self, at, label, then="Enter"):
        self.page.mouse.dblclick(*at)
        self.type(label, then)
