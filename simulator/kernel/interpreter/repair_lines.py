"""Words the built-in repairs and read-backs for a design, in its language."""

from collections.abc import Sequence

from designer.i18n import one_of, speaking, tr, tr_noop, trc
from designer.model import Design, Intent, Variable
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.consent import is_otherwise, question_kind
from designer.text.normalize import name_as_words
from designer.values import Value, shortened, show
from simulator.kernel.definition import (
    Pair,
    RepairLines,
)

_MOST_OPTIONS, _LONGEST_EXAMPLE = 8, 80
_LINES = {
    "hold_on": tr_noop("Of course, take your time."),
    "why": tr_noop("I ask so that I can get this right for you."),
    "why_wait": tr_noop("I am waiting for an answer on this, and will go on as soon as I have it."),
    "correction": tr_noop("All right, I have changed that. {values}."),
    "too_late": tr_noop("Sorry, it is too late to change that, so it stays as it was. {values}."),
    "value": tr_noop("{name}: {new}"),
    "switch": tr_noop("Of course, “{task}” first."),
    "queue": tr_noop("One thing at a time. I will come to “{task}” afterwards."),
    "drop": tr_noop("All right, I have stopped “{task}”."),
    "go_on": tr_noop("Shall we go on with “{task}”?"),
    "gave_up": tr_noop("Sorry, I could not finish “{task}”."),
    "anything_else": tr_noop("Is there anything else?"),
    "goodbye": tr_noop("Thank you. Goodbye."),
    "not_on_offer": tr_noop("Sorry, {pick} is not available."),
    "more_items": tr_noop("…and {count} more."),
    "no_items": tr_noop("There is nothing to choose from."),
    "date": tr_noop("What time on {half}?"),
    "time": tr_noop("On which day, at {half}?"),
}
# How a rephrasing opens, by what the miss was.
_OPENINGS = {
    "no_match": (tr_noop("Sorry, I didn't get that."), tr_noop("Sorry, let me put it another way.")),
    "no_input": (tr_noop("Are you still there?"), tr_noop("I haven't heard from you.")),
    "deny": (
        tr_noop("All right, I won't go ahead without your yes."),
        tr_noop("Understood. Nothing happens unless you agree."),
    ),
    "other": (
        tr_noop("Sorry, I can't go on with that answer."),
        tr_noop("Sorry, let me put it another way."),
    ),
    "ambiguous": (tr_noop("Which do you mean: {values}?"), tr_noop("I can take only one. Is it {values}?")),
}
_AFTER_A_NO = (
    tr_noop("Tell me what to change, or say yes to go on."),
    tr_noop("You can still change something, or say yes."),
)
_HALF_NEEDS = {
    "date": (
        tr_noop("I have the day, and still need the time."),
        tr_noop("Please give a time, such as 15:00."),
    ),
    "time": (
        tr_noop("I have the time, and still need the day."),
        tr_noop("Please give a day, such as tomorrow."),
    ),
}
# The question, and the words for each value in it.
_PROPOSALS = {
    "usual": (tr_noop("The same as usual? {values}."), tr_noop("{name}: {new}")),
    "change": (
        tr_noop("{values}. Shall I change it?"),
        tr_noop("For {name} I have {old}, and now you say {new}"),
    ),
    "unsure": (tr_noop("Just to check: {values}. Is that right?"), tr_noop("{name}: {new}")),
}
_YES_OR_NO = (tr_noop("I need a yes or a no."), tr_noop("Please answer with just yes or no."))
_OWN_WORDS = (tr_noop("Please tell me in a few words."), tr_noop("A short sentence is enough."))
_SHAPES = {
    "number": tr_noop("It must be a number."),
    "money": tr_noop("It must be an amount."),
    "date": tr_noop("It must be a day, such as tomorrow."),
    "time": tr_noop("It must be a time, such as 15:00."),
    "datetime": tr_noop("It must be a day and a time, such as tomorrow at 15:00."),
}


def repair_lines(design: Design) -> RepairLines:
    collected = design.collected
    variables = {name: variable for name, variable in design.variables.items() if name in collected}
    gap = "" if design.language == "zh" else " "
    with speaking(design.language):
        return RepairLines(
            {name: tr(line) for name, line in _LINES.items()},
            {cause: _translated(pair) for cause, pair in _OPENINGS.items()},
            _translated(_AFTER_A_NO),
            {half: _translated(pair) for half, pair in _HALF_NEEDS.items()},
            {name: design.label_of("variables", name) for name in variables},
            {name: _need(_called(name, variable), variable, gap) for name, variable in variables.items()},
            {name: _refusal(_called(name, variable), variable, gap) for name, variable in variables.items()},
            {
                name: _need_at(design, name)
                for name, state in design.flow.states.items()
                if state.kind == "ask"
            },
            _translated(_OWN_WORDS),
            {kind: _translated(pair) for kind, pair in _PROPOSALS.items()},
            trc("between values", "; "),
            gap,
            one_of(["{}", "{}"]).replace("{}", ""),
        )


def _translated(pair: Pair) -> Pair:
    return tr(pair[0]), tr(pair[1])


def _called(name: str, variable: Variable) -> str:
    return variable.label or name_as_words(name)


def _need(name: str, variable: Variable, gap: str) -> Pair:
    hints = _hints(variable) or ("", tr(_SHAPES.get(variable.type, "")))
    first, second = (
        tr("I still need this: {name}.", name=name),
        tr("Please give just this: {name}.", name=name),
    )
    return f"{first}{gap}{hints[0]}".strip(), f"{second}{gap}{hints[1]}".strip()


def _hints(variable: Variable) -> Pair | None:
    if variable.type == "boolean":
        return _translated(_YES_OR_NO)
    if variable.source:
        return "", ""
    if variable.secret or not (variable.options or variable.public_examples):
        return None
    if variable.options:
        return _choices(variable.options)
    return _examples(variable.public_examples[:1]), _examples(variable.public_examples[:2])


def _refusal(name: str, variable: Variable, gap: str) -> Pair:
    least, most = show(variable.min), show(variable.max)
    if variable.options or variable.source:
        rule = tr("It is not one of the choices.")
    elif least and most:
        rule = tr("It must be from {least} to {most}.", least=least, most=most)
    elif least or most:
        on_a_calendar = variable.type in ("date", "time", "datetime")
        from_ = (
            tr_noop("It must be {limit} or later.")
            if on_a_calendar
            else tr_noop("It must be at least {limit}.")
        )
        up_to = (
            tr_noop("It must be {limit} or earlier.")
            if on_a_calendar
            else tr_noop("It must be at most {limit}.")
        )
        rule = tr(from_ if least else up_to, limit=least or most)
    else:
        rule = "" if variable.pattern else tr(_SHAPES.get(variable.type, ""))
    form = tr("It must be in the right format.") if variable.pattern else ""
    openings = (
        tr("I can't accept that for {name}.", name=name),
        tr("Sorry, that won't do for {name}.", name=name),
    )
    first, second = (
        gap.join(filter(None, (opening, rule, form, hint)))
        for opening, hint in zip(openings, _hints(variable) or ("", ""), strict=True)
    )
    return first, second


def _need_at(design: Design, name: str) -> Pair:
    state = design.flow.states[name]
    labels = [design.choice_label(arrow) for arrow in state.next if arrow.plain]
    if len(labels) > 1 and not state.collect:
        return _choices([trc("choice", "something else") if is_otherwise(each) else each for each in labels])
    events = dict.fromkeys(event for arrow in state.next for event in arrow.event)
    if design.is_menu(name):
        events = dict.fromkeys(task.intent for task in design.tasks.values())
        offered = [task.label or name_as_words(each) for each, task in design.tasks.items() if task.intent]
        examples = [
            each for e in events if e in design.intents for each in design.intents[e].public_examples[:1]
        ]
        if offered:
            return _choices(offered)[0], _examples(examples[:2]) if examples else _choices(offered)[1]
    own_intents = [event for event in design.intents if event not in BUILT_IN_INTENTS]
    awaited = {each: design.intents[each] for each in events if each in own_intents}
    named = [called for each, intent in awaited.items() for called in _public_name(each, intent)]
    if "affirm" in events or (not awaited and question_kind(state.say or state.label) != "open"):
        return _translated(_YES_OR_NO)
    if not named:
        return _translated(_OWN_WORDS)
    examples = [example for intent in awaited.values() for example in intent.public_examples[:1]]
    listed = _choices(named)
    return listed[0], _examples(examples[:2]) if examples else listed[1]


def _public_name(name: str, intent: Intent) -> list[str]:
    """What to call an intent. Empty if its label and all its examples are other users' messages."""
    if intent.is_named_after_a_message:
        return intent.public_examples[:1]
    return [intent.label or name_as_words(name)]


def _choices(options: Sequence[Value]) -> Pair:
    if len(options) > _MOST_OPTIONS:
        return _examples(options[:3]), _examples(options[3:6])
    listed = one_of(map(_brief, options))
    return tr("You can choose {options}.", options=listed), tr("Just say which: {options}.", options=listed)


def _examples(examples: Sequence[Value]) -> str:
    return tr("For example: {examples}.", examples=one_of(map(_brief, examples)))


def _brief(value: Value) -> str:
    return shortened(show(value), _LONGEST_EXAMPLE).rstrip(".。?？!！")
