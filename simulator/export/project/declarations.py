"""state.py, settings.py and goals.py, and the tables in llm.py and knowledge.py."""

from designer.model import Design, Variable
from designer.model.contract import Terms
from designer.model.patterns import pattern_error
from designer.model.vocabulary import BUILT_IN_INTENTS
from designer.translation import speaking, tr, trc
from simulator.export.project.source import block, call, comment, docstring, if_any, literal, mapping, module
from simulator.export.project.writer import Writer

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
    body = [*doc, *([""] if fields else []), *fields, *methods]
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


def _proposals(design: Design) -> dict[tuple[str, str], tuple[str, str, str]]:
    """The sentence, each part of it, and what stands between the parts. The project fills the holes."""
    with speaking(design.language):
        between = trc("between clauses", "; ")
        usual = tr("The same as usual? {}."), tr("{name}: {new}")
        change = tr("{}. Shall I change it?"), tr("For {name} I have {old}, and now you say {new}")
    return {
        ("usual", "OFFER_THE_USUAL"): (*usual, between),
        ("confirm_change", "CONFIRM_CHANGE"): (*change, between),
    }


def settings_source(writer: Writer) -> str:
    design, settings = writer.design, writer.design.settings
    lines = [
        f"RULES: dict[str, Any] = {literal(design.rules)}",
        "",
        f"MAX_MISSES = {settings.max_misses}",
        f"MAX_STEPS = {settings.max_steps}",
        f"MIN_CONFIDENCE = {literal(settings.min_confidence)}",
    ]
    wordings = [
        f"{name} = {literal(words)}"
        for (trait, name), words in _proposals(design).items()
        if writer.has_trait(trait)
    ]
    if wordings:
        labels = {n: v.label or n for n, v in design.variables.items() if v.usual or v.confirm_change}
        lines += ["", "# A sentence, each part of it, and what stands between the parts.", *wordings]
        lines.append(f"LABELS = {literal(writer.by_field(labels))}")
    return module("Business rules and limits.", lines)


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
