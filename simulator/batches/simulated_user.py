"""A simulated user: the replies that a persona gives at an ask, with their probabilities."""

from collections.abc import Iterable
from decimal import Decimal

from designer.analysis.record_fields import field_names
from designer.errors import InputError
from designer.expressions.reads import Quantity
from designer.i18n import tr
from designer.model.consent import agreement, question_kind
from designer.model.scenarios import Persona
from designer.values import Value
from simulator import kernel
from simulator.batches.contradictions import Known
from simulator.batches.facts import read_fact
from simulator.batches.rng import topic
from simulator.batches.service import Judge, Service, inputs_of
from simulator.batches.user_state import CHOSE_TO_STOP, Question, Recall, Replies, Reply, UserState
from simulator.kernel import ConversationState, Meaning, Message, Node, Program, Route, still_to_collect
from simulator.kernel.trace import TraceEvent
from simulator.runner.mock_messages import attaching, can_be_said, giving, going_along, off_topic, saying
from simulator.runner.mock_values import mock_values
from simulator.statespace import Effect, End, ReadSet
from simulator.statespace.read_set import assignments_of

_ONE = Decimal(1)
_MOST_SIDE_QUESTIONS = 3
# A user leaves once this many messages in a row have been misread.
_MOST_UNHEARD = 4


def usual_share(persona: Persona, name: str) -> Decimal:
    """The chance that a turn follows none of the persona's habits."""
    habits = persona.habits
    share = _ONE - habits.quit - habits.no_match - habits.no_input - habits.digress - habits.hold_on
    if share < 0:
        raise InputError(
            tr(
                "{where}: they exclude each other, so they can add up to 1 at most.",
                where=f"personas.{name}.habits",
            )
        )
    return share


class SimulatedUser:
    """One who answers whatever is asked. A `Customer` has a purpose too."""

    def __init__(self, program: Program, name: str, persona: Persona) -> None:
        self._program, self._name, self.persona = program, name, persona
        variables, self._usual = program.design.variables, usual_share(persona, name)
        self._fields = field_names(program.design).intersection(persona.facts) if persona.facts else set()
        self.facts = {
            fact: read_fact(variables.get(fact), written, f"personas.{name}.facts.{fact}")
            for fact, written in persona.facts.items()
            if (fact in variables or fact in self._fields) and written is not None
        }
        sizes = {fact: len(each.values) for fact, each in self.facts.items()}
        self._recalls = {fact: Recall(fact, size, range(size)) for fact, size in sizes.items() if size > 1}
        self.judge = Judge(program, persona, f"personas.{name}", self._inputs_to_watch())
        self._picking: dict[tuple[str, Decimal], Replies] = {}
        self._habits: dict[Decimal, list[Reply]] = {}
        self._made_up: dict[str, Value] = {}
        self._feels = bool(persona.emotion.per_miss)
        self._most_turns = int(bool(persona.opens_with)) if persona.patience is None else persona.patience

    def _inputs_to_watch(self) -> dict[str, list[str]]:
        """It gives nothing but its facts, so only a value that the design supplies can contradict one."""
        program = self._program
        written = {write.variable for write in assignments_of(program)} if self.facts else set()

        def can_differ(name: str) -> bool:
            variable = program.variables[name]
            if self._fields and variable.type in ("record", "list"):
                return True
            return name in self.facts and bool(
                name in written or variable.formula or variable.initial is not None
            )

        tools = ((name, tool) for name, tool in program.tools.items() if tool.changes_something)
        watched = {name: list(filter(can_differ, inputs_of(program, tool))) for name, tool in tools}
        return {name: inputs for name, inputs in watched.items() if inputs}

    @property
    def observed(self) -> list[str]:
        """The expressions that it, or the judging of it, reads of a conversation."""
        watched = [name for inputs in self.judge.inputs.values() for name in inputs]
        return [self.persona.served_when, *watched, *(self._fields if watched else ()), *self.judge.observed]

    def group_facts(self, read_set: ReadSet) -> None:
        """From here on, values that the design cannot tell apart are drawn as one."""
        for name in self._recalls:
            fact = self.facts[name]
            self._recalls[name] = Recall(name, len(fact.values), fact.starts(name, read_set))
        self._feels = self._feels and Quantity("built_in", "emotion") in read_set.reads

    def first_states(self) -> list[UserState]:
        """Each is as likely as the others."""
        return [UserState(self._name)]

    @property
    def wants_tasks(self) -> bool:
        return False

    def known(self, user_state: UserState) -> Known:
        drawn = dict(user_state.facts)
        facts = (name for name in self.facts if name in drawn or name not in self._recalls)
        return Known({name: self.facts[name][drawn.get(name, 0)] for name in facts})

    def chance_of_facts(self, user_state: UserState) -> float:
        """That another user draws the same ones."""
        chance = 1.0
        for name, option in user_state.facts:
            chance *= self._recalls[name].chance(option)
        return chance

    def before_attempt(self, capability: str, user_state: UserState) -> Recall | None:
        """A fact must have been drawn before a tool's inputs are compared with it."""
        inputs = self.judge.inputs.get(capability)
        return self._recall([*inputs, *sorted(self._fields)], user_state) if inputs else None

    def next_fact(self, user_state: UserState) -> Recall | None:
        return self._recall(self._recalls, user_state)

    def _recall(self, names: Iterable[str], user_state: UserState) -> Recall | None:
        drawn = dict(user_state.facts)
        return next((self._recalls[n] for n in names if n in self._recalls and n not in drawn), None)

    def after(
        self, user_state: UserState, before: ConversationState, happenings: list[TraceEvent], effect: Effect
    ) -> UserState:
        """After one transition of the conversation."""
        judge = self.judge
        acted = judge.attempt_that_acted(happenings) if before.call and judge.inputs else None
        if acted and not user_state.harm:
            harm = judge.harm(acted, before, self.known(user_state), user_state.picked)
            user_state = user_state._replace(harm=harm)
        user_state = self._after_events(judge.noting_picks(user_state, happenings), happenings, bool(acted))
        if not effect.turns:
            return user_state
        feels = self._feels and self._emotion(user_state) < 1
        misses = user_state.misses + (effect.misses if feels else 0)
        turns = min(user_state.turns + effect.turns, self._most_turns)
        is_the_same = misses == user_state.misses and turns == user_state.turns
        return user_state if is_the_same else user_state._replace(misses=misses, turns=turns)

    def _after_events(self, user_state: UserState, happenings: list[TraceEvent], acted: bool) -> UserState:
        return user_state

    def service(self, moment: ConversationState, end: End, user_state: UserState) -> Service:
        return self.judge.service(moment, end, user_state, self.wants_tasks)

    def reply(self, moment: ConversationState, user_state: UserState) -> Question:
        is_impatient = self.persona.patience is not None and user_state.turns >= self.persona.patience
        if is_impatient or user_state.unheard >= _MOST_UNHEARD:
            return Replies(topic("ask", moment.state), [Reply(kernel.Leave())])
        return self._next_move(moment, user_state, self._emotion(user_state))

    def _next_move(self, moment: ConversationState, user_state: UserState, emotion: Decimal) -> Question:
        program, state = self._program, moment.state
        if self.persona.opens_with and not user_state.turns:
            opening = Reply(saying(program, self.persona.opens_with, emotion))
            return self._with_habits(state, [opening], emotion, always=True)
        if missing := still_to_collect(program, moment):
            if recall := self._recall(missing, user_state):
                return recall
            facts = self.known(user_state).facts
            values = {name: facts[name] if name in facts else self._make_up(name) for name in missing}
            return self._with_habits(state, [Reply(giving(values, emotion))], emotion)
        if (state, emotion) not in self._picking:
            picks = self.picks(program.nodes[state], emotion)
            self._picking[state, emotion] = self._with_habits(state, picks, emotion)
        return self._picking[state, emotion]

    def _with_habits(
        self, state: str, replies: list[Reply], emotion: Decimal, always: bool = False
    ) -> Replies:
        """With `always`, no habit takes the place of the replies."""
        if always or self._usual == 1:
            return Replies(topic("ask", state), replies)
        if emotion not in self._habits:
            self._habits[emotion] = self._habitual_replies(emotion)
        total = sum(reply.weight for reply in replies)
        usual = (each._replace(weight=self._usual * each.weight / total) for each in replies)
        return Replies(topic("ask", state), [*self._habits[emotion], *usual])

    def _habitual_replies(self, emotion: Decimal) -> list[Reply]:
        program, habits = self._program, self.persona.habits
        questions = [entry.questions[0] for entry in program.design.knowledge.values() if entry.questions]
        asides = [Message(Meaning(emotion=emotion), text) for text in questions[:_MOST_SIDE_QUESTIONS]]
        asides = asides or [saying(program, "small_talk", emotion)]
        return [
            Reply(saying(program, "quit", emotion), habits.quit, reluctance=CHOSE_TO_STOP),
            Reply(off_topic(program, emotion), habits.no_match, reluctance=1),
            Reply(kernel.Silence(), habits.no_input, reluctance=1),
            Reply(saying(program, "hold_on", emotion), habits.hold_on),
            *(Reply(aside, habits.digress / len(asides)) for aside in asides),
        ]

    def _emotion(self, user_state: UserState) -> Decimal:
        temper = self.persona.emotion
        return min(temper.start + temper.per_miss * user_state.misses, _ONE)

    def _make_up(self, name: str) -> Value:
        if name not in self._made_up:
            design = self._program.design
            self._made_up[name] = next(mock_values(design, design.variables[name]), None)
        return self._made_up[name]

    def picks(self, node: Node, emotion: Decimal) -> list[Reply]:
        program, prefers = self._program, self.persona.prefers
        weights: dict[str, tuple[Decimal, int]] = {}
        for route in node.guarded:
            for event in route.arrow.event:
                if event == "attachment" or can_be_said(program.design, event):
                    weight = prefers.get(event, route.arrow.weight)
                    weights.setdefault(event, (weight, self._reluctance(node, route, event)))
        picks = [
            Reply(
                attaching(emotion) if i == "attachment" else saying(program, i, emotion), w, None, reluctance
            )
            for i, (w, reluctance) in weights.items()
        ]
        for route in node.plain:
            reluctance = self._reluctance(node, route, route.agreement or "")
            picks.append(
                Reply(going_along(program, node, route, emotion), self._liking(route), None, reluctance)
            )
        return [pick for pick in picks if pick.weight] or [Reply(saying(program, "affirm", emotion))]

    def _reluctance(self, node: Node, route: Route, intent: str) -> int:
        """A no to "Shall I?" is a choice, and so is asking for a person. A no to "Does it work?" is not."""
        if "deny" in (intent, agreement(intent)):
            chooses = question_kind(node.state.say or node.state.label) == "consent"
        else:
            target = self._program.nodes.get(route.to)
            is_a_request = bool(intent or node.offers) and intent not in ("affirm", "dont_know")
            chooses = intent == "quit" or bool(is_a_request and target and target.state.outcome == "handoff")
        return CHOSE_TO_STOP * chooses

    def _liking(self, route: Route) -> Decimal:
        prefers = self.persona.prefers
        names = [route.label, route.arrow.to, agreement(route.label)]
        return next((prefers[name] for name in names if name and name in prefers), route.arrow.weight)
