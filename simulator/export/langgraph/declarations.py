"""state.py, settings.py and goals.py, and the tables in llm.py and knowledge.py."""

from designer.i18n import speaking, tr, trc
from designer.model import Design, Variable
from designer.model.builtins import BUILT_IN_INTENTS, REPAIR_INTENTS
from designer.model.contract import Terms
from designer.model.date_format import FORMS, MONTHS, WEEKDAYS
from designer.model.safe_regex import pattern_error
from designer.values import Value
from simulator.export.langgraph.source import (
    block,
    call,
    comment,
    docstring,
    first_of,
    if_any,
    literal,
    mapping,
    module,
)
from simulator.export.langgraph.writer import Writer
from simulator.kernel import PROPOSAL_WORDS

_TYPES = {
    "number": "Decimal",
    "money": "Decimal",
    "boolean": "bool",
    "list": "list[Any]",
    "record": "dict[str, Any]",
}
_TRAITS = ("secret", "keep", "usual", "confirm_change")
_MATCHES_NOTHING = "(?!)"


def limits_of(limits: Variable | Terms) -> dict[str, str | None]:
    bounds = {"min": limits.min, "max": limits.max, "max_length": getattr(limits, "max_length", None)}
    pattern = _MATCHES_NOTHING if pattern_error(limits.pattern) else limits.pattern
    raw = pattern.isprintable() and "\\" in pattern and '"' not in pattern
    return {"options": if_any(limits.options), "pattern": f'r"{pattern}"' if raw else if_any(pattern)} | {
        name: literal(bound) for name, bound in bounds.items() if bound is not None
    }


def state_source(writer: Writer) -> str:
    program, fields, methods = writer.program, [], []
    for name, variable in writer.design.variables.items():
        field = writer.fields[name]
        about = ": ".join(filter(None, [variable.label or (name if field != name else ""), variable.note]))
        if formula := program.formulas.get(name):
            code = "None" if formula.error else writer.code(formula, "self").text
            doc = docstring(about or name, f"Its formula is faulty: {formula.error}" if formula.error else "")
            methods += ["", "@property", *block(f"def {field}(self) -> Any", [*doc, f"return {code}"])]
            continue
        traits = ["collected"] * (name in program.collected) + [t for t in _TRAITS if getattr(variable, t)]
        metadata = call("variable", literal(variable.type), **limits_of(variable), traits=if_any(traits))
        declared = call("field", _default(variable), metadata=metadata)
        fields += [*comment(about), f"{field}: {_type_of(variable)} | None = {declared}"]
    if program.constraints:
        table = mapping(
            {name: writer.criterion(always, "self") for name, always in program.constraints.items()}
        )
        doc = docstring("What must always hold. The first breach of each goes into `violations`.")
        methods += ["", *block("def constraints(self) -> dict[str, Any]", [*doc, f"return {table}"])]
    doc = docstring("A write that does not fit its variable ends the conversation as stuck.")
    body = [*doc, *([""] if fields else []), *fields, *methods, *_rewording(writer)]
    return module("What the agent knows.", ["@dataclass", *block("class State(Conversation)", body)])


def _default(variable: Variable) -> str:
    initial = literal(variable.initial)
    if isinstance(variable.initial, list | dict):
        factory = f"lambda: {initial}" if variable.initial else type(variable.initial).__name__
        return f"default_factory={factory}"
    return f"default=Decimal({initial})" if initial.lstrip("-").isdigit() else f"default={initial}"


def _type_of(variable: Variable) -> str:
    if variable.type == "choice" and not all(isinstance(option, str) for option in variable.options):
        return "Any"
    return _TYPES.get(variable.type, "str")


def _rewording(writer: Writer) -> list[str]:
    """The method that says the design's own lines for repairs."""
    program = writer.program
    cases = [
        (f'repair == "why" and s.at == {literal(node.id)}', writer.say(node.why))
        for node in program.nodes.values()
        if node.why
    ]
    cases += [(f"repair == {literal(n)}", writer.say(words)) for n, words in program.repairs.items() if words]
    body = ["s = self", *first_of(cases, [])]
    return ["", *block("def reword(self, repair: str) -> None", body)] if cases else []


def settings_source(writer: Writer) -> str:
    design, settings = writer.design, writer.design.settings
    lines = [
        f"RULES: dict[str, Any] = {literal(design.rules)}",
        "",
        f"MAX_MISSES = {settings.max_misses}",
        f"MAX_STEPS = {settings.max_steps}",
        f"MIN_CONFIDENCE = {literal(settings.min_confidence)}",
        *_flow_settings(writer),
        "",
        "# How dates are said: in this year, in another, and with a time.",
        f"DATE_FORMS = {literal(FORMS[design.language])}",
        f"WEEKDAYS = {literal(WEEKDAYS[design.language])}",
        f"MONTHS = {literal(MONTHS[design.language])}",
    ]
    if any(state.kind in ("ask", "wait") for state in design.flow.states.values()):
        lines += _repair_settings(writer)
    return module("Business rules, limits, and what the built-in repairs say.", lines)


def _flow_settings(writer: Writer) -> list[str]:
    nodes = writer.program.nodes
    lines = ["", f"KINDS = {literal({name: node.state.kind for name, node in nodes.items()})}"]
    if writer.has_returns:
        lines += [
            "# The states from which a `return` can still be reached.",
            f"CAN_RETURN = {literal([name for name in nodes if name in writer.program.can_return])}",
        ]
    if writer.asks_twice:
        asks = {n: writer.field_list([*node.asks_for]) for n, node in nodes.items() if n in writer.asks_twice}
        named = {n: [*node.named_events] for n, node in nodes.items() if node.state.kind in ("ask", "wait")}
        lines += [
            "# The asks that an arrow can lead back to, and the events that arrows name at each state.",
            f"ASKS_FOR = {literal(asks)}",
            f"NAMED_EVENTS = {literal(named)}",
        ]
    return lines


def _repair_settings(writer: Writer) -> list[str]:
    design, program, words = writer.design, writer.program, writer.program.lines
    with speaking(design.language):
        proposals = {kind: (tr(sentence), tr(part)) for kind, (sentence, part) in PROPOSAL_WORDS.items()}
        between_values = trc("between values", "; ")
    drawn = {n: [i for i in REPAIR_INTENTS if i in node.named_events] for n, node in program.nodes.items()}
    sections: dict[str, dict[str, Value]] = {  # not shown
        "The repairs that are on, and those whose intents the agent declares or has arrows for.": {
            "REPAIRS": list(program.repairs),
            "DECLARED_REPAIRS": [name for name in REPAIR_INTENTS if name in design.intents],
            "DRAWN_REPAIRS": {state: names for state, names in drawn.items() if names},
            "LINES": words.lines,
        },
        "Values that a yes would store: a sentence, and each part of it.": {
            "PROPOSALS": proposals,
            "LABELS": writer.by_field({name: design.label_of("variables", name) for name in words.needs}),
        },
        "After a miss. Each pair is two ways to say one thing.": {
            "OPENINGS": words.openings,
            "NEEDS": writer.by_field(words.needs),
            "NEEDS_AT": words.asks,
            **({"HALF_NEEDS": words.half_needs} if writer.has_halves else {}),
            "REFUSALS": writer.by_field(words.refusals),
            "WANT_A_YES": [name for name, node in program.nodes.items() if node.wants_a_yes],
            "AFTER_A_NO": words.after_a_no,
        },
        "Punctuation.": {
            "BETWEEN_VALUES": between_values,
            "BETWEEN_SENTENCES": words.between_sentences,
            "BETWEEN_CHOICES": words.between_choices,
        },
    }
    return [
        line
        for about, table in sections.items()
        for line in ("", f"# {about}", *(f"{name} = {literal(value)}" for name, value in table.items()))
    ]


def goals_source(writer: Writer) -> str:
    design, lines, known = writer.design, [], set[str]()
    for name in design.goals_children_first:
        goal, criteria = design.goals[name], writer.program.goals[name]
        # A child that is missing, or that closes a cycle, is ignored.
        children = ", ".join(f"status[{literal(child)}]" for child in goal.children if child in known)
        tests = {key: writer.criterion(test) for key, test in vars(criteria).items() if test}
        if children:
            tests["all_of" if goal.all else "any_of"] = f"[{children}]"
        idle = goal.undefined or (goal.children and not children)
        status = '"inactive"' if idle else call("goal_status", "s", **tests)
        lines += [*comment(goal.label), f"status[{literal(name)}] = {status}"]
        known.add(name)
    doc = docstring("Each goal is inactive, pending, met, failed or unmet.")
    body = [*doc, "status: dict[str, str] = {}", *lines, "return status"]
    return module("What counts as success.", block("def goal_statuses(s: State) -> dict[str, str]", body))


def intents_table(design: Design) -> str:
    built_in = {name: [words[design.language]] for name, words in BUILT_IN_INTENTS.items()}
    if design.language == "zh":
        built_in |= {"affirm": ["是", "好", "同意"], "deny": ["不", "不是", "不同意"]}
    own = {name: [*built_in.get(name, []), *intent.examples] for name, intent in design.intents.items()}
    return f"INTENTS: dict[str, list[str]] = {literal(built_in | own)}"


def whole_message_table(writer: Writer) -> str:
    settled = {n: v.whole_message for n, v in writer.design.variables.items() if v.whole_message is not None}
    return f"WHOLE_MESSAGE: dict[str, bool] = {literal(writer.by_field(settled))}"


def knowledge_table(design: Design) -> str:
    entries = {
        name: {
            "questions": entry.questions or [entry.label or name],
            "answer": entry.answer,
            "source": entry.source,
        }
        for name, entry in design.knowledge.items()
        if entry.answer
    }
    return f"ENTRIES: dict[str, dict[str, Any]] = {literal(entries)}"
