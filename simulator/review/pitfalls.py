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
from designer.translation import commas, sentences, tr, trc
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
            tr("Missing for {parts}: {what}.", parts=listed(design, section, lacking), what=what)
            if lacking
            else tr("Each has {what}.", what=what),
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
        ("noise", tr("Fillers and bad speech recognition taken as meaning")): (
            confidence >= _LEAST_CONFIDENCE,
            tr(
                "Fillers are dropped, and a message under {confidence} confidence is asked again.",
                confidence=f"{confidence:.0%}",
            ),
        ),
        ("hidden_goals", tr("The stated intent taken for the real goal")): every(
            "intents",
            list(intents),
            [name for name, intent in intents.items() if not intent.hidden_goal],
            tr("a note of what the user is really after"),
            tr("What are users really after when they ask?"),
        ),
        ("kpis", tr("Success defined technically")): every(
            "goals",
            list(leaves),
            [name for name, goal in leaves.items() if not goal.kpi],
            tr("a business measure"),
            tr("Which business figure should the agent move?"),
        ),
        ("growth", tr("State that only grows")): (
            not unread,
            tr(
                "Nothing reads {variables}.",
                variables=listed(design, "variables", (f.place[1] for f in unread)),
            )
            if unread
            else tr("No variable is kept without a use."),
        ),
        ("attachments", tr("A photo and its caption handled apart")): _attachments(design),
        ("model_down", tr("A model times out and the agent errors")): every(
            "states",
            worded,
            [name for name in worded if not states[name].say],
            tr("a plain line for when the model fails"),
            tr("What should the real agent say when its model does not answer?"),
        ),
        ("empty", tr("An empty result taken for success")): (
            (not slips, slips[0].message if slips else tr("Finding nothing has its own arrows."))
            if may_be_empty
            else (None, tr("Which lookups can come back empty, and what is the user told?"))
        ),
        ("memory", tr("Nothing remembered next time")): (
            (True, tr("Kept for next time: {variables}.", variables=listed(design, "variables", kept)))
            if kept
            else (None, tr("No variable is kept. What should a returning user not have to repeat?"))
        ),
        ("channels", tr("A reply that the channel cannot show")): _channels(design),
        ("blind_handoff", tr("A person takes over blind")): every(
            "states",
            handoffs,
            [name for name in handoffs if name not in carded],
            tr("a named role and the details that they get"),
            tr("There is no handoff. Who takes over, and what do they need to know?"),
        ),
        ("versions", tr("Prompts changed without a record")): (
            named_versions > 0,
            tr("There are named versions to compare and restore.")
            if named_versions
            else tr("No version has a name yet. Give one under History."),
        ),
        ("day_one", tr("Nothing known on day one")): (
            not thin and len(design.scenarios) >= _ENOUGH_SCENARIOS,
            sentences(
                tr(
                    "Fewer than {least} examples for {intents}.",
                    least=_ENOUGH_EXAMPLES,
                    intents=listed(design, "intents", thin),
                )
                if thin
                else "",
                tr(
                    "Saved scenarios: {count}; at least {least} are advised.",
                    count=len(design.scenarios),
                    least=_ENOUGH_SCENARIOS,
                ),
            ),
        ),
    }
    return [Pitfall(*names, *result) for names, result in shown.items()]


def _attachments(design: Design) -> Shown:
    if any("attachment" in arrow.event for _, arrow in design.flow.arrows()) or _reads(design, "attachment"):
        return True, tr("The flow takes an attachment in the same turn as the message that it came with.")
    asking = [n for n, s in design.flow.states.items() if s.kind == "ask" and _ASKS_FOR_A_FILE.search(s.say)]
    if asking:
        return False, tr(
            "A file is asked for at {boxes}, but nothing takes one.", boxes=listed(design, "states", asking)
        )
    return None, tr("Will users send photos or files? An arrow for an attachment takes one with its message.")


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
            found += [
                tr("{box} has {reason}.", box=named(design, "states", name), reason=reason)
                for reason in reasons
            ]
    if found:
        told = sentences(
            found[0], trc("faults", "And {count} more.", count=len(found) - 1) if len(found) > 1 else ""
        )
        if _reads(design, "channel"):
            return None, sentences(told, tr("The flow tells channels apart: can that reply reach this one?"))
        return False, told
    if not chosen and "channel" not in design.settings.model_fields_set:
        return None, tr("Every reply fits web chat. Which other channels will it use?")
    labels = commas(channel_of(design, channel).label for channel in channels)
    return True, tr("Every reply, as written, fits: {channels}.", channels=labels)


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
