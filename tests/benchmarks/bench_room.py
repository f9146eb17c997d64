"""How soon a reply comes with ten browsers in Play, against one browser alone."""

from contextlib import ExitStack
from statistics import median

from playwright.sync_api import expect

from simulator.conversation.listing import Key
from simulator.workspace import Workspace
from tests.benchmarks.stopwatches import send, wait_for_the_reply
from tests.browser.designs import grid_of_states
from tests.browser.driver import person_at_a_fresh_app

BROWSERS, ROUNDS = 10, 3


def waits_of(people, at_once):
    waits = []
    for number in range(ROUNDS):
        for group in [people] if at_once else [[person] for person in people]:
            for person in group:
                send(person, f"Answer {number} of {len(people)} {at_once}.")
            waits += [wait_for_the_reply(person) for person in group]
    return waits


def main():
    with person_at_a_fresh_app() as first, ExitStack() as stack:
        workspace = Workspace(first.server.folder)
        design_id = workspace.designs.add(grid_of_states(60))

        def seated(person, name):
            person.visit(f"play?design={design_id}&conversation={workspace.play.start(design_id, Key(name))}")
            person.say("Hello.")
            return person

        people = [seated(first, "first")]
        alone = median(waits_of(people, at_once=False))
        people += [seated(stack.enter_context(first.colleague()), str(n)) for n in range(BROWSERS - 1)]
        print(f"one browser: median {alone:.0f} ms")
        for at_once, how in ((False, "one after another"), (True, "all at once")):
            waits = waits_of(people, at_once)
            print(f"{BROWSERS} browsers, sending {how}: median {median(waits):.0f} ms, ", end="")
            print(f"slowest {max(waits):.0f} ms, ratio {median(waits) / alone:.1f}")
        for person in people[1:]:
            expect(person.chat.locator(".user")).to_have_count(1 + 2 * ROUNDS)


if __name__ == "__main__":
    main()
