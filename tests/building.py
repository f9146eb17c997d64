"""Tiny designs, written inline and played in a line."""

from pathlib import Path
from textwrap import dedent

from designer.edits.flow import with_arrow_ids
from designer.formats import read_design
from simulator.kernel import KernelEngine, Program
from simulator.kernel.trace import Said
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
DESIGN_FILES = [*sorted(CASES.glob("*.yaml")), *sorted((ROOT / "samples").glob("*.yaml"))]


def design(text):
    return with_arrow_ids(read_design(dedent(text)))


def play(text, script="[]", **scenario):
    """The result of a script on a design. Further parts of the scenario are given as YAML."""
    parts = "".join(f", {key}: {value}" for key, value in {"expect": "{holds: ['true']}", **scenario}.items())
    program = Program(design(f"{dedent(text)}\nscenarios: {{it: {{script: {script}{parts}}}}}"))
    return run_scenario(KernelEngine(program), OfflineLanguage(program), program.design.scenarios["it"])


def talk(workspace, design_id, *lines):
    """A live conversation, given typed lines or the kernel's answers."""
    play = workspace.play
    conversation = play.open(play.start(design_id))
    for line in lines:
        (play.say if isinstance(line, str) else play.answer)(conversation, line)
        conversation = play.open(conversation.listing.id)
    return conversation


def last_reply(seen):
    return max(n for n, entry in enumerate(seen.history.entries) if isinstance(entry.happening, Said))


# It has something for each of a model's four jobs to do.
HELP_DESK = design("""
    variables:
      order: {label: Order number, pattern: 'A-\\d{4}', examples: [A-1001], prompt: Which order is it?}
      count: {type: number, max: 5}
      summary: {label: Summary}
      pin: {secret: true, pattern: '\\d{6}'}
    intents:
      refund: {label: Refund, examples: [I want my money back, refund my order]}
      complain: {label: Complain, examples: [I want to complain, get me your manager]}
    capabilities:
      triage:
        label: Triage
        prompt: Decide how urgent the case is, and sum it up in five words.
        inputs: [order]
        outputs: [summary]
        outcomes: {routine: {set: {summary: A routine case}}, urgent: {weight: 0}}
    personas:
      keen: {label: Keen, note: Polite and brief., opens_with: refund, facts: {order: A-7777}}
    flow:
      states:
        hello:
          kind: ask
          say: How can I help?
          next: [{event: refund, to: which}, {event: complain, to: sorry}, {event: gave_up, to: lost}]
        which: {kind: ask, collect: [order], next: [{to: sort}]}
        sort: {kind: call, use: [triage], next: [{to: done}]}
        done: {kind: end, say: "Noted: {summary}.", instruction: "Thank them, and mention order {order}."}
        sorry: {kind: ask, say: Sorry. Your PIN?, collect: [pin, count], next: [{to: hello}]}
        lost: {kind: end, outcome: failure}
""")
