"""A design's tools as function definitions, in the form of the `tools` of OpenAI's Chat Completions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import count

from anyascii import anyascii

from designer.analysis.reachability import outcomes_of
from designer.analysis.table_rows import table_held_by
from designer.formats.json_pattern import json_pattern
from designer.formats.schemas import public_pattern, value_schema
from designer.i18n import sentences, speaking, trc
from designer.model import Design, Variable
from designer.model.contract import Terms
from designer.values import Document, Value, shortened
from simulator.export.common.prose import Prose
from simulator.export.common.tables import contract_only_limits

_LONGEST_NAME = 64
# Azure and some gateways refuse a longer one.
_LONGEST_DESCRIPTION = 1024
_VALID_NAME = re.compile(rf"[A-Za-z_][\w-]{{0,{_LONGEST_NAME - 1}}}", re.ASCII)
_JSON_TYPES = {str: "string", Decimal: "number", bool: "boolean", list: "array", dict: "object"}


@dataclass(frozen=True)
class Parameter:
    variable: str
    name: str
    is_required: bool


def tool_schemas(design: Design) -> list[Document]:
    with speaking(design.language):
        prose = Prose(design)
        return [_function(prose, tool, name) for tool, name in function_names(design).items()]


def function_names(design: Design) -> dict[str, str]:
    return dict(zip(design.capabilities, _api_names(design.capabilities, "tool"), strict=True))


def parameters_of(prose: Prose, name: str) -> list[Parameter]:
    """A tool's inputs, and any other variable by which it finds or writes rows."""
    tool = prose.design.capabilities[name]
    read = [
        use for use in prose.uses if use.place[:3] == ("capabilities", name, tool.verb) and not use.writes
    ]
    variables = list(dict.fromkeys([*tool.all_inputs, *(use.variable for use in read)]))
    required = {*tool.inputs, *(use.variable for use in read if use.place[3] == "where")}
    names = _api_names((tool.takes.get(each, Terms()).field or each for each in variables), "input")
    return [Parameter(each, key, each in required) for each, key in zip(variables, names, strict=True)]


def _api_names(ids: Iterable[str], otherwise: str) -> list[str]:
    """Distinct names that model services accept. An id that is one already stays, and Chinese is pinyin."""
    wanted, names = list(ids), list[str]()
    taken = set(filter(_VALID_NAME.fullmatch, wanted))
    for name in wanted:
        if not _VALID_NAME.fullmatch(name) or name in names:
            spaced = "".join(each if each < "\u2e80" else f" {each} " for each in name)
            stem = "_".join(re.findall("[a-z0-9]+", anyascii(spaced).lower()))
            stem = stem if stem[:1].isalpha() else f"{otherwise}_{stem}".rstrip("_")
            endings = (f"_{number}" if number > 1 else "" for number in count(1))
            name = next(
                new for end in endings if (new := stem[: _LONGEST_NAME - len(end)] + end) not in taken
            )
            taken.add(name)
        names.append(name)
    return names


def _function(prose: Prose, tool: str, name: str) -> Document:
    parameters = parameters_of(prose, tool)
    takes = prose.design.capabilities[tool].takes
    schema = {
        "type": "object",
        "properties": {
            each.name: _parameter(prose, each.variable, takes.get(each.variable, Terms()))
            for each in parameters
        },
        "required": [each.name for each in parameters if each.is_required],
        "additionalProperties": False,
    }
    return {
        "type": "function",
        "function": {"name": name, "description": _description(prose, tool), "parameters": schema},
    }


def _description(prose: Prose, name: str) -> str:
    """If it is too long, the purpose gives way to the outcomes."""
    design = prose.design
    outcomes = (prose.outcome(name, key, outcome) for key, outcome in outcomes_of(design, name))
    told = prose.clean(trc("brief", "Outcomes: {list}.", list=prose.joined(outcomes, "semicolon")))
    label, job = design.label_of("capabilities", name), prose.job(name)
    about = prose.clean(sentences("" if job.startswith(label) else prose.sentence(label), job))
    room = max(_LONGEST_DESCRIPTION - len(told) - 3, _LONGEST_DESCRIPTION // 3)
    return shortened(sentences(shortened(about, room), told), _LONGEST_DESCRIPTION - 1)


def _parameter(prose: Prose, name: str, terms: Terms) -> Document:
    design = prose.design
    variable = narrowed(design.variables.get(name, Variable()), terms)
    schema = value_schema(design, name, variable)
    if variable.type == "choice":
        is_a_row = not variable.options and table_held_by(design, name)
        schema = _typed(variable.options or ([{}] if is_a_row else ["", Decimal(0)])) | schema
    if variable.type == "list":
        # OpenAI refuses an array without `items`.
        items = schema.get("items", {})
        schema["items"] = (_typed(items["enum"]) if "enum" in items else {}) | items
    each = schema["items"] if variable.type == "list" else schema
    patterns = [public_pattern(part.pattern, variable.secret) for part in (variable, terms)]
    if (pattern := json_pattern(patterns[1])) and each.setdefault("pattern", pattern) != pattern:
        each["allOf"] = [{"pattern": pattern}]
    schema |= _contract_keywords(terms, schema["type"])
    label = prose.joined([design.label_of("variables", name), terms.meaning or variable.note], "colon")
    forms = (trc("report", "of the form {limit}", limit=pattern) for pattern in patterns if pattern)
    limits = prose.joined([*prose.limits(variable), *contract_only_limits(terms), *forms], "semicolon")
    about = trc("brief", "{name} ({details})", name=label, details=limits)
    return schema | {"description": prose.clean(about)}


def _contract_keywords(terms: Terms, json_type: Value) -> Document:
    keywords: Document = {}
    if json_type == "string":
        keywords = {"minLength": terms.min_length, "maxLength": terms.max_length}
    elif json_type == "array":
        keywords = {"minItems": terms.min_length, "maxItems": terms.max_length}
    elif json_type == "number":
        keywords = {"exclusiveMinimum": terms.above, "exclusiveMaximum": terms.below}
        # Validators divide in floating point, and would find 19.99 no multiple of 0.01.
        if (step := terms.multiple_of) and step == step.to_integral_value():
            keywords |= {"type": "integer", "multipleOf": None if step == 1 else step}
    return {keyword: limit for keyword, limit in keywords.items() if limit is not None}


def narrowed(variable: Variable, terms: Terms) -> Variable:
    """The variable with the narrower of its own and the contract's options and bounds."""
    common = [each for each in terms.options if each in variable.options]
    limits: Document = {"options": common or terms.options or variable.options}
    for key, narrower in (("min", max), ("max", min)):
        own, agreed = getattr(variable, key), getattr(terms, key)
        comparable = type(own) is type(agreed) and isinstance(own, Decimal | str)
        limits[key] = narrower(own, agreed) if comparable else own if agreed is None else agreed
    return variable.model_copy(update=limits)


def _typed(values: list[Value]) -> Document:
    types = list(dict.fromkeys(_JSON_TYPES.get(type(each), "null") for each in values))
    return {"type": types[0] if len(types) == 1 else types} | ({"items": {}} if "array" in types else {})
