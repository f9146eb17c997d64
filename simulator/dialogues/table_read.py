"""Draws dialogues into a design: it follows what the design already says, and branches where they part."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from designer.edits import Draft, place_of
from designer.edits.flow import with_arrow_ids
from designer.edits.outcomes import add_outcome
from designer.errors import InputError
from designer.i18n import speaking, tr
from designer.model import Design, validate
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.scenarios import Scenario
from designer.text.normalize import language_of
from designer.values import Value, shortened
from simulator.dialogues.labels import asks_what_else, box_label, outcome_of, request_label
from simulator.dialogues.lines import Dialogue, Exchange, is_the_same_line, read_dialogues
from simulator.dialogues.rehearsal import Rehearsal, Script, Take, is_alike
from simulator.dialogues.replies import Way, add_box, plans_for
from simulator.dialogues.values import with_placeholders
from simulator.kernel import ConversationState, KernelEngine, Node, Route
from simulator.kernel.trace import Took
from simulator.nlu.builtin_intents import read_builtin
from simulator.scenarios import run_scenario
from simulator.scenarios.record import scenario_from

_LONGEST_QUOTE = 40
# A dialogue's other turn of events is rarer than the first.
_RARER = Decimal("0.25")


@dataclass(frozen=True)
class Drawn:
    design: Design
    # What was left out or decided, in sentences.
    notes: list[str]


def draw_dialogues(design: Design, text: str) -> Drawn:
    dialogues, design = read_dialogues(text), with_arrow_ids(design)
    if not design.flow.states:
        design = validate(design.document() | {"language": language_of(text)})
    notes = []
    for dialogue in dialogues:
        reading = _TableRead(Rehearsal(design), dialogue)
        reading.draw()
        design = reading.stage.design
        notes += reading.notes
    return Drawn(design, list(dict.fromkeys(notes)))


@dataclass
class _TableRead:
    stage: Rehearsal
    dialogue: Dialogue
    script: Script = field(default_factory=Script)
    notes: list[str] = field(default_factory=list)
    # The first reply that got an arrow of its own. Its scenario is named after that.
    parting: str = ""

    def draw(self) -> None:
        self._drop_parting_thanks()
        self._open()
        for exchange in self.dialogue.exchanges:
            if self._waits_for(exchange):
                before, heard = (
                    self.stage.play(self.script).moment,
                    self.stage.hear(self.script, exchange.user),
                )
                if not self._follow(exchange, before, heard):
                    self._branch(exchange, before, heard)
        if self.dialogue.directions:
            self.notes.append(
                tr("Nobody says “{text}”, so it was left out.", text=_quote(self.dialogue.directions[0]))
            )
        self._add_scenario()

    def _drop_parting_thanks(self) -> None:
        """Or the agent would wait for them before it ends."""
        *earlier, last = self.dialogue.exchanges
        is_unasked = bool(earlier) and not _is_a_question(earlier[-1].agent[-1])
        if is_unasked and not last.agent and read_builtin(last.user).whole:
            self.dialogue.exchanges.pop()

    def _open(self) -> None:
        design, opening = self.stage.design, self.dialogue.opening
        if not design.flow.states:
            with speaking(design.language):
                self._say(draft := Draft(design), Way(None), opening or [tr("How can I help?")], False, {})
            self.stage = _staged(draft)
        elif not self.stage.says(self.stage.play(self.script), opening):
            self.notes.append(
                tr("The agent keeps its own greeting in place of “{text}”.", text=_quote(opening[-1]))
            )

    def _waits_for(self, exchange: Exchange) -> bool:
        """Makes the last box a question if the conversation ended there."""
        moment = self.stage.play(self.script).moment
        if moment.awaiting == "message":
            return True
        if moment.over and not exchange.agent:
            return False
        state = self.stage.design.flow.states[moment.state]
        if moment.over and state.kind in ("step", "end") and not state.next:
            box = (draft := Draft(self.stage.design)).need(place_of("states", moment.state))
            box.pop("outcome", None)
            box["kind"] = "ask"
            self.stage = _staged(draft)
            return True
        raise InputError(
            tr(
                "Line {number}: the user cannot speak here, because “{box}” is no question.",
                number=exchange.line_number,
                box=self.stage.design.label_of("states", moment.state),
            )
        )

    def _follow(self, exchange: Exchange, before: ConversationState, heard: Take) -> bool:
        """Whether the design has this reply already. It learns the user's words if it needs to."""
        stage, node = self.stage, self.stage.program.nodes[before.state]
        is_a_loose_end = not (node.state.next or node.is_menu)
        for intent, take in self._readings(node, heard):
            # An answer to a question with no arrows has yet to be drawn, wherever it falls through to.
            is_drawn = not is_a_loose_end or bool(exchange.agent and intent in stage.design.intents)
            if is_drawn and stage.says(take, exchange.agent):
                self._teach(intent, exchange.user)
                self.script = take.script
                return True
        if before.question and not heard.was_missed and _intent_of(heard) in ("affirm", "deny"):
            self.notes.append(
                tr("After “{text}” the agent keeps its built-in line.", text=_quote(exchange.user))
            )
            self.script = heard.script
            return True
        return False

    def _readings(self, node: Node, heard: Take) -> Iterator[tuple[str | None, Take]]:
        stage = self.stage
        yield from ((_intent_of(heard), take) for take in stage.with_each_outcome(heard))
        requests = (task.intent for task in stage.design.tasks.values())
        for intent in dict.fromkeys([*node.named_events, *requests]):
            if intent in stage.design.intents and intent not in BUILT_IN_INTENTS:
                yield from ((intent, take) for take in stage.with_each_outcome(stage.take_as(heard, intent)))

    def _teach(self, intent: str | None, message: str) -> None:
        known = self.stage.design.intents.get(intent or "")
        if known and intent and not any(is_the_same_line(message, each) for each in known.examples):
            (draft := Draft(self.stage.design)).put(
                ("intents", intent, "examples"), [*known.examples, message]
            )
            self.stage = _staged(draft)

    def _branch(self, exchange: Exchange, before: ConversationState, heard: Take) -> None:
        stage, node = self.stage, self.stage.program.nodes[before.state]
        if route := self._route_meant(node, heard, exchange.user):
            self._fork(exchange, node, route, heard)
            return
        with speaking(stage.design.language):
            for plan in plans_for(stage.design, node, before, exchange.user):
                way = plan(draft := Draft(stage.design))
                if self._try(exchange, draft, way, before.variables):
                    is_a_value = bool(way.fills) and way.source == node.id and not way.arrow
                    self.parting = self.parting or ("" if is_a_value else exchange.user)
                    return
        raise InputError(
            tr(
                "Line {number}: at “{box}” the agent takes “{text}” to mean something else. Reword it.",
                number=exchange.line_number,
                box=stage.design.label_of("states", node.id),
                text=_quote(exchange.user),
            )
        )

    def _try(self, exchange: Exchange, draft: Draft, way: Way, values: dict[str, Value]) -> bool:
        """Keeps the draft if the reply really fills its variables, and reaches the new boxes."""
        if way.fills:
            # Its arrow is not drawn yet, so no placeholder can be written before this.
            message = _staged(draft).hear(self.script, exchange.user).script.messages[-1]
            # A doubtful reading becomes certain once it is an example.
            read = message.meaning.unsure | message.meaning.values
            if not read.keys() >= set(way.fills):
                return False
            values = values | read
            _keep_as_examples(draft, {name: values[name] for name in way.fills})
        last = self._say(draft, way, exchange.agent, exchange is self.dialogue.exchanges[-1], values)
        take = (stage := _staged(draft)).hear(self.script, exchange.user)
        if last not in take.entered:
            return False
        self.stage, self.script = stage, take.script
        return True

    def _route_meant(self, node: Node, heard: Take, message: str) -> Route | None:
        """The arrow that the reply took, if it is drawn for just such a reply."""
        took = next((each for each in heard.turn if isinstance(each, Took)), None)
        route = self.stage.program.route(node.id, took.arrow) if took and took.source == node.id else None
        if route is None or route.arrow not in node.state.next:
            return None
        intent, intents = _intent_of(heard) or "", self.stage.design.intents
        if intent in route.events:
            examples = intents[intent].examples if intent in intents else []
            return (
                route if intent in BUILT_IN_INTENTS or any(is_alike(message, e) for e in examples) else None
            )
        is_an_answer = bool(node.collect) and not intent and not read_builtin(message).intent
        return route if is_an_answer or (node.wants_a_yes and intent == "affirm") else None

    def _fork(self, exchange: Exchange, node: Node, route: Route, heard: Take) -> None:
        """The user says the same and the agent something else, so a tool's result must be what differs."""
        design, label = self.stage.design, box_label(exchange.agent[0] if exchange.agent else exchange.user)
        draft, check = Draft(design), route.to
        target = design.flow.states[check]
        with speaking(design.language):
            if not (target.kind == "call" and len(target.use) == 1 and not target.plans):
                tool = draft.add("capabilities", name := tr("Check"))
                check = add_box(draft, Way(None, task=node.task), name, kind="call", use=[tool])
                draft.add_arrow(check, to=route.to)
                draft.need(draft.arrow_places()[route.arrow.id])["to"] = check
            else:
                tool = target.use[0]
            draft = Draft(validate(draft.document))
            outcome = add_outcome(draft, tool, shortened(label, _LONGEST_QUOTE))
        outcomes = draft.need(("capabilities", tool, "outcomes"))
        outcomes[outcome]["weight"] = (
            max(each.get("weight", Decimal(1)) for each in outcomes.values()) * _RARER
        )
        values = heard.records[len(self.stage.play(self.script).records)].moment.variables
        is_last = exchange is self.dialogue.exchanges[-1]
        last = self._say(
            draft, Way(check, {"event": [outcome], "position": 0}, node.task), exchange.agent, is_last, values
        )
        stage = _staged(draft)
        takes = stage.with_each_outcome(stage.play(heard.script))
        if not (take := next((each for each in takes if last in each.entered), None)):
            raise InputError(
                tr(
                    "Line {number}: the agent already answers “{text}” in another way.",
                    number=exchange.line_number,
                    text=_quote(exchange.user),
                )
            )
        self.stage, self.script, self.parting = stage, take.script, self.parting or label
        self.notes.append(
            tr(
                "After “{text}” the agent has two answers, so the tool “{tool}” decides between them.",
                text=_quote(exchange.user),
                tool=stage.design.label_of("capabilities", tool),
            )
        )

    def _say(self, draft: Draft, way: Way, lines: list[str], is_last: bool, values: dict[str, Value]) -> str:
        """Adds a box for each line, and gives the last. That one asks, or else ends the conversation."""
        design, box = validate(draft.document), ""
        if way.task and lines and asks_what_else(lines[-1]):
            # The agent asks that by itself when a task is over.
            lines, is_last = lines[:-1], True
        outcome = outcome_of(lines)
        if way.is_a_refusal and outcome == "success":
            outcome = "failure" if way.task else "abandoned"
        for number, line in enumerate(lines or [""], 1):
            wording, label = with_placeholders(design, line, values)
            fields: dict[str, Value] = {"say": wording} if line else {}
            if number >= len(lines):
                asks = not is_last or _is_a_question(line)
                fields |= {"kind": "ask"} if asks else {"kind": "end", "outcome": outcome}
            with speaking(design.language):
                box = add_box(draft, way, box_label(label) or tr("End"), **fields)
            way = Way(box, task=way.task)
        return box

    def _add_scenario(self) -> None:
        stage = self.stage
        take = stage.play(self.script)
        scenario = scenario_from(stage.program, stage.language, take.history)
        variables = stage.design.variables
        given = {
            name: value
            for name, value in take.moment.variables.items()
            if name in stage.program.collected and value is not None and not variables[name].secret
        }
        # Not the exact path, which the next dialogue or a tool drawn later may lengthen.
        expect = {"outcome": take.moment.outcome, "visited": list(dict.fromkeys(take.history.path))}
        scenario["expect"] = expect | ({"variables": given} if given else {})
        written = Scenario.model_validate(scenario)
        if any(
            (each.script, each.force) == (written.script, written.force)
            for each in stage.design.scenarios.values()
        ):
            return
        label = self.dialogue.title or request_label(
            self.parting or stage.design.label_of("states", take.moment.state)
        )
        (draft := Draft(stage.design)).add("scenarios", label, **scenario)
        self.stage = _staged(draft)
        if not run_scenario(KernelEngine(stage.program), stage.language, written).passed:
            self.notes.append(tr("The scenario “{name}” does not pass yet.", name=label))


def _staged(draft: Draft) -> Rehearsal:
    return Rehearsal(validate(draft.document))


def _intent_of(take: Take) -> str | None:
    return take.script.messages[-1].meaning.intent


def _is_a_question(line: str) -> bool:
    return line.rstrip().endswith(("?", "？"))


def _quote(text: str) -> str:
    return shortened(text, _LONGEST_QUOTE)


def _keep_as_examples(draft: Draft, values: dict[str, Value]) -> None:
    for name, value in values.items():
        variable = draft.need(("variables", name))
        if (
            variable.get("type", "text") == "text"
            and not variable.get("secret")
            and not variable.get("examples")
        ):
            variable["examples"] = [value]
