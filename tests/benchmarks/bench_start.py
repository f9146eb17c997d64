"""From starting the command to the first reply: Home, a sample's "Talk to it", and one message.

Give it the folder of another checkout to time that too, turn about.
"""

import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.driver import PROJECTOR, ROOT, Server, launch_chromium

ROUNDS = 3


def first_reply(browser, checkout):
    """The seconds until Home shows, and until the reply does."""
    page = browser.new_page(viewport=PROJECTOR)
    with TemporaryDirectory() as folder:
        server, began = Server(folder, cwd=checkout), time.perf_counter()
        try:
            page.goto(server.start().url, wait_until="commit")
            page.wait_for_function("document.querySelector('.st-key-sample-dispute button')", polling=20)
            home = time.perf_counter() - began
            page.locator(".st-key-sample-dispute").get_by_role("button", name="Talk to it").click()
            page.get_by_test_id("stChatInputTextArea").fill("I was charged twice")
            page.keyboard.press("Enter")
            message = page.locator(".feed.chat .user")
            # The reply is drawn together with the message. Playwright's own waiting backs off to 0.5 s.
            while not message.count():
                assert time.perf_counter() - began < 120, "no reply"
                time.sleep(0.02)
            return home, time.perf_counter() - began
        finally:
            page.close()
            server.kill()


def main():
    checkouts = [*map(Path, sys.argv[1:]), ROOT]
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        # The first round compiles the source.
        _, *rounds = [[first_reply(browser, each) for each in checkouts] for _ in range(ROUNDS + 1)]
    first = None
    for checkout, times in zip(checkouts, zip(*rounds, strict=True), strict=True):
        home, reply = map(median, zip(*times, strict=True))
        first = first or reply
        print(
            f"{checkout}: Home after {home:.1f} s, the reply after {reply:.1f} s, ratio {reply / first:.2f}"
        )


if __name__ == "__main__":
    main()
