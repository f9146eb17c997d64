"""The built-in repairs: waiting, saying it again, saying why, and asking in other words after a miss."""

from designer.model.repair import RepairName
from simulator.kernel.answers import Meaning
from simulator.kernel.datetimes import half_of
from simulator.kernel.happenings import Repaired
from simulator.kernel.observing import still_to_collect
from simulator.kernel.proposing import propose_again
from simulator.kernel.run import Run
from simulator.kernel.storing import Intake

_MOST_CANDIDATES = 6


def repair_asked_for(run: Run, meaning: Meaning) -> RepairName | None:
    """Beside a yes too, as in "ok, hold on"."""
    named = (meaning.intent, *(meaning.also if meaning.intent in (None, "affirm", "small_talk") else ()))
    return next((name for intent in named for name in run.program.repair_intents if name == intent), None)


def repair(run: Run, name: RepairName) -> None:
    """It changes nothing: the question stays open, and so does a proposal."""
    moment, node, program = run.moment, run.node, run.program
    asking, lines = node.state.kind == "ask", moment.last_lines
    run.keep_waiting()
    if not asking and node.state.handoff:
        return  # the message is for the person who has taken over
    run.log.append(Repaired(name))
    if wording := (node.why if name == "why" else None) or program.repairs[name]:
        run.say(wording)
    elif name != "repeat":
        run.say_text(program.lines.lines["why_wait" if name == "why" and not asking else name])
    if name == "repeat" and any(lines):
        for line in lines:
            run.say_text(run.masked(line))
    elif name != "hold_on" and asking:
        ask_again(run)
        return
    if name != "why":
        # After "take your time", it is the question that someone wants to hear again.
        moment.last_lines = lines


def ask_again(run: Run) -> None:
    if run.moment.proposal:
        propose_again(run)
    elif run.moment.asks_again:
        put_again(run)
    elif not ask_for_other_half(run, missing := run.unset(run.node.state.collect)):
        prompt = run.program.prompts[missing[0]] if missing else None
        run.say(prompt or run.node.say, None if prompt else run.node.instruction)


def put_again(run: Run) -> None:
    """The question of an ask that has all its values."""
    node = run.node
    prompts = [prompt for name in node.asks_for if (prompt := run.program.prompts[name])]
    if node.say or not prompts:
        run.say(node.say, node.instruction)
        return
    run.say(prompts[0], node.instruction)
    for prompt in prompts[1:]:
        run.say(prompt)


def ask_for_other_half(run: Run, missing: list[str]) -> bool:
    """False if no half is known of any of them."""
    if known := _known_half(run, missing):
        name, half = known
        run.say_text(run.program.lines.lines[half].format(half=run.shown(name, run.moment.partial[name])))
    return bool(known)


def rephrase(run: Run, intake: Intake) -> None:
    """What went wrong, then what is needed, with the options or an example."""
    program, turn = run.program, (run.moment.misses - 1) % 2
    run.log.append(Repaired("rephrase"))
    own_opening = run.words(program.repairs["rephrase"])
    if not run.explain:
        return
    words, missing = program.lines, still_to_collect(program, run.moment)
    refused = next(iter(intake.refused), "")
    if known := _known_half(run, missing):
        need = words.half_needs[known[1]][turn]
    else:
        need = (words.needs.get(next(iter(missing), "")) or words.asks[run.node.id])[turn]
    if (
        intake.dropped.get(refused) == "ambiguous"
        and intake.refused[refused]
        and refused not in program.secrets
    ):
        values = [run.shown(refused, value) for value in intake.refused[refused][:_MOST_CANDIDATES]]
        parts = [words.openings["ambiguous"][turn].format(values=words.between_choices.join(values))]
    elif refused:
        parts = [words.refusals[refused][turn], *([] if refused in missing else [need])]
    elif intake.intent == "deny" and run.node.wants_a_yes:
        parts = [words.openings["deny"][turn], words.after_a_no[turn]]
    else:
        cause = next((event for event in ("no_match", "no_input") if event in intake.events), "other")
        parts = [own_opening or words.openings[cause][turn], need]
    run.say_text(words.between_sentences.join(parts))


def _known_half(run: Run, missing: list[str]) -> tuple[str, str] | None:
    partial, variables = run.moment.partial, run.program.design.variables
    halves = ((name, half_of(variables[name], partial[name])) for name in missing if name in partial)
    return next(((name, half) for name, half in halves if half), None)
