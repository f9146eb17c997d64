"""What differs between two versions of a design, in a room's words. Where boxes stand does not count."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from designer.captions import arrow_caption, duration
from designer.edits.flow import with_arrow_ids
from designer.expressions.describing import describe
from designer.model import Arrow, Capability, Design, Section, State, validate
from designer.model.contract import Terms
from designer.model.fields import Part
from designer.values import Value, show, to_json

How = Literal["added", "changed", "removed"]

_KINDS = {
    "step": "is a step",
    "ask": "asks the user",
    "call": "uses a tool",
    "wait": "waits",
    "return": "goes back to where the user was",
    "success": "ends in success",
    "handoff": "ends with a person taking over",
    "abandoned": "ends with the user leaving",
    "failure": "ends in failure",
}
_NOUNS = {
    "intents": "intent",
    "variables": "variable",
    "capabilities": "tool",
    "goals": "goal",
    "constraints": "constraint",
    "personas": "persona",
    "scenarios": "scenario",
    "knowledge": "knowledge entry",
    "ordering": "ordering rule",
    "channels": "limits of the channel",
    "agents": "sub-agent",
}
# Fields whose own names would not do in a sentence.
_FIELDS = {
    "achieve": "details to plan for",
    "allow": "tools allowed",
    "background": "“in the background”",
    "confirm_change": "“ask before replacing”",
    "first": "tool that comes first",
    "then": "tool that comes after",
    "usual": "“offer the usual”",
    "all": "goals that are all needed",
    "any": "goals of which one will do",
    "always": "condition",
    "always_ask": "“always ask”",
    "collect": "details to collect",
    "except_in": "exceptions",
    "expect": "expected result",
    "failure": "failure threshold",
    "fallback": "backup",
    "field": "tool's own name",
    "given": "values given",
    "human_decides": "decisions that stay with a person",
    "include": "details passed on",
    "initial": "starting value",
    "inputs": "required inputs",
    "keep": "“remember next time”",
    "kpi": "measure",
    "max": "highest value",
    "max_length": "greatest length",
    "max_misses": "number of misses allowed",
    "max_steps": "number of steps allowed",
    "min": "lowest value",
    "min_confidence": "lowest confidence accepted",
    "needs": "tools needed",
    "promised": "promise",
    "remind_after": "hours before a reminder",
    "reprompt": "wording for asking again",
    "resume": "plan for picking up later",
    "retry": "retries",
    "return_to": "place to come back to",
    "set": "values set",
    "success": "success criterion",
    "to": "role",
    "use": "tools",
    "when": "condition",
    "worst_loss": "unacceptable loss",
}
_NAMING: dict[str, Section] = {
    "achieve": "variables",
    "allow": "capabilities",
    "first": "capabilities",
    "then": "capabilities",
    "all": "goals",
    "any": "goals",
    "collect": "variables",
    "except_in": "states",
    "fallback": "capabilities",
    "include": "variables",
    "inputs": "variables",
    "needs": "capabilities",
    "outputs": "variables",
    "return_to": "states",
    "use": "capabilities",
}
_ENTRIES = {"outcomes": "outcome", "takes": "input", "gives": "output", "samples": "sample call"}
_CONDITIONS = ("when", "trigger", "success", "failure", "always", "formula")
_REMOVED = "removed "


@dataclass(frozen=True)
class Change:
    """`box` and `link` are ids in the diagram of `overlaid`."""

    how: How
    sentence: str
    diagram: Literal["flow", "goals"] | None = None
    box: str = ""
    link: str = ""


def describe_changes(before: Design, after: Design) -> list[str]:
    return [change.sentence for change in changes_between(before, after) if change.sentence]


def changes_between(before: Design, after: Design) -> list[Change]:
    """A change with no sentence is only there to be marked: another one's sentence tells it."""
    pair = _Pair(with_arrow_ids(before), with_arrow_ids(after))
    return [
        *pair.boxes(),
        *pair.arrows(),
        *pair.parts(),
        *pair.goal_links(),
        *pair.rules(),
        *pair.the_rest(),
        *pair.review(),
    ]


def overlaid(before: Design, after: Design) -> Design:
    """`after` with the boxes and arrows that it has lost put back, only to be drawn."""
    before, after = with_arrow_ids(before), with_arrow_ids(after)
    old, document = before.document(), after.document()
    for section in ("intents", "variables", "capabilities", "goals"):
        document[section] = old.get(section, {}) | document.get(section, {})
    states = document["flow"]["states"]
    for name, state in old["flow"]["states"].items():
        states.setdefault(name, state | {"next": []})
    kept = _arrows(after)
    for (source, arrow_id), arrow in _arrows(before).items():
        if (source, arrow_id) not in kept:
            holder, key = (states[source], "next") if source else (document["flow"], "anywhere")
            ghost = arrow.model_dump(exclude_unset=True) | {"id": _REMOVED + arrow_id}
            holder.setdefault(key, []).append(ghost)
    for name in before.goals.keys() & after.goals.keys():
        was, now = before.goals[name], after.goals[name]
        link = "any" if (now if now.children else was).any else "all"
        document["goals"][name][link] = list(dict.fromkeys([*now.children, *was.children]))
    for diagram in ("flow", "goals"):
        _keep_old_places(document.setdefault("layout", {}), before.layout.get(diagram), diagram)
    return validate(document)


def _keep_old_places(layout: dict[str, Value], old: Value, diagram: str) -> None:
    """A removed box whose place has been taken gets a free one instead."""
    new = layout.get(diagram, {})
    if not isinstance(old, dict) or not isinstance(new, dict):
        return
    try:
        free = {
            box: (x, y)
            for box, (x, y) in old.items()
            if box not in new and not any(abs(x - a) < 110 and abs(y - b) < 50 for a, b in new.values())
        }
    except (TypeError, ValueError):
        return  # a layout that cannot be read is drawn afresh
    layout[diagram] = free | new


def _arrows(design: Design) -> dict[tuple[str | None, str], Arrow]:
    return {(source, arrow.id): arrow for source, arrow in design.flow.arrows()}


def _kind(state: State) -> str:
    return _KINDS[state.outcome if state.kind == "end" else state.kind]


def _differing(was: Part, now: Part, *but: str) -> list[str]:
    return [name for name in type(now).model_fields if name not in but and _get(was, name) != _get(now, name)]


def _get(part: Part, field: str) -> Value:
    return getattr(part, field, None)


def _box(design: Design, state_id: str | None) -> str:
    return "anywhere" if state_id is None else f"“{design.label_of('states', state_id)}”"


def _route(design: Design, source: str | None, arrow: Arrow) -> str:
    caption = arrow_caption(design, source, arrow)
    return f"from {_box(design, source)} to {_box(design, arrow.to)}" + (f" for “{caption}”" * bool(caption))


def _words(design: Design, field: str, value: Value) -> str | None:
    """None for a value with too much in it to quote."""
    values = value if isinstance(value, list) else [value]
    if any(isinstance(each, Part | dict) for each in values):
        return None
    if isinstance(value, bool):
        return "on" if value else "off"
    if value in (None, "", []):
        return "none"
    if field == "timeout":
        return duration(value)
    if field in _CONDITIONS:
        return f"“{describe(design, value)}”"
    texts = [design.label_of(_NAMING[field], each) if field in _NAMING else show(each) for each in values]
    return ", ".join(f"“{text}”" for text in texts)


@dataclass(frozen=True)
class _Pair:
    before: Design
    after: Design

    def boxes(self) -> Iterator[Change]:
        old, new = self.before.flow.states, self.after.flow.states
        for name, state in new.items():
            box = _box(self.after, name)
            if name not in old:
                yield Change("added", f"Adds the box {box}, which {_kind(state)}.", "flow", name)
            elif old[name] != state:
                for sentence in self._state_sentences(name):
                    yield Change("changed", sentence, "flow", name)
        for name in old:
            if name not in new:
                yield Change("removed", f"Removes the box {_box(self.before, name)}.", "flow", name)
        first = self.after.flow.first
        if old and new and self.before.flow.first != first:
            yield Change(
                "changed", f"The conversation now starts at {_box(self.after, first)}.", "flow", first
            )

    def _state_sentences(self, name: str) -> Iterator[str]:
        was, now, box = self.before.flow.states[name], self.after.flow.states[name], _box(self.after, name)
        if _box(self.before, name) != box:
            yield f"Renames the box {_box(self.before, name)} to {box}."
        if _kind(was) != _kind(now):
            yield f"{box} now {_kind(now)}."
        if was.say != now.say:
            yield f"{box} now says “{now.say}”" if now.say else f"{box} no longer says anything."
        yield from self._fields(box, was, now, "label", "kind", "outcome", "say", "next")

    def arrows(self) -> Iterator[Change]:
        old, new = _arrows(self.before), _arrows(self.after)
        for (source, link), arrow in new.items():
            was, route = old.get((source, link)), _route(self.after, source, arrow)
            if was is None:
                yield Change("added", f"Adds an arrow {route}.", "flow", link=link)
            elif was != arrow:
                for sentence in self._arrow_sentences(source, was, arrow):
                    yield Change("changed", sentence, "flow", link=link)
        for (source, link), arrow in old.items():
            if (source, link) not in new:
                sentence = f"Removes the arrow {_route(self.before, source, arrow)}."
                yield Change("removed", sentence, "flow", link=_REMOVED + link)
        orders = zip(*(_order_of(one, other) for one, other in ((old, new), (new, old))), strict=True)
        for source in dict.fromkeys(now[0] for was, now in orders if was != now):
            sentence = f"The arrows from {_box(self.after, source)} are tried in another order."
            yield Change("changed", sentence, "flow", source or "")

    def _arrow_sentences(self, source: str | None, was: Arrow, now: Arrow) -> Iterator[str]:
        if was.to != now.to:
            yield f"The arrow {_route(self.before, source, was)} now leads to {_box(self.after, now.to)}."
        arrow = f"arrow from {_box(self.after, source)} to {_box(self.after, now.to)}"
        if was.event != now.event:
            events = " or ".join(f"“{self.after.event_label(event, source)}”" for event in now.event)
            yield f"The {arrow} is now for {events or 'anything'}."
        yield from self._fields(f"The {arrow}", was, now, "to", "event")

    def parts(self) -> Iterator[Change]:
        for section, noun in _NOUNS.items():
            old, new = getattr(self.before, section), getattr(self.after, section)
            for name in {**new, **old}:
                was, now = old.get(name), new.get(name)
                called = f"{noun} “{(now or was).label or name}”"
                how: How = "added" if was is None else "removed" if now is None else "changed"
                if how != "changed":
                    sentences = [f"{'Adds' if how == 'added' else 'Removes'} the {called}."]
                else:
                    sentences = list(self._fields(f"The {called}", was, now))
                for sentence in sentences:
                    yield (
                        Change(how, sentence, "goals", name) if section == "goals" else Change(how, sentence)
                    )

    def goal_links(self) -> Iterator[Change]:
        old, new = (
            {to_json([name, child]) for name, goal in design.goals.items() for child in goal.children}
            for design in (self.before, self.after)
        )
        for link in sorted(old ^ new):
            yield Change("added" if link in new else "removed", "", "goals", link=link)

    def rules(self) -> Iterator[Change]:
        old, new = self.before.rules, self.after.rules
        for name in {**new, **old}:
            rule = f"rule “{name.replace('_', ' ')}”"
            if name not in old:
                yield Change("added", f"Adds the {rule}, set to {show(new[name])}.")
            elif name not in new:
                yield Change("removed", f"Removes the {rule}.")
            elif to_json(old[name]) != to_json(new[name]):
                yield Change("changed", f"The {rule} is now {show(new[name])}; it was {show(old[name])}.")

    def the_rest(self) -> Iterator[Change]:
        before, after = self.before, self.after
        told = ("flow", "rules", "charter", "settings", "review", "layout", *_NOUNS)
        sentences = [
            *self._fields("The charter", before.charter, after.charter),
            *self._fields("The settings", before.settings, after.settings),
            *self._fields("The flow", before.flow, after.flow, "start", "states", "anywhere"),
            *self._fields("The design", before, after, *told),
        ]
        return (Change("changed", sentence) for sentence in sentences)

    def review(self) -> Iterator[Change]:
        """One by one, since a restore takes the room's decisions back too."""
        old, new = self.before.review, self.after.review
        for name, remark in (old.remarks | new.remarks).items():
            called = f"{remark.kind} “{remark.label or name}”"
            if name not in old.remarks:
                yield Change("added", f"Adds the {called}.")
            elif name not in new.remarks:
                yield Change("removed", f"Removes the {called}.")
            else:
                for sentence in self._fields(f"The {called}", old.remarks[name], remark):
                    yield Change("changed", sentence)
        for field, noun in (
            ("accepted", "reason for accepting a finding"),
            ("pitfalls", "answer to a pitfall"),
        ):
            was, now = getattr(old, field), getattr(new, field)
            for key, text in (was | now).items():
                if key not in was:
                    yield Change("added", f"Adds the {noun}: “{text}”")
                elif key not in now:
                    yield Change("removed", f"Removes the {noun}: “{text}”")
                elif was[key] != text:
                    yield Change("changed", f"Changes the {noun} from “{was[key]}” to “{text}”")

    def _fields(self, subject: str, was: Part, now: Part, *but: str) -> Iterator[str]:
        for field in _differing(was, now, *but):
            old, new, name = _get(was, field), _get(now, field), _FIELDS.get(field, field.replace("_", " "))
            if field in ("examples", "options") and (lists := self._list_change(field, old, new)):
                yield f"{subject} {lists}."
            elif field in _ENTRIES and isinstance(was, Capability) and isinstance(now, Capability):
                yield from self._entries(subject, field, was, now)
            elif isinstance(old, Part) and isinstance(new, Part):
                yield from self._fields(f"{subject}, {name}", old, new)
            else:
                earlier, later = _words(self.before, field, old), _words(self.after, field, new)
                if later and earlier == "none":
                    yield f"{subject}: sets the {name} to {later}."
                elif earlier and later:
                    yield f"{subject}: changes the {name} from {earlier} to {later}."
                else:
                    verb = "adds" if not old else "changes" if new else "removes"
                    yield f"{subject}: {verb} the {name}."

    def _list_change(self, field: str, old: list[Value], new: list[Value]) -> str:
        moves = {"gains": [v for v in new if v not in old], "loses": [v for v in old if v not in new]}
        return " and ".join(
            f"{verb} the {field if values[1:] else field[:-1]} {_words(self.after, field, values) or '…'}"
            for verb, values in moves.items()
            if values
        )

    def _entries(self, subject: str, field: str, was: Capability, now: Capability) -> Iterator[str]:
        old, new = _entries_of(was, field), _entries_of(now, field)
        for name, entry in (old | new).items():
            design = self.after if name in new else self.before
            label = design.label_of("variables", name) if isinstance(entry, Terms) else entry.label or name
            called = f"{_ENTRIES[field]} “{label}”"
            if name in old and name in new:
                yield from self._fields(f"{subject}, {called}", old[name], entry)
            else:
                yield f"{subject} {'gains' if name in new else 'loses'} the {called}."


def _entries_of(capability: Capability, field: str) -> dict[str, Part]:
    """A required input has no entry until something is said about it."""
    implied = dict.fromkeys(capability.inputs if field == "takes" else [], Terms())
    return {**implied, **getattr(capability, field)}


def _order_of(
    arrows: dict[tuple[str | None, str], Arrow], other: dict[tuple[str | None, str], Arrow]
) -> list[tuple[str | None, str]]:
    """The arrows that both have, by the box that they leave and then in the order that they are tried."""
    return sorted((key for key in arrows if key in other), key=lambda key: key[0] or "")
