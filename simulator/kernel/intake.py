"""Taking a message in: storing its values, and turning it into events, a request or a repair."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from designer.model.builtins import REPAIR_INTENTS
from simulator.kernel.context import Context
from simulator.kernel.correction import revoke_tasks
from simulator.kernel.definition import (
    ChoiceDefinition,
)
from simulator.kernel.inputs import Meaning, Message
from simulator.kernel.marks import unmark
from simulator.kernel.masking import asks_for_a_secret
from simulator.kernel.reask import note_message
from simulator.kernel.repair import (
    repair_asked_for,
)
from simulator.kernel.slot_filling import Intake, store_values
from simulator.kernel.task_repair import (
    requested_task,
    task_with_intent,
)
from simulator.kernel.task_values import with_those_it_runs
from simulator.kernel.trace import Heard

Choice = TypeVar("Choice", bound=ChoiceDefinition)

CANCELS_A_YES = frozenset({"changed", "invalid", "ambiguous"})
_IS_A_QUESTION = re.compile(
    r"(?i)[?？]|[吗呢么]\W*$|多少|多久|怎么|哪里|在哪|有没有"
    r"|^\W*(?:(?:what|how|when|where|why|who|which)\b|(?:is|are|do|does|can|could|will) (?:you|i|there|it)\b)"
)
# An answer that is put as a question: “Is Saturday OK?”.
_OFFERS_AN_ANSWER = re.compile(
    r"(?i)\b(?:how|what) about\b|\b(?:can|could) (?:we|you|i) (?:do|make it|have|take)\b"
    r"|\b(?:ok|okay|alright|fine|possible|instead)\W*$|(?:可以|行|好)[吗么]\W*$|(?:怎么样|行不行|如何)\W*$"
)


def offered_route(offers: Sequence[Choice], intent: str | None) -> Choice | None:
    """The arrow on offer that an intent names, by its label or by agreeing with it."""
    if not offers:
        return None
    named = (route for route in offers if route.label == intent)
    agreed = (route for route in offers if intent and route.agreement == intent)
    return next(named, None) or next(agreed, None)


def is_filled(context: Context) -> bool:
    collect = context.node.collect
    return bool(collect) and not context.unset(collect) and not context.moment.asks_again


def take_in_at_an_ask(context: Context, message: Message) -> Intake:
    """A replaced value is left to an arrow for `changed`, but only if that arrow's condition holds."""
    if not message.meaning.values and not context.moment.proposal:
        return take_in(context, message)
    if "changed" not in context.node.named_events or "correction" not in context.program.repairs:
        return take_in(context, message)
    before, logged = context.moment.copy(), len(context.log)
    intake = take_in(context, message, leave_to_arrows=True)
    if not intake.corrected:
        return intake
    fired, heard = context.moment.fired, len(context.log)
    events = [event for event in intake.events if event != "deny"]
    arrow = context.program.find_interrupting_arrow(context, events, ["changed"])
    context.moment.fired, context.log[heard:] = fired, []
    if arrow:
        return intake
    context.moment, context.log[logged:] = before, []
    return take_in(context, message)


def take_in(context: Context, message: Message, leave_to_arrows: bool = False) -> Intake:
    """Stores a message's values and gives its events. It takes no arrow."""
    moment, meaning = context.moment, message.meaning
    if message.speech is not None:
        meaning = replace(meaning, confidence=min(meaning.confidence, message.speech))
    heard, secrets = meaning, context.program.secrets
    to_secret = bool(secrets) and asks_for_a_secret(context.node, moment.variables, secrets)
    if secrets:
        named = [*context.node.collect, *meaning.values, *meaning.unsure]
        moment.message_is_secret = not secrets.isdisjoint(named)
    if meaning.confidence < context.program.min_confidence:
        meaning = replace(meaning, intent=None, also=(), values={})
    intake = (
        _take_repair(context, meaning)
        or (None if to_secret else _take_aside(context, meaning, message.text))
        or _take_answer(context, meaning, leave_to_arrows)
    )
    if intake.stored:
        _note_new_values(context, intake)
    intake.also = () if intake.aside else meaning.also
    if intake.declined or intake.reply or message.attachment:
        intake.events = [event for event in intake.events if event != "no_match"]
        intake.events += ["attachment"] if message.attachment else []
    intents = [intake.intent] if intake.intent else []
    intake.events[:0] = intents
    _note_for_answered_asks(context, intake)
    if context.node.kind == "ask" and not (intake.repair or intake.aside) and is_filled(context):
        intake.events.append("filled")

    moment.turns, moment.attachment = moment.turns + 1, message.attachment
    moment.message, moment.intent, moment.confidence = message.text, intake.intent, meaning.confidence
    for intent in (*intents, *meaning.also):
        if intent not in moment.asked:
            moment.asked += (intent,)
    if meaning.emotion is not None:
        moment.emotion = meaning.emotion
    context.log.append(
        Heard(message.text, heard, tuple(intake.events), intake.dropped, message.attachment, to_secret)
    )
    context.check_constraints()
    return intake


def _note_new_values(context: Context, intake: Intake) -> None:
    moment = context.moment
    if moment.done and intake.replaced:
        revoke_tasks(context, intake.replaced, intake.given)
    if moment.marks and not intake.request:
        # A correction still needs to know where the old value was read.
        unmark(moment, intake.stored - intake.corrected if intake.may_correct else intake.stored)


def _take_aside(context: Context, meaning: Meaning, text: str | None) -> Intake | None:
    node, intent = context.node, meaning.intent
    if not text or node.kind != "ask" or not context.program.answers_asides:
        return None
    if intent == "quit" or intent in node.named_events or offered_route(node.offers, intent):
        return None
    has_values = meaning.values or meaning.unsure
    if has_values and _OFFERS_AN_ANSWER.search(text):
        return None
    is_open = not node.collect and node.passes_on in ("any", "not_no")
    says_more = intent not in (None, "small_talk", "dont_know") or has_values or is_open
    if task_with_intent(context, intent) or (says_more and not _IS_A_QUESTION.search(text)):
        return None
    answer = context.program.answer_to_aside(text)
    return Intake(dropped=dict.fromkeys(meaning.values, "repair"), aside=answer) if answer else None


def _note_for_answered_asks(context: Context, intake: Intake) -> None:
    moment, named = context.moment, context.node.named_events
    moment.said_no = intake.is_a_no and not intake.replaced and not intake.held
    if moment.answered:
        routed = "changed" in named or intake.intent in named or intake.picked is not None
        note_message(context.program, moment, intake.given, intake.stored, intake.corrected, routed)


def _take_repair(context: Context, meaning: Meaning) -> Intake | None:
    name, node = repair_asked_for(context, meaning), context.node
    if name is None or any(route.label == name for route in node.offers):
        return None
    if name in context.program.intents and name in node.named_events:
        # The agent's own intent of this name, such as a repeat order, comes with its values.
        intake = Intake(name, repair=name)
        store_values(context, replace(meaning, intent=name), {}, intake)
        return intake
    return Intake(name, dropped=dict.fromkeys(meaning.values, "repair"), repair=name)


def _take_answer(context: Context, meaning: Meaning, leave_to_arrows: bool) -> Intake:
    node, proposal, declined = context.node, context.moment.proposal or {}, False
    if meaning.intent in REPAIR_INTENTS and not _is_named(context, meaning.intent or ""):
        meaning = replace(meaning, intent=None)
    if proposal and meaning.intent in ("affirm", "deny"):
        # The yes or no is to the proposal, and must not answer the state's own question too.
        declined = meaning.intent == "deny"
        agreed = {} if declined else {n: v for n, v in proposal.items() if meaning.unsure.get(n, v) == v}
        meaning = replace(meaning, intent=None, values=agreed | meaning.values)
    intake, intent = Intake(declined=declined), meaning.intent
    if context.moment.question and intent in ("affirm", "deny"):
        intake.reply, intent = intent, None
    intake.request = requested_task(context, intent, meaning.also) if context.program.tasks else ""
    intake.picked = offered_route(node.offers, intent)
    if meaning.values and not intake.request and not leave_to_arrows:
        intake.may_correct = _may_correct(context, intent)
    if meaning.values and context.moment.spent and intent and not intake.request:
        intake.for_next_run = _variables_of_next_run(context, intent, intake.picked)
    store_values(context, meaning, proposal, intake)
    context.moment.proposal = None
    if intake.is_a_correction and (intent in ("affirm", "deny") or intake.picked):
        intent = intake.picked = None
    is_a_yes = intent == "affirm" or (intake.picked and intake.picked.agreement == "affirm")
    variables = context.moment.variables
    doubts_a_value = intake.unsure and any(variables[name] is not None for name in intake.unsure)
    if is_a_yes and (intake.held or doubts_a_value or not CANCELS_A_YES.isdisjoint(intake.events)):
        intent = intake.picked = None
    intake.intent = intake.picked.label if intake.picked else intent
    intake.is_a_no = (
        intent == "deny"
        or (intake.picked is not None and intake.picked.agreement == "deny")
        or any(variables[name] is False for name in intake.given if name in node.asks_for)
    )
    return intake


def _variables_of_next_run(context: Context, intent: str, picked: ChoiceDefinition | None) -> set[str]:
    """Those of a finished task that this reply is about to run again, as a yes to "Another one?" does."""
    program, logged = context.program, len(context.log)
    if context.node.kind != "ask" or context.node.collect:
        return set()
    arrow = program.find_arrow(context, [intent], intent == "affirm", picked, own_only=True)
    del context.log[logged:]
    target = program.nodes.get(arrow.to) if arrow else None
    if not target or target.run not in program.tasks:
        return set()
    return with_those_it_runs(program, target.run).intersection(context.moment.spent)


def _may_correct(context: Context, intent: str | None) -> bool:
    """Whether a replaced value is left to the built-in repair, as no arrow names the intent."""
    node = context.node
    if node.kind != "ask" or "correction" not in context.program.repairs:
        return False
    picked = offered_route(node.offers, intent)
    return intent in (None, "affirm", "deny") or bool(
        picked.agreement if picked else intent not in node.named_events
    )


def _is_named(context: Context, intent: str) -> bool:
    """Whether the agent uses this intent itself. If not, and its repair is off, it is not understood."""
    node = context.node
    return intent in (*context.program.intents, *node.named_events, *(r.label for r in node.offers))
