"""What the agent's code is declared with: variables, lines, nodes and tools."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from designer.analysis.plan_search import Step
from designer.model.kinds import Ending, OutcomeKind, StateKind
from designer.values import Value
from simulator.export.langgraph.agent.runtime.conversation import StuckError
from simulator.export.langgraph.agent.runtime.operators import decimals
from simulator.kernel.definition import Handoff, ToolDefinition

# Takes the state, and gives the next state's id, or None if no arrow matches.
Router = Callable[[Any], str | None]
# The outcome, of kind "error", of a tool that raises or returns something that is not one of its outcomes.
RAISED = "<exception>"


class Line:
    """Something to say. A `{hole}` is filled by the function of its name, or else by that variable.

    A plain string will do for a line with no functions. Those of a `show` take the item too.
    """

    def __init__(self, text: str, /, **holes: Callable[..., Value]) -> None:
        self.text, self.holes = text, holes


@dataclass
class Limits:
    """What a tool may take or give, on top of the variable's own limits. None always fits."""

    options: Sequence[Value] = ()
    pattern: str = ""
    min: Value = None
    max: Value = None
    above: Value = None
    below: Value = None
    multiple_of: Value = None
    min_length: int | None = None
    max_length: int | None = None
    # For an output: the kinds of outcome that must give it.
    due: Sequence[str] = ("ok",)

    def __post_init__(self) -> None:
        self.options, self.min, self.max = decimals([list(self.options), self.min, self.max])
        self.above, self.below, self.multiple_of = decimals([self.above, self.below, self.multiple_of])

    def is_due(self, kind: str) -> bool:
        return kind in self.due


@dataclass
class Variable:
    type: str = "text"
    options: Sequence[Value] = ()
    pattern: str = ""
    min: Value = None
    max: Value = None
    initial: Value = None
    # The question for it, at an ask that has none of its own and when it is asked for again.
    prompt: str | Line = ""
    # Whether it is masked in all that is said.
    secret: bool = False
    # Whether it outlives the conversation.
    keep: bool = False
    # Whether a returning user is offered their usual value.
    usual: bool = False
    # Whether a new value replaces an old one only after a yes.
    confirm_change: bool = False
    # For a formula: the secret variables that can show in its value.
    reveals: Sequence[str] = ()
    # For a variable that is picked from a list: the items on offer, the variables that they are
    # worked out from, and how one item reads. An error in place of either makes its ask stuck.
    source: Callable[[Any], Value] | StuckError | None = None
    source_reads: Sequence[str] = ()
    show: str | Line | StuckError = ""

    def __post_init__(self) -> None:
        self.options, self.min, self.max = decimals([list(self.options), self.min, self.max])


def variable(kind: str, **details: Any) -> dict[str, Variable]:
    """The metadata of a field of the state. See `Variable` for the details."""
    return {"variable": Variable(kind, **details)}


class Formula(property):
    variable: Variable


def formula(kind: str, **details: Any) -> Callable[[Callable[[Any], Value]], Any]:
    """Makes a method of the state a read-only variable."""

    def declare(method: Callable[[Any], Value]) -> Formula:
        declared = Formula(method)
        declared.variable = Variable(kind, **details)
        return declared

    return declare


@dataclass
class Tool(ToolDefinition):
    """A function in tools.py, with its contract."""

    run: Callable[[Any], str]
    name: str
    # The kind of each outcome that the function may return.
    outcomes: Mapping[str, OutcomeKind]
    inputs: Sequence[str] = ()
    takes: Mapping[str, Limits] = field(default_factory=dict)
    gives: Mapping[str, Limits] = field(default_factory=dict)
    retry_on: Sequence[str] = ()
    # The seconds before each retry.
    waits: Sequence[Decimal] = ()
    fallback: str = ""
    background: bool = False
    # Once it has gone well, it is too late to correct the values that led to it.
    changes_something: bool = False
    # For the planner: the variables that it can set, and the tools that must go first.
    outputs: Sequence[str] = ()
    after: Sequence[str] = ()

    def __post_init__(self) -> None:
        self.waits = decimals(list(self.waits))
        self.outcomes = {**self.outcomes, RAISED: "error"}

    @property
    def step(self) -> Step:
        return Step(self.inputs, self.outputs, self.after)


TOOLS: dict[str, Tool] = {}


def tool(name: str, **contract: Any) -> Callable[[Callable[[Any], str]], Tool]:
    """Registers a tool. See `Tool` for the contract."""

    def register(run: Callable[[Any], str]) -> Tool:
        TOOLS[name] = Tool(run, name, **contract)
        return TOOLS[name]

    return register


@dataclass
class Choice:
    """One of several ways on, which a router tests for with `s.picked == key`."""

    label: str
    # "affirm" if a yes picks it too, and "deny" if a no does.
    agreement: str | None = None
    # The label, unless two choices have the same one.
    key: str = ""

    def __post_init__(self) -> None:
        self.key = self.key or self.label


@dataclass
class Node:
    """A function in nodes.py, which runs as its state is entered, with what the state then does."""

    on_entry: Callable[[Any], None]
    kind: StateKind
    # The function's name, unless the state's id is not a Python name.
    id: str = ""
    say: str | Line = ""
    # With a model, the reply is worded from this instead.
    instruction: str | Line = ""
    # A router, or the state that follows when the work has gone well. With neither, the conversation ends.
    then: Router | str | None = None
    choices: Sequence[Choice] = ()
    # Where an operator's skip leads, if `then` is a router.
    skip: Router | None = None
    # The collected variables that it and its tools read, and those that its router reads.
    # A correction goes back to the first state that read the old value.
    reads: Sequence[str] = ()
    router_reads: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The task that it is part of, and for a state of kind "task", the one that it runs.
    task: str = ""
    run: str = ""

    # For an ask. `always_ask` clears the variables first.
    collect: Sequence[str] = ()
    always_ask: bool = False
    reprompts: Sequence[str | Line] = ()
    why: str | Line = ""
    # Which replies go well, with nothing to collect and no choices: "yes", "no", "not_no" or "any".
    passes_on: str = "not_no"
    # Whether what it collects is leave to act, which is asked for again after a correction.
    collects_consent: bool = False
    # Whether it only waits for a request, and asks "anything else?" after one.
    is_menu: bool = False

    # For a call. With variables to `achieve`, a planner picks among the tools.
    use: Sequence[Tool | str] = ()
    achieve: Sequence[str] = ()

    # For a wait or an end.
    events: Sequence[str] = ()
    timeout: Decimal | int | None = None
    handoff: Handoff | None = None
    outcome: Ending = "success"

    @property
    def name(self) -> str:
        """Its name in the graph."""
        return self.on_entry.__name__


def node(kind: StateKind, **details: Any) -> Callable[[Callable[[Any], None]], Node]:
    """Declares a state. See `Node` for the details."""
    return lambda on_entry: Node(on_entry, kind, **details)
