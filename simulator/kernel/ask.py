"""Ask states: putting the question, responding to a message, and asking again after a miss."""

from collections.abc import Callable

from simulator.kernel.confirm import offer_the_usual, propose
from simulator.kernel.context import Context
from simulator.kernel.correction import correct, refuse_correction
from simulator.kernel.definition import (
    ChoiceDefinition,
    StateDefinition,
)
from simulator.kernel.inputs import Message
from simulator.kernel.intake import CANCELS_A_YES, is_filled, take_in_at_an_ask
from simulator.kernel.items import list_items, settle_picks
from simulator.kernel.repair import (
    answer_aside,
    ask_again,
    ask_for_other_half,
    put_again,
    repair,
    rephrase,
)
from simulator.kernel.routing import move_on, try_anywhere, try_arrows
from simulator.kernel.slot_filling import Intake
from simulator.kernel.state import ReturnPoint
from simulator.kernel.task_repair import (
    drop_task,
    give_up,
    go_on,
    is_running,
    put_built_in_question,
    queue_tasks,
    request_task,
    say_goodbye,
    task_with_intent,
)
from simulator.kernel.tasks import drop_all, start_task
from simulator.kernel.trace import Heard, Missed

_NOT_AN_ANSWER = CANCELS_A_YES | {"quit", "dont_know"}


def begin_ask(context: Context) -> None:
    node, moment = context.node, context.moment
    if node.is_menu and moment.frames and not moment.returns and not moment.question:
        drop_all(context)
    if node.is_menu and moment.queued and not moment.frames:
        start_task(context, moment.queued[0], "request", ReturnPoint(node.id, interrupted=True))
        return
    if moment.question:
        put_built_in_question(context)
        moment.awaiting, moment.last_ask, moment.said_no = "message", node.id, False
        return
    if context.program.item_lists:
        settle_picks(context)
    if is_filled(context):
        move_on(context, ["filled"], went_well=True)
        return
    missing, context.moment.said_no = context.unset(node.collect), False
    if node.collect and not missing:
        put_again(context)
    elif len(missing) != 1 or not ask_for_other_half(context, missing):
        context.say(node.say or (context.program.prompts[missing[0]] if missing else None), node.instruction)
        list_items(context, next(iter(missing), ""))
    if context.moment.usual:
        offer_the_usual(context, [name for name in missing if name not in context.moment.partial])
    context.moment.awaiting, context.moment.last_ask = "message", node.id


def hear(context: Context, message: Message, chosen: ChoiceDefinition | None = None) -> None:
    intake = take_in_at_an_ask(context, message)
    intake.picked = chosen or intake.picked
    if intake.request:
        if not try_anywhere(context, intake.events):
            _start_or_resume(context, intake)
        queue_tasks(context, intake.also)
        return
    if intake.also:
        queue_tasks(context, intake.also)
    if intake.repair:
        if not try_anywhere(context, intake.events, naming=[intake.repair]):
            repair(context, intake.repair)
    elif intake.held:
        if not try_anywhere(context, [event for event in intake.events if event == intake.intent]):
            context.keep_waiting()
            propose(context, "change", intake.held)
    elif respond := _built_in_response(context, intake):
        if not try_anywhere(context, intake.events, naming=[intake.intent] if intake.intent else []):
            respond(context, intake)
    else:
        _answer(context, intake)


def _built_in_response(context: Context, intake: Intake) -> Callable[[Context, Intake], None] | None:
    """What comes after the arrows from anywhere and those that name the intent, but before the others."""
    moment = context.moment
    if intake.aside:
        return lambda context, intake: answer_aside(context, intake.aside)
    if moment.question == "go_on":
        return _hear_whether_to_go_on
    if intake.intent == "quit" and moment.frames and "drop" in context.program.repairs:
        return lambda context, _: drop_task(context)
    if intake.is_a_correction:
        return _correct
    return _hear_at_the_menu if context.node.is_menu else None


def _answer(context: Context, intake: Intake) -> None:
    if not try_arrows(context, intake.events, _went_well(context.node, intake), intake.picked):
        _stay(context, intake)


def _start_or_resume(context: Context, intake: Intake) -> None:
    resumed = request_task(context, intake.request, intake.before, intake.given)
    if resumed and intake.corrected and "correction" in context.program.repairs:
        resuming, context.moment.resuming = context.moment.resuming, None
        if not correct(context, intake.corrected):
            context.moment.resuming = resuming


def _correct(context: Context, intake: Intake) -> None:
    if intake.too_late:
        refuse_correction(context, intake.too_late)
    if intake.corrected and correct(context, intake.corrected):
        return
    intake.progressed = True
    if context.node.collect:
        if context.program.item_lists:
            settle_picks(context)
        if not is_filled(context):
            intake.events = [event for event in intake.events if event != "filled"]
        _answer(context, intake)
    else:
        _stay(context, intake)


def _hear_whether_to_go_on(context: Context, intake: Intake) -> None:
    gives_a_value = intake.given or intake.progressed or intake.refused or intake.unsure or intake.too_late
    agrees = intake.reply == "affirm" or is_running(context, task_with_intent(context, intake.intent))
    if gives_a_value or intake.picked or agrees:
        context.moment.misses = 0
        if go_on(context):
            return
        if intake.is_a_correction:
            _correct(context, intake)
        elif intake.picked or (gives_a_value and context.node.collect):
            _answer(context, intake)
        else:
            context.keep_waiting()
            begin_ask(context)
    elif intake.reply == "deny" or intake.intent == "quit":
        drop_task(context)
    else:
        _stay(context, intake)


def _hear_at_the_menu(context: Context, intake: Intake) -> None:
    if intake.reply == "deny" or intake.intent == "quit":
        say_goodbye(context)
    elif intake.reply == "affirm":
        context.moment.question, context.moment.misses = None, 0
        context.keep_waiting()
        begin_ask(context)
    else:
        # A value alone is no request, though it is kept for the task that follows.
        intake.progressed, intake.unsure = False, {}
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


def _stay(context: Context, intake: Intake) -> None:
    """After a reply that took no arrow: counts a miss, then gives up or asks again."""
    moment, node = context.moment, context.node
    if intake.progressed:
        moment.misses, moment.read_back = 0, False
    # Only the first read-back is free, so that doubt cannot go round for ever.
    excused = not moment.read_back if intake.unsure else intake.declined or intake.intent == "small_talk"
    excused = excused or any(task_with_intent(context, each) in moment.queued for each in intake.also)
    if missed := not intake.progressed and not excused:
        moment.misses += 1
        context.log.append(Missed(moment.misses))
    if moment.misses >= context.program.max_misses or intake.intent == "dont_know":
        if not try_arrows(context, ["gave_up"], went_well=False):
            give_up(context)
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
