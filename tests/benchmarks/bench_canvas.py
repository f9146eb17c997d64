"""How smoothly a box drags on 60 states, against the same page at rest."""

from statistics import quantiles

from simulator.workspace import Workspace
from tests.browser.designs import grid_of_states
from tests.browser.driver import person_at_a_fresh_app

WATCH_FRAMES = """() => {
    const gaps = (window.gaps = []);
    const tick = (before) => requestAnimationFrame((now) => {
        if (before) gaps.push(now - before);
        if (window.gaps === gaps) tick(now);
    });
    tick(0);
}"""


def slow_frame(page, activity):
    page.evaluate(WATCH_FRAMES)
    activity()
    return quantiles(page.evaluate("window.gaps"), n=20)[-1]


def main():
    with person_at_a_fresh_app() as person:
        person.visit(f"flow?design={Workspace(person.server.folder).designs.add(grid_of_states(60))}")
        person.select("State 1.")
        page, (x, y) = person.page, person.centre("State 1.")
        resting = slow_frame(page, lambda: page.wait_for_timeout(2000))
        dragging = slow_frame(page, lambda: person.drag((x, y), (x + 40, y + 70), steps=150))
        print(f"60 states, 95th percentile frame: {dragging:.1f} ms dragging, {resting:.1f} ms at rest")
        print(f"ratio {dragging / resting:.2f}")


if __name__ == "__main__":
    main()
