"""What a simulated user remembers between turns, and the draws that change it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from designer.values import Value
from simulator.batches.rng import Draw, Spread, topic
from simulator.conversation.shortfalls import Harm
from simulator.kernel import Input

# The reluctance of a refusal. A silence or an off-topic message has 1, so it takes two of those.
CHOSE_TO_STOP = 2


@dataclass(frozen=True, slots=True)
class Held:
    """A named value in a form that can be part of a key."""

    name: str
    text: str
    value: Value = field(compare=False)


def held(name: str, value: Value) -> Held:
    return Held(name, repr(value), value)


class Request(NamedTuple):
    """One thing that a customer wants, from just before it is asked for until it is over."""

    want: str = ""
    is_made: bool = False
    is_over: bool = False
    made_at: str = ""
    volunteers: bool = False
    will_slip: bool = False
    # The variable that was given a wrong value, until that is put right.
    slip: str = ""
    # The variables that it has given, and the asks at which it has agreed.
    told: frozenset[str] = frozenset()
    agreed: frozenset[str] = frozenset()
    # Grows whenever it must go over the same ground again.
    weariness: int = 0
    # Values that the agent turned down, facts that it has changed its mind about, and what it knew of
    # the items that it picked.
    refused: frozenset[Held] = frozenset()
    instead: tuple[Held, ...] = ()
    accepted: frozenset[Held] = frozenset()
    # The facts that it left to the agent, by choosing between ways to meet them.
    waived: frozenset[str] = frozenset()
    # Whether a typed message about it was misread, and whether it was taken for another request.
    was_misread: bool = False
    is_misrouted: bool = False


class Agenda(NamedTuple):
    # The wants that it has yet to come to, and the wanted tasks that have yet to succeed.
    to_ask: tuple[str, ...]
    unmet: tuple[str, ...]
    request: Request | None = None
    # The facts that it made up: from rows of tables, and out of nothing.
    looked_up: tuple[Held, ...] = ()
    invented: tuple[Held, ...] = ()
    # Those rows, each by its table and position.
    rows: tuple[tuple[str, int], ...] = ()

    def with_request(self, **changes: Any) -> "Agenda":
        return self._replace(request=(self.request or Request())._replace(**changes))


class UserState(NamedTuple):
    """A simulated user's state. A count stays at 0 if it cannot affect the conversation."""

    persona: str
    # The index of the value drawn for each fact so far.
    facts: tuple[tuple[str, int], ...] = ()
    misses: int = 0
    turns: int = 0
    harm: Harm | None = None
    agenda: Agenda | None = None
    # How many typed messages in a row were misread.
    unheard: int = 0
    # The items that it has picked, where the design could put others in their place.
    picked: tuple[Held, ...] = ()
    # The values that its conversation starts with.
    given: tuple[Held, ...] = ()

    @property
    def harmed(self) -> bool:
        return self.harm is not None

    @property
    def starting_values(self) -> dict[str, Value]:
        return {each.name: each.value for each in self.given}

    @property
    def first_want(self) -> str:
        """Of a user who has yet to begin."""
        return self.agenda.to_ask[0] if self.agenda and self.agenda.to_ask else ""


class Recall(Spread):
    """The draw of a fact, which is made when it is first needed."""

    def __init__(self, name: str, count: int, starts: Sequence[int]) -> None:
        super().__init__(topic("fact", name), count, starts)
        self.name = name

    def after(self, user_state: UserState, option: int) -> UserState:
        return user_state._replace(facts=(*user_state.facts, (self.name, option)))


class Decision(Draw[Agenda]):
    """A draw in the customer's own mind, which sends nothing."""

    __slots__ = ()

    def after(self, user_state: UserState, option: int) -> UserState:
        return user_state._replace(agenda=self.option(option))


class Reply(NamedTuple):
    answer: Input
    weight: Decimal = Decimal(1)
    # What the customer's agenda becomes by sending it, if it changes.
    agenda: Agenda | None = None
    # How far it turns away by its own choice. See `CHOSE_TO_STOP`.
    reluctance: int = 0


class Replies(Draw[Input]):
    __slots__ = ("replies",)

    def __init__(self, about: int, replies: Sequence[Reply]) -> None:
        super().__init__(about, [(reply.answer, reply.weight) for reply in replies])
        self.replies = [reply for reply in replies if reply.weight]

    def after(self, user_state: UserState, option: int) -> UserState:
        agenda = self.replies[option].agenda
        return user_state._replace(agenda=agenda) if agenda else user_state


Question = Draw[Input] | Recall | Decision
