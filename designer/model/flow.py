"""The state flow: states and the arrows between them."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from designer.i18n import tr
from designer.model.fields import Amount, Flag, Id, Keyword, Part, Several, Text, Values
from designer.model.kinds import StateKind

EndOutcome = Literal["success", "handoff", "abandoned", "failure"]

MAX_STATES = 2000


class Arrow(Part):
    id: Text = ""
    to: Text = ""
    event: Several[Id] = []
    when: Text = ""
    set: Values = {}
    weight: Amount = Decimal(1)
    return_to: Text = ""

    @property
    def plain(self) -> bool:
        return not self.event and not self.when


class AnywhereArrow(Arrow):
    except_in: Several[Id] = Field(default=[], alias="except")


def _with_unique_ids(arrows: list[Arrow]) -> list[Arrow]:
    seen = set()
    for arrow in arrows:
        if arrow.id and arrow.id in seen:
            raise ValueError(tr("two arrows have the id “{id}”", id=arrow.id))
        seen.add(arrow.id)
    return arrows


class Handoff(Part):
    to: Text = ""
    include: Several[Id] = []


class State(Part):
    kind: Keyword[StateKind] = "step"
    group: Text = ""
    set: Values = {}
    say: Text = ""
    instruction: Text = ""
    collect: Several[Id] = []
    always_ask: Flag = False
    reprompt: Several[Text] = []
    why: Text = ""
    use: Several[Id] = []
    achieve: Several[Id] = []
    allow: Several[Id] = []
    run: Text = ""
    timeout: Amount | None = None
    outcome: Keyword[EndOutcome] = "success"
    handoff: Handoff | None = None
    next: Annotated[Several[Arrow], AfterValidator(_with_unique_ids)] = []

    @property
    def plans(self) -> bool:
        """Whether `use` is what a planner picks from, and not tools that run side by side."""
        return self.kind == "call" and bool(self.achieve)

    @property
    def leads_on(self) -> bool:
        """Whether arrows are tried here."""
        return self.kind not in ("end", "return")


class Flow(Part):
    start: Text = ""
    states: Annotated[dict[Id, State], Field(max_length=MAX_STATES)]
    anywhere: Annotated[Several[AnywhereArrow], AfterValidator(_with_unique_ids)] = []

    @property
    def first(self) -> str:
        return self.start or next(iter(self.states), "")

    def arrows_open_at(self, name: str) -> list[Arrow]:
        """A state's own arrows, and those from anywhere that do not make it an exception."""
        return [*self.states[name].next, *(arrow for arrow in self.anywhere if name not in arrow.except_in)]

    def arrows(self) -> Iterator[tuple[str | None, Arrow]]:
        """Every arrow with the state that it leaves, which is None for one from anywhere."""
        for source, state in self.states.items():
            yield from ((source, arrow) for arrow in state.next)
        yield from ((None, arrow) for arrow in self.anywhere)
