"""How soon a second browser shows a move on 60 states, against how soon the first has it saved."""

import random
from statistics import median

from simulator.workspace import Workspace
from tests.benchmarks.stopwatches import NUDGE_UNTIL_SAVED
from tests.browser.designs import grid_of_states
from tests.browser.driver import person_at_a_fresh_app

ROUNDS = 20
NOTE_THE_NUDGE = "(canvas) => canvas.addEventListener('keydown', () => (window.nudgedAt = Date.now()), true)"
AWAIT_A_MOVE = """(canvas) => {
    const place = () => canvas.querySelector('[data-box=s1]').getAttribute('transform');
    const before = place();
    window.moved = new Promise((done) => {
        const watcher = new MutationObserver(() => {
            if (place() === before) return;
            watcher.disconnect();
            done(Date.now());
        });
        watcher.observe(canvas, { childList: true, subtree: true });
    });
}"""


def main():
    pauses = random.Random(0)
    with person_at_a_fresh_app() as person:
        person.visit(f"flow?design={Workspace(person.server.folder).designs.add(grid_of_states(60))}")
        person.select("State 1.")
        person.canvas.evaluate(NOTE_THE_NUDGE)
        own, others = [], []
        with person.colleague() as other:
            for _ in range(ROUNDS):
                other.settle()
                # So that moves fall anywhere between two of the other browser's looks.
                person.page.wait_for_timeout(pauses.uniform(0, 600))
                other.canvas.evaluate(AWAIT_A_MOVE)
                own.append(person.canvas.evaluate(NUDGE_UNTIL_SAVED))
                others.append(other.page.evaluate("window.moved") - person.page.evaluate("window.nudgedAt"))
    print(f"60 states, {ROUNDS} moves, saved in the same tab: median {median(own):.0f} ms")
    print(f"shown in another browser: median {median(others):.0f} ms, slowest {max(others):.0f} ms")
    print(f"ratio of the medians {median(others) / median(own):.1f}")


if __name__ == "__main__":
    main()
