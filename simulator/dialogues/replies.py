"""The ways to draw a user's reply at a question: as a yes or no, as details, or as an intent."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from designer.edits import Draft, place_of
from designer.edits.new_variables import fields_from_name, type_from_name
from designer.edits.tasks import declare_task, set_phrases
from designer.i18n import tr
from designer.model import Design
from designer.model.consent import question_kind
from designer.values import Document
from simulator.dialogues.labels import asks_what_else, request_label
from simulator.dialogues.lines import is_the_same_line
from simulator.dialogues.questions import AMOUNT, DAY, PEOPLE, TIME, details_asked_for
from simulator.dialogues.rehearsal import is_alike
from simulator.dialogues.values import mentions_in, type_of_the_whole, volunteered
from simulator.kernel import ConversationState, Node
from simulator.nlu.builtin_intents import read_builtin
from simulator.nlu.entities.free_text.descriptions import asks_for_something

_SECRET = re.compile(r"(?i)\b(?:pin|password|passcode|cvv|verification code)\b|密码|验证码")  # not shown


@dataclass(frozen=True)
class Way:
    """Where the new boxes go: after an arrow with these keys from `source`, or at the start of a task."""

    source: str | None
    arrow: Document = field(default_factory=dict)
    task: str = ""
    # The variables that the reply must fill.
    fills: tuple[str, ...] = ()
    # Whether the user has just called it off.
    is_a_refusal: bool = False


Plan = Callable[[Draft], Way]


def plans_for(design: Design, node: Node, moment: ConversationState, reply: str) -> Iterator[Plan]:
    """The likeliest first. The last one always works."""
    question = node.state.say or node.state.label
    is_closed = question_kind(question) != "open"
    builtin = read_builtin(reply, question if is_closed else "")
    is_new = not (node.state.next or node.collect or node.is_menu)
    labels = details_asked_for(question) if is_new else []
    # "Yes, it's Maria" answers "Can I have your name?" with a name.
    gives_more = bool(labels) and builtin.intent == "affirm" and not builtin.whole
    if builtin.intent == "small_talk":
        if is_new:
            yield lambda _: Way(node.id, task=node.task)
    elif builtin.intent and (builtin.whole or (is_closed and not builtin.buried and not gives_more)):
        if builtin.intent not in node.named_events:
            declines = builtin.intent == "deny" and question_kind(question) == "consent"
            refuses = builtin.intent == "quit" or (declines and not asks_what_else(question))
            yield lambda _: Way(node.id, {"event": [builtin.intent]}, node.task, is_a_refusal=refuses)
    elif (
        labels
        and builtin.intent in (None, "affirm")
        and not (asks_for_something(reply) and not mentions_in(design, reply))
    ):
        typed = _with_types(design, labels, reply)
        options = [typed, *({label: kind} for label, kind in typed.items()), {labels[0]: "text"}]
        for wanted in (each for n, each in enumerate(options) if each and each not in options[:n]):
            yield partial(_collecting, node=node, moment=moment, wanted=wanted)
    if node.collect and not node.state.next:
        yield lambda _: Way(node.id, task=node.task, fills=tuple(node.collect))
    if details := volunteered(design, reply):
        yield partial(_as_a_request, node=node, reply=reply, details=details)
    yield partial(_as_a_request, node=node, reply=reply, details={})


def _with_types(design: Design, labels: list[str], reply: str) -> dict[str, str]:
    typed: dict[str, str] = {label: type_from_name(label) for label in labels}
    if len(labels) == 1 and typed[labels[0]] == "text":
        return {labels[0]: type_of_the_whole(design, reply) or "text"}
    return typed


def _variable(draft: Draft, label: str, kind: str, taken: Container[str] = ()) -> str:
    """One that has this label and type is used again, unless it is taken. A namesake gets a number."""
    design, own = draft.design, label
    by_label = {design.label_of("variables", name).casefold(): name for name in design.variables}
    for number in count(2):
        if (name := by_label.get(own.casefold())) is None:
            break
        if name not in taken and design.variables[name].type == kind:
            return name
        own = f"{label} {number}"
    fields = fields_from_name(label) if kind == type_from_name(label) else {"type": kind}
    return draft.add("variables", own, **fields, **({"secret": True} if _SECRET.search(label) else {}))


def _collecting(draft: Draft, node: Node, moment: ConversationState, wanted: dict[str, str]) -> Way:
    design, state = draft.design, draft.need(place_of("states", node.id))
    asked_alike = {
        name
        for other in design.flow.states.values()
        if is_alike(other.say, node.state.say)
        for name in other.collect
    }
    # The day of leaving must not replace the day of arriving.
    taken = {name for name, value in moment.variables.items() if value is not None} - asked_alike
    names = [_variable(draft, label, kind, taken) for label, kind in wanted.items()]
    state["collect"] = names
    if all(moment.variables.get(name) is not None for name in names):
        state["always_ask"] = True
    return Way(node.id, task=node.task, fills=tuple(names))


def _as_a_request(draft: Draft, node: Node, reply: str, details: dict[str, str]) -> Way:
    """Each detail that it carries gets a question, for those who do not give it unasked."""
    label, intents = request_label(reply), draft.design.intents
    if node.is_menu:
        set_phrases(draft, task := declare_task(draft, label), [reply])
        way = Way(None, task=task)
    else:
        owners = (n for n, each in intents.items() if any(is_the_same_line(reply, e) for e in each.examples))
        intent = next(owners, None) or draft.add("intents", label, examples=[reply])
        way = Way(node.id, {"event": [intent]}, node.task)
    questions = {
        DAY: tr("Which day?"),
        TIME: tr("What time?"),
        AMOUNT: tr("How much?"),
        PEOPLE: tr("For how many people?"),
    }
    for detail, kind in details.items():
        name, question = _variable(draft, tr(detail), kind), questions[detail]
        box = add_box(draft, way, question, kind="ask", say=question, collect=[name])
        way = Way(box, task=way.task, fills=(*way.fills, name))
    return way


def add_box(draft: Draft, way: Way, label: str, **fields: object) -> str:
    box = draft.add("states", label, **fields, **({"group": way.task} if way.task else {}))
    if way.source:
        draft.add_arrow(way.source, to=box, **way.arrow)
    return box
