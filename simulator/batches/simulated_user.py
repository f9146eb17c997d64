"""A simulated user: the replies that a persona gives at an ask, with their probabilities."""

from decimal import Decimal
from typing import NamedTuple

from designer.errors import InputError
from designer.expressions.reads import Quantity
from designer.i18n import tr
from designer.model.consent import agreement
from designer.model.scenarios import Persona
from designer.values import Value
from simulator import kernel
from simulator.batches.facts import Fact, read_fact
from simulator.batches.rng import Draw, Spread, topic
from simulator.kernel import ConversationState, Input, Node, Program, Route, still_to_collect
from simulator.runner.mock_messages import attaching, can_be_said, gibberish, giving, going_along, saying
from simulator.runner.mock_values import mock_values
from simulator.statespace import Effect, ReadSet

_ONE = Decimal(1)


class UserState(NamedTuple):
    """A simulated user's state. A count stays at 0 if it cannot affect the conversation."""

    persona: str
    # The index of the value drawn for each fact so far.
    facts: tuple[tuple[str, int], ...] = ()
    misses: int = 0
    turns: int = 0

    def knowing(self, variable: str, number: int) -> "UserState":
        return self._replace(facts=(*self.facts, (variable, number)))


class Recall(Spread):
    """The draw of a fact, which is made when it is first needed."""

    def __init__(self, variable: str, fact: Fact, read_set: ReadSet | None) -> None:
        super().__init__(topic("fact", variable), len(fact.values), fact.starts(variable, read_set))
        self.variable = variable


class SimulatedUser:
    def __init__(self, program: Program, name: str, persona: Persona, read_set: ReadSet | None) -> None:
        """With a `read_set`, values that the design cannot tell apart are drawn as one."""
        self._program, self.persona = program, persona
        habits, variables = persona.habits, program.design.variables
        self._usual = _ONE - habits.quit - habits.no_match - habits.no_input
        if self._usual < 0:
            raise InputError(
                tr(
                    "{where}: they exclude each other, so they can add up to 1 at most.",
                    where=f"personas.{name}.habits",
                )
            )
        self.facts = {
            variable: read_fact(variables[variable], written, f"personas.{name}.facts.{variable}")
            for variable, written in persona.facts.items()
            if variable in variables and written is not None
        }
        self._recalls = {
            variable: Recall(variable, fact, read_set)
            for variable, fact in self.facts.items()
            if len(fact.values) > 1
        }
        self._picking: dict[tuple[str, Decimal], Draw[Input]] = {}
        self._made_up: dict[str, Value] = {}
        self._feels = bool(persona.emotion.per_miss) and (
            read_set is None or Quantity("built_in", "emotion") in read_set.reads
        )
        self._most_turns = int(bool(persona.opens_with)) if persona.patience is None else persona.patience

    def after(self, user_state: UserState, effect: Effect) -> UserState:
        if not effect.turns:
            return user_state
        misses = (
            user_state.misses + effect.misses
            if self._feels and self._emotion(user_state) < 1
            else user_state.misses
        )
        return UserState(
            user_state.persona,
            user_state.facts,
            misses,
            min(user_state.turns + effect.turns, self._most_turns),
        )

    def reply(self, moment: ConversationState, user_state: UserState) -> Draw[Input] | Recall:
        program, persona, emotion = self._program, self.persona, self._emotion(user_state)
        node, about = program.nodes[moment.state], topic("ask", moment.state)
        if persona.patience is not None and user_state.turns >= persona.patience:
            return Draw(about, [(kernel.Leave(), _ONE)])
        if persona.opens_with and not user_state.turns:
            return Draw(about, [(saying(program, persona.opens_with, emotion), _ONE)])
        drawn = dict(user_state.facts)
        missing = still_to_collect(program, moment)
        for name in missing:
            if name in self._recalls and name not in drawn:
                return self._recalls[name]
        if missing:
            return self._with_habits(about, [(self._giving(missing, drawn, emotion), _ONE)], emotion)
        if (node.id, emotion) not in self._picking:
            self._picking[node.id, emotion] = self._with_habits(about, self._picks(node, emotion), emotion)
        return self._picking[node.id, emotion]

    def _with_habits(self, about: int, replies: list[tuple[Input, Decimal]], emotion: Decimal) -> Draw[Input]:
        program, habits, total = self._program, self.persona.habits, sum(weight for _, weight in replies)
        options = [(reply, self._usual * weight / total) for reply, weight in replies]
        if self._usual < 1:
            options[:0] = [
                (saying(program, "quit", emotion), habits.quit),
                (gibberish(program, emotion), habits.no_match),
                (kernel.Silence(), habits.no_input),
            ]
        return Draw(about, options)

    def _emotion(self, user_state: UserState) -> Decimal:
        temper = self.persona.emotion
        return min(temper.start + temper.per_miss * user_state.misses, _ONE)

    def _giving(self, missing: list[str], drawn: dict[str, int], emotion: Decimal) -> Input:
        values = {n: self.facts[n][drawn.get(n, 0)] if n in self.facts else self._make_up(n) for n in missing}
        return giving(values, emotion)

    def _make_up(self, name: str) -> Value:
        if name not in self._made_up:
            design = self._program.design
            self._made_up[name] = next(mock_values(design, design.variables[name]), None)
        return self._made_up[name]

    def _picks(self, node: Node, emotion: Decimal) -> list[tuple[Input, Decimal]]:
        program, prefers = self._program, self.persona.prefers
        weights: dict[str, Decimal] = {}
        for route in node.guarded:
            for event in route.arrow.event:
                if event == "attachment" or can_be_said(program.design, event):
                    weights.setdefault(event, prefers.get(event, route.arrow.weight))
        picks: list[tuple[Input, Decimal]] = [
            (attaching(emotion) if i == "attachment" else saying(program, i, emotion), w)
            for i, w in weights.items()
        ]
        picks += [(going_along(program, node, r, emotion), self._liking(r)) for r in node.plain]
        return [pick for pick in picks if pick[1]] or [(saying(program, "affirm", emotion), _ONE)]

    def _liking(self, route: Route) -> Decimal:
        prefers = self.persona.prefers
        names = [route.label, route.arrow.to, agreement(route.label)]
        return next((prefers[name] for name in names if name and name in prefers), route.arrow.weight)
