"""The flow as numbered steps, each with what to do and where to go next."""

from collections.abc import Iterator
from itertools import chain

import networkx as nx

from designer.analysis.reachability import unreached_states
from designer.i18n import one_of, sentences, trc
from designer.model import Arrow, State
from designer.model.builtins import HERE, OUTCOME_KINDS
from designer.model.consent import passes_on, question_kind
from designer.model.events import waited_for
from designer.values import Value
from simulator.export.brief.markdown import Item
from simulator.export.common.prose import Prose
from simulator.export.tool_schemas import function_names

_GOES_WELL = {"affirm", "filled", "ok", "success"}


def _is_a_side_way(arrow: Arrow) -> bool:
    return not arrow.plain and (bool(arrow.when) or _GOES_WELL.isdisjoint(arrow.event))


class Steps:
    def __init__(self, prose: Prose) -> None:
        self._prose, self._design = prose, prose.design
        self.functions = function_names(self._design)
        # The steps outside any task are under "".
        self.by_task: dict[str, list[str]] = {task: [] for task in ("", *self._design.tasks)}
        unreached = unreached_states(self._design)
        for name in self._design.flow.states:
            if name not in unreached:
                self.by_task[self._design.task_of(name)].append(name)
        self.by_task = {task: self._in_order(task, names) for task, names in self.by_task.items() if names}
        self.numbers = {name: number for number, name in enumerate(chain(*self.by_task.values()), 1)}

    def _in_order(self, task: str, names: list[str]) -> list[str]:
        """Depth first, with the main way before the others."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(names)
        for name in names:
            arrows = sorted(self._design.flow.states[name].next, key=_is_a_side_way)
            graph.add_edges_from((name, arrow.to) for arrow in arrows if arrow.to in graph)
        ordered: list[str] = []
        for root in (self._design.start_of(task) if task else self._design.flow.first, *names):
            if root in graph:
                reached = list(nx.dfs_preorder_nodes(graph, root))
                ordered += reached
                graph.remove_nodes_from(reached)
        return ordered

    def named(self, name: str) -> str:
        if name not in self.numbers:
            return trc("brief", "a step that is yet to be written")
        label = self._design.label_of("states", name)
        return trc("brief", "step {number} ({label})", number=self.numbers[name], label=label)

    def tools(self, names: list[str]) -> str:
        return self._prose.joined(self.functions.get(name, name) for name in names)

    def asks_consent(self, name: str) -> bool:
        state = self._design.flow.states[name]
        if state.kind != "ask" or state.collect:
            return False
        takes_a_yes = passes_on(state) == "yes" or any("affirm" in arrow.event for arrow in state.next)
        return takes_a_yes and question_kind(state.say or state.label) == "consent"

    def item(self, name: str) -> Item:
        state, prose = self._design.flow.states[name], self._prose
        speech = trc("brief", "Ask: {line}") if state.kind == "ask" else trc("brief", "Say: {line}")
        told = [
            prose.sentence(self._design.label_of("states", name)),
            *self._writes(state.set),
            state.say and speech.format(line=prose.quoted(state.say, state.kind == "ask")),
            prose.sentence(prose.unsampled(prose.line(state.instruction))),
            *self._work(name, state),
        ]
        ways = list(self._ways(name, state)) if state.leads_on else []
        if len(state.next) == 1 and state.next[0].plain:
            told, ways = told + ways, []
        return Item(sentences(*told), ways, self.numbers[name])

    def _work(self, name: str, state: State) -> Iterator[str]:
        prose = self._prose
        if state.handoff and state.kind in ("wait", "end"):
            yield self.handover(state)
        match state.kind:
            case "ask":
                yield from self._asking(name, state)
            case "call" if state.plans:
                wanted, tools = prose.labels("variables", state.achieve), self.tools(state.use)
                yield trc("brief", "Find out {details}, choosing among {tools}.", details=wanted, tools=tools)
            case "call" if state.use:
                yield trc("brief", "Call {tools}.", tools=self.tools(state.use))
            case "task":
                yield trc("brief", "Do the task “{task}”.", task=self._design.label_of("tasks", state.run))
            case "wait" if state.timeout is not None:
                yield trc("brief", "Wait for up to {time}.", time=prose.duration(state.timeout))
            case "wait":
                yield trc("brief", "Wait.")
            case "return":
                yield trc("brief", "Go back to where you left off.")
            case "end":
                yield self._ending(name, state.outcome)
        if state.leads_on and not state.next and not self._design.is_menu(name):
            is_in_a_task = self._design.task_of(name)
            yield trc("brief", "The task ends.") if is_in_a_task else trc("brief", "The conversation ends.")

    def handover(self, state: State) -> str:
        role = (state.handoff and state.handoff.to) or trc("brief", "a person")
        known, included = self._design.variables, state.handoff.include if state.handoff else []
        details = self._prose.labels("variables", (n for n in included if n in known and not known[n].secret))
        if details:
            return trc("brief", "Hand over to {role}, passing on: {details}.", role=role, details=details)
        return trc("brief", "Hand over to {role}.", role=role)

    def _ending(self, name: str, outcome: str) -> str:
        if outcome == "handoff":
            return trc("brief", "A person takes over, and your part ends.")
        if outcome == "abandoned" or not self._design.task_of(name):
            return trc("brief", "The conversation ends.")
        return (
            trc("brief", "The task is done.")
            if outcome == "success"
            else trc("brief", "The task has failed.")
        )

    def _asking(self, name: str, state: State) -> Iterator[str]:
        prose, variables = self._prose, self._design.variables
        if self._design.is_menu(name):
            yield trc("brief", "Start the task that the user asks for, and come back here after it.")
        if state.collect:
            collect = (
                trc("brief", "Collect afresh: {details}.")
                if state.always_ask
                else trc("brief", "Collect: {details}.")
            )
            yield collect.format(details=prose.labels("variables", state.collect))
        for each in (each for each in state.collect if each in variables and variables[each].prompt):
            if len(state.collect) == 1 and not state.say:
                yield trc("brief", "Ask: {line}", line=prose.quoted(variables[each].prompt, True))
            elif len(state.collect) > 1:
                label, line = self._design.label_of("variables", each), variables[each].prompt
                yield trc("brief", "For {detail}, ask: {line}", detail=label, line=prose.quoted(line, True))
        for source in (variables[each].source for each in state.collect if each in variables):
            yield source and trc("brief", "Offer a choice from: {list}.", list=prose.condition(source))
        if self.asks_consent(name):
            yield trc("brief", "Go ahead only on a clear yes.")
        elif passes_on(state) in ("yes", "no"):
            is_yes = passes_on(state) == "yes"
            yield (
                trc("brief", "Go on only after a yes.") if is_yes else trc("brief", "Go on only after a no.")
            )
        if state.why:
            yield trc("brief", "If asked why: {line}", line=prose.quoted(state.why))
        if state.reprompt:
            lines = prose.joined(prose.quoted(each, True) for each in state.reprompt)
            yield trc("brief", "To ask again: {line}", line=lines)

    def _writes(self, entries: dict[str, Value]) -> Iterator[str]:
        prose = self._prose
        if forgotten := prose.joined(prose.condition(key) for key, value in entries.items() if value is None):
            yield trc("brief", "Forget {details}.", details=forgotten)
        for key, value in entries.items():
            if value is not None:
                yield trc(
                    "brief",
                    "Set {detail} to {value}.",
                    detail=prose.condition(key),
                    value=prose.written(value),
                )

    def _ways(self, name: str, state: State) -> Iterator[str]:
        plain = [arrow for arrow in state.next if arrow.plain]
        yield from (self.way(name, arrow) for arrow in state.next if not arrow.plain)
        for arrow in plain:
            if len(plain) > 1:
                lead = trc("brief", "In the case “{label}”", label=self._design.choice_label(arrow))
                yield self._going(lead, arrow)
            elif state.kind == "task" or waited_for(self._design, state):
                alone = len(state.next) == 1
                yield self._going(
                    trc("brief", "If it worked") if alone else trc("brief", "Otherwise, if it worked"), arrow
                )
            else:
                yield self._going(
                    trc("brief", "Then") if len(state.next) == 1 else trc("brief", "Otherwise"), arrow
                )

    def way(self, source: str | None, arrow: Arrow) -> str:
        """An arrow with an event or a condition."""
        events = one_of(self._event(source, event) for event in arrow.event)
        condition = self._prose.test(arrow.when)
        if events and condition:
            lead = trc("brief", "If {events}, and {condition}", events=events, condition=condition)
        else:
            lead = trc("brief", "If {test}", test=events or condition) if events or condition else ""
        return self._going(lead or trc("brief", "Otherwise"), arrow)

    def _event(self, source: str | None, event: str) -> str:
        design = self._design
        label = design.event_label(event, source)
        kind = design.flow.states[source].kind if source else ""
        phrases = {
            "affirm": trc("brief", "the user says yes"),
            "deny": trc("brief", "the user says no"),
            "quit": trc("brief", "the user wants to stop"),
            "dont_know": trc("brief", "the user does not know"),
            "filled": trc("brief", "you have the details"),
            "changed": trc("brief", "the user changes a detail"),
            "invalid": trc("brief", "a detail is not valid"),
            "ambiguous": trc("brief", "a detail is unclear"),
            "no_match": trc("brief", "you do not understand"),
            "no_input": trc("brief", "the user is silent"),
            "attachment": trc("brief", "the user sends a file"),
            "gave_up": trc("brief", "you give up asking"),
        }
        if kind == "task":
            return label.lower()
        if kind in ("ask", "") and event in phrases:
            return phrases[event]
        if kind == "ask" or (not kind and event in design.intents):
            return trc("brief", "the user means “{label}”", label=label)
        owner = next((name for name, tool in design.capabilities.items() if event in tool.outcomes), "")
        if kind == "call":
            return trc("brief", "the outcome is “{label}”", label=label)
        if not kind and (owner or event in OUTCOME_KINDS):
            return trc("brief", "a tool's outcome is “{label}”", label=design.outcome_label(owner, event))
        return (
            trc("brief", "time runs out")
            if event == "timeout"
            else trc("brief", "“{label}” happens", label=label)
        )

    def _going(self, lead: str, arrow: Arrow) -> str:
        back = arrow.return_to not in ("", HERE) and self.named(arrow.return_to)
        return sentences(
            trc("brief", "{lead}, go to {step}.", lead=lead, step=self.named(arrow.to)),
            *self._writes(arrow.set),
            trc("brief", "Afterwards, go on from {step}.", step=back) if back else "",
            trc("brief", "Afterwards, come back.") if arrow.return_to == HERE else "",
        )
