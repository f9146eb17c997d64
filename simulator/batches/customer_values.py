"""The values that a customer gives at one turn: its facts, made-up ones, picks, and slips."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, islice, product

from designer.expressions.tables import cell_key
from designer.model.scenarios import Persona
from designer.model.value_checks import value_error
from designer.values import Value, show
from simulator import kernel
from simulator.batches.contradictions import Known, agrees
from simulator.batches.facts import Fact, as_value_of
from simulator.batches.rng import topic
from simulator.batches.sample_rows import SampleRows
from simulator.batches.service import Judge
from simulator.batches.user_state import Agenda, Decision, Held, Reply, Request, held
from simulator.batches.wants import Wants
from simulator.kernel import ConversationState, Meaning, Message, Node, Program

_MOST_ITEMS_DRAWN = 10
_MOST_ALTERNATIVES_TRIED = 50


@dataclass(frozen=True)
class Mind:
    """What stays the same in all of a persona's conversations."""

    program: Program
    persona: Persona
    facts: dict[str, Fact]
    wants: Wants
    rows: SampleRows
    judge: Judge
    # By state: the variables that its question reads back, each with the fields, or "" for all of it.
    shown: dict[str, dict[str, set[str]]]
    # The answers that an ask's arrows name, by the persona's preferences.
    picks: Callable[[Node, Decimal], list[Reply]]
    # By variable: values to make up, and how many of the first are drawn from.
    made_up: Callable[[str], tuple[list[Value], int]]
    # By want: the values that it avoids, because the design would turn the request down.
    turned_down: Callable[[str], frozenset[Held]]


def evenly(about: int, agendas: Iterable[Agenda]) -> Decision:
    return Decision(about, [(agenda, Decimal(1)) for agenda in agendas])


class Values:
    def __init__(
        self,
        mind: Mind,
        moment: ConversationState,
        agenda: Agenda,
        known: Known,
        own_row: dict[str, int],
        emotion: Decimal,
    ) -> None:
        self.mind, self.program, self.moment, self.emotion = mind, mind.program, moment, emotion
        self.agenda, self.request, self.known = agenda, agenda.request or Request(), known
        self._offered: dict[str, list[Value]] = {}
        self._own_rows = dict(agenda.rows) | own_row

    @property
    def has_stated_facts(self) -> bool:
        return bool(self.mind.facts or self.mind.persona.row)

    def contradicts(self, name: str, value: Value) -> bool:
        return bool(self.mind.judge.contradictions(name, value, self.known))

    def sounds_wrong(self, name: str, fields: set[str]) -> bool:
        """Whether a variable contradicts a fact in the part of it that is read back."""
        value = kernel.value_of(self.program, self.moment, name)
        wrong = set(self.mind.judge.contradictions(name, value, self.known))
        if "" not in fields or not wrong:
            return not wrong.isdisjoint({name, *fields})
        if name not in self.program.item_lists or name in wrong:
            return True
        items = value if isinstance(value, list) else [value]
        return any(wrong & self._fields_shown(name, item) for item in items)

    def _fields_shown(self, name: str, item: Value) -> set[str]:
        seen = set(map(cell_key, kernel.shown_values(self.program, self.moment, name, item)))
        return (
            {field for field, cell in item.items() if cell_key(cell) in seen}
            if isinstance(item, dict)
            else set()
        )

    def is_picked(self, name: str) -> bool:
        """Whether its value is a whole item of a list, which the customer cannot know beforehand."""
        return name in self.program.item_lists and self.program.variables[name].type in ("record", "list")

    def make_up(self, names: Iterable[str]) -> Decision | None:
        """Draws the first of these facts that the customer lacks."""
        name = next((n for n in names if n not in self.known.facts and not self.is_picked(n)), None)
        if name is None:
            return None
        if agendas := list(self._from_rows(name)):
            avoided = self.mind.turned_down(self.request.want)
            eligible = [each for each in agendas if avoided.isdisjoint(each.looked_up)]
            return evenly(topic("row", name), eligible or agendas)
        items = self._items(name)[:_MOST_ITEMS_DRAWN]
        values, count = (items, len(items)) if items else self.mind.made_up(name)
        fresh = [value for value in values if held(name, value) not in self.request.refused] or values
        drawn = self._eligible(name, fresh[:count]) or [None]
        invented = (self.agenda._replace(invented=(*self.agenda.invented, held(name, v))) for v in drawn)
        return evenly(topic("invented", name), invented)

    def _eligible(self, name: str, values: list[Value]) -> list[Value]:
        avoided = self.mind.turned_down(self.request.want)
        return [value for value in values if not avoided or held(name, value) not in avoided] or values

    def _from_rows(self, name: str) -> Iterator[Agenda]:
        mind, program, agenda, facts = self.mind, self.program, self.agenda, self.known.facts
        tasks = [self.moment.task, *mind.wants.tasks_for(self.request.want)]
        lookup = mind.rows.lookup_of(name, tasks)
        if lookup is None:
            return
        table = lookup.operation.table
        for position in mind.rows.positions(
            lookup, self.moment, facts, self._own_rows, self.request.refused, tasks
        ):
            row = program.design.tables[table][position]
            # Its other columns serve variables of the same name that no tool matches on.
            alike = {n: n for n in row if n in program.collected and not mind.rows.lookup_of(n, ())}
            cells = (
                held(each, as_value_of(program.variables[each], row[column]))
                for each, column in (alike | lookup.columns).items()
                if each not in facts and not self.is_picked(each) and row.get(column) is not None
            )
            found = tuple(each for each in cells if self._is_allowed(each))
            if any(each.name == name for each in found):
                rows = tuple(({table: position} | dict(agenda.rows)).items())
                yield agenda._replace(looked_up=agenda.looked_up + found, rows=rows)

    def _is_allowed(self, fact: Held) -> bool:
        return not value_error(self.program.variables[fact.name], fact.value)

    def reconsidered(self, names: Sequence[str]) -> Agenda:
        """After the agent has asked for these values once more: other ones, where the customer has any."""
        agenda, request, facts = self.agenda, self.request, self.known.facts
        refused = request.refused | {held(name, facts[name]) for name in names if name in facts}
        instead = {each.name: each for each in request.instead}
        for name in filter(self.mind.facts.__contains__, names):
            others = (held(name, value) for value in self._options_of(name))
            instead[name] = next((each for each in others if each not in refused), held(name, facts[name]))
        looked_up, invented = (
            tuple(each for each in made_up if each.name not in names)
            for made_up in (agenda.looked_up, agenda.invented)
        )
        forgotten = {each.name for each in (*agenda.looked_up, *agenda.invented)}.intersection(names)
        tables = {each.operation.table for each in self.mind.rows.lookups if forgotten & each.columns.keys()}
        changes = forgotten or any(not agrees(facts[n], instead[n].value) for n in names if n in instead)
        rows = tuple(row for row in agenda.rows if row[0] not in tables)
        return agenda._replace(looked_up=looked_up, invented=invented, rows=rows).with_request(
            told=request.told.difference(names),
            refused=refused,
            instead=tuple(instead.values()),
            weariness=request.weariness + (1 if changes or any(map(self.is_picked, names)) else 2),
        )

    def _options_of(self, name: str) -> Iterator[Value]:
        fact = self.mind.facts.get(name)
        count = min(len(fact.values), _MOST_ALTERNATIVES_TRIED) if fact else 0
        return (fact[number] for number in range(count) if fact)

    def giving(self, names: Sequence[str], agenda: Agenda, intent: str | None = None) -> list[Reply]:
        """The messages that give these variables, all equally likely. One value may be a slip."""
        replies = []
        for choice in islice(product(*map(self._choices, names)), _MOST_ITEMS_DRAWN):
            values = dict(zip(names, choice, strict=True))
            request = agenda.request or Request()
            accepted = request.accepted.union(*(self._seen_in(*each) for each in values.items()))
            then = agenda.with_request(accepted=accepted, slip="" if request.slip in names else request.slip)
            slips = self._slips(values) if request.will_slip else {}
            for name, wrong in slips.items():
                slipped = agenda.with_request(will_slip=False, slip=name, told=request.told.difference(names))
                replies.append(Reply(self._message(values | {name: wrong}, intent), agenda=slipped))
            replies += [] if slips else [Reply(self._message(values, intent), agenda=then)]
        return replies

    def _message(self, values: dict[str, Value], intent: str | None) -> Message:
        context = kernel.Context(self.program, self.moment, explain=False)
        words = (
            context.item_text(name, item) if name in self.program.item_lists else show(item)
            for name, value in values.items()
            for item in (value if isinstance(value, list) else [value])
        )
        return Message(Meaning(intent, values=values, emotion=self.emotion), ", ".join(words))

    def _items(self, name: str) -> list[Value]:
        program, moment = self.program, self.moment
        if name not in self._offered:
            has_items = name in program.item_lists and kernel.has_its_list(program, moment, name)
            self._offered[name] = kernel.items_on_offer(program, moment, name) if has_items else []
        return self._offered[name]

    def _choices(self, name: str) -> list[Value]:
        """Its fact or, from a list, the items that contradict the fewest of its facts."""
        fact, variable = self.known.facts.get(name), self.program.variables[name]
        items = self._items(name) if self._is_asked_or_picked(name) else []
        if not items:
            return [fact]
        if variable.type == "list" and isinstance(fact, list):
            named = [next((item for item in items if agrees(each, item)), None) for each in fact]
            if named and None not in named:
                return [named]
        faults = [len(self.mind.judge.contradictions(name, item, self.known)) for item in items]
        fewest = min(faults)
        fitting = (item for item, count in zip(items, faults, strict=True) if count == fewest)
        return self._eligible(name, [as_value_of(variable, i) for i in islice(fitting, _MOST_ITEMS_DRAWN)])

    def _is_asked_or_picked(self, name: str) -> bool:
        """If not, the list is still to come, or is left from another request."""
        return name in self.program.nodes[self.moment.state].asks_for or name == self.request.slip

    def _seen_in(self, name: str, value: Value) -> Iterator[Held]:
        """A picked item does not contradict the facts with what the customer saw of it, or did not mind."""
        if name not in self.program.item_lists or not self._items(name):
            return
        if self.contradicts(name, value):
            yield held(name, value)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict):
                for field, cell in item.items():
                    if field in self.known.facts:
                        differs = not agrees(self.known.facts[field], cell)
                        counts = differs and field in self._fields_shown(name, item)
                    else:
                        counts = field in self.program.collected
                    yield from [held(field, cell)] if counts else ()

    def _slips(self, values: dict[str, Value]) -> dict[str, Value]:
        """A wrong value for each variable that can have one, apart from those of a required task."""
        program, want = self.program, self.request.want
        required = self.mind.wants.required_by(want)
        spared = {name for task in required for name in program.tasks[task].variables}
        wrong = {name: self._wrong_value(name) for name in values if name not in spared}
        return {name: value for name, value in wrong.items() if value is not None}

    def _wrong_value(self, name: str) -> Value:
        program, variable = self.program, self.program.variables[name]
        if program.nodes[self.moment.state].collects_consent:
            return None
        lookup = self.mind.rows.lookup_of(name, [self.moment.task])
        rows = program.design.tables[lookup.operation.table] if lookup else []
        cells = (row.get(lookup.columns[name]) for row in rows if lookup)
        others = chain(self._options_of(name), cells, self.mind.made_up(name)[0])
        candidates = self._items(name) or ([] if self.is_picked(name) else others)
        values = (as_value_of(variable, each) for each in candidates if each is not None)
        return next(
            (v for v in values if self.contradicts(name, v) and self._is_allowed(held(name, v))), None
        )
