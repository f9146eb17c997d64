"""Each limit, just within it and past it: by a file, by an edit and by playing."""

import base64
import gzip
import io
import re
import tracemalloc
import zipfile
import zlib
from contextlib import contextmanager
from decimal import Decimal, getcontext

import pytest
from openpyxl import Workbook

from designer import importers, values
from designer.checks import check_design
from designer.edits import logo
from designer.errors import InputError
from designer.expressions import Compiler, compiler, syntax
from designer.formats import read_design, yaml_reader
from designer.importers import columns, procedure, sheets, workbooks
from designer.importers.api import contracts as api_contracts
from designer.importers.api import document as api_document
from designer.importers.api import limits as api_limits
from designer.importers.api import operations
from designer.importers.api import schemas as api_schemas
from designer.importers.api import to_design as api_design
from designer.importers.bpmn import parallel
from designer.importers.charts import chart, drawio_cells, safe_xml
from designer.importers.mermaid import grammar
from designer.importers.mermaid import reader as mermaid
from designer.importers.procedure import lines, outline, to_flow
from designer.importers.word import package as word
from designer.layout import auto_layout, graphviz, notes, routing
from designer.model import extras, flow, look, pattern_match, safe_regex, validate
from designer.model.contract import SampleCall
from designer.model.design import MAX_STEPS, Settings
from designer.model.tables import MAX_COLUMNS, MAX_ROWS
from designer.model.value_checks import value_error
from designer.store import undo
from designer.values import MAX_VALUE_DEPTH, MAX_VALUE_SIZE
from simulator import drafting
from simulator.batches import real_customers, run_batch
from simulator.dialogues import lines as dialogue_lines
from simulator.kernel import KernelEngine, Meaning, Message, OperatorReply, Program
from simulator.kernel.context import MAX_SAID
from simulator.kernel.inputs import MAX_MESSAGE_LENGTH
from simulator.kernel.trace import Said
from simulator.llm import transport
from simulator.scenarios.tool_samples import Sandbox
from simulator.scenarios.transcripts import reader as transcripts
from simulator.workspace import result_store, what_if, workshop_file
from tests.building import ROOT, design, talk
from tests.designer.importers.test_drawio import model, shape
from tests.designer.importers.test_word import p, word_file

MB = 10**6
ONE_BOX = "flow: {states: {a: {kind: ask}}}\n"
BACKTRACKS, NEARLY = "(a|aa)+b", "a" * 80

STATED = {
    "a design file, however it grew": [
        yaml_reader.MAX_BYTES / MB,
        yaml_reader.MAX_DEPTH,
        yaml_reader.MAX_WRITTEN_ENTRIES,
    ],
    "its entries and characters, with aliases written out": [
        yaml_reader.MAX_ENTRIES,
        yaml_reader.MAX_CHARACTERS,
    ],
    "states": [flow.MAX_STATES],
    "a tidy-up by Graphviz": [auto_layout.MOST_FOR_GRAPHVIZ, graphviz.MOST_SECONDS],
    "arrows that go round boxes": [routing.MOST_OBSTACLES],
    "sticky notes": [notes.MOST_NOTES, notes.LONGEST_NOTE],
    "a logo": [logo.MAX_PIXELS / MB, logo.LOGO_SIDE, logo.LOGO_SIDE, look.MAX_LOGO_CHARACTERS],
    "dialogues written at one time": [dialogue_lines.MAX_LINES, dialogue_lines.MAX_LENGTH],
    "a batch in the app": [what_if.MOST_TYPED_RUNS, what_if.MOST_ACTED_RUNS],
    "openings saved from transcripts": [real_customers.MOST_OPENINGS, real_customers.LONGEST_OPENING],
    "knowledge entries": [extras.MAX_KNOWLEDGE],
    "sample data": [MAX_ROWS, MAX_COLUMNS],
    "steps in a conversation (`max_steps`)": [MAX_STEPS, Settings().max_steps],
    "a message": [MAX_MESSAGE_LENGTH],
    "what the agent says": [MAX_SAID],
    "a text or a value": [MAX_VALUE_SIZE, MAX_VALUE_DEPTH],
    "a number that is worked out": [getcontext().prec, 10, getcontext().Emax],
    "an expression": [syntax.MAX_LENGTH, compiler.MAX_DEPTH, compiler.MAX_PARTS, compiler.MAX_FORMULA_CHAIN],
    "a `pattern`": [safe_regex.MAX_PATTERN_LENGTH, safe_regex.MAX_PATTERN_DEPTH, safe_regex.MAX_PATTERN_SIZE],
    "matching a `pattern`": [pattern_match.PATTERN_SECONDS, pattern_match.MAX_SLOW_MATCHES],
    "an imported file": [importers.MAX_IMPORT_BYTES / MB],
    "a table": [sheets.MAX_ROWS, columns.MAX_COLUMNS],
    "an Excel workbook": [workbooks.MAX_UNPACKED_BYTES / MB],
    "a draw.io page": [drawio_cells.MAX_BYTES / MB, safe_xml.MAX_TAGS, drawio_cells.MAX_CELLS],
    "Mermaid": [mermaid.MAX_CHARACTERS, grammar.MAX_TOKENS],
    "a BPMN file": [safe_xml.MAX_TAGS, flow.MAX_STATES, parallel.MAX_BRANCHES],
    "any diagram": [chart.MAX_ARROWS, chart.MAX_NESTING],
    "an OpenAPI file or MCP listing": [
        operations.MAX_OPERATIONS,
        api_document.MAX_ENTRIES,
        api_document.MAX_DEPTH,
        api_schemas.MAX_STEPS,
        api_schemas.MAX_SECONDS,
    ],
    "tools from one such file": [
        api_design.MAX_TOOLS,
        api_design.MAX_BYTES / MB,
        api_design.MAX_ENTRIES,
        api_contracts.MAX_FIELDS,
        api_contracts.MAX_FIELDS,
        api_limits.MAX_OPTIONS,
        api_schemas.MAX_REFERENCE_DEPTH,
    ],
    "a Word file": [word.MAX_UNPACKED_BYTES / MB, word.MAX_PARAGRAPHS],
    "a written procedure": [
        procedure.MAX_CHARACTERS,
        lines.MAX_LINE_LENGTH,
        outline.MAX_STEPS,
        to_flow.MAX_CONDITIONS,
    ],
    "a workshop file": [
        workshop_file.MAX_PACKED_BYTES / MB,
        workshop_file.MAX_UNPACKED_BYTES / MB,
        workshop_file.MAX_EXPANDED_BYTES / MB,
    ],
    "stored results of What if": [
        result_store.MOST_RESULTS,
        result_store.MOST_BYTES / MB,
        result_store.MOST_CHARACTERS,
    ],
    "steps to undo": [undo.UNDO_DEPTH],
    "transcripts": [transcripts.MAX_BYTES / 2**20, transcripts.MAX_CONVERSATIONS, transcripts.MAX_MESSAGES],
    "for a model to draft from": [drafting.MAX_TEXT, drafting.MAX_REQUEST],
    "a model's reply": [transport.MAX_REPLY_LENGTH],
}


def test_the_page_states_the_limits_that_the_code_has():
    page = (ROOT / "docs" / "reference" / "storage.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (.+) \| (.+) \|$", page.partition("## Limits")[2])[1:]
    numbers = {what: re.findall(r"\d+(?:\.\d+)?", most.replace(",", "")) for what, most in rows}
    assert {what: list(map(float, found)) for what, found in numbers.items()} == STATED


@contextmanager
def within(megabytes):
    tracemalloc.start()
    try:
        yield
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < megabytes * MB


def nested(depth):
    return "[" * depth + "]" * depth


def aliases(levels, first="[a, a, a, a, a, a, a, a, a, a]"):
    more = "".join(f"  r{n}: &r{n} [{', '.join([f'*r{n - 1}'] * 10)}]\n" for n in range(1, levels))
    return f"{ONE_BOX}rules:\n  r0: &r0 {first}\n{more}"


def commas_up_to(entries):
    """Those in a comment count too, and are quick to read."""
    return f"{ONE_BOX}#{',' * (entries - ONE_BOX.count(':') - ONE_BOX.count('{'))}"


def with_pattern(pattern):
    return f"{ONE_BOX}variables: {{v: {{pattern: '{pattern}'}}}}"


def packed_page(xml):
    packed = base64.b64encode(zlib.compress(xml.encode(), wbits=-zlib.MAX_WBITS)).decode()
    return f"<mxfile><diagram>{packed}</diagram></mxfile>"


def drawn(padding):
    box = '<mxCell id="a" value="Hello" vertex="1"/>'
    return packed_page(f"<mxGraphModel><root>{box}{padding}</root></mxGraphModel>")


def workbook(after_the_rows=""):
    book, plain, changed = Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["step", "next"], ["Hello", "end"]):
        book.active.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"</sheetData>", f"{after_the_rows}</sheetData>".encode())
            )
    return changed.getvalue()


def table(steps):
    return "step,next\n" + "".join(f"s{n},\n" for n in range(steps))


def chart_with_arrows(count):
    """A hundred arrows from each box."""
    fans = [range(min(100, count - first)) for first in range(0, count, 100)]
    lines = (f"s{n} --> {' & '.join(f't{each}' for each in fan)}\n" for n, fan in enumerate(fans))
    return "flowchart TD\n" + "".join(lines)


def chart_with_groups(depth):
    return (
        "flowchart TD\n" + "".join(f"subgraph g{n}\n" for n in range(depth)) + "a --> b\n" + "end\n" * depth
    )


def page_with_arrows(count):
    """Each line has two heads, but for an odd last one."""
    line = '<mxCell edge="1" source="a" target="a" style="startArrow={}"/>'
    return drawn(line.format("open") * (count // 2) + line.format("none") * (count % 2))


def forked(branches):
    flows = "".join(
        f'<task id="t{n}"/><sequenceFlow sourceRef="fork" targetRef="t{n}"/>' for n in range(branches)
    )
    return f'<definitions><process><parallelGateway id="fork"/>{flows}</process></definitions>'


def page_with_groups(depth):
    lanes = [
        shape(f"g{n}", "Lane", 0, 0, "swimlane", f"g{n - 1}" if n else "1", (900 - n, 900))
        for n in range(depth)
    ]
    return model(*lanes, shape("a", "Hello", 0, 0, parent=f"g{depth - 1}"))


def of_length(characters):
    return ("1. Do it." + f"\n{'-' * 999}" * (characters // 1000))[:characters]


def with_conditions(count):
    return "1. Look.\n" + "If b, end.\n" * count


def imported(ending, content):
    return importers.import_file(
        f"it.{ending}", content.encode() if isinstance(content, str) else content
    ).design


WITHIN = {
    "nesting": ("yaml", lambda: f"{ONE_BOX}rules: {{r: {nested(MAX_VALUE_DEPTH)}}}"),
    "aliases": ("yaml", lambda: aliases(4)),
    "entries": ("yaml", lambda: commas_up_to(yaml_reader.MAX_WRITTEN_ENTRIES)),
    "text": ("yaml", lambda: f"{ONE_BOX}note: {'a' * MAX_VALUE_SIZE}"),
    "pattern": ("yaml", lambda: with_pattern(f"a{{{safe_regex.MAX_PATTERN_SIZE}}}")),
    "states": ("csv", lambda: table(flow.MAX_STATES)),
    "page": ("drawio", lambda: drawn(" " * (drawio_cells.MAX_BYTES - 100))),
    "cells": ("drawio", lambda: drawn("<a/>" * (drawio_cells.MAX_CELLS - 1))),
    "far row": ("xlsx", lambda: workbook('<row r="9000000000"/>')),
    "procedure": ("txt", lambda: "".join(f"{n + 1}. Do it.\n" for n in range(outline.MAX_STEPS))),
    "a procedure's length": ("txt", lambda: of_length(procedure.MAX_CHARACTERS)),
    "paragraphs": ("docx", lambda: word_file(p("1. Do it.") + "<w:p/>" * (word.MAX_PARAGRAPHS - 1))),
    "a procedure's line": ("txt", lambda: "1. Do ".ljust(lines.MAX_LINE_LENGTH, "a")),
    "a procedure's conditions": ("txt", lambda: with_conditions(to_flow.MAX_CONDITIONS)),
    "Mermaid's arrows": ("mmd", lambda: chart_with_arrows(chart.MAX_ARROWS)),
    "Mermaid's groups": ("mmd", lambda: chart_with_groups(chart.MAX_NESTING)),
    "a page's arrows": ("drawio", lambda: page_with_arrows(chart.MAX_ARROWS)),
    "a page's groups": ("drawio", lambda: page_with_groups(chart.MAX_NESTING)),
    "parallel branches": ("bpmn", lambda: forked(parallel.MAX_BRANCHES)),
}
PAST = {
    "size": ("yaml", lambda: ONE_BOX.ljust(yaml_reader.MAX_BYTES + 1), "larger than 2 MB"),
    "nesting": ("yaml", lambda: f"rules: {nested(yaml_reader.MAX_DEPTH + 1)}", "nested more than 40"),
    "a value's nesting": ("yaml", lambda: f"{ONE_BOX}rules: {{r: {nested(MAX_VALUE_DEPTH + 1)}}}", "30 deep"),
    "entries": ("yaml", lambda: commas_up_to(yaml_reader.MAX_WRITTEN_ENTRIES + 1), "100,000 entries"),
    "dense keys": ("yaml", lambda: "a: 1\n" * (yaml_reader.MAX_BYTES // 5), "100,000 entries"),
    "dense brackets": ("yaml", lambda: f"- {nested(30)}\n" * 30_000, "100,000 entries"),
    "aliases": ("yaml", lambda: aliases(12), "aliases written out"),
    "aliases of a text": ("yaml", lambda: aliases(5, "a" * 3000), "aliases written out"),
    "an alias of itself": ("yaml", lambda: "rules: &r {r: *r}", "nested more than 40"),
    "repeats": ("yaml", lambda: with_pattern("((a{999}){999}){999}"), "repeats too often"),
    "spaced repeats": ("yaml", lambda: with_pattern("(?x)(a{9 9 9}) {9 9 9}"), "repeats too often"),
    "repeats of repeats": ("yaml", lambda: with_pattern("(" * 25 + "a" + ")+" * 25), "repeats too often"),
    "groups": ("yaml", lambda: with_pattern("(" * 900 + ")" * 900), "too deeply nested"),
    "import": ("txt", lambda: b"a" * (importers.MAX_IMPORT_BYTES + 1), "larger than 10 MB"),
    "states": ("csv", lambda: table(flow.MAX_STATES + 1), "at most 2,000 steps"),
    "rows": ("csv", lambda: table(sheets.MAX_ROWS), "at most 20,000 rows"),
    "workbook": ("xlsx", lambda: workbook(" " * workbooks.MAX_UNPACKED_BYTES), "larger than 50 MB"),
    "page": ("drawio", lambda: drawn(" " * 5 * drawio_cells.MAX_BYTES), "too large once unpacked"),
    "tags": ("drawio", lambda: drawn("<a/>" * safe_xml.MAX_TAGS), "XML tags"),
    "cells": ("drawio", lambda: drawn("<a/>" * drawio_cells.MAX_CELLS), "10,000 shapes"),
    "mermaid": ("mmd", lambda: "flowchart TD".ljust(mermaid.MAX_CHARACTERS + 1), "2,500,000"),
    "paragraphs": ("docx", lambda: word_file("<w:p/>" * (word.MAX_PARAGRAPHS + 1)), "10,000 paragraphs"),
    "a Word file": ("docx", lambda: word_file(" " * word.MAX_UNPACKED_BYTES), "larger than 50 MB"),
    "procedure": ("txt", lambda: "1. Do it.\n" * (outline.MAX_STEPS + 1), "the most steps"),
    "a procedure's length": ("txt", lambda: of_length(procedure.MAX_CHARACTERS + 1), "200,000"),
    "a procedure's line": ("txt", lambda: "1. Do ".ljust(lines.MAX_LINE_LENGTH + 1, "a"), "5,000"),
    "a procedure's conditions": (
        "txt",
        lambda: with_conditions(to_flow.MAX_CONDITIONS + 1),
        "most conditions",
    ),
    "Mermaid's arrows": ("mmd", lambda: chart_with_arrows(chart.MAX_ARROWS + 1), "10,000 arrows"),
    "Mermaid's groups": ("mmd", lambda: chart_with_groups(chart.MAX_NESTING + 1), "40 deep"),
    "a page's arrows": ("drawio", lambda: page_with_arrows(chart.MAX_ARROWS + 1), "10,000 arrows"),
    "a page's groups": ("drawio", lambda: page_with_groups(chart.MAX_NESTING + 1), "40 deep"),
    "parallel branches": ("bpmn", lambda: forked(parallel.MAX_BRANCHES + 1), "300 parallel"),
    "BPMN's tags": ("bpmn", lambda: "<a/>" * (safe_xml.MAX_TAGS + 1), "XML tags"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", WITHIN)
def test_a_file_just_within_a_limit_is_read(name):
    ending, content = WITHIN[name]
    assert imported(ending, content()).flow.states


@pytest.mark.slow
@pytest.mark.parametrize("name", PAST)
def test_a_file_past_a_limit_is_refused_in_little_memory(name):
    ending, make, reason = PAST[name]
    content = make()
    imported("csv", table(1))  # so that loading the readers is not counted
    with within(40), pytest.raises(InputError, match=reason):
        imported(ending, content)


@pytest.mark.slow
def test_a_workshop_that_unpacks_past_the_limit_is_refused():
    content = gzip.compress(bytes(10 * MB)) * 100
    with within(40), pytest.raises(InputError, match="Unpacked"):
        workshop_file.unpack(content)


def parts(count):
    return {f"p{n}": {} for n in range(count)}


@pytest.mark.parametrize(
    ("place", "of_size", "most"),
    [
        (("knowledge",), parts, extras.MAX_KNOWLEDGE),
        (("settings",), lambda n: {"max_steps": n}, MAX_STEPS),
        (("flow", "states", "a", "say"), lambda n: "a" * n, MAX_VALUE_SIZE),
        (("rules",), lambda n: {"r": ["a" * (n - 1)]}, MAX_VALUE_SIZE),
        (("rules",), lambda n: {"r": values.from_json(nested(n))}, MAX_VALUE_DEPTH),
        (("variables",), lambda n: {"v": {"pattern": "a" * n}}, safe_regex.MAX_PATTERN_LENGTH),
    ],
)
def test_an_edit_may_reach_a_limit_but_not_pass_it(workspace, place, of_size, most):
    design_id = workspace.designs.add(design(ONE_BOX))
    workspace.editor.change(design_id, lambda draft: draft.put(place, of_size(most)))
    saved = workspace.designs.version_of(design_id)
    with pytest.raises(InputError):
        workspace.editor.change(design_id, lambda draft: draft.put(place, of_size(most + 1)))
    assert workspace.designs.version_of(design_id) == saved


def test_an_edit_cannot_pass_the_limit_on_states(workspace):
    design_id = workspace.designs.add(design(ONE_BOX))
    with pytest.raises(InputError, match="at most 2000"):
        workspace.editor.change(design_id, lambda d: d.put(("flow", "states"), parts(flow.MAX_STATES + 1)))


def test_an_edit_cannot_make_a_design_too_dense_to_open_again(workspace):
    design_id = workspace.designs.add(design(ONE_BOX))
    with pytest.raises(InputError, match="100,000 entries"):
        workspace.editor.change(design_id, lambda d: d.put(("note",), "," * yaml_reader.MAX_WRITTEN_ENTRIES))


def test_300_states_play_for_500_turns():
    states = {
        f"s{n}": {"kind": "ask", "say": "And?", "next": {"to": f"s{(n + 1) % 300}"}} for n in range(300)
    }
    engine = KernelEngine(Program(validate({"settings": {"max_steps": 600}, "flow": {"states": states}})))
    moment = engine.start({}).moment
    for _ in range(500):
        moment = engine.advance(moment, Message(Meaning("affirm"), "Yes")).moment
    assert (moment.turns, moment.state, moment.over) == (500, "s200", False)


def formulas(count, formula):
    return {"f0": {"initial": 1}} | {f"f{n + 1}": {"formula": formula.format(f"f{n}")} for n in range(count)}


@pytest.mark.parametrize(
    ("variables", "good", "bad"),
    [
        ({}, "1".ljust(syntax.MAX_LENGTH), "1".ljust(syntax.MAX_LENGTH + 1)),
        ({}, "-" * (compiler.MAX_DEPTH - 1) + "1", "-" * compiler.MAX_DEPTH + "1"),
        ({}, "(" * 100 + "1" + ")" * 100, "(" * 999 + "1" + ")" * 999),
        (formulas(21, "{0}"), "f20", "f21"),
        (formulas(11, "{0} + {0}"), "f10", "f11"),
    ],
    ids=["length", "depth", "brackets", "formulas in a row", "parts"],
)
def test_an_expression_past_a_limit_is_a_bad_one(variables, good, bad):
    plan = validate({"variables": variables, "flow": {"states": {}}})
    assert Compiler(plan).expression(good).error is None
    assert Compiler(plan).expression(bad).error is not None


def test_a_message_may_reach_the_limit_but_not_pass_it(workspace):
    waits = "flow: {states: {a: {kind: wait, next: {event: done, to: a}}}}"
    design_id = workspace.designs.add(design(waits))
    for line in (str, OperatorReply):
        assert len(talk(workspace, design_id, line("好" * MAX_MESSAGE_LENGTH)).log) == 2
        with pytest.raises(InputError, match="the most is 2000"):
            talk(workspace, design_id, line("好" * (MAX_MESSAGE_LENGTH + 1)))


def looping(initial, writes, say="{x}"):
    state = {"set": writes, "say": say, "next": {"to": "a"}}
    return validate({"variables": {"x": {"initial": initial}}, "flow": {"states": {"a": state}}})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("initial", "writes"),
    [
        ("a", {"x": "=x + x"}),
        (["a"], {"x": "=x + x"}),
        (["a"], {"x": "=[x]"}),
        (["a"], {"x": f"=[{'x,' * 900}]"}),
        ([{"a": 1}] * 20_000, {"x": f"=[{'x,' * 900}].a"}),
        ({"a": 1}, {"x.a": "=x", "x.b": "=x"}),
        ({"key": "a" * 30_000}, {"x.key": "=x.key + 'a'", "x[x.key]": 1}),
        ({"a": 1}, {"x" + ".a" * 990: 1}),
    ],
    ids=["text", "list", "nesting", "fan", "fields", "record", "keys", "path"],
)
def test_a_value_that_grows_in_a_loop_is_stopped(initial, writes):
    engine = KernelEngine(Program(looping(initial, writes)))
    with within(20):
        moment = engine.start({}).moment
    assert moment.outcome == "stuck"
    assert moment.steps < 40
    assert not values.is_oversized(moment.variables["x"])


@pytest.mark.parametrize(("initial", "formula"), [(2, "=x * 2"), (2, "=x * x"), (Decimal("0.5"), "=x * x")])
def test_a_number_that_doubles_or_squares_stays_short(workspace, initial, formula):
    plan = looping(initial, {"x": formula}, "{x} {round(x, 2)}")
    plan = validate(plan.document() | {"settings": {"max_steps": 150}})
    history = talk(workspace, workspace.designs.add(plan)).history
    assert history.moment.outcome == "loop"
    assert max(len(said.text) for said in history.all(Said)) < 100


def test_a_reply_is_cut_short():
    engine = KernelEngine(Program(looping("a" * 50_000, {}, "{x}" * 1000)))
    with within(40):
        said = [each.text for each in engine.start({}).happenings if isinstance(each, Said)]
    assert set(said) == {"a" * (MAX_SAID - 1) + "…"}


BACKTRACKING = f"""
    variables: {{code: {{pattern: '{BACKTRACKS}'}}, note: {{}}}}
    capabilities:
      look: {{inputs: note, takes: {{note: {{pattern: '{BACKTRACKS}'}}}}, outcomes: {{found: {{}}}}}}
    flow:
      states:
        ask: {{kind: ask, collect: code, next: {{to: call}}}}
        call: {{kind: call, use: look, set: {{note: {NEARLY}}}}}
"""


def test_a_pattern_that_backtracks_does_not_hang_a_conversation(workspace):
    moment = talk(workspace, workspace.designs.add(design(BACKTRACKING)), NEARLY).history.moment
    assert (moment.state, moment.variables["code"]) == ("ask", None)


def test_a_pattern_that_backtracks_does_not_hang_the_sandbox():
    result = Sandbox(design(BACKTRACKING), "look").run(SampleCall(given={"note": NEARLY}))
    assert [attempt.outcome for attempt in result.attempts] == ["bad_input"]


def test_a_pattern_that_backtracks_does_not_hang_an_import_its_checks_or_a_batch():
    plan = imported("yaml", f"{ONE_BOX}variables: {{v: {{pattern: '{BACKTRACKS}', initial: {NEARLY}}}}}")
    assert any(finding.severity == "error" for finding in check_design(plan))
    assert run_batch(Program(design(BACKTRACKING)), 50, 0, 1).runs == 50


def test_a_long_list_of_plain_items_fits_its_pattern():
    variable = validate(
        {"variables": {"v": {"type": "list", "pattern": r"\d+"}}, "flow": {"states": {}}}
    ).variables["v"]
    items = list(map(str, range(15_000)))
    assert (value_error(variable, items), value_error(variable, [*items, "a"])) == (None, "pattern")


@pytest.mark.parametrize("pattern", ["(?R)", "(?V0)(?V1)a", "(?a)(?u)a", "a{1,99999999999999999999}"])
def test_a_pattern_that_the_library_cannot_use_fits_nothing(pattern):
    assert value_error(read_design(with_pattern(pattern)).variables["v"], "aa") == "pattern"
