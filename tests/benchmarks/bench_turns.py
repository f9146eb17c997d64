"""A turn at 500 against a turn at 10, and what editing and playing cost at 15, 60 and 300 states."""

from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from designer.editor.gestures import Gesture
from simulator.workspace import Workspace
from tests.browser.designs import grid_of_states
from tests.building import design

# It has a secret to mask, and replies that are too long for their channel.
ENDLESS = design("""
    settings: {max_steps: 10000}
    channels: {web: {max_length: 20}}
    variables:
      pin: {secret: true, pattern: '\\d{6}'}
      order: {pattern: 'A-\\d{4}'}
    capabilities:
      look_up: {inputs: [order], outcomes: {found: {set: {order: null}}}}
    flow:
      states:
        verify: {kind: ask, say: 'Your PIN?', collect: [pin], next: [{to: which}]}
        which: {kind: ask, say: 'Which order is it about, please?', collect: [order], next: [{to: find}]}
        find: {kind: call, use: [look_up], next: [{to: which}]}
""")


def shown(play, conversation_id):
    """What the Play page reads of a conversation."""
    seen = play.open(conversation_id)
    history = seen.history
    return (
        seen,
        history.steps,
        history.latest,
        seen.secrets,
        seen.channel_violations,
        seen.changes,
        seen.carried,
    )


def turn(play, conversation_id, text="A-1001"):
    play.say(shown(play, conversation_id)[0], text)
    return shown(play, conversation_id)[0]


def conversation_of(play, design_id, turns):
    conversation_id = play.start(design_id)
    for number in range(turns):
        turn(play, conversation_id, f"A-{number:04}" if number else "246810")
    return conversation_id


def milliseconds(work, *given):
    started = perf_counter()
    work(*given)
    return (perf_counter() - started) * 1000


def long_conversations(folder):
    play, other = Workspace(folder).play, Workspace(folder)
    design_id = other.designs.add(ENDLESS)
    long, at_10, at_500 = conversation_of(play, design_id, 500), [], []
    # By turns, so that both meet the same load on the machine.
    for _ in range(21):
        at_10.append(milliseconds(turn, other.play, conversation_of(other.play, design_id, 10)))
        at_500.append(milliseconds(turn, play, long))
    early, late = median(at_10), median(at_500)
    print(f"a turn at 10 takes {early:.1f} ms and at 500 {late:.1f} ms, ratio {late / early:.2f}")


def large_design(folder, states):
    workspace, numbers = Workspace(folder), count(1)
    design_id = workspace.designs.add(grid_of_states(states))
    conversation_id = workspace.play.start(design_id)

    def edit(**gesture):
        workspace.editor.perform(design_id, "flow", design_id, [Gesture(seq=next(numbers), **gesture)])
        workspace.designs.open(design_id)

    steps = {
        "move": lambda n: edit(do="move", at={"s1": (-300, n)}),
        "label": lambda n: edit(do="label", box="s2", label=f"Box {n}"),
        "the turn after that": lambda _: turn(workspace.play, conversation_id, "yes"),
        "any other turn": lambda _: turn(workspace.play, conversation_id, "yes"),
        "open": lambda _: workspace.designs.open(design_id),
    }
    rounds = [{name: milliseconds(step, n) for name, step in steps.items()} for n in range(9)]
    figures = (f"{name} {median(each[name] for each in rounds):.1f} ms" for name in steps)
    print(f"{states} states: {', '.join(figures)}")


def main():
    with TemporaryDirectory() as folder:
        long_conversations(Path(folder))
        for states in (15, 60, 300):
            large_design(Path(folder), states)


if __name__ == "__main__":
    main()
