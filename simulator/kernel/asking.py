"""The work of an ask: taking in a message, and asking again when it does not do."""

import re
from dataclasses import dataclass, field, replace

from designer.model.fitting import misfit
from designer.values import Value
from simulator.kernel.answers import Meaning, Message
from simulator.kernel.happenings import Heard, Missed
from simulator.kernel.program import Route
from simulator.kernel.proposing import ask_before_changing, offer_the_usual
from simulator.kernel.routing import move_on, try_anywhere, try_arrows
from simulator.kernel.run import Run

_SPOILS_A_YES = frozenset({"changed", "invalid", "ambiguous"})
_NOT_JUST_ANY_REPLY = _SPOILS_A_YES | {"deny", "quit", "dont_know"}
_AGREEMENT = {
    "affirm": re.compile(
        r"(yes|y|ok|okay|true)\s*($|[^\w\s])|(是|是的|对|对的|好|好的|同意|确认|可以|要|有)($|\W)"
    ),
    "deny": re.compile(
        r"(no|n|false)\s*($|[^\w\s])|(否|不|不是|不对|不同意|不可以|不要|不用|没有|拒绝)($|\W)"
    ),
}


@dataclass
class Intake:
    """What a message did once it was stored."""

    intent: str | None = None
    events: list[str] = field(default_factory=list)
    dropped: dict[str, str] = field(default_factory=dict)
    progressed: bool = False
    picked: Route | None = None
    # New values that wait for the user's yes.
    held: dict[str, Value] = field(default_factory=dict)
    # Whether it was a no to values that the agent had proposed.
    declined: bool = False


def agreement(label: str) -> str | None:
    """`affirm` for a label that is a yes, `deny` for one that is a no."""
    return next((intent for intent, word in _AGREEMENT.items() if word.match(label.strip().lower())), None)


def offered_route(offers: list[Route], intent: str | None) -> Route | None:
    """The arrow on offer that an intent names, by its label or by agreeing with it."""
    named = (route for route in offers if route.label == intent)
    agreed = (route for route in offers if intent and agreement(route.label) == intent)
    return next(named, None) or next(agreed, None)


def begin_ask(run: Run) -> None:
    node = run.node
    missing = run.unset(node.state.collect)
    if node.state.collect and not missing:
        move_on(run, ["filled"], went_well=True)
        return
    run.say(node.say or (run.program.prompts[missing[0]] if missing else None), node.instruction)
    if run.moment.usual:
        offer_the_usual(run, missing)
    run.moment.awaiting, run.moment.last_ask = "message", node.id


def hear(run: Run, message: Message, chosen: Route | None = None) -> None:
    node = run.node
    intake = take_in(run, message)
    if intake.held:
        if not try_anywhere(run, [event for event in intake.events if event == intake.intent]):
            run.keep_waiting()
            ask_before_changing(run, intake.held)
        return
    if node.state.collect:
        went_well = "filled" in intake.events
    else:
        went_well = (
            node.takes_any_reply and not intake.declined and _NOT_JUST_ANY_REPLY.isdisjoint(intake.events)
        )
    if not try_arrows(run, intake.events, went_well, chosen or intake.picked):
        _repeat(run, intake)


def hear_silence(run: Run) -> None:
    run.moment.turns += 1
    run.moment.proposal = run.moment.attachment = None
    run.log.append(Heard(None, None, ("no_input",)))
    run.check_constraints()
    if not try_arrows(run, ["no_input"], went_well=False):
        _repeat(run, Intake())


def take_in(run: Run, message: Message) -> Intake:
    moment, node, meaning = run.moment, run.node, message.meaning
    if message.speech is not None:
        meaning = replace(meaning, confidence=min(meaning.confidence, message.speech))
    heard, proposal, declined = meaning, moment.proposal or {}, False
    if meaning.confidence < run.program.design.settings.min_confidence:
        meaning = replace(meaning, intent=None, also=(), values={})
    if proposal and meaning.intent in ("affirm", "deny"):
        # The yes or no is to the proposal, and must not answer the state's own question too.
        declined = meaning.intent == "deny"
        meaning = replace(meaning, intent=None, values=({} if declined else proposal) | meaning.values)
    intake = _store_values(run, meaning, confirmed=proposal)
    if declined or message.attachment:
        intake.events = [event for event in intake.events if event != "no_match"]
        intake.events += ["attachment"] if message.attachment else []
    intake.declined, moment.proposal, moment.attachment = declined, None, message.attachment
    intent = meaning.intent
    intake.picked = offered_route(node.offers, intent) if node.offers else None
    is_a_yes = intent == "affirm" or (intake.picked and agreement(intake.picked.label) == "affirm")
    if is_a_yes and (intake.held or not _SPOILS_A_YES.isdisjoint(intake.events)):
        intent = intake.picked = None
    intake.intent = intake.picked.label if intake.picked else intent
    intents = [intake.intent] if intake.intent else []
    intake.events[:0] = intents
    if node.state.kind == "ask" and node.state.collect and not run.unset(node.state.collect):
        intake.events.append("filled")

    moment.turns += 1
    moment.message, moment.intent, moment.confidence = message.text, intake.intent, meaning.confidence
    moment.asked = tuple(dict.fromkeys([*moment.asked, *intents, *meaning.also]))
    if meaning.emotion is not None:
        moment.emotion = meaning.emotion
    run.log.append(Heard(message.text, heard, tuple(intake.events), intake.dropped, message.attachment))
    run.check_constraints()
    return intake


def _store_values(run: Run, meaning: Meaning, confirmed: dict[str, Value]) -> Intake:
    intake, variables, events = Intake(), run.moment.variables, set()
    carried = False
    for name, value in meaning.values.items():
        if value is None:
            continue
        if name not in run.program.collected:
            intake.dropped[name] = "not_asked"
            continue
        carried, variable = True, run.program.design.variables[name]
        if isinstance(value, list) and variable.type != "list":
            events.add("ambiguous")
            intake.dropped[name] = "ambiguous"
        elif failed := misfit(variable, value):
            events.add("invalid")
            intake.dropped[name] = failed
        elif (
            variable.confirm_change
            and variables[name] is not None
            and value not in (variables[name], confirmed.get(name))
        ):
            intake.held[name], intake.dropped[name] = value, "to_confirm"
        elif value != variables[name]:
            if variables[name] is not None:
                events.add("changed")
            variables[name], intake.progressed = value, True
    intake.events = sorted(events) if carried or meaning.intent else ["no_match"]
    return intake


def _repeat(run: Run, intake: Intake) -> None:
    moment, node = run.moment, run.node
    missed = not intake.progressed and not intake.declined and intake.intent != "small_talk"
    if intake.progressed:
        moment.misses = 0
    elif missed:
        moment.misses += 1
        run.log.append(Missed(moment.misses))
    if moment.misses >= run.program.design.settings.max_misses or intake.intent == "dont_know":
        move_on(run, ["gave_up"], went_well=False)
        return
    run.keep_waiting()
    if missed and node.reprompts:
        run.say(node.reprompts[min(moment.misses, len(node.reprompts)) - 1])
    else:
        missing = run.unset(node.state.collect)
        prompt = run.program.prompts[missing[0]] if missing else None
        run.say(prompt or node.say, None if prompt else node.instruction)
