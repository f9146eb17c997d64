"""The inputs that a search tries at a state: one for each way in which the design can react."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import islice, product

from designer.expressions.reads import ANY, Quantity, Reads, note_reads
from designer.model.builtins import BUILT_IN_EVENTS, BUILT_IN_INTENTS, REPAIR_INTENTS
from designer.values import Value, leaves
from simulator import kernel
from simulator.explore.boundary_values import BoundaryValues, refused_value
from simulator.kernel import (
    ConversationState,
    Input,
    Message,
    Node,
    paused_variables,
    still_to_collect,
    time_left,
    with_needed,
)
from simulator.runner.mock_messages import (
    attaching,
    can_be_said,
    giving,
    giving_at,
    off_topic,
    requesting,
    saying,
    unnamed_event,
)
from simulator.runner.mock_values import mock_values
from simulator.statespace import ReadSet
from simulator.statespace.liveness import Liveness
from simulator.statespace.read_set import assignments_of

_MOST_COMBINATIONS = 200
_A_LONG_WAIT = Decimal(60 * 24 * 3600)


class ProbeInputs:
    def __init__(self, read_set: ReadSet, liveness: Liveness) -> None:
        self._read_set, self._program = read_set, read_set.program
        self._liveness = liveness
        self._values = BoundaryValues(read_set)
        self._written = {write.variable for write in assignments_of(self._program)} | self._program.collected
        self._written |= {tool.operation.into for tool in self._program.tools.values() if tool.operation}
        self._tested: dict[str, list[str]] = {}
        self._plain_messages: dict[str, list[Message]] = {}
        message = Quantity("built_in", "message")
        self._words = [
            w for w in leaves([t.constant for t in read_set.tests(message)]) if isinstance(w, str) and w
        ]
        # Inputs come in rounds, likeliest first. The later rounds are only for states that take messages.
        self.rounds = [self._likely, self._unlikely, self._far_fetched]
        self.rounds += [self._twists] if self._program.tasks else []
        self._task_of = {task.intent: name for name, task in self._program.tasks.items() if task.intent}
        if message in read_set.reads.whole:
            self._words += [
                text for entry in self._program.design.knowledge.values() for text in entry.questions
            ][:1]
        # A design that reads the whole message cannot be searched completely.
        self.left_some_out = message in read_set.reads.whole

    @property
    def left_rows_out(self) -> bool:
        return self._values.tables.left_some_out

    def _likely(self, moment: ConversationState) -> Iterator[Input | None]:
        """The inputs that the design expects, and the commonest others. None continues after a pause."""
        program = self._program
        if moment.entering is not None:
            yield None
        elif attempt := kernel.open_attempt(program, moment):
            results = program.tools[attempt.capability].results
            by_chance = attempt.odds and not any(results[name].when for name in attempt.odds)
            outage = moment.outages.get(attempt.capability)
            rare = [
                name
                for name, result in results.items()
                if by_chance and not (result.when or outage) and (outage is None or not result.outcome.lasts)
            ]
            likeliest_first = sorted(attempt.odds, key=attempt.odds.__getitem__, reverse=True)
            yield from map(kernel.ToolResult, dict.fromkeys([*likeliest_first, *rare]))
            if not attempt.odds:
                yield kernel.NoOutcome()
        elif moment.awaiting == "choice":
            yield from (kernel.Choose(route.key) for route in kernel.open_choices(program, moment))
        elif moment.awaiting == "event":
            yield from self._at_a_wait(program.nodes[moment.state], moment)
        else:
            node = program.nodes[moment.state]
            yield from (kernel.Choose(route.key) for route in node.offers)
            yield from self._giving(node, moment)
            if (
                "attachment" in node.named_events
                or Quantity("built_in", "attachment") in self._read_set.reads
            ):
                yield attaching()
            yield from self._first_requests(moment) if node.is_menu else ()
            yield from (message for message in self._saying(node) if _is_expected(node, moment, message))

    def _unlikely(self, moment: ConversationState) -> Iterator[Input]:
        node = self._program.nodes[moment.state]
        if moment.awaiting == "message":
            yield from (message for message in self._saying(node) if not _is_expected(node, moment, message))
            yield from () if node.is_menu else self._first_requests(moment)
            yield kernel.Silence()
            yield from self._volunteering(node, moment)
        elif self._program.anywhere:
            yield from self._saying(node)
        yield from self._delays(moment)

    def _far_fetched(self, moment: ConversationState) -> Iterator[Input]:
        program, node = self._program, self._program.nodes[moment.state]
        if moment.awaiting == "message":
            yield from () if program.tasks else self._correcting(node, moment)
            offered = [*(saying(program, r.label) for r in node.offers), *self._first_requests(moment)]
            yield from self._variations([*offered, *self._giving(node, moment), *self._saying(node)], moment)
        elif program.anywhere:
            yield from self._variations(self._saying(node), moment)

    def _first_requests(self, moment: ConversationState) -> list[Message]:
        return [] if moment.requested else [saying(self._program, intent) for intent in self._task_of]

    def _twists(self, moment: ConversationState) -> Iterator[Input]:
        """What makes more of a conversation than one task, answered question by question."""
        if moment.awaiting != "message":
            return
        program, intents = self._program, list(self._task_of)
        yield from self._correcting(program.nodes[moment.state], moment)
        if moment.requested:
            yield from (saying(program, intent) for intent in intents)
            return
        for intent, following in zip(intents, [*intents[1:], *intents[:1]], strict=True):
            if following != intent:
                yield requesting(program, moment, intent, also=following)
            if values := self._all_at_once(self._task_of[intent], moment):
                yield requesting(program, moment, intent, values)

    def _all_at_once(self, task: str, moment: ConversationState) -> dict[str, Value]:
        """A value for all that a task will ask. A pick that has no list yet is a guess."""
        program, values = self._program, dict[str, Value]()
        tasks = with_needed(program, [task], runs=True)
        for name in (n for node in program.nodes.values() if node.task in tasks for n in node.asks_for):
            known = self._values.of(name, _knowing(moment, values))
            for value in islice(known or mock_values(program.design, program.variables[name]), 1):
                values.setdefault(name, value)
        return values

    def _at_a_wait(self, node: Node, moment: ConversationState) -> Iterator[Input]:
        program, left = self._program, time_left(node, moment)
        own = [event for route in node.guarded for event in route.arrow.event]
        events = [
            kernel.OutsideEvent(name)
            for name in node.named_events
            if name != "timeout"
            and (name in own or not (name in BUILT_IN_EVENTS or name in program.design.intents))
        ]
        if node.dead_end or any(not arrow.event for arrow in node.state.next):
            events.append(unnamed_event(program, node))
        yield from events
        yield from (replace(event, set=news) for news in self._event_values(node, moment) for event in events)
        if left is not None:
            yield kernel.TimePasses(left)

    def _event_values(self, node: Node, moment: ConversationState) -> list[dict[str, Value]]:
        """Values for an outside event to carry: for the variables that the wait tests and nothing writes."""
        return self._combinations(
            [name for name in self._tested_at(node) if name not in self._written], moment
        )

    def _volunteering(self, node: Node, moment: ConversationState) -> Iterator[Message]:
        """Messages with values that this ask does not collect, but that one of its arrows tests."""
        unasked = self._program.collected.difference(node.state.collect)
        names = [name for name in self._tested_at(node) if name in unasked and moment.variables[name] is None]
        for some in [*([name] for name in names), *([names] if len(names) > 1 else [])]:
            yield from (giving_at(self._program, moment, each) for each in self._combinations(some, moment))

    def _tested_at(self, node: Node) -> list[str]:
        if node.id not in self._tested:
            reads = Reads()
            for route in node.tried_first:
                note_reads(self._program.compiler, route.arrow.when, reads)
            self._tested[node.id] = sorted(
                {q.name for q in (*reads.whole, *reads.tests) if q.kind == "variable"}
            )
        return self._tested[node.id]

    def _delays(self, moment: ConversationState) -> Iterator[Input]:
        reads, elapsed = self._read_set.reads, Quantity("built_in", "elapsed")
        for threshold in self._read_set.thresholds(elapsed):
            if threshold >= moment.elapsed:
                yield kernel.TimePasses(threshold - moment.elapsed + 1)
        if (elapsed in reads.whole or Quantity("built_in", "now") in reads) and moment.elapsed < _A_LONG_WAIT:
            yield kernel.TimePasses(_A_LONG_WAIT)

    def _saying(self, node: Node) -> list[Message]:
        """A message for each intent that an arrow here or a condition names, and one for all the others."""
        if node.id not in self._plain_messages:
            program, reads = self._program, self._read_set.reads
            known = [*program.design.intents, *BUILT_IN_INTENTS]
            all_count = Quantity("built_in", "intent") in reads or Quantity("asked", ANY) in reads
            named = list(node.named_events)
            named += [name for name in known if all_count or Quantity("asked", name) in reads]
            # At an ask, requests for tasks are tried apart from these.
            requests = self._task_of.keys() - node.named_events if node.kind == "ask" else set()
            taken = {*named, *REPAIR_INTENTS, *requests}
            named = [name for name in named if name not in requests]
            other = [name for name in program.design.intents if name not in taken][:1]
            # A repair that nothing names changes nothing.
            built_in = [name for name in BUILT_IN_INTENTS if name not in REPAIR_INTENTS]
            intents = [
                i for i in dict.fromkeys([*named, *built_in, *other]) if can_be_said(program.design, i)
            ]
            self._plain_messages[node.id] = [
                *(
                    saying(program, intent)
                    for intent in intents
                    if node.state.kind == "ask" or intent in known
                ),
                off_topic(program),
            ]
        return self._plain_messages[node.id]

    def _giving(self, node: Node, moment: ConversationState) -> Iterator[Message]:
        program = self._program
        missing = still_to_collect(program, moment)
        combinations = self._combinations(missing, moment)
        yield from (giving_at(program, moment, values) for values in combinations)
        if combinations and len(combinations[0]) > 1:
            yield from (giving_at(program, moment, {name: value}) for name, value in combinations[0].items())
        named = node.named_events
        for name in (missing or sorted(program.collected))[:1]:
            variable = program.design.variables[name]
            if "invalid" in named:
                yield giving({name: "?" if name in program.item_lists else refused_value(variable)})
            if "ambiguous" in named and variable.type != "list":
                picks = self._values.of(name, moment) if name in program.item_lists else []
                yield giving({name: list(islice(picks or mock_values(program.design, variable), 2))})

    def _correcting(self, node: Node, moment: ConversationState) -> Iterator[Message]:
        """Messages that replace a value given earlier, which the design may have checked already."""
        design, ahead = self._program.design, self._liveness.at(moment)

        def minds(quantity: Quantity) -> bool:
            return quantity in ahead and self._read_set.reads.minds_value(quantity)

        replaceable = self._program.collected - self._out_of_play(moment)
        known = {n: value for n, value in moment.variables.items() if n in replaceable and value is not None}
        others_of = {
            n: _extremes(self._values.of(n, moment)) for n in known if minds(Quantity("variable", n))
        }
        corrections = [{n: value} for n in others_of for value in others_of[n] if value != known[n]]
        if not corrections and "changed" in node.named_events:
            others = (
                {n: v} for n in known for v in mock_values(design, design.variables[n]) if v != known[n]
            )
            corrections = list(islice(others, 1))
        return (giving_at(self._program, moment, values) for values in corrections)

    def _out_of_play(self, moment: ConversationState) -> set[str]:
        """The variables of paused tasks, and of finished ones that no other task builds on."""
        program = self._program
        required = [task for task in moment.done if any(task in t.requires for t in program.tasks.values())]
        tasks = with_needed(program, [*required, *(frame.task for frame in moment.frames)], runs=True)
        in_use = {name for task in tasks for name in program.tasks[task].variables}
        return paused_variables(program, moment) | (set(moment.spent) - in_use)

    def _combinations(self, names: list[str], moment: ConversationState) -> list[dict[str, Value]]:
        if self._program.tables or self._program.item_lists:
            return self._dependent_combinations(names, moment)
        choices = {name: values for name in names if (values := self._values.of(name, moment))}
        if not choices:
            return []
        every = list(islice(product(*choices.values()), _MOST_COMBINATIONS + 1))
        if len(every) <= _MOST_COMBINATIONS:
            return [dict(zip(choices, values, strict=True)) for values in every]
        self.left_some_out = True
        usual = {name: values[0] for name, values in choices.items()}
        return [usual, *(usual | {name: value} for name, values in choices.items() for value in values[1:])]

    def _dependent_combinations(self, names: list[str], moment: ConversationState) -> list[dict[str, Value]]:
        """Each value is chosen knowing those before it, so that together they hit a row or are on offer."""
        lists, found = self._program.item_lists, [dict[str, Value]()]
        moment = _knowing(moment, dict.fromkeys(names))
        for name in sorted(names, key=lambda name: name in lists and bool(lists[name].reads)):
            choices = [(some, self._values.of(name, _knowing(moment, some))) for some in found]
            if sum(len(values) for _, values in choices) > _MOST_COMBINATIONS:
                self.left_some_out = True
                choices[1:] = [(some, values[:1]) for some, values in choices[1:]]
            found = [
                more for some, values in choices for more in [some | {name: v} for v in values] or [some]
            ]
        return [values for values in found if values]

    def _variations(self, messages: list[Message], moment: ConversationState) -> Iterator[Message]:
        reads, least = self._read_set.reads, self._program.design.settings.min_confidence
        moods: list[Decimal | None] = [None]
        if Quantity("built_in", "emotion") in reads:
            moods += self._values.levels("emotion", moment, Decimal(0), moment.emotion)
        sureness = {Decimal(1)}
        if Quantity("built_in", "confidence") in reads:
            sureness |= {*self._values.levels("confidence", moment, least, Decimal(1)), least / 2}
        yield from (Message(message.meaning, words) for words in self._words for message in messages)
        for emotion, confidence in product(moods, sorted(sureness, reverse=True)):
            if emotion is not None or confidence != 1:
                for message in messages:
                    meaning = replace(message.meaning, emotion=emotion, confidence=confidence)
                    yield Message(meaning, message.text)


def _extremes(values: list[Value]) -> list[Value]:
    return [min(values), max(values)] if len(values) > 2 and {*map(type, values)} == {Decimal} else values


def _knowing(moment: ConversationState, values: dict[str, Value]) -> ConversationState:
    known = moment.copy()
    known.variables.update(values)
    known.spent = tuple(name for name in moment.spent if name not in values)
    return known


def _is_expected(node: Node, moment: ConversationState, message: Message) -> bool:
    intent = message.meaning.intent
    if intent == "deny" and (moment.question or node.is_menu):
        return True
    agreed = "deny" if node.passes_on == "no" else "affirm"
    return intent in (agreed, "dont_know") or any(intent in route.events for route in node.guarded)
