"""Twelve ways in which agents commonly go wrong. Each is computed if the design can show it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product

from designer.analysis.channels import channel_of, limit_violations
from designer.checks import Finding, all_findings
from designer.checks.finding import listed, named
from designer.i18n import commas, sentences, tr, trc
from designer.model import Design, Section
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.data import Intent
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
    # Not avoided, but the room has accepted every finding that shows it.
    accepted: bool = False


def twelve_pitfalls(design: Design, findings: Sequence[Finding], named_versions: int) -> list[Pitfall]:
    """`findings` are those that still stand. Accepting one does not make its fault go away."""
    standing = _pitfalls(design, findings, named_versions)
    if not design.review.accepted:
        return standing
    in_full = _pitfalls(design, all_findings(design), named_versions)
    return [
        replace(full, accepted=True) if full.avoided is False and left.avoided is not False else full
        for left, full in zip(standing, in_full, strict=True)
    ]


def _pitfalls(design: Design, findings: Sequence[Finding], named_versions: int) -> list[Pitfall]:
    return [
        Pitfall("noise", tr("Fillers and bad speech recognition taken as meaning"), *_noise(design)),
        Pitfall("hidden_goals", tr("The stated intent taken for the real goal"), *_hidden_goals(design)),
        Pitfall("kpis", tr("Success defined technically"), *_kpis(design)),
        Pitfall("growth", tr("State that only grows"), *_growth(design, findings)),
        Pitfall("attachments", tr("A photo and its caption handled apart"), *_attachments(design)),
        Pitfall("model_down", tr("A model times out and the agent errors"), *_model_down(design)),
        Pitfall("empty", tr("An empty result taken for success"), *_empty(design, findings)),
        Pitfall("memory", tr("Nothing remembered next time"), *_memory(design)),
        Pitfall("channels", tr("A reply that the channel cannot show"), *_channels(design)),
        Pitfall("blind_handoff", tr("A person takes over blind"), *_blind_handoff(design)),
        Pitfall("versions", tr("Prompts changed without a record"), *_versions(named_versions)),
        Pitfall("day_one", tr("Nothing known on day one"), *_day_one(design)),
    ]


def _each_has(design: Design, section: Section, has_it: dict[str, bool], what: str) -> Shown:
    if lacking := [name for name, has in has_it.items() if not has]:
        return False, tr("Missing for {parts}: {what}.", parts=listed(design, section, lacking), what=what)
    return True, tr("Each has {what}.", what=what)


def _own_intents(design: Design) -> dict[str, Intent]:
    return {name: intent for name, intent in design.intents.items() if name not in BUILT_IN_INTENTS}


def _noise(design: Design) -> Shown:
    least = design.settings.min_confidence
    return least >= _LEAST_CONFIDENCE, tr(
        "Fillers are dropped, and a message under {confidence} confidence is asked again.",
        confidence=f"{least:.0%}",
    )


def _hidden_goals(design: Design) -> Shown:
    if noted := {name: bool(intent.hidden_goal) for name, intent in _own_intents(design).items()}:
        return _each_has(design, "intents", noted, tr("a note of what the user is really after"))
    return None, tr("What are users really after when they ask?")


def _kpis(design: Design) -> Shown:
    if measured := {name: bool(goal.kpi) for name, goal in design.goals.items() if not goal.children}:
        return _each_has(design, "goals", measured, tr("a business measure"))
    return None, tr("Which business figure should the agent move?")


def _growth(design: Design, findings: Sequence[Finding]) -> Shown:
    if unread := [finding.place[1] for finding in findings if finding.code == "unused_variable"]:
        return False, tr("Nothing reads {variables}.", variables=listed(design, "variables", unread))
    if not design.variables:
        return None, tr("There are no variables yet. What must the agent keep, and for how long?")
    return True, tr("No variable is kept without a use.")


def _model_down(design: Design) -> Shown:
    if worded := {name: bool(state.say) for name, state in design.flow.states.items() if state.instruction}:
        return _each_has(design, "states", worded, tr("a plain line for when the model fails"))
    return None, tr("What should the real agent say when its model does not answer?")


def _empty(design: Design, findings: Sequence[Finding]) -> Shown:
    tools = design.capabilities.values()
    matches_rows = any(tool.verb not in (None, "add") for tool in tools)
    if not matches_rows and not any(o.kind == "empty" for tool in tools for o in tool.outcomes.values()):
        return None, tr("Which lookups can come back empty, and what is the user told?")
    slips = [finding for finding in findings if finding.code in ("unhandled_empty", "empty_taken_for_error")]
    return not slips, slips[0].message if slips else tr("Finding nothing has its own arrows.")


def _memory(design: Design) -> Shown:
    if kept := [name for name, variable in design.variables.items() if variable.keep or variable.usual]:
        return True, tr("Kept for next time: {variables}.", variables=listed(design, "variables", kept))
    return None, tr("No variable is kept. What should a returning user not have to repeat?")


def _blind_handoff(design: Design) -> Shown:
    states = design.flow.states
    handoffs = [n for n, s in states.items() if s.handoff or (s.kind == "end" and s.outcome == "handoff")]
    if not handoffs:
        return None, tr("There is no handoff. Who takes over, and what do they need to know?")
    carded = {name for name, s in states.items() if s.handoff and s.handoff.to and s.handoff.include}
    carded |= {arrow.to for name in carded for arrow in states[name].next}
    has_a_card = {name: name in carded for name in handoffs}
    return _each_has(design, "states", has_a_card, tr("a named role and the details that they get"))


def _versions(named_versions: int) -> Shown:
    if named_versions:
        return True, tr("There are named versions to compare and restore.")
    return False, tr("No version has a name yet. Give one under History.")


def _day_one(design: Design) -> Shown:
    count = len(design.scenarios)
    saved = tr(
        "Saved scenarios: {count}; at least {least} are advised.", count=count, least=_ENOUGH_SCENARIOS
    )
    thin = [name for name, intent in _own_intents(design).items() if len(intent.examples) < _ENOUGH_EXAMPLES]
    if not thin:
        return count >= _ENOUGH_SCENARIOS, saved
    intents = listed(design, "intents", thin)
    few = tr("Fewer than {least} examples for {intents}.", least=_ENOUGH_EXAMPLES, intents=intents)
    return False, sentences(few, saved)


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
    """Replies are measured without their placeholders, so what is too long here is always too long."""
    chosen = [*design.channels, *(each.channel for each in design.scenarios.values() if each.channel)]
    channels, found = dict.fromkeys([design.settings.channel, *chosen]), []
    for name, state in design.flow.states.items():
        plain = [design.choice_label(arrow) for arrow in state.next if arrow.plain]
        options = plain if state.kind == "ask" and not state.collect and len(plain) > 1 else []
        prompts = [design.variables[each].prompt for each in state.collect if each in design.variables]
        for text, channel in product(filter(None, [state.say, *state.reprompt, *prompts]), channels):
            reasons = limit_violations(design, channel, _HOLE.sub("", text), options)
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
    """Whether a condition, a formula, an assignment or a placeholder names the built-in."""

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
