"""The story of a tool that did the wrong thing for a simulated customer."""

from designer.i18n import tr, tr_noop
from designer.values import Value, show
from simulator.conversation.history import Step
from simulator.conversation.shortfalls import Harm
from simulator.kernel.trace import Attempted, Took
from simulator.narratives.names import Names, value_words
from simulator.narratives.story import Diagnosis, Sentence

_HEADLINES = {
    "input": tr_noop("{tool} goes ahead with the wrong {name}."),
    "cell": tr_noop("{tool} writes the wrong {name} into {table}."),
    "change": tr_noop("{tool} changes a wrong row of {table}."),
    "remove": tr_noop("{tool} removes a wrong row of {table}."),
}
_SENTENCES = {
    "input": tr_noop("{tool} went ahead with {got} as {name}, but the customer wanted {wanted}."),
    "cell": tr_noop("{tool} wrote {got} as {name} in {table}, but the customer wanted {wanted}."),
    "change": tr_noop(
        "{tool} changed a row of {table} whose {name} is {got}, but the customer meant {wanted}."
    ),
    "remove": tr_noop(
        "{tool} removed a row of {table} whose {name} is {got}, but the customer meant {wanted}."
    ),
}
_ADVICE = {
    "input": tr_noop("Check where {name} gets its value, and read it back before {tool} acts."),
    "cell": tr_noop("Open the tool {tool}, and correct what it writes as {name}."),
    "row": tr_noop("Open the tool {tool}, and let it find only the row that the customer meant."),
}


def diagnose_harm(names: Names, record: int, harm: Harm) -> Diagnosis:
    history, design = names.history, names.design
    step = next(e.step for e in history.latest if e.record == record and isinstance(e.happening, Attempted))
    tool = names.program.tools.get(harm.tool)
    operation = tool.operation if tool else None
    deed = operation.verb if operation and harm.how == "row" else harm.how
    is_a_variable = harm.how == "input" and harm.name in design.variables
    parts = {
        "tool": names.name("capabilities", harm.tool),
        "name": names.name("variables", harm.name) if is_a_variable else f"“{harm.name.replace('_', ' ')}”",
        "table": names.name("tables", operation.table) if operation else "",
    }
    values = {key: _quoted(names, harm, value) for key, value in harm.values.items()}
    happened = [Sentence(tr(_SENTENCES[deed], **parts, **values), step)]
    state, advice = history.state_at(step), tr(_ADVICE[harm.how], **parts)
    if harm.how == "input" and (setter := _last_to_set(names, harm.variable, step)):
        state, where = setter.state, {"variable": names.name("variables", harm.variable)}
        where["state"] = names.state(state)
        happened.insert(
            0, Sentence(tr("At {state} the design itself set {variable}.", **where), setter.number)
        )
        advice = tr("Correct what {variable} is set to at {state}.", **where)
    headline = tr(_HEADLINES[deed], **parts)
    return Diagnosis("design", "harm", state, happened, advice=advice, until=step, headline=headline)


def _quoted(names: Names, harm: Harm, value: Value) -> str:
    if harm.name == harm.variable and isinstance(value, dict | list):
        value = names.shown({harm.name: value})[harm.name]
    return names.quote(show(value) if isinstance(value, str) else value_words(value))


def _last_to_set(names: Names, variable: str, before: int) -> Step | None:
    program = names.program
    for step in reversed([step for step in names.history.latest_steps if step.number <= before]):
        node = program.nodes.get(step.state)
        routes = (program.route(took.source, took.arrow) for took in step.all(Took) if step.number < before)
        writes = [*(node.set if node else ()), *(write for route in routes if route for write in route.set)]
        if any(write.variable == variable for write in writes):
            return step
        if node and variable in node.asks_for:
            break
    return None
