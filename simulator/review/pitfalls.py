"""Twelve ways in which agents commonly go wrong. Each is computed if the design can show it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from designer.channels import channel_of, misfits
from designer.checks import Finding
from designer.checks.finding import listed, named
from designer.model import Design, Section
from designer.model.vocabulary import BUILT_IN_INTENTS
from designer.values import Value

_HOLE = re.compile(r"\{[^{}]*\}")
_ASKS_FOR_A_FILE = re.compile(r"\b(?:photo|picture|screenshot|upload|attach)|照片|图片|截图|上传|附件", re.I)
_LEAST_CONFIDENCE = Decimal("0.6")
_ENOUGH_EXAMPLES, _ENOUGH_SCENARIOS = 5, 3

# Whether the design avoids it, or None where only the room can say, and the words for that.
Shown = tuple[bool | None, str]


@dataclass(frozen=True)
class Pitfall:
    id: str
    title: str
    avoided: bool | None
    told: str


def twelve_pitfalls(design: Design, findings: Sequence[Finding], named_versions: int) -> list[Pitfall]:
    def found(*codes: str) -> list[Finding]:
        return [finding for finding in findings if finding.code in codes]

    def every(
        section: Section, among: Sequence[str], lacking: Sequence[str], what: str, question: str
    ) -> Shown:
        if not among:
            return None, question
        return (
            not lacking,
            f"Missing for {listed(design, section, lacking)}: {what}." if lacking else f"Each has {what}.",
        )

    states = design.flow.states
    intents = {name: intent for name, intent in design.intents.items() if name not in BUILT_IN_INTENTS}
    leaves = {name: goal for name, goal in design.goals.items() if not goal.children}
    worded = [name for name, state in states.items() if state.instruction]
    handoffs = [
        name for name, s in states.items() if s.handoff or (s.kind == "end" and s.outcome == "handoff")
    ]
    carded = {name for name, s in states.items() if s.handoff and s.handoff.to and s.handoff.include}
    carded |= {arrow.to for name in carded for arrow in states[name].next}
    may_be_empty = any(
        o.kind == "empty" for tool in design.capabilities.values() for o in tool.outcomes.values()
    )
    kept = [name for name, variable in design.variables.items() if variable.keep or variable.usual]
    unread, slips = found("unused_variable"), found("unhandled_empty", "empty_taken_for_error")
    confidence = design.settings.min_confidence
    thin = [name for name, intent in intents.items() if len(intent.examples) < _ENOUGH_EXAMPLES]
    shown: dict[tuple[str, str], Shown] = {
        ("noise", "Fillers and bad speech recognition taken as meaning"): (
            confidence >= _LEAST_CONFIDENCE,
            f"Fillers are dropped, and a message under {confidence:.0%} confidence is asked again.",
        ),
        ("hidden_goals", "The stated intent taken for the real goal"): every(
            "intents",
            list(intents),
            [name for name, intent in intents.items() if not intent.hidden_goal],
            "a note of what the user is really after",
            "What are users really after when they ask?",
        ),
        ("kpis", "Success defined technically"): every(
            "goals",
            list(leaves),
            [name for name, goal in leaves.items() if not goal.kpi],
            "a business measure",
            "Which business figure should the agent move?",
        ),
        ("growth", "State that only grows"): (
            not unread,
            f"Nothing reads {listed(design, 'variables', (f.place[1] for f in unread))}."
            if unread
            else "No variable is kept without a use.",
        ),
        ("attachments", "A photo and its caption handled apart"): _attachments(design),
        ("model_down", "A model times out and the agent errors"): every(
            "states",
            worded,
            [name for name in worded if not states[name].say],
            "a plain line for when the model fails",
            "What should the real agent say when its model does not answer?",
        ),
        ("empty", "An empty result taken for success"): (
            (not slips, slips[0].message if slips else "Finding nothing has its own arrows.")
            if may_be_empty
            else (None, "Which lookups can come back empty, and what is the user told?")
        ),
        ("memory", "Nothing remembered next time"): (
            (True, f"Kept for next time: {listed(design, 'variables', kept)}.")
            if kept
            else (None, "No variable is kept. What should a returning user not have to repeat?")
        ),
        ("channels", "A reply that the channel cannot show"): _channels(design),
        ("blind_handoff", "A person takes over blind"): every(
            "states",
            handoffs,
            [name for name in handoffs if name not in carded],
            "a named role and the details that they get",
            "There is no handoff. Who takes over, and what do they need to know?",
        ),
        ("versions", "Prompts changed without a record"): (
            named_versions > 0,
            "There are named versions to compare and restore."
            if named_versions
            else "No version has a name yet. Give one under History.",
        ),
        ("day_one", "Nothing known on day one"): (
            not thin and len(design.scenarios) >= _ENOUGH_SCENARIOS,
            (
                f"Fewer than {_ENOUGH_EXAMPLES} examples for {listed(design, 'intents', thin)}. "
                if thin
                else ""
            )
            + f"Saved scenarios: {len(design.scenarios)}; at least {_ENOUGH_SCENARIOS} are advised.",
        ),
    }
    return [Pitfall(*names, *result) for names, result in shown.items()]


def _attachments(design: Design) -> Shown:
    if any("attachment" in arrow.event for _, arrow in design.flow.arrows()) or _reads(design, "attachment"):
        return True, "The flow takes an attachment in the same turn as the message that it came with."
    asking = [n for n, s in design.flow.states.items() if s.kind == "ask" and _ASKS_FOR_A_FILE.search(s.say)]
    if asking:
        return False, f"A file is asked for at {listed(design, 'states', asking)}, but nothing takes one."
    return None, "Will users send photos or files? An arrow for an attachment takes one with its message."


def _channels(design: Design) -> Shown:
    """Holes are left out of a reply, so what is too long here is too long whatever fills them."""
    chosen = [*design.channels, *(each.channel for each in design.scenarios.values() if each.channel)]
    channels, found = dict.fromkeys([design.settings.channel, *chosen]), []
    for name, state in design.flow.states.items():
        plain = [design.choice_label(arrow) for arrow in state.next if arrow.plain]
        options = plain if state.kind == "ask" and not state.collect and len(plain) > 1 else []
        prompts = [design.variables[each].prompt for each in state.collect if each in design.variables]
        for text, channel in product(filter(None, [state.say, *state.reprompt, *prompts]), channels):
            reasons = misfits(design, channel, _HOLE.sub("", text), options)
            found += [f"{named(design, 'states', name)} has {reason}." for reason in reasons]
    if found:
        told = found[0] + (f" And {len(found) - 1} more." if len(found) > 1 else "")
        if _reads(design, "channel"):
            return None, f"{told} The flow tells channels apart: can that reply reach this one?"
        return False, told
    if not chosen and "channel" not in design.settings.model_fields_set:
        return None, "Every reply fits web chat. Which other channels will it use?"
    labels = ", ".join(channel_of(design, channel).label for channel in channels)
    return True, f"Every reply, as written, fits: {labels}."


def _reads(design: Design, built_in: str) -> bool:
    """Whether a condition, a formula, a written value or a hole names it."""

    def sources(value: Value, key: str = "") -> Iterator[str]:
        if isinstance(value, dict | list):
            parts = value.items() if isinstance(value, dict) else ((key, part) for part in value)
            for name, part in parts:
                yield from sources(part, name)
        elif isinstance(value, str):
            yield from [value] if key in ("when", "formula") or value[:1] == "=" else _HOLE.findall(value)

    document, word = design.document(), re.compile(rf"(?<![\w.'\"]){built_in}\b")
    sections = [document.get(section) for section in ("flow", "capabilities", "variables")]
    return built_in not in design.variables and any(map(word.search, sources(sections)))
