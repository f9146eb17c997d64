"""The LangGraph engine of live conversations: a node for each state, each calling the kernel."""

from functools import lru_cache
from typing import Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, interrupt
from langsmith import tracing_context

from designer.values import Value, from_json, to_json
from simulator.conversation.codec import ANSWER, HAPPENINGS, MOMENT
from simulator.kernel import (
    Context,
    ConversationState,
    Input,
    Program,
    Transition,
    apply,
    begin,
    blank_moment,
    enter_next,
)
from simulator.kernel.trace import TraceEvent

# The two nodes that are no state: before the first step or after the end, and an arrow that leads nowhere.
_OUTSIDE, _NOWHERE = "outside", "nowhere"
# Each node, with those that it may lead to.
_Shape = tuple[tuple[str, tuple[str, ...]], ...]


class _Channels(TypedDict):
    """The graph's state: small, JSON only and without history, since checkpoints are disposable."""

    moment: str
    happened: str
    given: str | None
    # The node that has the next move.
    turn: str


class LangGraphEngine:
    def __init__(self, program: Program) -> None:
        self.program = program
        # Ids are any text, and LangGraph reserves some names and characters.
        self._names = {state: f"state_{number}" for number, state in enumerate(program.nodes)}
        shape = self._shape()
        self._edges, self.graph = dict(shape), _graph_of(shape)

    def on(self, program: Program) -> "LangGraphEngine":
        return LangGraphEngine(program)

    def start(self, given: dict[str, Value]) -> Transition:
        return self._drive(blank_moment(self.program), to_json(given), None)

    def advance(self, moment: ConversationState, answer: Input) -> Transition:
        return self._drive(moment, None, answer)

    def _shape(self) -> _Shape:
        flow = self.program.design.flow
        from_anywhere = [arrow.to for arrow in flow.anywhere]
        ways = {_OUTSIDE: list(flow.states), _NOWHERE: []}
        for name, state in flow.states.items():
            # A conversation that began on an earlier version of the design may return to any state.
            onward = list(flow.states) if state.kind == "return" else [arrow.to for arrow in state.next]
            ways[self._names[name]] = [name, *onward, *from_anywhere]
        return tuple(
            (node, (*map(self._node_of, states), _OUTSIDE, _NOWHERE, END)) for node, states in ways.items()
        )

    def _node_of(self, state: str) -> str:
        return self._names.get(state, _NOWHERE)

    def move(self, state: _Channels) -> _Channels:
        context = Context(self.program, MOMENT.read(state["moment"]))
        if state["given"] is not None:
            begin(context, from_json(state["given"]))
        elif context.moment.entering is not None:
            enter_next(context)
        else:
            # A node runs again from its top on resume, so nothing may come before this.
            apply(context, ANSWER.read(interrupt(context.moment.awaiting or "come_back")))
        moment = context.moment
        turn = (
            END
            if moment.over
            else self._node_of(moment.state if moment.entering is None else moment.entering)
        )
        if turn not in self._edges[state["turn"]]:
            turn = (
                _OUTSIDE  # a task, a correction or an override follows no arrow, and this node leads anywhere
            )
        return {
            "moment": MOMENT.write(moment),
            "happened": HAPPENINGS.write(context.log),
            "given": None,
            "turn": turn,
        }

    def _drive(self, moment: ConversationState, given: str | None, answer: Input | None) -> Transition:
        """Seed a fresh thread from the moment, run it to its next question, and throw the thread away."""
        # The graph is shared by every conversation, and so holds no checkpoints of its own.
        graph = self.graph.copy({"checkpointer": InMemorySaver()})
        limit = self.program.design.settings.max_steps + 10
        config: RunnableConfig = {
            "configurable": {"thread_id": "turn", "engine": self},
            "recursion_limit": limit,
        }
        turn = self._node_of(moment.state) if moment.awaiting else _OUTSIDE
        inputs: list[Any] = [_Channels(moment=MOMENT.write(moment), happened="[]", given=given, turn=turn)]
        if answer is not None:
            inputs.append(Command(resume=ANSWER.write(answer)))
        latest, happenings = inputs[0]["moment"], list[TraceEvent]()
        # LangSmith settings in the environment would otherwise send each conversation to another host.
        with tracing_context(enabled=False):
            for each in inputs:
                for update in graph.stream(each, config, stream_mode="updates", durability="exit"):
                    for written in (
                        value for node, value in update.items() if value and node != "__interrupt__"
                    ):
                        latest = written["moment"]
                        happenings += HAPPENINGS.read(written["happened"])
        return Transition(MOMENT.read(latest), happenings)


@lru_cache(maxsize=8)
def _graph_of(shape: _Shape) -> CompiledStateGraph[_Channels]:
    """The compiled graph, cached by shape since compiling is slow.

    Each turn passes its engine in the config.
    """
    builder = StateGraph(_Channels)
    for node, targets in shape:
        builder.add_node(node, _move)
        builder.add_conditional_edges(node, _whose_turn, list(targets))
    builder.add_conditional_edges(START, _whose_turn, [node for node, _ in shape])
    return builder.compile()


def _move(state: _Channels, config: RunnableConfig) -> _Channels:
    engine: LangGraphEngine = config["configurable"]["engine"]
    return engine.move(state)


def _whose_turn(state: _Channels) -> str:
    return state["turn"]
