"""Tools from OpenAPI files and MCP listings."""

import json
import random
from decimal import Decimal

import pytest

from designer.checks import check_design
from designer.errors import InputError
from designer.formats.design_file import read_design, write_design
from designer.importers.api import (
    contracts,
    describes_tools,
    document,
    operations,
    read_tools,
    schemas,
    to_design,
)
from designer.model.value_checks import contract_error, value_error
from designer.values import to_json
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Meaning, Message, Program, ToolResult
from simulator.kernel.trace import Attempted
from simulator.runner import Runner
from tests.building import DESIGN_FILES

HOTEL = """
openapi: 3.0.3
info: {title: Hotel, version: 1.10}
security: [{guest: []}]
x-errors: &errors
  404: {description: No such room}
  5xx: {$ref: '#/components/responses/Down'}
paths:
  /rooms/{room}:
    parameters:
      - {name: room, in: path, schema: {type: integer, minimum: 100, maximum: 499}}
      - {name: country, in: query, required: true, schema: {type: string}}
    get:
      operationId: getRoom
      summary: Look up a room
      parameters:
        - {name: country, in: query, description: Where, schema: {type: string, enum: [NO, SE]}}
        - {name: hotel_pass, in: query, example: hunter2, schema: {type: string}}
        - {name: Authorization, in: header, example: hunter2, schema: {type: string}}
        - {name: page_token, in: query, schema: {type: string}}
      responses:
        <<: *errors
        200:
          description: The room
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Room'}
              example: {room: 101, free_from: 2026-02-01, beds: [{size: 90}], door: {pin: hunter2}}
        304: {description: Not changed}
    put:
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              required: [guest, today]
              properties:
                today: {type: string, format: date}
                booked: {type: string, readOnly: true}
                password: {type: string, default: hunter2}
                guest:
                  required: [email]
                  properties: {email: {type: string, format: email}, name: {type: string}}
      responses:
        204: {description: Booked}
        409: {description: Taken, content: {text/plain: {example: Someone was faster}}}
        418: {description: Odd}
        default: {description: Anything}
components:
  securitySchemes:
    guest: {type: apiKey, in: query, name: hotel_pass}
  responses:
    Down: {description: Try later}
  schemas:
    Room:
      allOf:
        - required: [room]
          properties: {room: {$ref: '#/paths/~1rooms~1%7Broom%7D/parameters/0/schema'}}
        - required: [free_from, view]
          properties:
            free_from: {type: string, format: date}
            view: {type: string, nullable: true}
            beds: {type: array, items: {properties: {size: {type: integer, maximum: 200}}}}
            door: {type: object}
            code: {type: string, writeOnly: true}
            next_door: {$ref: '#/components/schemas/Room'}
"""


def imported(source, chosen=None):
    """Every result must be a sound design whose mocks keep their own contracts."""
    text = source if isinstance(source, str) else json.dumps(source)
    assert describes_tools(text)
    result = read_tools(text, chosen)
    design = result.design
    assert [each.message for each in check_design(design) if each.severity != "advice"] == []
    for tool in design.capabilities.values():
        for name, value in (pair for outcome in tool.outcomes.values() for pair in outcome.set.items()):
            if not str(value).startswith("="):
                assert not value_error(design.variables[name], value)
                assert not contract_error(tool.gives[name], value)
    return result


def listing(takes=None, gives=None, **keys):
    return {"tools": [{"name": "act", "inputSchema": takes or {}, "outputSchema": gives} | keys]}


def one_field(schema, **definitions):
    """The field's variable, its terms, the mock's value for it, and what was left out."""
    whole = {"type": "object", "properties": {"x": schema}, "required": ["x"], "$defs": definitions}
    result = imported(listing(gives=whole))
    tool = result.design.capabilities["act"]
    terms = tool.gives["x"].model_dump(exclude_unset=True, exclude={"field"})
    return result.design.variables["x"], terms, tool.outcomes["ok"].set.get("x"), " ".join(result.left_out)


def fields(terms):
    return {each.field: each for each in terms.values()}


def test_operations_are_listed_and_picked():
    result = imported(HOTEL, ["GET /rooms/{room}"])
    assert [(each.id, each.label, each.chosen) for each in result.operations] == [
        ("getRoom", "Look up a room", True),
        ("PUT /rooms/{room}", "Put rooms room", False),
    ]
    assert list(result.design.capabilities) == ["get_room"]
    assert imported(HOTEL, []).design.capabilities == {}
    with pytest.raises(InputError, match=r"no operation “getRooms”\. Did you mean “getRoom”"):
        read_tools(HOTEL, ["getRooms"])


def test_inputs_come_from_the_path_the_operation_and_the_body():
    design = imported(HOTEL).design
    look, book = design.capabilities.values()
    assert (look.layer, book.layer, look.version, look.note) == (
        "perception",
        "action",
        "1.10",
        "GET /rooms/{room}",
    )
    assert (look.inputs, list(look.takes)) == (["room"], ["room", "country", "page_token"])
    assert (look.takes["country"].options, look.takes["country"].meaning) == (["NO", "SE"], "Where")
    assert (look.takes["room"].min, look.takes["room"].max) == (100, 499)
    assert list(fields(book.takes)) == ["room", "country", "today", "password", "guest.email", "guest.name"]
    assert design.variables["guest_email"].prompt == "What is the guest email?"
    assert book.inputs == ["room", "country_2", "today_2", "guest_email"]
    assert [design.variables[each].type for each in book.inputs] == ["number", "text", "date", "text"]


def test_each_status_is_an_outcome():
    look, book = imported(HOTEL).design.capabilities.values()
    assert [each.weight for each in book.outcomes.values()] == [97, 1, 1, 1]
    outcomes = [*look.outcomes.values(), *book.outcomes.values()]
    assert [(each.code, each.kind, each.label, each.note) for each in outcomes] == [
        ("200", "ok", "Worked", "The room"),
        ("404", "empty", "Not found", "No such room"),
        ("5XX", "error", "The service failed", "Try later"),
        ("204", "ok", "Done, with nothing to return", "Booked"),
        ("409", "error", "Conflicts with what is there", "Taken\nSomeone was faster"),
        ("418", "error", "The request is refused (418)", "Odd"),
        ("default", "error", "Any other error", "Anything"),
    ]


def test_outputs_take_their_values_from_the_example():
    look = imported(HOTEL).design.capabilities["get_room"]
    assert list(look.gives) == ["room", "free_from", "view", "beds", "door", "next_door"]
    assert [name for name, terms in look.gives.items() if terms.is_due("ok")] == ["room", "free_from"]
    values = look.outcomes["ok"].set
    assert (values["room"], values["free_from"], values["beds"]) == ("= room", "2026-02-01", [{"size": 90}])


def test_what_is_not_carried_is_listed_and_no_secret_is_carried():
    result = imported(HOTEL)
    assert result.left_out == [
        "Responses that are neither a result nor an error: “304” (GET /rooms/{room}).",
        "Limits inside a list or a record, which shape the mock's values but are not checked: "
        "“maximum” (GET /rooms/{room} › beds, GET /rooms/{room} › next_door), "
        "“minimum” (GET /rooms/{room} › next_door).",
        "Examples of keys and passwords: “pin” (GET /rooms/{room} › door), “password” (PUT /rooms/{room}).",
        "Sign-in details, which never go into a design: “guest”, “hotel_pass” (GET /rooms/{room}), "
        "“Authorization” (GET /rooms/{room}).",
        "Details that a tool has no place for: “x-errors”.",
    ]
    assert "hunter2" not in to_json(result.design.document())
    assert result.design.variables["password"].secret
    assert imported(listing({"properties": {"city": {"type": "string"}}})).left_out == []


@pytest.mark.parametrize(
    "text",
    [
        "Send Bearer hunter2abc.",
        "sk-hunter2abcdef",
        "https://a.test/?api_key=hunter2",
        "https://me:hunter2@a.test",
    ],
)
def test_a_key_is_known_by_its_shape_anywhere(text):
    field = {
        "properties": {"x": {"type": "string", "description": text, "example": text}, "y": {"$ref": text}}
    }
    result = imported(listing(field, field, description=text))
    assert "hunter2" not in to_json([result.design.document(), result.left_out])


def test_the_design_round_trips_and_plays():
    design = read_design(write_design(imported(HOTEL).design))
    assert design == imported(HOTEL).design.model_copy(update={"format": 1})

    def attempt(room, *answers):
        runner = Runner(KernelEngine(Program(design)), decide=lambda _: None)
        runner.start({})
        for given in (Message(Meaning("get_room", values={"room": Decimal(room)})), *answers):
            runner.give(given)
        history = History(runner.records)
        return history.all(Attempted)[0].outcome, history.path[-2], history.moment.variables["room"]

    assert attempt(205, ToolResult("ok")) == ("ok", "get_room__done", 205)
    assert attempt(205, ToolResult("not_found")) == ("not_found", "get_room__empty", 205)
    assert attempt(500) == ("bad_input", "get_room__failed", 500)


@pytest.mark.parametrize(
    ("schema", "kind", "terms"),
    [
        ({"type": "number", "minimum": 5, "exclusiveMinimum": True}, "number", {"above": 5}),
        ({"type": "number", "maximum": -5, "exclusiveMaximum": False}, "number", {"max": -5}),
        (
            {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
            "number",
            {"above": 0, "below": 1},
        ),
        ({"type": "integer", "minimum": 12, "multipleOf": 5}, "number", {"min": 12, "multiple_of": 5}),
        ({"type": "string", "minLength": 20, "maxLength": 30}, "text", {"min_length": 20, "max_length": 30}),
        ({"type": "string", "pattern": r"^[A-Z]{2}-\d{4}$"}, "text", {"pattern": r"[A-Z]{2}-\d{4}"}),
        ({"type": "string", "pattern": r"^a\$"}, "text", {"pattern": r"a\$.*"}),
        ({"type": "string", "pattern": "^a|b$"}, "text", {"pattern": ".*(?:^a|b$).*"}),
        ({"type": "string", "pattern": "(?i)^(a|b)$"}, "text", {"pattern": "(?i)(a|b)"}),
        ({"type": "string", "format": "date-time", "example": "2026-02-01T09:00:00.5+08:00"}, "datetime", {}),
        ({"type": "string", "enum": [1, 2]}, "choice", {"options": ["1", "2"]}),
        ({"oneOf": [{"const": "a"}, {"const": "b"}]}, "choice", {"options": ["a", "b"]}),
        ({"allOf": [{"enum": ["a", "b"]}, {"enum": ["b", "c"]}]}, "choice", {"options": ["b"]}),
        ({"allOf": [{"type": "number", "maximum": 9}, {"maximum": 3}]}, "number", {"max": 3}),
        ({"type": "number", "maximum": "2.5"}, "number", {"max": 2.5}),
        ({"type": ["boolean", "null"]}, "boolean", {"promised": "never"}),
        (
            {"anyOf": [{"type": "number", "minimum": 3}, {"type": "null"}]},
            "number",
            {"min": 3, "promised": "never"},
        ),
        (
            {"type": "array", "minItems": 2, "items": {"enum": ["a"]}},
            "list",
            {"min_length": 2, "options": ["a"]},
        ),
    ],
)
def test_a_schema_gives_a_type_limits_and_a_value_within_them(schema, kind, terms):
    variable, found, value, left_out = one_field(schema)
    assert (variable.type, found, left_out) == (kind, terms, "")
    assert value is not None


@pytest.mark.parametrize(
    ("schema", "told"),
    [
        ({"$ref": "common.yaml#/Money"}, "never opened: “common.yaml#/Money” (act › x)"),
        ({"$ref": "#/$defs/none"}, "lead nowhere, in a circle or too deep: “#/$defs/none”"),
        ({"$ref": "#/$defs/a"}, "lead nowhere, in a circle or too deep: “#/$defs/a”"),
        ({"type": "string", "pattern": "("}, "not checked: “pattern”"),
        ({"type": "string", "format": "iban"}, "not checked: “format: iban”"),
        ({"enum": list(range(501))}, "not checked: “enum”"),
        ({"type": "number", "minimum": "low"}, "could not be read: “minimum”"),
        ({"type": "number", "maximum": 3, "example": 4}, "break their own limits: “x”"),
        ({"type": "array", "uniqueItems": True}, "no place for: “uniqueItems”"),
        ({"anyOf": [{"type": "number"}, {"type": "string"}]}, "read as one: “anyOf”"),
    ],
)
def test_what_a_contract_cannot_say_is_listed(schema, told):
    assert told in one_field(schema, a={"$ref": "#/$defs/b"}, b={"allOf": [{"$ref": "#/$defs/a"}]})[3]


def test_a_value_that_looks_like_a_formula_stays_text():
    assert one_field({"enum": ["=", "<"]})[2] == '= "="'


def test_a_property_may_say_itself_that_it_is_required():
    takes = {"properties": {"a": {"required": True}, "b": {"required": False}}}
    assert imported(listing(takes)).design.capabilities["act"].inputs == ["a"]


def test_of_several_forms_only_what_all_require_is_required():
    forms = [{"properties": {"sum": {}, each: {}}, "required": ["sum", each]} for each in ("card", "iban")]
    tool = imported(listing({"oneOf": forms})).design.capabilities["act"]
    assert (tool.inputs, list(tool.takes)) == (["sum"], ["sum", "card", "iban"])


def test_fields_share_a_variable_only_if_they_are_alike():
    forms = [{"type": "number"}, {"type": "number"}, {"type": "number", "maximum": 5}, {"type": "string"}]
    forms += [{"type": "array", "items": {"type": each}} for each in ("string", "number")]
    tools = [{"name": f"t{n}", "inputSchema": {"properties": {"size": each}}} for n, each in enumerate(forms)]
    design = imported(tools).design
    taken = [name for tool in design.capabilities.values() for name in tool.takes]
    assert taken == ["size", "size", "size_2", "size_3", "size_4", "size_5"]
    assert len({each.label for each in design.variables.values()}) == 5
    paths = {f"/{each}/{{id}}": {"get": {}, "delete": {}} for each in ("orders", "customers")}
    tools = imported({"openapi": "3.1.0", "paths": paths}).design.capabilities.values()
    assert [tool.inputs for tool in tools] == [["id"], ["id"], ["id_2"], ["id_2"]]


def test_any_name_gets_an_id_and_chinese_gives_a_chinese_design():
    names = ["订单号", "2fa", "in", "filter[a]", "filter.a", "message", "$", "{x}"]
    takes = {"properties": {name: {"type": "string"} for name in names}, "required": names}
    design = imported(listing(takes, name="quit", description="按订单号查询订单的状态")).design
    tool = design.capabilities["quit"]
    assert [tool.takes[each].field for each in tool.inputs] == names
    assert (design.language, tool.inputs[0], tool.outcomes["error"].label) == ("zh", "订单号", "工具报错")


def test_swagger_2_is_read():
    parameters = [
        {"name": "n", "in": "query", "type": "integer", "maximum": 3},
        {"name": "body", "in": "body", "schema": {"$ref": "#/definitions/Pie"}},
    ]
    responses = {"200": {"examples": {"application/json": '{"price": 4}'}}}
    source = {
        "swagger": "2.0",
        "paths": {
            "/pies": {
                "post": {"operationId": "bake_pies_post", "parameters": parameters, "responses": responses}
            }
        },
        "definitions": {"Pie": {"required": ["filling"], "properties": {"filling": {"type": "string"}}}},
    }
    tool = imported(source).design.capabilities["bake"]
    assert (tool.inputs, tool.takes["n"].max, tool.outcomes["ok"].set) == (["filling"], 3, {"price": 4})


TOOL = {"name": "find", "inputSchema": {"type": "object", "properties": {"q": {"type": "string"}}}}
REPLY = {"jsonrpc": "2.0", "id": 1, "result": {"tools": [TOOL]}}


@pytest.mark.parametrize(
    "source",
    [
        REPLY,
        {"tools": [TOOL]},
        [TOOL],
        f"```json\n// From the server\n{json.dumps(REPLY)}\n```\n",
        f"event: message\ndata: {json.dumps(REPLY)}\n\n",
        "\ufeff" + json.dumps([TOOL]).replace("}]", "},]"),
        [{"type": "function", "function": {"name": "find", "parameters": TOOL["inputSchema"]}}],
    ],
)
def test_a_listing_is_read_in_any_wrapping(source):
    tool = imported(source).design.capabilities["find"]
    assert (list(tool.takes), [each.kind for each in tool.outcomes.values()]) == (["q"], ["ok", "error"])


@pytest.mark.parametrize(
    ("name", "annotations", "layer"),
    [
        ("weather", {"readOnlyHint": True}, "perception"),
        ("get_token", {"readOnlyHint": False}, "action"),
        ("list_files", {"destructiveHint": True}, "action"),
        ("listFiles", None, "perception"),
        ("get_or_create", None, "action"),
        ("send", None, "action"),
    ],
)
def test_whether_an_mcp_tool_writes(name, annotations, layer):
    [tool] = imported(listing(name=name, annotations=annotations)).design.capabilities.values()
    assert (tool.layer, "cannot be undone" in tool.note) == (layer, name == "list_files")


def test_designs_and_other_texts_are_not_taken_for_tools():
    design = {
        "flow": {"states": {"a": {"note": '"openapi": "3"'}}},
        "rules": {"openapi": "3", "tools": [TOOL]},
    }
    others = [
        json.dumps(design),
        json.dumps(design)[:-1],
        "1. Open the swagger: page",
        '[{"role": "user"}]',
        "",
    ]
    texts = [*others, *(path.read_text(encoding="utf-8") for path in DESIGN_FILES)]
    assert not any(map(describes_tools, texts))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("openapi: 3.0.0\npaths:\n  /a: [\n", "Line 4: this is not valid YAML"),
        ('{"openapi": "3.0.0",\n"paths": {', "Line 2: this is not valid JSON"),
        ("openapi: 3.0.0\npaths: &a {/a: *a}", "Line 2: “\\*a” names nothing"),
        ("openapi: 3.0.0\nx: " + "[" * 101, "nested more than 100 levels"),
        ('{"openapi": "3.0.0", "x": ' + "[" * 100_000, "nested more than 100 levels"),
        ("openapi: 3.0.0\npaths:\n\t/a: {}", "Line 3: .* indented with a tab"),
        ("openapi: 4.0.0", "This is OpenAPI “4.0.0”"),
        ("openapi: 3.1.0\npaths: {}", "no operation"),
        ('{"tools": []}', "no operation"),
        (
            '{"jsonrpc": "2.0", "error": {"message": "No session"}}',
            "error, not its list of tools: No session",
        ),
        ('{"jsonrpc": "2.0", "method": "tools/list"}', "neither an OpenAPI file nor"),
    ],
    ids=lambda each: each[:30],
)
def test_a_bad_file_is_refused_with_the_reason(text, message):
    assert describes_tools(text)
    with pytest.raises(InputError, match=message):
        read_tools(text)


@pytest.mark.parametrize("keyword", ["allOf", "oneOf", "properties"])
def test_references_that_multiply_take_bounded_work(keyword):
    def level(number):
        below = [{"$ref": f"#/$defs/d{number + 1}"} for _ in range(4)]
        return {keyword: dict(zip("abcd", below, strict=True)) if keyword == "properties" else below}

    levels = {f"d{number}": level(number) for number in range(80)}
    whole = {"$ref": "#/$defs/d0", "$defs": levels}
    result = imported(listing(whole, whole))
    assert result.left_out
    assert len(to_json(result.design.document())) < 50_000


def test_aliases_that_multiply_take_bounded_work():
    levels = "".join(f"  - &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(30))
    field = "{example: *a30, default: *a30, enum: [*a30], description: *a30, format: *a30}"
    text = f"x:\n  - &a0 ha\n{levels}tools: [{{name: act, inputSchema: {{properties: {{x: {field}}}}}}}]"
    assert len(to_json(imported(text).design.document())) < 50_000


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (operations, "MAX_OPERATIONS", "more than 1 operations"),
        (document, "MAX_ENTRIES", "more than 1 entries"),
        (schemas, "MAX_STEPS", "references written out"),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InputError, match=message):
        read_tools(f"{HOTEL}# {limit}")


@pytest.mark.parametrize(("limit", "most"), [("MAX_TOOLS", 1), ("MAX_BYTES", 2500), ("MAX_ENTRIES", 300)])
def test_only_the_operations_that_fit_are_taken(monkeypatch, limit, most):
    monkeypatch.setattr(to_design, limit, most)
    result = imported(HOTEL)
    assert [each.chosen for each in result.operations] == [True, False]
    assert result.left_out[0].endswith("pick those that you need: “PUT /rooms/{room}”.")
    assert "password" not in result.design.variables


def test_optional_inputs_give_way_to_required_ones(monkeypatch):
    monkeypatch.setattr(contracts, "MAX_FIELDS", 2)
    result = imported(listing({"properties": {"a": {}, "b": {}, "c": {}}, "required": ["c"]}))
    assert list(result.design.capabilities["act"].takes) == ["a", "c"]
    assert result.left_out == ["Inputs and outputs beyond what a tool can hold: “b” (act)."]


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


def test_a_value_of_the_wrong_kind_anywhere_gives_a_design_or_a_message():
    chance, whole, read = random.Random(1), to_json(document.parse(HOTEL)), 0
    odd = [None, True, -1, 1e300, "", "\ud800{", [], [[]], {}, {"$ref": "#"}, {"$ref": 1}, {"a": {"b": None}}]
    for _ in range(60):
        source = json.loads(whole)
        for node, key in chance.sample(list(places(source["paths"])) + list(places(source["components"])), 4):
            node[key] = chance.choice(odd)
        try:
            read += bool(imported(source).operations)
        except InputError as error:
            assert "no operation" in str(error)
    assert read > 50
