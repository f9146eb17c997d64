"""The tables that the report and the workbook both hold."""

from collections.abc import Iterable
from dataclasses import dataclass

from designer.analysis.labels import arrow_caption
from designer.analysis.usage import uses
from designer.contracts.impact import Handling, handlings
from designer.contracts.links import goals_needing, states_using
from designer.contracts.schema import state_schema
from designer.i18n import tr, trc
from designer.model import Outcome, Variable
from designer.model.contract import Terms
from designer.model.review import Remark
from designer.values import MASK, show
from simulator.export.common.words import Words

Facts = list[tuple[str, str]]

# The columns of a contract's two tables.
TERMS = ("direction", "variable", "need", "meaning", "limits", "field")
OUTCOMES = ("outcome", "kind", "code", "when", "takes", "response", "handling")


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[str]]

    def trimmed(self) -> "Table":
        """Without the columns that are empty all the way down."""
        used = [n for n in range(len(self.headings)) if any(row[n] for row in self.rows)]
        return Table([self.headings[n] for n in used], [[row[n] for n in used] for row in self.rows])


def table(words: Words, keys: Iterable[str], rows: list[list[str]]) -> Table:
    return Table([words(key) for key in keys], rows)


def facts(words: Words, **given: str) -> Facts:
    return [(words(key), text) for key, text in given.items() if text]


def _limits(words: Words, part: Variable | Terms, secret: bool) -> list[str]:
    limits = {
        "one_of": (MASK if secret else words.joined(map(show, part.options))) if part.options else "",
        "of_the_form": part.pattern,
        "at_least": show(part.min),
        "at_most": show(part.max),
        "no_longer": str(part.max_length or "") if isinstance(part, Terms) else "",
    }
    return [words(key, limit=limit) for key, limit in limits.items() if limit]


def variables_table(words: Words) -> Table:
    design, rows = words.design, []
    schema = state_schema(design)
    users: dict[tuple[str, bool], list[str]] = {}
    for use in uses(design):
        if not (use.place[0] == "capabilities" and use.place[2] in ("samples", "gives")):
            users.setdefault((use.variable, use.writes), []).append(words.place(use.place))
    for name, variable in design.variables.items():
        details = _limits(words, variable, variable.secret)
        if variable.initial is not None:
            initial = MASK if variable.secret else words.value(variable.initial)
            details.append(trc("report", "starts as {value}", value=initial))
        if variable.formula:
            details.append(
                trc("report", "worked out as {formula}", formula=words.condition(variable.formula))
            )
        details += [
            words(key) for key in ("secret", "keep", "usual", "confirm_change") if getattr(variable, key)
        ]
        if variable.whole_message is not None:
            details.append(words("whole_message" if variable.whole_message else "value_only"))
        rows.append(
            [
                variable.label or name,
                words(f"type.{variable.type}"),
                words.joined([*details, variable.note], "semicolon"),
                words.joined(users.get((name, True), [])),
                words.joined(users.get((name, False), [])),
                words.joined(schema[name].goals),
            ]
        )
    return table(words, ["variable", "type", "details", "written_by", "read_by", "needed_by"], rows)


def contract_facts(words: Words, name: str) -> Facts:
    design, capability = words.design, words.design.capabilities[name]
    return facts(
        words,
        purpose=capability.purpose,
        layer=words(f"layer.{capability.layer}") if capability.layer else "",
        owner=capability.owner,
        version=capability.version,
        needed_by=words.labels("goals", goals_needing(design, name)),
        used_in=words.labels("states", states_using(design, name)),
        backup=words.labels("capabilities", [capability.fallback]),
        runs=trc("report", "in the background") if capability.background else "",
        model_prompt=capability.prompt,
        note=capability.note,
    )


def terms_table(words: Words, name: str) -> Table:
    design, capability = words.design, words.design.capabilities[name]

    def row(side: str, variable: str, terms: Terms, need: str) -> list[str]:
        known = design.variables.get(variable, Variable())
        limits = words.joined(_limits(words, terms, known.secret), "semicolon")
        label = design.label_of("variables", variable)
        return [words(side), label, words(need), terms.meaning, limits, terms.field]

    rows = [
        row("input", each, capability.takes.get(each, Terms()), "required" if required else "optional")
        for each in capability.all_inputs
        for required in [each in capability.inputs]
    ]
    rows += [
        row("output", each, terms, f"promised.{terms.promised}") for each, terms in capability.gives.items()
    ]
    unpromised = [each for each in capability.outputs if each not in capability.gives]
    rows += [row("output", each, Terms(), "promised.never") for each in unpromised]
    return table(words, TERMS, rows)


def outcomes_table(words: Words, name: str) -> Table:
    design, capability = words.design, words.design.capabilities[name]
    handled, rows = {each.outcome: each for each in handlings(design, name)}, []
    for key in dict.fromkeys([*capability.outcomes, *handled]):
        outcome = capability.outcomes.get(key, Outcome(kind="error"))
        odds = words.condition(outcome.when) or trc("report", "weight {weight}", weight=show(outcome.weight))
        if outcome.lasts:
            odds = trc("report", "{odds}; lasts the whole conversation", odds=odds)
        rows.append(
            [
                outcome.label or design.event_label(key),
                design.event_label(outcome.kind),
                outcome.code,
                odds if key in capability.outcomes else "",
                words.duration(outcome.seconds) if outcome.seconds else "",
                outcome.response,
                _handling(words, handled[key]) if key in handled else "",
            ]
        )
    return table(words, OUTCOMES, rows)


def _handling(words: Words, handling: Handling) -> str:
    steps = []
    if handling.waits:
        steps.append(
            trc(
                "report",
                "tries again after {waits}",
                waits=words("comma").join(map(words.duration, handling.waits)),
            )
        )
    if handling.backup:
        steps.append(
            trc(
                "report",
                "uses the backup “{tool}”",
                tool=words.design.label_of("capabilities", handling.backup),
            )
        )
    targets = [target for targets in handling.onward.values() for target in targets]
    if onward := words.labels("states", filter(None, targets)):
        steps.append(trc("report", "on to {boxes}", boxes=onward))
    if None in targets:
        steps.append(tr("⚠ no arrow, so the agent goes silent"))
    return words.joined(steps, "semicolon")


def remarks_table(words: Words, still_open: bool) -> Table:
    """A question that has been answered is a decision."""
    rows = [
        [remark.label or name, remark.answer, remark.owner, _pinned_to(words, remark), remark.note]
        for name, remark in words.design.review.remarks.items()
        if remark.is_open == still_open
    ]
    return table(words, ("question" if still_open else "decision", "answer", "owner", "about", "note"), rows)


def _pinned_to(words: Words, remark: Remark) -> str:
    design = words.design
    for source, arrow in design.flow.arrows():
        if remark.arrow and arrow.id == remark.arrow:
            start = design.label_of("states", source) if source else words("anywhere")
            caption = arrow_caption(design, source, arrow)
            return (
                f"{start} → {design.label_of('states', arrow.to)}{caption and words('aside', text=caption)}"
            )
    return words.joined([design.label_of("goals", remark.goal), design.label_of("states", remark.state)])
