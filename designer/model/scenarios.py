"""The tests that are kept with a design: scripted scenarios and personas."""

from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Tag, model_validator

from designer.i18n import commas, tr
from designer.model.fields import (
    Amount,
    AnyValue,
    Count,
    Flag,
    Id,
    Keyword,
    Part,
    Several,
    Share,
    Text,
    Values,
)
from designer.model.kinds import ChannelName, Ending, ExpectedRepair, GoalStatus, TaskStatus

# The endings in which the design did not say how to go on.
BREAKDOWNS = ("stuck", "loop")
Cause = Literal["design", "tool", "model", "user", "simulator"]

SignalKind = Literal["repeated", "wanted_a_person"]

_LINE_KINDS = (
    "user",
    "silence",
    "choose",
    "wait",
    "event",
    "leave",
    "come_back",
    "operator",
    "override",
    "change",
)
# What a line may carry besides, by the kind of line that it goes with.
_EXTRAS = {"set": "event", "attachment": "user", "speech": "user", "someone_else": "come_back"}


class ScriptedMeaning(Part):
    text: Text | None = None
    intent: Text | None = None
    also: Several[Id] = []
    values: Values = {}
    unsure: Values = {}
    emotion: Share | None = None
    confidence: Share = Decimal(1)


UserLine = Annotated[
    Annotated[Text, Tag("<text>")] | Annotated[ScriptedMeaning, Tag("<meaning>")],
    Discriminator(lambda raw: "<meaning>" if isinstance(raw, dict | ScriptedMeaning) else "<text>"),
]


class ScriptedOverride(Part):
    """With nothing in it, it skips the step."""

    to: Text = ""
    set: Values = {}
    skip: Flag = False


class ScriptLine(Part):
    user: UserLine | None = None
    silence: Flag = False
    choose: Text | None = None
    wait: Amount | None = None
    event: Id | None = None
    set: Values = {}
    leave: Flag = False
    come_back: Amount | None = None
    operator: Text | None = None
    override: (
        Annotated[ScriptedOverride, BeforeValidator(lambda raw: {} if str(raw).lower() == "skip" else raw)]
        | None
    ) = None
    change: Values | None = None
    attachment: Text = ""
    speech: Share | None = None
    someone_else: Flag = False

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        given = [getattr(self, kind) for kind in _LINE_KINDS]
        if sum(value is not None and value is not False for value in given) != 1:
            raise ValueError(tr("a script line needs exactly one of: {kinds}", kinds=commas(_LINE_KINDS)))
        for extra, kind in _EXTRAS.items():
            if getattr(self, extra) and getattr(self, kind) is None:
                raise ValueError(
                    tr("only an “event” line may carry “{extra}”", extra=extra)
                    if kind == "event"
                    else tr("only a “{kind}” line may carry “{extra}”", kind=kind, extra=extra)
                )
        return self


class Forced(Part):
    outcome: Id
    set: Values = {}


ForcedAttempt = Annotated[
    Forced, BeforeValidator(lambda raw: raw if isinstance(raw, dict | Forced) else {"outcome": raw})
]


class Expect(Part):
    outcome: Keyword[Ending] | None = None
    path: Several[Id] | None = None
    visited: Several[Id] = []
    not_visited: Several[Id] = []
    variables: Values = {}
    goals: dict[Id, Keyword[GoalStatus]] = {}
    tasks: dict[Id, Keyword[TaskStatus | None]] = {}
    calls: dict[Id, Count] = {}
    elapsed: Amount | None = None
    violations: Several[Id] | None = None
    said: Several[Text] = []
    not_said: Several[Text] = []
    holds: Several[Text] = []
    cause: Keyword[Cause | None] = None
    handoff: Several[Text] = []
    plan: Several[Id] | None = None
    overrides: Count | None = None
    signals: Several[Keyword[SignalKind]] | None = None
    repairs: Several[Keyword[ExpectedRepair]] | None = None
    fits: Flag | None = None

    @classmethod
    def tidy(cls, keys: dict[str, Any]) -> dict[str, Any]:
        # `cause: null` expects that nothing went wrong, so it is not the same as leaving it out.
        return super().tidy(keys) | ({"cause": keys["cause"]} if "cause" in keys else {})


class Caption(Part):
    """A presenter's words for one step of a scenario or, with no `state`, for its ending."""

    text: Text = ""
    state: Text = ""
    # Whether it is for a message or event that arrives at the state, and not for entering it.
    on_input: Flag = False
    visit: Count = 1
    # A checksum of the customer's latest message.
    after: Text = ""


class Scenario(Part):
    given: Values = {}
    channel: Keyword[ChannelName] | None = None
    usual: dict[Id, Several[AnyValue]] = {}
    plans: dict[Id, Several[Id]] = {}
    force: dict[Id, Several[ForcedAttempt]] = {}
    script: Several[ScriptLine] = []
    expect: Expect = Expect()
    captions: Several[Caption] = []


class Temper(Part):
    start: Share = Decimal(0)
    per_miss: Share = Decimal(0)


class Habits(Part):
    quit: Share = Decimal(0)
    no_match: Share = Decimal(0)
    no_input: Share = Decimal(0)
    correct: Share = Decimal(0)
    digress: Share = Decimal(0)
    hold_on: Share = Decimal(0)
    volunteer: Share = Decimal(0)


# As a want, and as a key of `says`: a request for which the design has no intent.
OTHER_REQUEST = "no_match"


class Persona(Part):
    weight: Amount = Decimal(1)
    opens_with: Text = ""
    wants: Several[Id] = []
    # By intent: how real customers put that request.
    says: dict[Id, Several[Text]] = {}
    row: Text = ""
    # By variable: the column of `row` that gives it, where their names differ.
    columns: dict[Id, Id] = {}
    # Whether they avoid the rows, items and options for which the design turns their request down.
    eligible: Flag = False
    served_when: Text = ""
    facts: Values = {}
    prefers: dict[Id, Amount] = {}
    habits: Habits = Habits()
    emotion: Temper = Temper()
    patience: Count | None = None
