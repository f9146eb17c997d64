"""The repairs that stay at the question: waiting, repeating, saying why, an aside, and rephrasing."""

from typing import cast

from designer.model.kinds import RepairName
from simulator.kernel.confirm import propose_again
from simulator.kernel.context import Context
from simulator.kernel.datetimes import half_of
from simulator.kernel.inputs import Meaning
from simulator.kernel.items import list_items
from simulator.kernel.lookups import still_to_collect
from simulator.kernel.slot_filling import Intake
from simulator.kernel.task_repair import put_built_in_question
from simulator.kernel.trace import Repaired

_MOST_CANDIDATES = 6


def repair_asked_for(context: Context, meaning: Meaning) -> RepairName | None:
    """The repair that a message requests, also beside a yes, as in "ok, hold on"."""
    named = (meaning.intent, *(meaning.also if meaning.intent in (None, "affirm", "small_talk") else ()))
    for intent in named:
        if intent in context.program.repair_intents:
            return cast(RepairName, intent)
    return None


def repair(context: Context, name: RepairName) -> None:
    """Handles `hold_on`, `repeat` or `why`. The question stays open, and so does a proposal."""
    moment, node, program = context.moment, context.node, context.program
    asking, lines = node.kind == "ask", moment.last_lines
    context.keep_waiting()
    if not asking and node.handoff:
        return  # the message is for the person who has taken over
    context.log.append(Repaired(name))
    if wording := (node.why if name == "why" else None) or program.repairs[name]:
        context.say(wording)
    elif name != "repeat":
        context.say_text(program.lines.lines["why_wait" if name == "why" and not asking else name])
    if name == "repeat" and any(lines):
        for line in lines:
            context.say_text(context.masked(line))
    elif name != "hold_on" and asking:
        ask_again(context)
        return
    if name != "why":
        # After "take your time", it is the question that someone wants to hear again.
        moment.last_lines = lines


def answer_aside(context: Context, answer: str) -> None:
    context.keep_waiting()
    context.log.append(Repaired("aside"))
    context.say(context.program.repairs["aside"])
    context.say_text(answer)
    ask_again(context)


def ask_again(context: Context) -> None:
    if context.moment.proposal:
        propose_again(context)
    elif context.moment.question:
        put_built_in_question(context)
    elif context.moment.asks_again:
        put_again(context)
    elif not ask_for_other_half(context, missing := context.unset(context.node.collect)):
        prompt = context.program.prompts[missing[0]] if missing else None
        context.say(prompt or context.node.say, None if prompt else context.node.instruction)
        list_items(context, next(iter(missing), ""))


def put_again(context: Context) -> None:
    """Says the question of an ask that already has all its values."""
    node = context.node
    prompts = {} if node.say else {n: prompt for n in node.asks_for if (prompt := context.program.prompts[n])}
    if not prompts:
        context.say(node.say, node.instruction)
    for name in node.asks_for:
        if name in prompts:
            context.say(prompts[name], node.instruction if name == next(iter(prompts)) else None)
        list_items(context, name)


def ask_for_other_half(context: Context, missing: list[str]) -> bool:
    """Asks for the rest of a half-given datetime. False if none of the missing variables is one."""
    if known := _known_half(context, missing):
        name, half = known
        context.say_text(
            context.program.lines.lines[half].format(half=context.shown(name, context.moment.partial[name]))
        )
    return bool(known)


def rephrase(context: Context, intake: Intake) -> None:
    """After a miss: says what went wrong, then what is needed, with the options or an example."""
    program, turn = context.program, (context.moment.misses - 1) % 2
    context.log.append(Repaired("rephrase"))
    own_opening = context.words(program.repairs["rephrase"])
    if not context.explain:
        return
    words, missing = program.lines, still_to_collect(program, context.moment)
    if context.moment.question:
        context.say_text(
            own_opening or words.openings["no_input" if "no_input" in intake.events else "no_match"][turn]
        )
        put_built_in_question(context)
        return
    refused = next(iter(intake.refused), "")
    if known := _known_half(context, missing):
        need = words.half_needs[known[1]][turn]
    else:
        need = (words.needs.get(next(iter(missing), "")) or words.asks.get(context.node.id, words.any_ask))[
            turn
        ]
    if (
        intake.dropped.get(refused) == "ambiguous"
        and intake.refused[refused]
        and refused not in program.secrets
    ):
        values = [context.shown(refused, value) for value in intake.refused[refused][:_MOST_CANDIDATES]]
        parts = [words.openings["ambiguous"][turn].format(values=words.between_choices.join(values))]
    elif refused:
        parts = [
            words.refusals.get(refused, words.openings["other"])[turn],
            *([] if refused in missing else [need]),
        ]
    elif intake.intent == "deny" and context.node.wants_a_yes:
        parts = [words.openings["deny"][turn], words.after_a_no[turn]]
    else:
        cause = next((event for event in ("no_match", "no_input") if event in intake.events), "other")
        parts = [own_opening or words.openings[cause][turn], need]
    context.say_text(words.between_sentences.join(parts))
    if intake.dropped.get(refused) != "ambiguous":
        list_items(context, refused if refused in missing else next(iter(missing), ""))


def _known_half(context: Context, missing: list[str]) -> tuple[str, str] | None:
    partial, variables = context.moment.partial, context.program.variables
    halves = ((name, half_of(variables[name], partial[name])) for name in missing if name in partial)
    return next(((name, half) for name, half in halves if half), None)
