"""The buttons that the agent shows at a question: its items, the menu's tasks, or a yes and a no."""

from dataclasses import dataclass

from designer.i18n import speaking, tr, tr_noop
from designer.text.normalize import name_as_words
from designer.values import Value
from simulator.kernel import Context, ConversationState, Meaning, Program, items_listed

_YES_AND_NO = {
    "go_on": (tr_noop("Yes, go on"), tr_noop("No, drop it")),
    "anything_else": (tr_noop("Yes, there is"), tr_noop("No, that's all")),
}


@dataclass(frozen=True)
class Button:
    """It gives its meaning as it is, so that a press is never misread."""

    label: str
    meaning: Meaning

    @property
    def is_an_item(self) -> bool:
        return bool(self.meaning.values)


def buttons_at(program: Program, moment: ConversationState) -> list[Button]:
    """Whatever the channel. An ask's own plain arrows are not among them."""
    if moment.awaiting != "message" or moment.proposal:
        return []
    if moment.question:
        with speaking(program.design.language):
            yes, no = (tr(label) for label in _YES_AND_NO[moment.question])
        return [Button(yes, Meaning("affirm")), Button(no, Meaning("deny"))]
    node = program.nodes[moment.state]
    if node.is_menu:
        return [
            Button(task.label or name_as_words(name), Meaning(task.intent))
            for name, task in program.design.tasks.items()
            if task.intent
        ]
    context = Context(program, moment)
    asked = [name for name in node.asks_for if moment.variables[name] is None][:1] or node.asks_for
    return [
        Button(context.public_item_text(name, item), Meaning(values={name: item}))
        for name in asked
        if name in program.item_lists
        for item in items_listed(program, moment, name)
    ]


def with_items_as_shown(
    program: Program, moment: ConversationState, values: dict[str, Value]
) -> dict[str, Value]:
    """Each row that was picked from a list is replaced by the text with which the agent shows it."""
    context = Context(program, moment)

    def shown(name: str, value: Value) -> Value:
        if isinstance(value, list):
            return [shown(name, each) for each in value]
        return (isinstance(value, dict) and context.item_text(name, value).strip()) or value

    return {name: shown(name, v) if name in program.item_lists else v for name, v in values.items()}
