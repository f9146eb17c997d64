"""Which states, arrows, tool outcomes and goals a set of conversations reaches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from designer.analysis.labels import arrow_caption
from designer.i18n import tr
from simulator.conversation.history import History
from simulator.kernel import Program, Route
from simulator.kernel.trace import Attempted, Entered, Took
from simulator.scenarios.lazy_text import LazyText

Kind = Literal["state", "arrow", "outcome", "goal"]


class Target(NamedTuple):
    kind: Kind
    name: str
    # The capability that an outcome belongs to.
    tool: str = ""


@dataclass(frozen=True)
class Coverage:
    _labels: LazyText[dict[Target, str]]
    reached: frozenset[Target]

    @property
    def labels(self) -> dict[Target, str]:
        """Everything that there is to cover, with what to call it."""
        return self._labels()

    @property
    def missing(self) -> list[Target]:
        return [target for target in self.labels if target not in self.reached]

    def count(self, kind: Kind) -> tuple[int, int]:
        """How many are covered, and how many there are."""
        targets = [target for target in self.labels if target.kind == kind]
        return sum(target in self.reached for target in targets), len(targets)


def coverage_of(program: Program, histories: Iterable[History]) -> Coverage:
    return Coverage(LazyText(lambda: dict(_targets(program))), frozenset().union(*map(reached_in, histories)))


def reached_in(history: History) -> set[Target]:
    """The targets that a conversation covers. A goal counts if it is met at the end."""
    return {
        *(Target("state", each.state) for each in history.all(Entered)),
        *(Target("arrow", each.arrow) for each in history.all(Took)),
        *(
            Target("outcome", each.claimed or each.outcome, each.capability)
            for each in history.all(Attempted)
        ),
        *(Target("goal", name) for name, status in history.now.goals.items() if status == "met"),
    }


def routes_of(program: Program) -> Iterator[tuple[str | None, Route]]:
    """Each arrow that is drawn, with the state that it leaves."""
    own = [(node.id, route) for node in program.nodes.values() for route in (*node.guarded, *node.plain)]
    every = [*own, *((None, route) for route in program.anywhere)]
    return ((source, route) for source, route in every if route.arrow.to in program.nodes)


def _targets(program: Program) -> Iterator[tuple[Target, str]]:
    design = program.design
    yield from ((Target("state", name), design.label_of("states", name)) for name in program.nodes)
    for source, route in routes_of(program):
        start = tr("Anywhere") if source is None else design.label_of("states", source)
        caption = arrow_caption(design, source, route.arrow)
        ends = f"{start} → {design.label_of('states', route.arrow.to)}"
        yield Target("arrow", route.key), f"{ends} ({caption})" if caption else ends
    for tool, compiled in program.tools.items():
        for name, result in compiled.results.items():
            label = result.outcome.label or design.event_label(name).replace("_", " ")
            yield Target("outcome", name, tool), f"{design.label_of('capabilities', tool)}: {label}"
        if compiled.capability.find and "empty" not in compiled.results:
            label = design.event_label("empty")
            yield Target("outcome", "empty", tool), f"{design.label_of('capabilities', tool)}: {label}"
    for name, goal in design.goals.items():
        if goal.children or goal.success:
            yield Target("goal", name), design.label_of("goals", name)
