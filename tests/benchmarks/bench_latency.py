"""From a gesture to its repaint and from a message to its reply, as the flow and the conversation grow.

With the argument `gestures`, it times only those.
"""

import sys
from statistics import median

from designer.model import validate
from simulator.workspace import Workspace
from tests.benchmarks.stopwatches import NUDGE_UNTIL_SAVED, send, wait_for_the_reply
from tests.browser.designs import grid_of_states
from tests.browser.driver import person_at_a_fresh_app

ROUNDS = 15


def gestures(person, design_id):
    person.visit(f"flow?design={design_id}")
    person.select("State 1.")
    waits = []
    for _ in range(ROUNDS):
        person.settle()
        waits.append(person.canvas.evaluate(NUDGE_UNTIL_SAVED))
    return median(waits)


def replies(person, design_id):
    person.visit(f"play?design={design_id}")
    waits = []
    for number in range(ROUNDS):
        person.settle()
        send(person, f"Here is answer {number}.")
        waits.append(wait_for_the_reply(person))
    return median(waits)


def with_turns(workspace, turns):
    design_id = workspace.designs.add(
        validate(grid_of_states(15).document() | {"settings": {"max_steps": 2000}})
    )
    conversation_id = workspace.play.start(design_id)
    for _ in range(turns):
        workspace.play.say(workspace.play.open(conversation_id), "Carry on.")
    return design_id


def only_gestures():
    with person_at_a_fresh_app() as person:
        designs = Workspace(person.server.folder).designs
        waits = {states: gestures(person, designs.add(grid_of_states(states))) for states in (15, 60, 300)}
    for states, wait in waits.items():
        print(f"{states} states: gesture to repaint {wait:.0f} ms, ratio {wait / waits[15]:.1f}")


def main():
    with person_at_a_fresh_app() as person:
        workspace, smallest = Workspace(person.server.folder), None
        for states in (15, 60, 300):
            design_id = workspace.designs.add(grid_of_states(states))
            gesture, reply = gestures(person, design_id), replies(person, design_id)
            smallest = smallest or (gesture, reply)
            print(
                f"{states} states: gesture to repaint {gesture:.0f} ms, ratio {gesture / smallest[0]:.1f}; ",
                end="",
            )
            print(f"message to reply {reply:.0f} ms, ratio {reply / smallest[1]:.1f}")
        early, late = (replies(person, with_turns(workspace, turns)) for turns in (3, 493))
        print(f"to the reply: {early:.0f} ms near turn 10, {late:.0f} ms near 500, ratio {late / early:.1f}")


if __name__ == "__main__":
    only_gestures() if sys.argv[1:] == ["gestures"] else main()
