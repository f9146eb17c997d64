"""Where and how a customer asks for a task or, in a design without tasks, for an intent."""

from collections.abc import Container, Iterable
from decimal import Decimal
from functools import cached_property

from designer.checks.intents import is_a_main_request, unused_intents
from designer.errors import InputError, did_you_mean
from designer.i18n import tr
from designer.model.scenarios import OTHER_REQUEST, Persona
from simulator.kernel import Input, Node, Program, Route, with_needed
from simulator.runner.mock_messages import can_be_said, going_along, saying


def first_asks(program: Program) -> list[Node]:
    """The asks that the arrows lead to from the start, the nearest first."""
    reached = (program.nodes[name] for name in _reached_from(program, [program.design.flow.first]))
    return [node for node in reached if node.kind == "ask"]


def _reached_from(
    program: Program, starts: Iterable[str], not_through: Container[str | None] = ()
) -> dict[str, None]:
    """The starts and the states that their arrows lead to, the nearest first."""
    nodes = program.nodes
    found = dict.fromkeys(name for name in starts if name in nodes)
    for name in (waiting := list(found)):
        for arrow in nodes[name].state.next:
            if arrow.to in nodes and arrow.to not in found and arrow.to not in not_through:
                found[arrow.to] = None
                waiting.append(arrow.to)
    return found


class Wants:
    def __init__(self, program: Program, persona: Persona, where: str, typed: bool = False) -> None:
        self._program, self._typed, design = program, typed, program.design
        named = (event for node in program.nodes.values() for event in node.named_events)
        labels = (route.label for node in program.nodes.values() for route in node.offers)
        known = [*program.tasks] or [*design.intents, *labels, *(e for e in named if can_be_said(design, e))]
        for want in persona.wants:
            if want not in known and want != OTHER_REQUEST:
                problem = (
                    tr("{where}: there is no task “{name}”.", where=where, name=want)
                    if program.tasks
                    else tr("{where}: there is no intent “{name}”.", where=where, name=want)
                )
                raise InputError(problem + did_you_mean(want, known))
        # Each list is as likely as the others.
        self.lists = [tuple(persona.wants)] if persona.wants else self._usual_lists(persona.opens_with)

    def _usual_lists(self, opening: str) -> list[tuple[str, ...]]:
        program = self._program
        if not program.tasks:
            return [(opening,) if opening else ()]
        opened = [name for name in program.tasks if opening and self.intent_of(name) == opening]
        asks = [node for node in program.nodes.values() if node.kind == "ask" and not node.task]
        requestable = [
            name for name in program.tasks if self.intent_of(name) or any(self.way_to(name, n) for n in asks)
        ]
        return [(name,) for name in opened[:1] or requestable] or [()]

    def intent_of(self, want: str) -> str:
        return self._program.tasks[want].intent if want in self._program.tasks else want

    @cached_property
    def unhandled(self) -> set[str]:
        """Its wants that no arrow answers. The flow may carry on to its goal, but that is another's."""
        program, wants = self._program, {want for each in self.lists for want in each}
        unhandled = wants & {OTHER_REQUEST}
        if self._typed and not program.tasks and wants & program.design.intents.keys():
            goes_on = any(node.plain or node.collect for node in first_asks(program)[:1])
            unused = wants.intersection(finding.place[1] for finding in unused_intents(program.design))
            unhandled |= {
                name for name in unused if not (goes_on and is_a_main_request(program.design, name))
            }
        return unhandled

    def tasks_for(self, want: str) -> list[str]:
        """The wanted task with all that it requires and runs."""
        return with_needed(self._program, [want], runs=True)

    def asks_for(self, want: str) -> list[Node]:
        """The asks of its tasks. Without tasks, those that its arrows lead to, or all if it has none."""
        nodes = self._program.nodes
        if self._program.tasks:
            tasks = self.tasks_for(want)
            return [node for node in nodes.values() if node.task in tasks]
        flow = self._program.design.flow
        ways = [(source, arrow.to) for source, arrow in flow.arrows() if want in (*arrow.event, arrow.label)]
        found = _reached_from(self._program, (to for _, to in ways), {source for source, _ in ways})
        return [node for name, node in nodes.items() if name in found or not (want and ways)]

    def required_by(self, want: str) -> list[str]:
        tasks = self._program.tasks
        required = (name for task in self.tasks_for(want) for name in tasks[task].requires)
        return with_needed(self._program, required, runs=True)

    def way_to(self, want: str, node: Node, emotion: Decimal | None = None) -> Input | None:
        """The reply that takes one of the ask's own arrows to the want."""
        program, intent = self._program, self.intent_of(want)
        for route in node.guarded:
            said = [event for event in route.arrow.event if can_be_said(program.design, event)]
            if intent in said or (said and self._enters(want, route)):
                return saying(program, intent if intent in said else said[0], emotion)
        for route in node.offers:
            if route.label == intent or self._enters(want, route):
                return going_along(program, node, route, emotion)
        return None

    def _enters(self, task: str, route: Route) -> bool:
        target = self._program.nodes.get(route.to)
        return bool(target and self._program.tasks and task in (target.task, target.run))

    def takes_requests(self, node: Node) -> bool:
        """Whether it is the menu, or an ask outside the tasks with an arrow for one of the wants."""
        return node.id in self._request_asks

    @cached_property
    def _request_asks(self) -> set[str]:
        wants = {want for each in self.lists for want in each}
        asks = (node for node in self._program.nodes.values() if node.kind == "ask" and not node.task)
        return {node.id for node in asks if node.is_menu or any(self.way_to(w, node) for w in wants)}

    @property
    def have_a_place(self) -> bool:
        return bool(self._request_asks)

    def after_a_yes(self, node: Node) -> Node | None:
        """The state that a yes leads to, past any plain steps."""
        own = (route for route in node.guarded if "affirm" in route.events)
        plain = (route for route in node.plain if route.agreement == "affirm" or not node.offers)
        route, nodes = next(own, None) or next(plain, None), self._program.nodes
        for _ in nodes:
            target = nodes.get(route.to) if route else None
            if target is None or target.kind != "step":
                return target
            route = next(iter(target.plain), None)
        return None
