"""A whole design, and the names that people see for its parts."""

import re
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from designer.i18n import Language, tr
from designer.model.builtins import BUILT_IN_EVENTS, TASK_EVENTS
from designer.model.business import Business
from designer.model.data import Capability, Intent, Variable
from designer.model.error_messages import library_phrase
from designer.model.extras import MAX_KNOWLEDGE, ChannelLimits, KnowledgeEntry, Ordering, SubAgent, Task
from designer.model.fields import (
    Amount,
    Count,
    Id,
    Keyword,
    Part,
    Several,
    Share,
    Text,
    Values,
    as_text,
    as_value,
)
from designer.model.flow import Arrow, Flow
from designer.model.goals import Charter, Constraint, Goal
from designer.model.kinds import ChannelName, RepairName, Section
from designer.model.look import Look
from designer.model.repair import RepairSetting
from designer.model.review import Review
from designer.model.scenarios import OTHER_REQUEST, Persona, Scenario
from designer.model.tables import Tables
from designer.values import Document

FORMAT = 1
MAX_STEPS = 10_000


def _known_format(number: int) -> int:
    if number != FORMAT:
        raise ValueError(
            tr(
                "this Tableread reads format {format}, not {number}; a newer one may read it",
                format=FORMAT,
                number=number,
            )
        )
    return number


def _iso_date(text: str) -> str:
    # With the year first there is only one reading, whatever the separator.
    parts = re.fullmatch(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T ]00:00(?::00)?)?", text.strip())
    if not parts:
        raise ValueError(tr("“{text}” should be a date with the year first, such as 2026-01-05", text=text))
    try:
        return date(*map(int, parts.groups())).isoformat()
    except ValueError as error:
        raise ValueError(library_phrase(error)) from None


def _base_language(raw: Any) -> Any:
    return re.split("[-_]", raw)[0] if isinstance(raw, str) else as_text(raw)


class Resume(Part):
    hours: Amount = Decimal(24)
    remind_after: Amount = Decimal(2)
    reminder: Text = ""


class Settings(Part):
    max_misses: Annotated[Count, Field(ge=1)] = 3
    max_steps: Annotated[Count, Field(ge=1, le=MAX_STEPS)] = 500
    min_confidence: Share = Decimal("0.6")
    today: Annotated[Text, AfterValidator(_iso_date)] = "2026-01-05"
    resume: Resume | None = None
    channel: Keyword[ChannelName] = "web"


class Design(Part):
    format: Annotated[Count, AfterValidator(_known_format)] = FORMAT
    name: Text = ""
    language: Annotated[Keyword[Language], BeforeValidator(_base_language)] = "en"
    charter: Charter = Charter()
    look: Look = Look()
    settings: Settings = Settings()
    repair: dict[Keyword[RepairName], RepairSetting] = {}
    rules: Values = {}
    tables: Tables = {}
    variables: dict[Id, Variable] = {}
    intents: dict[Id, Intent] = {}
    capabilities: dict[Id, Capability] = {}
    goals: dict[Id, Goal] = {}
    constraints: dict[Id, Constraint] = {}
    ordering: dict[Id, Ordering] = {}
    knowledge: Annotated[dict[Id, KnowledgeEntry], Field(max_length=MAX_KNOWLEDGE)] = {}
    channels: dict[Keyword[ChannelName], ChannelLimits] = {}
    agents: dict[Id, SubAgent] = {}
    tasks: dict[Id, Task] = {}
    flow: Flow
    personas: dict[Id, Persona] = {}
    scenarios: dict[Id, Scenario] = {}
    business: Business = Business()
    review: Review = Review()
    measured: Several[Id] = []
    layout: dict[Id, Annotated[Any, BeforeValidator(as_value)]] = {}

    def document(self) -> Document:
        """The design as plain data, with only the keys that were given."""
        return self.model_dump(exclude_unset=True)

    @property
    def named_look(self) -> Look:
        """The look, under the design's name unless it has one of its own."""
        return self.look.model_copy(update={"name": self.look.name or self.name})

    def section(self, section: Section) -> dict[str, Any]:
        parts: dict[str, Any] = self.flow.states if section == "states" else getattr(self, section)
        return parts

    def label_of(self, section: Section, part_id: str) -> str:
        part = self.section(section).get(part_id)
        return part.label or part_id if isinstance(part, Part) else part_id

    def event_label(self, event: str, state_id: str | None = None, language: Language | None = None) -> str:
        """What to call an intent, an outcome or a built-in event, as seen from a state."""
        state = self.flow.states.get(state_id or "")
        if state and state.kind == "call":
            named = [self.capabilities[name].outcomes.get(event) for name in self.with_fallbacks(state.use)]
            label = next((outcome.label for outcome in named if outcome and outcome.label), "")
        elif state and state.kind == "task" and event in TASK_EVENTS:
            label = TASK_EVENTS[event][language or self.language]
        else:
            started = (task.label for task in self.tasks.values() if task.intent == event)
            label = (self.intents[event].label or next(started, "")) if event in self.intents else ""
        return label or BUILT_IN_EVENTS.get(event, {}).get(language or self.language, event)

    def request_label(self, request: str) -> str:
        """What to call a task or, in a design without tasks, an intent."""
        if request == OTHER_REQUEST:
            return tr("Something else")
        return self.label_of("tasks", request) if self.tasks else self.event_label(request)

    def outcome_label(self, capability: str, outcome: str) -> str:
        """What to call an outcome of one tool. Two tools of a state may use the same outcome id."""
        known = self.capabilities[capability].outcomes if capability in self.capabilities else {}
        return (outcome in known and known[outcome].label) or BUILT_IN_EVENTS.get(outcome, {}).get(
            self.language, outcome
        )

    def choice_label(self, arrow: Arrow) -> str:
        """The text with which a plain arrow is offered as a choice."""
        return arrow.label or self.label_of("states", arrow.to)

    def with_fallbacks(self, capabilities: list[str]) -> list[str]:
        """Those of the capabilities that exist, each followed by its chain of fallbacks."""
        found: list[str] = []
        for name in capabilities:
            while name in self.capabilities and name not in found:
                found.append(name)
                name = self.capabilities[name].fallback
        return found

    def task_of(self, state_id: str) -> str:
        """The task that a state is in, or "" if it is in none."""
        state = self.flow.states.get(state_id)
        return state.group if state and state.group in self.tasks else ""

    def states_in(self, task: str) -> list[str]:
        return [name for name, state in self.flow.states.items() if state.group == task]

    def start_of(self, task: str) -> str:
        return self.tasks[task].start or next(iter(self.states_in(task)), "")

    def is_menu(self, state_id: str) -> bool:
        """Whether it is an ask outside the tasks that only waits for a request."""
        state = self.flow.states[state_id]
        is_bare = state.kind == "ask" and not state.next and not state.collect
        return is_bare and bool(self.tasks) and state.group not in self.tasks

    @cached_property
    def root_goals(self) -> list[str]:
        children = {child for goal in self.goals.values() for child in goal.children}
        return [name for name in self.goals if name not in children]

    @cached_property
    def goals_children_first(self) -> list[str]:
        """Every goal once, after its children, except for a child that closes a cycle."""
        order: dict[str, None] = {}
        opened: set[str] = set()
        waiting = list(reversed([*self.root_goals, *self.goals]))
        while waiting:
            name = waiting[-1]
            if name in opened:
                order[waiting.pop()] = None
            else:
                opened.add(name)
                waiting += [c for c in self.goals[name].children if c in self.goals and c not in opened]
        return list(order)

    @property
    def collected(self) -> frozenset[str]:
        """The variables that a message may write."""
        asked = (name for state in self.flow.states.values() if state.kind == "ask" for name in state.collect)
        return frozenset(n for n in asked if n in self.variables and not self.variables[n].formula)
