"""Generates state.py, settings.py, tasks.py and goals.py, and the tables in llm.py and knowledge.py."""

from designer.model import Design, Variable
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.contract import Terms
from designer.model.safe_regex import pattern_error
from simulator.conversation.secret_columns import secret_in_any_table
from simulator.export.langgraph.source import (
    block,
    call,
    comment,
    docstring,
    if_any,
    literal,
    mapping,
    module,
)
from simulator.export.langgraph.writer import Writer, fault_in

_TYPES = {
    "number": "Decimal",
    "money": "Decimal",
    "boolean": "bool",
    "list": "list[Any]",
    "record": "dict[str, Any]",
}
_TRAITS = ("secret", "keep", "usual", "confirm_change")
_BOUNDS = ("min", "max", "above", "below", "multiple_of", "min_length", "max_length")
_MATCHES_NOTHING = "(?!)"
_APOLOGIES = {"en": "Sorry, something went wrong on my side.", "zh": "抱歉，我这边出了点问题。"}


def limits_of(limits: Variable | Terms) -> dict[str, str | None]:
    bounds = {name: getattr(limits, name, None) for name in _BOUNDS}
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
        details = {"prompt": writer.line(program.prompts[name])}
        details |= {trait: if_any(getattr(variable, trait)) for trait in _TRAITS}
        if formula := program.formulas.get(name):
            code = "None" if formula.error else writer.code(formula, "self").text
            doc = docstring(about or name, f"Its formula is faulty: {formula.error}" if formula.error else "")
            reveals = if_any(writer.field_list(sorted(formula.reveals & program.secrets)))
            methods += ["", call("@formula", literal(variable.type), **details, reveals=reveals)]
            methods += block(f"def {field}(self) -> Any", [*doc, f"return {code}"])
            continue
        if name in program.item_lists:
            details |= _item_list(writer, name)
        metadata = call("variable", literal(variable.type), **limits_of(variable), **details)
        declared = call("field", _default(variable), metadata=metadata)
        fields += [*comment(about), f"{field}: {_type_of(variable)} | None = {declared}"]
    if program.constraints:
        table = mapping({name: writer.criterion(each, "self") for name, each in program.constraints.items()})
        doc = docstring("What must always hold. The first breach of each goes into `violations`.")
        methods += ["", *block("def constraints(self) -> dict[str, Any]", [*doc, f"return {table}"])]
    doc = docstring("A write that does not fit its variable ends the conversation as stuck.")
    if program.tables:
        fields[:0] = ['sample_tables = read_tables(Path(__file__).with_name("tables.json"))', ""]
    state = block("class State(Conversation)", [*doc, *fields, *methods])
    return module("agent.state", "What the agent knows.", ["@dataclass", *state])


def _item_list(writer: Writer, name: str) -> dict[str, str | None]:
    offered = writer.program.item_lists[name]
    items, fault = offered.items, offered.show and offered.show.fault
    source = call("StuckError", fault_in(items)) if items.error else f"lambda s: {writer.code(items).text}"
    return {
        "source": source,
        "source_reads": if_any(writer.field_list(offered.reads)),
        "show": call("StuckError", fault_in(fault)) if fault else writer.line(offered.show, of_a_row=True),
    }


def _default(variable: Variable) -> str:
    initial = literal(variable.initial)
    if isinstance(variable.initial, list | dict):
        factory = f"lambda: {initial}" if variable.initial else type(variable.initial).__name__
        return f"default_factory={factory}"
    return f"default=Decimal({initial})" if initial.lstrip("-").isdigit() else f"default={initial}"


def _type_of(variable: Variable) -> str:
    all_texts = not variable.source and all(isinstance(option, str) for option in variable.options)
    if variable.type == "choice" and not all_texts:
        return "Any"
    return _TYPES.get(variable.type, "str")


def settings_source(writer: Writer) -> str:
    program, nodes = writer.program, writer.program.nodes
    resume = program.resume and {
        "hours": literal(program.resume.hours),
        "remind_after": literal(program.resume.remind_after),
        "reminder": writer.line(program.resume.reminder) or '""',
    }
    repairs = {str(name): writer.line(words) or '""' for name, words in program.repairs.items()}
    listening = {name: node for name, node in nodes.items() if node.kind in ("ask", "wait")}
    named = {name: list(node.named_events) for name, node in listening.items() if node.named_events}
    lines = [
        f"RULES: dict[str, Any] = {literal(writer.design.rules)}",
        "",
        f"LANGUAGE = {literal(program.language)}",
        f"CHANNEL = {literal(program.channel)}",
        f"MAX_MISSES = {program.max_misses}",
        f"MAX_STEPS = {program.max_steps}",
        f"MIN_CONFIDENCE = {literal(program.min_confidence)}",
        "# For how many hours an abandoned conversation can be resumed, and its reminder.",
        f"RESUME = {mapping(resume) if resume else None}",
        "# What `messages` gets when the agent is stuck, or cannot take a message.",
        f"APOLOGY = {literal(_APOLOGIES[program.language])}",
        "# The fields of records that hold secrets, and are masked wherever a record is shown.",
        f"SECRET_COLUMNS: list[str] = {literal(sorted(secret_in_any_table(program)))}",
        "",
        f"OWN_INTENTS = {literal(list(program.intents))}",
        "# The events that arrows name at each ask and wait, and the asks that go on at a yes.",
        f"NAMED_EVENTS = {literal(named)}",
        f"WANT_A_YES = {literal([name for name, node in listening.items() if node.wants_a_yes])}",
        "# The states from which a `return` can still be reached.",
        f"CAN_RETURN = {literal([name for name in nodes if name in program.can_return])}",
        "",
        "# The repairs that are on, each with the agent's own line if it has one.",
        f"REPAIRS = {mapping(repairs)}",
        "# What they say otherwise. A pair is two wordings, which misses take in turn.",
        f"LINES = {_repair_lines(writer)}",
    ]
    return module("agent.settings", "Business rules, limits, and what the built-in repairs say.", lines)


def _repair_lines(writer: Writer) -> str:
    words = vars(writer.program.lines)
    by_field = {name: writer.by_field(words[name]) for name in ("labels", "needs", "refusals")}
    return call("RepairLines", **{name: literal(table) for name, table in (words | by_field).items()})


def tasks_source(writer: Writer) -> str:
    tasks = {
        name: call(
            "TaskDefinition",
            label=literal(task.label),
            intent=if_any(task.intent),
            requires=if_any(list(task.requires)),
            start=literal(task.start),
            runs=if_any(list(task.runs)),
            variables=if_any(writer.field_list(task.variables)),
            reads=if_any(writer.field_list(task.reads)),
        )
        for name, task in writer.program.tasks.items()
    }
    summary = (
        "The tasks. A message with a task's `intent` starts it at `start`, after the tasks that it "
        "`requires`. Its states are those in nodes.py that name it. They run the tasks in `runs`, "
        "collect or write its `variables`, and read the collected variables in `reads`."
    )
    return module("agent.tasks", summary, [f"TASKS = {mapping(tasks)}"])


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
    return module(
        "agent.goals", "What counts as success.", block("def goal_statuses(s: State) -> dict[str, str]", body)
    )


def intents_table(design: Design) -> str:
    built_in = {name: [words[design.language]] for name, words in BUILT_IN_INTENTS.items()}
    if design.language == "zh":
        built_in |= {"affirm": ["是", "好", "同意"], "deny": ["不", "不是", "不同意"]}
    own = {name: [*built_in.get(name, []), *intent.examples] for name, intent in design.intents.items()}
    for task in design.tasks.values():
        # After a miss, the menu offers the tasks by their labels.
        if task.intent in own and task.label:
            own[task.intent].append(task.label)
    return literal(built_in | own)


def whole_message_table(writer: Writer) -> str:
    settled = {n: v.whole_message for n, v in writer.design.variables.items() if v.whole_message is not None}
    return literal(writer.by_field(settled))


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
    return literal(entries)
