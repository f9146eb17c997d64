"""How everything but the flow has changed."""

from collections.abc import Iterator

from designer.diff.change import Change, How
from designer.diff.field_names import keyword_name
from designer.diff.fields import Fields
from designer.i18n import tr, tr_noop, trc
from designer.model import Design
from designer.model.business import INPUT_LABELS, Estimate
from designer.model.fields import Part
from designer.model.repair import REPAIRS, Rewording
from designer.values import show, to_json

_CALLED = {
    "tasks": tr_noop("task “{name}”"),
    "intents": tr_noop("intent “{name}”"),
    "variables": tr_noop("variable “{name}”"),
    "capabilities": tr_noop("tool “{name}”"),
    "goals": tr_noop("goal “{name}”"),
    "constraints": tr_noop("constraint “{name}”"),
    "personas": tr_noop("persona “{name}”"),
    "scenarios": tr_noop("scenario “{name}”"),
    "knowledge": tr_noop("knowledge entry “{name}”"),
    "ordering": tr_noop("ordering rule “{name}”"),
    "channels": tr_noop("limits of the channel “{name}”"),
    "agents": tr_noop("sub-agent “{name}”"),
}
_REMARKS = {"question": tr_noop("question “{name}”"), "decision": tr_noop("decision “{name}”")}
_DECISIONS = {
    "accepted": tr_noop("reason for accepting a finding"),
    "pitfalls": tr_noop("answer to a pitfall"),
}


def named_parts(before: Design, after: Design) -> Iterator[Change]:
    for section, pattern in _CALLED.items():
        old, new = getattr(before, section), getattr(after, section)
        for name in {**new, **old}:
            was, now = old.get(name), new.get(name)
            unlabelled = keyword_name(name) if section == "channels" else name
            called = tr(pattern, name=(now or was).label or unlabelled)
            for how, sentence in _part(Fields(before, after), called, was, now):
                yield Change(how, sentence, "goals", name) if section == "goals" else Change(how, sentence)


def _part(fields: Fields, called: str, was: Part | None, now: Part | None) -> list[tuple[How, str]]:
    if was is None:
        return [("added", tr("Adds the {called}.", called=called))]
    if now is None:
        return [("removed", tr("Removes the {called}.", called=called))]
    subject = trc("start of a sentence", "The {called}", called=called)
    return [("changed", sentence) for sentence in fields.changes(subject, was, now)]


def goal_links(before: Design, after: Design) -> Iterator[Change]:
    old, new = (
        {to_json([name, child]) for name, goal in design.goals.items() for child in goal.children}
        for design in (before, after)
    )
    for link in sorted(old ^ new):
        yield Change("added" if link in new else "removed", "", "goals", link=link)


def rules(before: Design, after: Design) -> Iterator[Change]:
    old, new = before.rules, after.rules
    for name in {**new, **old}:
        rule = name.replace("_", " ")
        if name not in old:
            yield Change(
                "added", tr("Adds the rule “{rule}”, set to {value}.", rule=rule, value=show(new[name]))
            )
        elif name not in new:
            yield Change("removed", tr("Removes the rule “{rule}”.", rule=rule))
        elif to_json(old[name]) != to_json(new[name]):
            yield Change(
                "changed",
                tr(
                    "The rule “{rule}” is now {now}; it was {was}.",
                    rule=rule,
                    now=show(new[name]),
                    was=show(old[name]),
                ),
            )


def the_rest(before: Design, after: Design) -> Iterator[Change]:
    fields = Fields(before, after)
    told = ("flow", "rules", "tables", "charter", "settings", "repair", "review", "layout", *_CALLED)
    sentences = [
        *fields.changes(tr("The charter"), before.charter, after.charter),
        *fields.changes(tr("The settings"), before.settings, after.settings),
        *_repairs(before, after),
        *fields.changes(tr("The flow"), before.flow, after.flow, "start", "states", "anywhere"),
        *fields.changes(tr("The design"), before, after, "business", *told),
        *_business(before, after),
    ]
    return (Change("changed", sentence) for sentence in sentences)


def _business(before: Design, after: Design) -> Iterator[str]:
    old, new = before.business, after.business
    yield from Fields(before, after).changes(tr("The business case"), old, new, "mix", *INPUT_LABELS)
    inputs = [(tr(label), getattr(old, name), getattr(new, name)) for name, label in INPUT_LABELS.items()]
    for name in old.mix | new.mix:
        design = after if name in new.mix else before
        label = tr("Share of “{request}”", request=design.request_label(name))
        inputs.append((label, old.mix.get(name), new.mix.get(name)))
    for label, was, now in inputs:
        if _estimate(was) != _estimate(now):
            yield tr(
                "In the business case, “{input}” is now {now}; it was {was}.",
                input=label,
                now=_estimate(now),
                was=_estimate(was),
            )
        elif was and now:
            yield from Fields(before, after).changes(f"“{label}”", was, now)


def _estimate(estimate: Estimate | None) -> str:
    if estimate is None:
        return tr("the default")
    low, high = ("…" if each is None else show(each) for each in (estimate.low, estimate.high))
    return show(estimate.value) + ("" if low == high == "…" else f" ({low}–{high})")


def _repairs(before: Design, after: Design) -> Iterator[str]:
    for name, label in REPAIRS.items():
        was, now = before.repair.get(name, True), after.repair.get(name, True)
        subject = tr("The repair “{name}”", name=tr(label))
        if bool(was) != bool(now):
            yield (
                tr("{repair} is switched on.", repair=subject)
                if now
                else tr("{repair} is switched off.", repair=subject)
            )
        if now:
            old, new = (each if isinstance(each, Rewording) else Rewording() for each in (was, now))
            yield from Fields(before, after).changes(subject, old, new)


def review(before: Design, after: Design) -> Iterator[Change]:
    """Changes to remarks and decisions, one by one, since a restore reverts them too."""
    old, new = before.review, after.review
    for name, remark in (old.remarks | new.remarks).items():
        called = tr(_REMARKS[remark.kind], name=remark.label or name)
        told = _part(Fields(before, after), called, old.remarks.get(name), new.remarks.get(name))
        yield from (Change(how, sentence) for how, sentence in told)
    for field, decision in _DECISIONS.items():
        noun = tr(decision)
        was, now = getattr(old, field), getattr(new, field)
        for key, text in (was | now).items():
            if key not in was:
                yield Change("added", tr("Adds the {noun}: “{text}”", noun=noun, text=text))
            elif key not in now:
                yield Change("removed", tr("Removes the {noun}: “{text}”", noun=noun, text=text))
            elif was[key] != text:
                yield Change(
                    "changed",
                    tr("Changes the {noun} from “{was}” to “{now}”", noun=noun, was=was[key], now=text),
                )
