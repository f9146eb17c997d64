"""One step in one sentence: the last thing that happened in it, and where that led."""

from dataclasses import dataclass

from designer.analysis.labels import duration
from designer.checks.finding import listed, named
from designer.expressions.describe import describe
from designer.i18n import current_language, tr
from designer.model import Design
from designer.values import shortened
from pages.widgets.components.labels import intent_words
from pages.widgets.components.tool_attempts import attempt_words
from simulator.conversation.event_words import operation_words, repair_name, task_event_words
from simulator.conversation.history import Step
from simulator.kernel import Program
from simulator.kernel import trace as h
from simulator.workspace import Conversation

_LONGEST_QUOTE = 70
_CAUSES = (h.Heard, h.Attempted, h.Arrived, h.Overridden, h.OperatorSaid, h.Planned)


def step_sentence(conversation: Conversation, step: Step) -> str:
    events = [entry.happening for entry in step.entries]
    last_cause = max((n for n, event in enumerate(events) if _is_a_cause(event)), default=0)
    program = conversation.program_at(step.entries[-1].record)
    return _Telling(conversation, step, program, events[last_cause], events[last_cause + 1 :]).sentence()


def _is_a_cause(event: h.TraceEvent) -> bool:
    return isinstance(event, _CAUSES) and not (isinstance(event, h.Attempted) and event.background)


@dataclass(frozen=True)
class _Telling:
    conversation: Conversation
    step: Step
    program: Program
    cause: h.TraceEvent
    since: list[h.TraceEvent]

    @property
    def design(self) -> Design:
        return self.program.design

    def sentence(self) -> str:
        what, (where, follows) = self._what(), self._where()
        if follows:
            return tr("{what}, so {where}.", what=what, where=where)
        return tr("{what}, and {where}.", what=what, where=where)

    def _quoted(self, text: str) -> str:
        return f"“{shortened(' '.join(self.conversation.secrets.text(text).split()), _LONGEST_QUOTE)}”"

    def _what(self) -> str:
        match cause := self.cause:
            case h.Heard():
                return self._hearing(cause)
            case h.Attempted() if cause.missing or cause.breaches:
                return attempt_words(self.design, cause)
            case h.Attempted():
                return self._calling(cause)
            case h.Arrived(event="timeout"):
                waited = sum(each.seconds for each in self.step.all(h.Waited))
                return tr("Nothing came in {time}", time=duration(waited)) if waited else tr("Time ran out")
            case h.Arrived():
                return tr("The agent got word of “{event}”", event=self.design.event_label(cause.event))
            case h.Overridden():
                return tr("A person overrode the agent")
            case h.OperatorSaid():
                return tr("A person replied {text}", text=self._quoted(cause.text))
            case h.Planned() if cause.flaw or not cause.steps:
                return tr("The agent had no plan that would work")
            case h.Planned():
                return tr("The agent made a plan")
        return self._without_a_cause()

    def _calling(self, attempt: h.Attempted) -> str:
        tool = named(self.design, "capabilities", attempt.capability)
        if attempt.matched and (operation := operation_words(self.design, attempt)):
            return tr("{tool} {operation}", tool=tool, operation=operation)
        outcome = self.design.outcome_label(attempt.capability, attempt.outcome)
        return tr("{tool} came back with “{outcome}”", tool=tool, outcome=outcome)

    def _without_a_cause(self) -> str:
        node, box = self.program.nodes.get(self.step.state), named(self.design, "states", self.step.state)
        before, after = self.step.before.variables, self.step.after.variables
        if said := [each.text for each in self.step.all(h.Said) if each.text]:
            return tr("The agent said {text}", text=self._quoted(said[0]))
        if isinstance(self.cause, h.Entered) and self.cause.after_task:
            return tr("The agent came back to {box} after its task", box=box)
        if node and node.state.kind == "ask" and self.step.has(h.Took):
            return tr("The agent had no need to ask")
        if changed := [name for name, value in after.items() if before.get(name) != value]:
            return tr("The agent set {values}", values=listed(self.design, "variables", changed))
        return tr("The agent reached {box}", box=box)

    def _hearing(self, heard: h.Heard) -> str:
        meaning = heard.meaning
        if meaning is None:
            return tr("The customer said nothing")
        text = self._quoted(heard.text) if heard.text else tr("the message")
        if meaning.confidence < self.design.settings.min_confidence and meaning.intent:
            return tr("The agent was not sure enough about {text}", text=text)
        intents = intent_words(self.design, meaning)
        kept = listed(self.design, "variables", [n for n in meaning.values if n not in heard.dropped])
        if intents and kept:
            words = {"text": text, "intents": intents, "values": kept}
            return tr("The agent understood {text} as {intents}, noting {values}", **words)
        if kept:
            return tr("The agent took {values} from {text}", values=kept, text=text)
        if intents:
            return tr("The agent understood {text} as {intents}", text=text, intents=intents)
        if meaning.values or meaning.unsure:
            values = listed(self.design, "variables", list(meaning.values | meaning.unsure))
            return tr("The agent could not settle {values} from {text}", values=values, text=text)
        if "no_match" in heard.events and any(isinstance(each, h.Missed) for each in self.since):
            return tr("The agent did not understand {text}", text=text)
        return tr("The customer said {text}", text=text)

    def _where(self) -> tuple[str, bool]:
        """Where the step led, and whether that follows from its cause."""
        steps, is_caused = self.conversation.history.steps, _is_a_cause(self.cause)
        following = steps[self.step.number].state if self.step.number < len(steps) else ""
        box = following and named(self.design, "states", following)
        for event in reversed(self.since):
            match event:
                case h.Ended():
                    return self._ending(event), False
                case h.Took():
                    return self._arrow(event)
                case h.TaskStarted() | h.TaskEnded():
                    words = task_event_words(self.design, event)[1]
                    if box:
                        words = tr("{event}, which led to {box}", event=words, box=box)
                    return words, False
                case h.Repaired(name=name) if name != "rephrase":
                    repair = repair_name(event)
                    if box and following != self.step.state:
                        return tr("the repair “{repair}” led to {box}", repair=repair, box=box), True
                    return tr("the repair “{repair}” took over", repair=repair), True
        if box and following != self.step.state:
            return tr("the conversation went on to {box}", box=box), False
        if any(isinstance(each, h.Proposed) for each in self.since):
            return tr("it checked with the customer first"), is_caused
        if isinstance(self.cause, h.Heard) and any(isinstance(each, h.Missed) for each in self.since):
            return tr("it asked again, since no arrow here takes that"), False
        if isinstance(self.cause, h.Heard):
            return tr("it stayed here to ask for what it still needs"), False
        if self.conversation.history.moment.awaiting == "message":
            return tr("it is the customer's turn"), False
        return tr("the conversation is waiting here"), False

    def _arrow(self, took: h.Took) -> tuple[str, bool]:
        box, route = named(self.design, "states", took.to), self.program.route(took.source, took.arrow)
        tried = [each for each in self.since if isinstance(each, h.Tried)]
        trials = tried[-1].trials if tried else []
        if route and route.arrow.when:
            condition = describe(self.design, route.arrow.when, current_language())
            words = tr("the conversation went on to {box} because {condition}", box=box, condition=condition)
            return self.conversation.secrets.text(words), False
        if any(trial.verdict == "false" and not trial.anywhere for trial in trials):
            return tr("the conversation went on to {box}, as no other arrow's condition held", box=box), False
        if route and not route.events and (onward := self.design.flow.states.get(took.source)):
            if len(onward.next) == 1:
                return tr("the only arrow from here led to {box}", box=box), False
            return tr("the conversation went on to {box}", box=box), _is_a_cause(self.cause)
        if route and "no_match" in route.events and isinstance(self.cause, h.Heard):
            return tr("the arrow for a message that is not understood led to {box}", box=box), False
        return tr("the conversation went on to {box}", box=box), _is_a_cause(self.cause)

    @staticmethod
    def _ending(ended: h.Ended) -> str:
        if ended.reason == "left":
            return tr("the customer left")
        if ended.reason == "no_match":
            return tr("the conversation stopped, since no arrow here takes that")
        if ended.outcome == "stuck":
            return tr("the conversation got stuck here")
        if ended.outcome == "loop":
            return tr("the conversation was stopped for going round in circles")
        if ended.outcome == "handoff":
            return tr("the conversation was handed to a person")
        return tr("the conversation ended here")
