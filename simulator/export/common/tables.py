"""The tables that the report and the workbook both hold."""

from collections.abc import Mapping
from dataclasses import dataclass

from designer.analysis.columns import as_heading, written_by
from designer.analysis.labels import arrow_caption
from designer.analysis.usage import uses
from designer.contracts.impact import Handling, handlings
from designer.contracts.links import goals_needing, states_using
from designer.contracts.schema import state_schema
from designer.i18n import commas, tr, trc
from designer.model import Outcome, Variable
from designer.model.contract import Terms
from designer.model.data import VariableType
from designer.model.review import Remark
from designer.model.tables import Selection
from designer.values import MASK, Value, show
from simulator.export.common.words import Words, layer_label

# Texts by their headings. An empty one is not shown.
Facts = dict[str, str]


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[str]]

    def trimmed(self) -> "Table":
        """Without the columns that are empty all the way down."""
        used = [n for n in range(len(self.headings)) if any(row[n] for row in self.rows)]
        return Table([self.headings[n] for n in used], [[row[n] for n in used] for row in self.rows])


def terms_headings() -> list[str]:
    return [
        trc("report", "In or out"),
        trc("report", "Variable"),
        trc("report", "Terms"),
        trc("report", "Meaning"),
        trc("report", "Limits"),
        trc("report", "Field"),
    ]


def outcomes_headings() -> list[str]:
    return [
        trc("report", "Outcome"),
        trc("report", "Kind"),
        trc("report", "Code"),
        trc("report", "When"),
        trc("report", "Takes"),
        trc("report", "Agreed response"),
        trc("report", "What the flow does"),
    ]


def _limits(words: Words, part: Variable | Terms, secret: bool) -> list[str]:
    limits = {
        trc("report", "one of {limit}"): (MASK if secret else words.joined(map(show, part.options)))
        if part.options
        else "",
        trc("report", "of the form {limit}"): part.pattern,
        trc("report", "at least {limit}"): show(part.min),
        trc("report", "at most {limit}"): show(part.max),
    }
    phrases = [phrase.format(limit=limit) for phrase, limit in limits.items() if limit]
    return phrases + contract_only_limits(part) if isinstance(part, Terms) else phrases


def contract_only_limits(terms: Terms) -> list[str]:
    """The limits that a contract can have, and a variable cannot."""
    step = tr("a whole number") if terms.multiple_of == 1 else trc("report", "a multiple of {limit}")
    limits = {
        trc("report", "more than {limit}"): show(terms.above),
        trc("report", "less than {limit}"): show(terms.below),
        step: show(terms.multiple_of),
        trc("report", "no shorter than {limit}"): str(terms.min_length or ""),
        trc("report", "no longer than {limit}"): str(terms.max_length or ""),
    }
    return [phrase.format(limit=limit) for phrase, limit in limits.items() if limit]


def type_label(kind: VariableType) -> str:
    return {
        "text": trc("report", "text"),
        "number": trc("report", "number"),
        "money": trc("report", "money"),
        "boolean": trc("report", "yes or no"),
        "date": trc("report", "date"),
        "time": trc("report", "time"),
        "datetime": trc("report", "date and time"),
        "choice": trc("report", "choice"),
        "list": trc("report", "list"),
        "record": trc("report", "record"),
    }[kind]


def variables_table(words: Words) -> Table:
    design, rows = words.design, []
    schema = state_schema(design)
    flags = {
        "secret": trc("report", "secret"),
        "keep": trc("report", "kept for next time"),
        "usual": trc("report", "offers the usual choice"),
        "confirm_change": trc("report", "a change is confirmed"),
    }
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
        if variable.source:
            details.append(trc("report", "picked from {list}", list=words.condition(variable.source)))
        details += [label for flag, label in flags.items() if getattr(variable, flag)]
        if variable.whole_message is not None:
            details.append(
                trc("report", "holds the whole message")
                if variable.whole_message
                else trc("report", "holds only the value in a message")
            )
        rows.append(
            [
                variable.label or name,
                type_label(variable.type),
                words.joined([*details, variable.note], "semicolon"),
                words.joined(users.get((name, True), [])),
                words.joined(users.get((name, False), [])),
                words.joined(schema[name].goals),
            ]
        )
    headings = [
        trc("report", "Variable"),
        trc("report", "Type"),
        trc("report", "Details"),
        trc("report", "Written by"),
        trc("report", "Read by"),
        trc("report", "Needed for"),
    ]
    return Table(headings, rows)


def operation_text(words: Words, name: str) -> str:
    """What a tool does with its table. Empty if it has none."""
    tool = words.design.capabilities[name]
    if (operation := tool.operation) is None:
        return ""

    def cells(values: Mapping[str, Value], sign: str) -> list[str]:
        return [f"{as_heading(column)} {sign} {words.written(value)}" for column, value in values.items()]

    table, tests = as_heading(operation.table), []
    if isinstance(operation, Selection):
        tests = [*cells(operation.where, "="), words.condition(operation.only)]
    verbs = {
        "find": trc("report", "Finds rows in “{table}”"),
        "add": trc("report", "Adds a row to “{table}”"),
        "change": trc("report", "Changes rows in “{table}”"),
        "remove": trc("report", "Removes rows from “{table}”"),
    }
    parts = {
        trc("report", "where {text}"): words.joined(tests),
        trc("report", "writing {text}"): words.joined(cells(written_by(tool), "←")),
        trc("report", "kept as “{text}”"): words.labels("variables", [tool.find.into] if tool.find else []),
    }
    details = (phrase.format(text=text) for phrase, text in parts.items() if text)
    return words.joined([verbs[tool.verb or "find"].format(table=table), *details], "semicolon")


def contract_facts(words: Words, name: str) -> Facts:
    design, capability = words.design, words.design.capabilities[name]
    return {
        trc("report", "Purpose"): capability.purpose,
        trc("report", "With a table"): operation_text(words, name),
        trc("report", "Kind of job"): layer_label(capability.layer) if capability.layer else "",
        trc("report", "Owner"): capability.owner,
        trc("report", "Version"): capability.version,
        trc("report", "Needed for"): words.labels("goals", goals_needing(design, name)),
        trc("report", "Used in"): words.labels("states", states_using(design, name)),
        trc("report", "Backup"): words.labels("capabilities", [capability.fallback]),
        trc("report", "Runs"): trc("report", "in the background") if capability.background else "",
        trc("report", "Prompt for a model"): capability.prompt,
        trc("report", "Note"): capability.note,
    }


def terms_table(words: Words, name: str) -> Table:
    design, capability = words.design, words.design.capabilities[name]

    def row(side: str, variable: str, terms: Terms, need: str) -> list[str]:
        known = design.variables.get(variable, Variable())
        limits = words.joined(_limits(words, terms, known.secret), "semicolon")
        label = design.label_of("variables", variable)
        return [side, label, need, terms.meaning, limits, terms.field]

    needs = {True: trc("report", "required"), False: trc("report", "optional")}
    promises = {
        "ok": trc("report", "promised"),
        "always": tr("promised, in a partial result too"),
        "never": trc("report", "not promised"),
    }
    inward, outward = trc("report", "Input"), trc("report", "Output")
    rows = [
        row(inward, each, capability.takes.get(each, Terms()), needs[each in capability.inputs])
        for each in capability.all_inputs
    ]
    rows += [row(outward, each, terms, promises[terms.promised]) for each, terms in capability.gives.items()]
    unpromised = [each for each in capability.outputs if each not in capability.gives]
    rows += [row(outward, each, Terms(), promises["never"]) for each in unpromised]
    return Table(terms_headings(), rows)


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
    return Table(outcomes_headings(), rows)


def _handling(words: Words, handling: Handling) -> str:
    steps = []
    if handling.waits:
        steps.append(
            trc(
                "report",
                "tries again after {waits}",
                waits=commas(map(words.duration, handling.waits)),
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
    headings = [
        trc("report", "Question") if still_open else trc("report", "Decision"),
        trc("report", "What was decided"),
        trc("report", "Owner"),
        trc("report", "About"),
        trc("report", "Note"),
    ]
    return Table(headings, rows)


def _pinned_to(words: Words, remark: Remark) -> str:
    design = words.design
    for source, arrow in design.flow.arrows():
        if remark.arrow and arrow.id == remark.arrow:
            start = design.label_of("states", source) if source else trc("report", "From anywhere")
            caption = arrow_caption(design, source, arrow)
            aside = caption and tr(" ({text})", text=caption)
            return f"{start} → {design.label_of('states', arrow.to)}{aside}"
    return words.joined([design.label_of("goals", remark.goal), design.label_of("states", remark.state)])
