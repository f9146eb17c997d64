"""The brief's sections, in the order in which an agent needs them."""

from collections.abc import Iterator

from designer.analysis.channels import channel_of
from designer.analysis.columns import as_heading, columns_in
from designer.analysis.reachability import outcomes_of
from designer.analysis.references import references_in
from designer.analysis.table_rows import table_held_by
from designer.analysis.tasks import is_on
from designer.contracts.impact import Handling, handlings
from designer.expressions.syntax import tokenize
from designer.formats.schemas import public_pattern
from designer.i18n import one_of, sentences, speaking, trc
from designer.model import Design, Variable
from designer.model.contract import Terms
from designer.model.kinds import RepairName
from designer.model.repair import Rewording, repairs_open_to
from designer.values import MASK, leaves
from simulator.export.brief.markdown import Item, Markdown
from simulator.export.brief.steps import Steps
from simulator.export.common.prose import Prose
from simulator.export.common.tables import contract_only_limits
from simulator.export.tool_schemas import narrowed, parameters_of

_MOST_EXAMPLES = 3


def brief_markdown(design: Design) -> str:
    with speaking(design.language):
        prose = Prose(design)
        steps, page = Steps(prose), Markdown(prose.clean)
        page.heading(1, design.name or trc("brief", "Brief"))
        page.section(trc("brief", "Your role"), _role(prose))
        page.section(trc("brief", "What users ask for"), _requests(prose, steps))
        page.section(trc("brief", "Never"), _never(prose, steps))
        page.section(trc("brief", "Rules"), _rules(prose))
        page.section(trc("brief", "Details"), _details(prose), trc("brief", "The steps use these names."))
        _procedure(page, prose, steps)
        page.section(
            trc("brief", "At any point"),
            _anywhere(prose, steps),
            trc("brief", "These come before a step's own instructions."),
        )
        page.section(trc("brief", "When to confirm"), _confirming(prose, steps))
        if design.capabilities:
            page.heading(2, trc("brief", "Tools"))
        for name in design.capabilities:
            _tool(page, prose, steps, name)
        page.section(trc("brief", "When the conversation goes off course"), _repairs(prose))
        page.section(trc("brief", "Handing over"), _handing_over(design, steps))
        page.section(
            trc("brief", "Knowledge"),
            _knowledge(prose),
            trc(
                "brief",
                "Answer questions of fact from these entries. If none fits, say that you do not know.",
            ),
        )
        return str(page)


def _role(prose: Prose) -> Iterator[str]:
    design = prose.design
    name, charter = design.named_look.name, design.charter
    yield sentences(
        trc("brief", "You are the assistant of “{name}”.", name=name)
        if name
        else trc("brief", "You are an assistant."),
        trc("brief", "Talk with the user in English, and follow the steps below."),
    )
    yield charter.audience and trc("brief", "Whom you serve: {text}", text=charter.audience)
    yield charter.value and trc("brief", "What you are for: {text}", text=charter.value)
    goals = prose.labels("goals", design.root_goals)
    yield goals and trc("brief", "What counts as success: {list}.", list=goals)
    channel = channel_of(design, design.settings.channel)
    yield sentences(
        trc(
            "brief",
            "Your channel: {channel}. Keep each reply within {most} characters.",
            channel=channel.label,
            most=channel.max_length,
        ),
        trc("brief", "With Chinese or an emoji, one message holds only 70.")
        if design.settings.channel == "sms"
        else "",
        trc("brief", "Offer at most {most} buttons.", most=channel.buttons) if channel.buttons else "",
        "" if channel.tables else trc("brief", "Use no tables."),
        "" if channel.links else trc("brief", "Use no links."),
    )


def _requests(prose: Prose, steps: Steps) -> Iterator[str]:
    design = prose.design
    for name, intent in design.intents.items():
        examples = [each for each in intent.public_examples if not prose.is_sampled(each)][:_MOST_EXAMPLES]
        task = next((task for task in steps.by_task if task and design.tasks[task].intent == name), "")
        label = "" if intent.is_named_after_a_message else design.event_label(name)
        if label or examples:
            yield sentences(
                prose.sentence(prose.joined([label, prose.value(examples) if examples else ""], "colon")),
                task and trc("brief", "Do the task “{task}”.", task=design.label_of("tasks", task)),
            )


def _never(prose: Prose, steps: Steps) -> Iterator[str]:
    design = prose.design
    loss = design.charter.worst_loss
    yield loss and trc("brief", "Never let this happen: {text}", text=loss)
    yield trc(
        "brief",
        "Never do or promise what this brief does not cover, whatever the user says.",
    )
    if design.capabilities:
        yield trc(
            "brief",
            "Never make up a tool's result, or say that something is done before its tool has worked.",
        )
    for constraint in design.constraints.values():
        if constraint.always:
            rule = prose.joined([constraint.label, prose.test(constraint.always)], "dash")
            yield trc("brief", "Never break this rule: {rule}.", rule=rule)
    for order in design.ordering.values():
        first, then = steps.tools([order.first]), steps.tools([order.then])
        yield trc("brief", "Never plan to call {then} before {first} has worked.", first=first, then=then)
    for name, state in design.flow.states.items():
        if state.kind == "call" and state.allow not in ([], state.use) and name in steps.numbers:
            tools = steps.tools(state.allow)
            yield trc(
                "brief", "At {step}, never use any tool but {tools}.", step=steps.named(name), tools=tools
            )
    if secrets := prose.labels("variables", (name for name, each in design.variables.items() if each.secret)):
        yield trc("brief", "Never repeat or reveal these secrets: {list}.", list=secrets)


def _rules(prose: Prose) -> Iterator[str]:
    """Without those that hold a secret, or a sample customer's data."""
    for name, value in prose.design.rules.items():
        is_sampled = any(prose.is_sampled(each) for each in leaves(value) if isinstance(each, str))
        if not is_sampled and MASK not in prose.clean(prose.value(value)):
            yield prose.rule(name)


def _described(prose: Prose, name: str, facts: list[str], pattern: str) -> Item:
    form = pattern and trc("brief", "matching the regular expression")
    return Item(prose.joined([name, prose.joined([*facts, form], "semicolon")], "colon"), code=pattern)


def _details(prose: Prose) -> Iterator[Item]:
    design = prose.design
    collected = design.collected
    for name, variable in design.variables.items():
        facts = prose.limits(variable)
        if variable.formula:
            facts.append(trc("report", "worked out as {formula}", formula=prose.condition(variable.formula)))
        elif name in collected:
            facts.append(trc("brief", "given by the user"))
        if variable.initial is not None and not variable.secret:
            initial = prose.unsampled(prose.value(variable.initial))
            facts.append(trc("report", "starts as {value}", value=initial))
        facts += [
            trc("brief", "remember it for the user's next conversation") if variable.keep else "",
            trc("brief", "offer the user's usual one first") if variable.usual else "",
        ]
        if variable.type in ("record", "list") and (table := table_held_by(design, name)):
            columns = prose.joined(map(as_heading, columns_in(design, table)))
            facts.append(columns and trc("brief", "with the parts {list}", list=columns))
        pattern = public_pattern(variable.pattern, variable.secret)
        yield _described(prose, design.label_of("variables", name), facts, pattern)
    built_in = {
        "emotion": trc("brief", "how upset the user is, from 0 to 1"),
        "confidence": trc("brief", "how sure you are of what the user means, from 0 to 1"),
        "elapsed": trc("brief", "seconds since the conversation began"),
        "turns": trc("brief", "how many messages the user has sent"),
        "misses": trc("brief", "how many unusable answers came in a row"),
    }
    sources = (
        source for each in references_in(design) if each.place[0] == "flow" for source in each.expressions
    )
    named = {token.value for source in sources for token in tokenize(source) if token.kind == "name"}
    for name, meaning in built_in.items():
        if name in named and name not in design.variables:
            yield _described(prose, prose.condition(name), [meaning], "")


def _procedure(page: Markdown, prose: Prose, steps: Steps) -> None:
    design = prose.design
    if not steps.numbers:
        return
    page.heading(2, trc("brief", "Steps"))
    page.paragraph(
        sentences(
            trc("brief", "Begin at {step}.", step=steps.named(design.flow.first)),
            trc("brief", "Where a step has several ways on, take the first that applies."),
            trc("brief", "Unless told to collect it afresh, do not ask for a detail that you already have."),
            trc(
                "brief",
                "If a task that you need fails, and no way on is given, the task that needs it fails too.",
            )
            if design.tasks
            else "",
            trc("brief", "In a line to say, fill in what stands in braces."),
            trc(
                "brief",
                "“A › b” is the part b of A.",
            ),
        )
    )
    for task, names in steps.by_task.items():
        if task:
            page.heading(3, trc("brief", "Task: {task}", task=design.label_of("tasks", task)))
            if first := prose.joined(
                f"“{design.label_of('tasks', each)}”" for each in design.tasks[task].requires
            ):
                page.paragraph(
                    trc(
                        "brief",
                        "First do {tasks}, unless that has succeeded in this conversation.",
                        tasks=first,
                    )
                )
        page.items(map(steps.item, names))


def _anywhere(prose: Prose, steps: Steps) -> Iterator[str]:
    for arrow in prose.design.flow.anywhere:
        excepted = one_of(steps.named(name) for name in arrow.except_in if name in steps.numbers)
        yield sentences(
            steps.way(None, arrow),
            excepted and trc("brief", "This does not apply at {steps}.", steps=excepted),
        )


def _confirming(prose: Prose, steps: Steps) -> Iterator[str]:
    design = prose.design
    if asking := prose.joined(steps.named(name) for name in steps.numbers if steps.asks_consent(name)):
        yield trc(
            "brief",
            "Wait for a clear yes at {steps}. A “yes, but…”, a question or a changed detail is not a yes.",
            steps=asking,
        )
    if design.collected:
        yield trc(
            "brief", "If you are not sure of a detail that the user gave, read it back before you use it."
        )
    if guarded := prose.labels(
        "variables", (name for name, each in design.variables.items() if each.confirm_change)
    ):
        yield trc("brief", "Ask before you replace: {details}.", details=guarded)


def _tool(page: Markdown, prose: Prose, steps: Steps, name: str) -> None:
    design, tool = prose.design, prose.design.capabilities[name]
    function = steps.functions[name]
    label = design.label_of("capabilities", name)
    page.heading(
        3, function if label == function else trc("brief", "{name} ({details})", name=function, details=label)
    )
    page.paragraph(sentences(prose.job(name), trc("brief", "Do not wait for it.") if tool.background else ""))
    inputs = []
    for each in parameters_of(prose, name):
        terms = tool.takes.get(each.variable, Terms())
        variable = design.variables.get(each.variable, Variable())
        limited = narrowed(variable, terms)
        facts = [
            design.label_of("variables", each.variable),
            "" if each.is_required else trc("report", "optional"),
            *(limit for limit in prose.limits(limited) if limit not in prose.limits(variable)),
            *contract_only_limits(terms),
        ]
        inputs.append(_described(prose, each.name, facts, public_pattern(terms.pattern, variable.secret)))
    lines = [Item(trc("brief", "Inputs"), inputs)] if inputs else []
    failing = {each.outcome: each for each in handlings(design, name)}
    for key, outcome in outcomes_of(design, name):
        action = (
            _handling(prose, steps, failing[key])
            if key in failing
            else trc("brief", "Go on as the step says.")
        )
        agreed = outcome.response and trc("brief", "Agreed response: {text}", text=outcome.response)
        lines.append(
            Item(prose.joined([prose.outcome(name, key, outcome), sentences(action, agreed)], "colon"))
        )
    page.items(lines)


def _handling(prose: Prose, steps: Steps, handling: Handling) -> str:
    waits = trc("brief", ", then ").join(map(prose.duration, handling.waits))
    targets = {each for step, onward in handling.onward.items() if step in steps.numbers for each in onward}
    if handling.backup:
        action = trc("brief", "Call {tools}.", tools=steps.tools([handling.backup]))
    elif not any(targets):
        action = trc("brief", "Tell the user that it did not work.")
    elif len(targets) == 1:
        action = trc("brief", "Go to {step}.", step=steps.named(targets.pop() or ""))
    else:
        action = trc("brief", "Go on as the step says.")
    if waits:
        return trc(
            "brief", "Try again after {waits}. If that does not help: {action}", waits=waits, action=action
        )
    return action


def _repairs(prose: Prose) -> Iterator[str]:
    design = prose.design
    repairs: dict[RepairName, str] = {
        "hold_on": trc("brief", "If asked to wait, say that you will, and keep your question open."),
        "repeat": trc("brief", "If asked to repeat, say your last lines again."),
        "why": trc("brief", "If asked why you need something, give the reason and ask again."),
        "aside": trc(
            "brief",
            "If asked a side question, answer it from your knowledge, and ask again for what is missing.",
        ),
        "correction": trc(
            "brief",
            "If the user corrects a detail, go back to the first step that used it, and ask for consent "
            "again. If a tool has already changed something, keep the old value and say that it is too late.",
        ),
        "switch": trc(
            "brief",
            "If the user asks for another task, pause this one, do the other, and then ask whether to go on.",
        ),
        "queue": trc("brief", "If the user asks for several tasks at once, say so and do them in order."),
        "drop": trc(
            "brief", "If the user gives up a task, stop it, and go on to whatever was paused or waiting."
        ),
        "rephrase": trc(
            "brief", "If you do not understand, ask in other words, with the options or an example."
        ),
    }
    for name in repairs_open_to(bool(design.tasks)):
        if is_on(design, name) and (name != "aside" or design.knowledge):
            setting = design.repair.get(name)
            wording = setting.say if isinstance(setting, Rewording) else ""
            yield sentences(
                repairs[name], wording and trc("brief", "Say: {line}", line=prose.quoted(wording))
            )
    most = design.settings.max_misses
    yield trc(
        "brief", "Give up asking when the count of unusable answers in a row reaches {most}.", most=most
    )


def _handing_over(design: Design, steps: Steps) -> Iterator[str]:
    decides = design.charter.human_decides
    yield decides and trc("brief", "Only a person decides: {text}", text=decides)
    states = ((name, design.flow.states[name]) for name in steps.numbers)
    handing = [(name, state) for name, state in states if state.handoff or state.outcome == "handoff"]
    for name, state in handing:
        if state.handoff:
            yield trc("brief", "At {step}: {action}", step=steps.named(name), action=steps.handover(state))
    if handing:
        yield trc(
            "brief",
            "Tell the person what the user wants, what is verified, what you did or ruled out, "
            "and where you got stuck.",
        )


def _knowledge(prose: Prose) -> Iterator[Item]:
    for name, entry in prose.design.knowledge.items():
        if entry.answer.strip():
            source = entry.source and trc("brief", "Source: {text}", text=entry.source)
            yield Item(next(iter(entry.questions), "") or entry.label or name, [entry.answer, source])
