"""Check for intents that no arrow handles."""

import re
from collections.abc import Iterator
from functools import partial

from designer.analysis.references import references_in
from designer.checks.finding import Finding, Fix, named
from designer.edits import Draft, fixes, id_for
from designer.expressions.syntax import tokenize
from designer.i18n import tr
from designer.model import Arrow, Design
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.consent import passes_on
from designer.values import Document, leaves

_DONE = re.compile(r"\bdone\([^)]*\)")
_FOR_A_PERSON = re.compile(  # not shown
    r"complain|escalat|\b(manager|supervisor|human|operator|representative|(a|real|live) (person|agent))\b"
    r"|投诉|人工|真人|经理|主管",
    re.IGNORECASE,
)


def unused_intents(design: Design) -> Iterator[Finding]:
    flow = design.flow
    used = {event for _, arrow in flow.arrows() for event in arrow.event}
    used |= {design.choice_label(arrow) for _, arrow in flow.arrows() if arrow.plain}
    used |= {task.intent for task in design.tasks.values()}
    used |= {leaf for leaf in leaves(design.rules) if isinstance(leaf, str)}
    unused = [name for name in design.intents if name not in used and name not in BUILT_IN_INTENTS]
    if unused:
        tests = (
            m.text for m in references_in(design) if m.role == "expression" and m.place[0] != "scenarios"
        )
        # A task often has the name of its intent.
        tokens = (token for text in tests for token in tokenize(_DONE.sub("", text)))
        used |= {token.value for token in tokens if token.kind == "literal"}
    first_ask = next(
        (n for n in (flow.first, *flow.states) if n in flow.states and flow.states[n].kind == "ask"), None
    )
    for name in unused:
        if name not in used:
            message = tr(
                "The agent understands {intent}, but no arrow answers it.",
                intent=named(design, "intents", name),
            )
            fix = _fix_for(design, name, first_ask) if first_ask else None
            if design.tasks:
                intent = named(design, "intents", name)
                message = tr("The agent understands {intent}, but it starts no task.", intent=intent)
                fix = _task_for(design, name)
            yield Finding("unused_intent", "warning", ("intents", name), message, fix)


def is_a_main_request(design: Design, intent: str) -> bool:
    """Whether the happy path was most likely drawn for it: a persona opens with it, or it is listed first."""
    own = (name for name in design.intents if name not in BUILT_IN_INTENTS)
    requests = [name for name in own if not asks_for_a_person(design, name)]
    openers = {persona.opens_with for persona in design.personas.values()}.intersection(requests)
    return intent in (openers or requests[:1])


def asks_for_a_person(design: Design, name: str) -> bool:
    intent = design.intents[name]
    votes = [bool(_FOR_A_PERSON.search(text)) for text in (intent.label or name, *intent.examples)]
    return sum(votes) * 2 > len(votes)


def _task_for(design: Design, intent: str) -> Fix:
    """An arrow would get round the tasks, and would turn the menu into an ordinary question."""
    names = {intent, design.label_of("intents", intent)}
    for name, task in design.tasks.items():
        if not task.intent and names & {name, task.label}:
            label = tr("Let it start {task}", task=named(design, "tasks", name))
            return Fix(label, partial(Draft.put, place=("tasks", name, "intent"), value=intent))
    return Fix(tr("Start a new task with it"), partial(_start_a_task, intent=intent))


def _start_a_task(draft: Draft, intent: str) -> None:
    design = draft.design
    task = id_for(intent, {*design.tasks, *(state.group for state in design.flow.states.values())})
    draft.put(("tasks", task), {"label": design.label_of("intents", intent), "intent": intent})
    fixes.add_first_box(draft, task)


def _fix_for(design: Design, intent: str, ask: str) -> Fix | None:
    """A fix that gives the intent an arrow, or None where the ask may already serve it."""
    state = design.flow.states[ask]
    onward = next((arrow for arrow in state.next if arrow.plain), None)
    takes_it = passes_on(state) in ("any", "not_no")
    if onward and takes_it and is_a_main_request(design, intent):
        label = tr("Let it go on to {box}, as it does now", box=named(design, "states", onward.to))
        return Fix(label, partial(_add_beside_plain_arrow, ask=ask, intent=intent, plain=onward))
    if asks_for_a_person(design, intent) or not (takes_it or state.collect):
        return Fix(tr("Hand over to a person"), partial(_to_a_person, ask=ask, intent=intent))
    return None


def _add_beside_plain_arrow(draft: Draft, ask: str, intent: str, plain: Arrow) -> None:
    effects: Document = {"set": dict(plain.set) or None, "return_to": plain.return_to or None}
    draft.add_arrow(ask, event=[intent], to=plain.to, weight=fixes.UNWEIGHTED, **effects)


def _to_a_person(draft: Draft, ask: str, intent: str) -> None:
    draft.add_arrow(ask, event=[intent], to=fixes.way_to_a_person(draft), weight=fixes.UNWEIGHTED)
