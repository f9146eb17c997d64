"""What working agents do is told alike in the chat and in the inspector."""

from decimal import Decimal

import pytest

from pages.widgets.play import chat, inspector
from pages.widgets.play.model_calls import call_items, fallback_note
from simulator.kernel import ComeBack
from simulator.kernel.trace import ModelCall
from tests.building import design, talk
from tests.simulator.kernel.test_working_agents import ASKING, BOOKING, DESK, PLANNER, ROOMS

ANSWERS = """
    knowledge: {returns: {questions: [Can I return it?], answer: You can., source: Terms}}
    variables: {entry: {type: record}}
    flow: {states: {a: {kind: ask, next: [{to: b}]}, b: {set: {entry: = answer_to(message)}}}}
"""


def words(items):
    return "\n".join(
        " ".join([item.lead, item.text, *item.tags, words(item.folded)]).strip() for item in items
    )


@pytest.mark.parametrize(
    ("drawn", "scenario", "told"),
    [
        (PLANNER, "plans: {plan: [find, cache, pay, check]}", "refused: “check” must come before “pay”"),
        (PLANNER, "force: {track: [down]}", "Planned again after “track”"),
        (PLANNER, "force: {find: [none]}", "No plan after “find”"),
        (ROOMS, f"script: [{BOOKING}, {{user: make it 8}}]", "A yes would store: a change of People"),
        (ROOMS, "usual: {floor: [top]}, script: [{user: two}]", "A yes would store: the usual Floor"),
        (DESK, f"script: [{ASKING}]", "in the background:"),
        (DESK, "script: [{override: {set: {pin: '9876'}}}]", "Override: set pin: ••••"),
        (DESK, "script: [{override: {to: person}}, {operator: It is 4711}]", "It is ••••"),
        (DESK, "script: [{user: look, attachment: box.jpg}]", "Attached: box.jpg"),
        (DESK, "script: [{user: I want my money back, speech: 0.35}]", "35%"),
        (DESK, "channel: voice", "Does not fit: a link"),
        (DESK, "script: [{change: {rules.limit: 9}}, {user: hi}]", "changed: The rule “limit” is now 9"),
        (ANSWERS, "script: [{user: can I return it}]", "Knowledge: “Can I return it?” (source: Terms)"),
    ],
    ids=lambda text: text[:30] if "\n" not in text else "",
)
def test_a_happening_is_in_the_chat_and_in_the_inspector(workspace, drawn, scenario, told):
    design_id = workspace.designs.add(design(f"{drawn}\n    scenarios: {{it: {{{scenario}}}}}"))
    seen = workspace.play.open(workspace.play.play_scenario(design_id, "it")[0])
    reports = (inspector._Report(seen, step, seen.current.program.design) for step in seen.history.steps)
    assert told in words(chat._items(seen))
    assert told in words(item for report in reports for item in report.items())


def test_a_models_plan_reads_as_one(workspace):
    call = ModelCall("plan", "small", [{"role": "user", "content": "…"}], failure="it timed out")
    secrets = talk(workspace, workspace.designs.add(design(PLANNER))).secrets
    assert "small was asked to plan the steps" in words(call_items(call, secrets))
    assert words([fallback_note(call)]) == "Planned offline: it timed out."


@pytest.mark.parametrize(("goal", "told"), [("c", "without meeting the goal"), ("b", "Goal met")])
def test_an_ending_reads_the_same_after_the_user_comes_back(workspace, goal, told):
    drawn = f"""
        goals: {{g: {{success: visited('{goal}')}}}}
        flow: {{states: {{a: {{kind: ask, next: [{{to: b}}]}}, b: , c: }}}}
    """
    seen = talk(workspace, workspace.designs.add(design(drawn)), "hello", ComeBack(Decimal(2)))
    [ending] = [item for item in chat._items(seen) if "ending" in item.look]
    assert told in ending.text
