"""Ask states: putting the question, turning a message into events, and asking again after a miss."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from designer.model.builtins import REPAIR_INTENTS
from simulator.kernel.confirm import offer_the_usual, propose
from simulator.kernel.context import Context
from simulator.kernel.definition import (
    ChoiceDefinition,
    StateDefinition,
)
from simulator.kernel.inputs import Meaning, Message
from simulator.kernel.masking import asks_for_a_secret
from simulator.kernel.reask import note_message
from simulator.kernel.repair import (
    ask_again,
    ask_for_other_half,
    put_again,
    repair,
    repair_asked_for,
    rephrase,
)
from simulator.kernel.routing import move_on, try_anywhere, try_arrows
from simulator.kernel.slot_filling import Intake, store_values
from simulator.kernel.trace import Heard, Missed

Choice = TypeVar("Choice", bound=ChoiceDefinition)

_CANCELS_A_YES = frozenset({"changed", "invalid", "ambiguous"})
_NOT_AN_ANSWER = _CANCELS_A_YES | {"quit", "dont_know"}


def offered_route(offers: Sequence[Choice], intent: str | None) -> Choice | None:
    """The arrow on offer that an intent names, by its label or by agreeing with it."""
    named = (route for route in offers if route.label == intent)
    agreed = (route for route in offers if intent and route.agreement == intent)
    return next(named, None) or next(agreed, None)


def is_filled(context: Context) -> bool:
    collect = context.node.collect
    return bool(collect) and not context.unset(collect) and not context.moment.asks_again


def begin_ask(context: Context) -> None:
    node = context.node
    if is_filled(context):
        move_on(context, ["filled"], went_well=True)
        return
    missing, context.moment.said_no = context.unset(node.collect), False
    if node.collect and not missing:
        put_again(context)
    elif len(missing) != 1 or not ask_for_other_half(context, missing):
        context.say(node.say or (context.program.prompts[missing[0]] if missing else None), node.instruction)
    if context.moment.usual:
        offer_the_usual(context, [name for name in missing if name not in context.moment.partial])
    context.moment.awaiting, context.moment.last_ask = "message", node.id


def hear(context: Context, message: Message, chosen: ChoiceDefinition | None = None) -> None:
    node = context.node
    intake = take_in(context, message)
    if intake.repair:
        if not try_anywhere(context, intake.events, naming=[intake.repair]):
            repair(context, intake.repair)
    elif intake.held:
        if not try_anywhere(context, [event for event in intake.events if event == intake.intent]):
            context.keep_waiting()
            propose(context, "change", intake.held)
    elif not try_arrows(context, intake.events, _went_well(node, intake), chosen or intake.picked):
        _stay(context, intake)


def _went_well(node: StateDefinition, intake: Intake) -> bool:
    if node.collect:
        return "filled" in intake.events
    if intake.declined or not _NOT_AN_ANSWER.isdisjoint(intake.events):
        return False
    match node.passes_on:
        case "yes":
            return intake.intent == "affirm"
        case "no":
            return intake.intent == "deny"
        case "not_no":
            return intake.intent != "deny"
    return node.passes_on == "any"


def hear_silence(context: Context) -> None:
    context.moment.turns += 1
    context.moment.proposal = context.moment.attachment = None
    context.log.append(Heard(None, None, ("no_input",)))
    context.check_constraints()
    if not try_arrows(context, ["no_input"], went_well=False):
        _stay(context, Intake(events=["no_input"]))


def take_in(context: Context, message: Message) -> Intake:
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
    intake = _take_repair(context, meaning) or _take_answer(context, meaning)
    if intake.declined or message.attachment:
        intake.events = [event for event in intake.events if event != "no_match"]
        intake.events += ["attachment"] if message.attachment else []
    intents = [intake.intent] if intake.intent else []
    intake.events[:0] = intents
    _note_for_answered_asks(context, intake)
    if context.node.kind == "ask" and not intake.repair and is_filled(context):
        intake.events.append("filled")

    moment.turns, moment.attachment = moment.turns + 1, message.attachment
    moment.message, moment.intent, moment.confidence = message.text, intake.intent, meaning.confidence
    moment.asked = tuple(dict.fromkeys([*moment.asked, *intents, *meaning.also]))
    if meaning.emotion is not None:
        moment.emotion = meaning.emotion
    context.log.append(
        Heard(message.text, heard, tuple(intake.events), intake.dropped, message.attachment, to_secret)
    )
    context.check_constraints()
    return intake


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
        intake = store_values(context, replace(meaning, intent=name), confirmed={})
        return replace(intake, intent=name, repair=name)
    return Intake(name, dropped=dict.fromkeys(meaning.values, "repair"), repair=name)


def _take_answer(context: Context, meaning: Meaning) -> Intake:
    node, proposal, declined = context.node, context.moment.proposal or {}, False
    if meaning.intent in REPAIR_INTENTS and not _is_named(context, meaning.intent or ""):
        meaning = replace(meaning, intent=None)
    if proposal and meaning.intent in ("affirm", "deny"):
        # The yes or no is to the proposal, and must not answer the state's own question too.
        declined = meaning.intent == "deny"
        agreed = {} if declined else {n: v for n, v in proposal.items() if meaning.unsure.get(n, v) == v}
        meaning = replace(meaning, intent=None, values=agreed | meaning.values)
    intake = store_values(context, meaning, confirmed=proposal)
    intake.declined, context.moment.proposal = declined, None
    intent = meaning.intent
    intake.picked = offered_route(node.offers, intent) if node.offers else None
    is_a_yes = intent == "affirm" or (intake.picked and intake.picked.agreement == "affirm")
    doubts_a_value = any(context.moment.variables[name] is not None for name in intake.unsure)
    if is_a_yes and (intake.held or doubts_a_value or not _CANCELS_A_YES.isdisjoint(intake.events)):
        intent = intake.picked = None
    intake.intent = intake.picked.label if intake.picked else intent
    intake.is_a_no = (
        intent == "deny"
        or (intake.picked is not None and intake.picked.agreement == "deny")
        or any(context.moment.variables[name] is False for name in node.asks_for if name in intake.given)
    )
    return intake


def _is_named(context: Context, intent: str) -> bool:
    """Whether the agent uses this intent itself. If not, and its repair is off, it is not understood."""
    node = context.node
    return intent in (*context.program.intents, *node.named_events, *(r.label for r in node.offers))


def _stay(context: Context, intake: Intake) -> None:
    """After a reply that took no arrow: counts a miss, then gives up or asks again."""
    moment, node = context.moment, context.node
    if intake.progressed:
        moment.misses, moment.read_back = 0, False
    # Only the first read-back is free, so that doubt cannot go round for ever.
    excused = not moment.read_back if intake.unsure else intake.declined or intake.intent == "small_talk"
    if missed := not intake.progressed and not excused:
        moment.misses += 1
        context.log.append(Missed(moment.misses))
    if moment.misses >= context.program.max_misses or intake.intent == "dont_know":
        move_on(context, ["gave_up"], went_well=False)
        return
    context.keep_waiting()
    if intake.unsure:
        moment.read_back = True
        propose(context, "unsure", intake.unsure)
    elif missed and node.reprompts:
        context.say(node.reprompts[min(moment.misses, len(node.reprompts)) - 1])
    elif missed and "rephrase" in context.program.repairs:
        rephrase(context, intake)
    else:
        ask_again(context)
