"""Labels and values as a narrative shows them, with secrets masked."""

from collections.abc import Iterable

from designer.checks.finding import named
from designer.expressions.describe import describe
from designer.formats.form_values import write_typed
from designer.i18n import all_of, commas, current_language, tr, trc, trn
from designer.model import Design, Section
from designer.values import Value, shortened
from simulator.conversation.buttons import with_items_as_shown
from simulator.conversation.history import History, Secrets
from simulator.conversation.secret_columns import without_secret_columns
from simulator.kernel import Program
from simulator.narratives.wording import FAULTS

_LONGEST_VALUE, _MOST_ROWS = 1000, 3


def labelled(label: str, text: str) -> str:
    return tr("{label}: {text}", label=label, text=text)


def clauses(parts: Iterable[str]) -> str:
    return trc("between clauses", "; ").join(filter(None, parts))


def value_words(value: Value) -> str:
    return shortened(_spelled_out(value), _LONGEST_VALUE)


def is_rows(value: Value) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def rows_words(rows: list[Value]) -> str:
    return trn("{count} row", "{count} rows", len(rows))


def _spelled_out(value: Value) -> str:
    if is_rows(value) and len(value) > _MOST_ROWS:
        return labelled(rows_words(value), f"{_spelled_out(value[0])}, …")
    if isinstance(value, dict) and value:
        fields = (f"{str(name).replace('_', ' ')}: {_spelled_out(part)}" for name, part in value.items())
        return f"({', '.join(fields)})"
    if isinstance(value, list | dict):
        return ", ".join(map(_spelled_out, value)) or tr("an empty list")
    return write_typed(value) or trc("no value", "nothing")


def values_words(design: Design, values: dict[str, Value]) -> str:
    return clauses(
        labelled(describe(design, name, current_language()), value_words(value))
        for name, value in values.items()
    )


_MOST_LISTED = 3
_LONGEST_QUOTE = 120


class Names:
    def __init__(self, program: Program, history: History) -> None:
        self.program = program
        self.design = program.design
        self.history = history
        self.secrets = Secrets(program, history)

    def words(self, reason: str, **parts: object) -> str:
        """The sentence for a design fault or a rejected value, by the kernel's reason code."""
        return tr(FAULTS[reason], **parts)

    def quote(self, text: str) -> str:
        text = self.secrets.text(text)
        return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"

    def name(self, section: Section, part_id: str) -> str:
        return named(self.design, section, part_id)

    def state(self, state_id: str) -> str:
        return self.name("states", state_id)

    def is_required(self, task: str) -> bool:
        return any(task in other.requires for other in self.design.tasks.values())

    def is_menu(self, state_id: str) -> bool:
        return state_id in self.program.nodes and self.program.nodes[state_id].is_menu

    def event(self, event: str, state_id: str | None = None) -> str:
        return f"“{self.design.event_label(event, state_id)}”"

    def times(self, count: int) -> str:
        if count in (1, 2):
            return trc("story", "once") if count == 1 else trc("story", "twice")
        return trc("story", "{count} times", count=count)

    def listed(self, items: Iterable[str]) -> str:
        shown = list(dict.fromkeys(items))
        if len(shown) > _MOST_LISTED + 1:
            shown[_MOST_LISTED:] = [trc("story", "{count} more", count=len(shown) - _MOST_LISTED)]
        return all_of(shown)

    def aside(self, text: str) -> str:
        return tr(" ({text})", text=text) if text else ""

    def values(self, values: dict[str, Value]) -> str:
        """The labelled values in brackets, or nothing when there are none."""
        pairs = [
            tr(
                "{label}: {text}",
                label=describe(self.design, name, current_language()),
                text=self._value(value),
            )
            for name, value in self.shown(values).items()
        ]
        return self.aside(commas(pairs))

    def shown(self, values: dict[str, Value]) -> dict[str, Value]:
        """With secrets masked, and picked rows as the agent shows them."""
        masked = without_secret_columns(self.program, self.secrets.values(values))
        return with_items_as_shown(self.program, self.history.moment, masked) if masked else masked

    def _value(self, value: Value) -> str:
        return value_words(value)[:_LONGEST_QUOTE]
