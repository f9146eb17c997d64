"""The distribution of the next input in a batch: by persona at an ask, and by weights elsewhere."""

from decimal import Decimal
from functools import cache, lru_cache, partial

from designer.errors import InputError
from designer.i18n import tr
from designer.model.kinds import BAD_KINDS
from designer.model.scenarios import OTHER_REQUEST, Persona
from designer.values import from_json, to_json
from simulator import kernel
from simulator.batches.customer import Customer, has_a_purpose
from simulator.batches.eligibility import turned_down
from simulator.batches.ordinary_customers import ANYONE, ordinary_customers
from simulator.batches.rng import Draw, topic
from simulator.batches.sample_rows import SampleRows
from simulator.batches.simulated_user import SimulatedUser
from simulator.batches.starting_values import starting_values
from simulator.batches.user_state import Held, Question, UserState
from simulator.kernel import ConversationState, Input, Node, Program, time_left
from simulator.runner.compiled import CompiledDesign, compiled_design
from simulator.runner.mock_messages import unnamed_event

_ONE = Decimal(1)


def simulated_user(
    program: Program, name: str, persona: Persona, rows: SampleRows, typed: bool = False
) -> SimulatedUser:
    if typed or has_a_purpose(program, persona):
        avoided = cache(partial(_turned_down, program, persona, typed))
        return Customer(program, name, persona, rows, typed, avoided)
    return SimulatedUser(program, name, persona)


def _turned_down(program: Program, persona: Persona, typed: bool, want: str) -> frozenset[Held]:
    if not persona.eligible or want == OTHER_REQUEST:
        return frozenset()
    scout = persona.model_dump(include={"row", "columns", "facts", "prefers"}) | {
        "wants": [want] if want else []
    }
    return _tried_out(compiled_design(program.design), to_json(scout), typed)


@lru_cache(maxsize=256)
def _tried_out(compiled: CompiledDesign, scout: str, typed: bool) -> frozenset[Held]:
    """Cached, because every batch, replay and comparison has a population of its own."""
    program, persona = compiled.program, Persona.model_validate(from_json(scout))
    alone = Population(program, typed, tools_fail=False, personas={ANYONE: persona})
    customer = alone.customers[ANYONE]
    return turned_down(program, customer, alone.question) if isinstance(customer, Customer) else frozenset()


class Population:
    def __init__(
        self,
        program: Program,
        typed: bool = False,
        tools_fail: bool = True,
        personas: dict[str, Persona] | None = None,
    ) -> None:
        """Without `tools_fail`, no tool fails and no wait runs out by chance."""
        self._program, rows = program, SampleRows(program)
        self.is_typed, self._tools_fail = typed, tools_fail
        personas = personas or program.design.personas
        self.personas = personas = personas or (ordinary_customers(program) if typed else {ANYONE: Persona()})
        self.customers = {
            name: simulated_user(program, name, each, rows, typed) for name, each in personas.items()
        }
        starts = starting_values(program) if typed else [()]
        firsts = {
            name: [first._replace(given=given) for first in customer.first_states() for given in starts]
            for name, customer in self.customers.items()
        }
        self.mix = Draw(
            topic("persona"),
            [(first, personas[name].weight / len(own)) for name, own in firsts.items() for first in own],
        )
        if not self.mix.size:
            raise InputError(
                tr("personas: every weight is 0, so nobody would come. Give one a weight above 0.")
            )
        self._attempts: dict[tuple[str, ...], Question] = {}

    def question(self, moment: ConversationState, user_state: UserState) -> Question:
        if moment.awaiting == "message":
            return self.customers[user_state.persona].reply(moment, user_state)
        if attempt := kernel.open_attempt(self._program, moment):
            if recall := self.customers[user_state.persona].before_attempt(attempt.capability, user_state):
                return recall
            possible = (attempt.capability, *attempt.odds)
            if possible not in self._attempts:
                odds = attempt.odds if self._tools_fail else self._going_well(attempt)
                results = [(kernel.ToolResult(name), weight) for name, weight in odds.items()]
                about = topic("tool", attempt.capability)
                self._attempts[possible] = Draw[Input](about, results or [(kernel.NoOutcome(), _ONE)])
            return self._attempts[possible]
        node = self._program.nodes[moment.state]
        return _choice(node) if moment.awaiting == "choice" else self._event(node, moment)

    def _going_well(self, attempt: kernel.Attempt) -> dict[str, Decimal]:
        outcomes = self._program.tools[attempt.capability].capability.outcomes
        bad = {name for name, outcome in outcomes.items() if outcome.kind in BAD_KINDS}
        good = {name: weight for name, weight in attempt.odds.items() if weight and name not in bad}
        return good or dict(attempt.odds)

    def _event(self, node: Node, moment: ConversationState) -> Question:
        left, events = time_left(node, moment), list[tuple[Input, Decimal]]()
        silence = kernel.NoEvent() if left is None else kernel.TimePasses(left)
        for arrow in node.state.next:
            if not arrow.event:
                events.append((unnamed_event(self._program, node, arrow.label), arrow.weight))
            elif arrow.event[0] != "timeout":
                events.append((kernel.OutsideEvent(arrow.event[0]), arrow.weight))
            elif left is not None and self._tools_fail:
                events.append((silence, arrow.weight))
        return Draw(topic("wait", node.id), [each for each in events if each[1]] or [(silence, _ONE)])


def _choice(node: Node) -> Question:
    arrows = [(kernel.Choose(route.key), route.arrow.weight) for route in node.plain]
    if not any(weight for _, weight in arrows):
        raise InputError(
            tr(
                "{where}: every arrow of this choice has the weight 0. Give one a weight above 0.",
                where=f"flow.states.{node.id}",
            )
        )
    return Draw[Input](topic("choice", node.id), arrows)
