"""Previewing an import, deciding about it, and adding it to a design."""

import json

import pytest

from designer.checks import check_design
from designer.errors import InputError
from tests.building import ROOT, design, talk
from tests.designer.importers.test_tables import workbook

STEPS = (
    b"Step,What to say,Condition,Next\n1,Is it a bicycle?,Yes,2\n,,No,3\n2,Bring it in.,,End\n3,Sorry.,,End\n"
)
REQUEST = ["my bicycle needs a repair"]
SHOP = """
variables: {order: {label: Order, pattern: 'A\\d+'}, day: {type: date}}
intents: {track: {label: Track a parcel, examples: [where is my parcel]}}
capabilities: {find: {label: Find, inputs: [order], outcomes: {found: {}}}}
tasks: {track: {label: Track a parcel, intent: track}}
flow:
  states:
    menu: {kind: ask, say: How can I help?}
    ask: {group: track, kind: ask, collect: [order], say: Which parcel?, next: [{to: look}]}
    look: {group: track, kind: call, use: [find], next: [{to: tell}]}
    tell: {group: track, say: It is on its way.}
scenarios:
  tracked: {script: [{user: {intent: track, values: {order: A1}}}], expect: {said: [on its way]}}
"""
LOANS = """
name: Loans
variables: {order: {label: Order, type: number}, day: {type: date, prompt: When?}}
intents: {track: {label: Get a person, examples: [get me a librarian]}}
capabilities: {find: {label: Find, inputs: [order], outcomes: {shelf: {}}}}
goals: {lent: {label: Book lent, success: "visited('tell')"}}
flow:
  states:
    ask: {kind: ask, group: Desk, collect: [order], say: Which number?, next: [{to: look}]}
    look: {kind: call, use: [find], next: [{when: order > 0, to: tell}]}
    tell: {kind: end, say: "Book {order} is yours, from {day}."}
    menu: {kind: end, outcome: handoff, say: Here is a librarian.}
  anywhere: [{event: track, to: menu}]
"""


def done(experiment):
    experiment.job.wait()
    assert experiment.job.refusal is None
    return experiment.result


@pytest.fixture
def pending(workspace):
    return workspace.pending_import


@pytest.fixture
def opened(workspace, pending):
    def open_for_import(text):
        pending.aim_at(design_id := workspace.designs.add(design(text)))
        return design_id

    return open_for_import


def said(workspace, design_id, *lines):
    conversation = talk(workspace, design_id, *lines)
    return " ".join(
        getattr(entry.happening, "text", "") for entry in conversation.history.entries
    ), conversation


def errors(made):
    return [finding.message for finding in check_design(made) if finding.severity == "error"]


def test_a_sheet_becomes_a_task_that_is_asked_for_and_one_undo_takes_it_back(workspace, pending, opened):
    design_id = opened(SHOP)
    before = workspace.designs.open(design_id).design
    proposal = done(pending.read_file("bike_repair.csv", STEPS))
    assert (proposal.preview.kind, proposal.name, proposal.left_out) == ("task", "bike repair", [])
    added = pending.add(proposal.preview, "Repair", REQUEST)
    assert (added.place, added.warnings) == (("tasks", "repair"), [])
    assert added.summary.startswith("Added: 1 task, ")
    words, _ = said(workspace, design_id, "my bicycle needs repairing", "yes", "where is my parcel")
    assert all(line in words for line in ("Bring it in.", "anything else", "Which parcel?"))
    workspace.editor.undo(design_id)
    assert workspace.designs.open(design_id).design.document() == before.document()


def test_what_clashes_gets_a_new_id_and_the_design_keeps_its_own(workspace, pending, opened):
    design_id = opened(SHOP)
    before = workspace.designs.open(design_id).design
    proposal = done(pending.read_file("loans.yaml", LOANS.encode()))
    assert proposal.left_out == [
        "A task holds no groups, so these are dissolved: “Desk”",
        "Goals: “Book lent”",
    ]
    assert proposal.notes == ["The design has a “Find” already, so this one is “Find (2)”."]
    assert pending.add(proposal.preview, "Borrow", ["I want to borrow a book"]).warnings == []
    after = workspace.designs.open(design_id).design
    for section in ("states", "variables", "intents", "capabilities", "tasks"):
        assert before.section(section).items() <= after.section(section).items()
    assert (list(after.variables), errors(after)) == (["order", "day", "order_2"], [])
    assert "Book 7 is yours" in said(workspace, design_id, "I want to borrow a book", "7")[0]
    assert (
        "Here is a librarian"
        in said(workspace, design_id, "I want to borrow a book", "get me a librarian")[0]
    )
    assert "Here is a librarian" not in said(workspace, design_id, "get me a librarian")[0]


@pytest.mark.parametrize(
    ("flow", "old_way"),
    [
        ("{}", None),
        ("{hi: {kind: ask, say: Your name?, next: [{to: last}]}, last: {kind: ask, say: Any remark?}}", 2),
        ("{hi: {say: Hello., next: [{to: last}]}, last: {kind: end, say: Bye.}}", 1),
    ],
    ids=["blank", "sketch", "no question"],
)
def test_a_first_task_starts_and_ends_and_the_old_flow_still_does(workspace, pending, opened, flow, old_way):
    design_id = opened(f"flow: {{states: {flow}}}")
    pending.add(done(pending.read_file("a.csv", STEPS)).preview, "Repair", REQUEST)
    assert errors(workspace.designs.open(design_id).design) == []
    words, conversation = said(workspace, design_id, *REQUEST, "yes", *([] if old_way else ["no"]))
    assert "Bring it in." in words and conversation.history.moment.outcome == "success"
    if old_way:
        words, conversation = said(workspace, design_id, *["Sam Lee"] * old_way)
        assert "bicycle" not in words and conversation.history.moment.outcome == "success"


def test_a_task_does_not_ask_again_what_the_customer_wants(workspace, pending, opened):
    design_id = opened(SHOP)
    pending.add(
        done(pending.read_text("flowchart TD\n  Start --> size[Which size?]")).preview, "Repair", REQUEST
    )
    words, _ = said(workspace, design_id, *REQUEST)
    assert words.count("How can I help?") == 1 and "Which size?" in words


@pytest.mark.parametrize("greeting", ["Hello, how may I assist you today?", "您好，请问有什么可以帮您的吗？"])
def test_a_task_does_not_greet_again(workspace, pending, opened, greeting):
    design_id = opened(SHOP)
    sheet = f"Step;Says\n1;{greeting}\n2;Which bicycle?".encode()
    pending.add(done(pending.read_file("a.csv", sheet)).preview, "Repair", REQUEST)
    words, _ = said(workspace, design_id, REQUEST[0])
    assert (greeting in words, "Which bicycle?" in words) == (False, True)


def test_a_design_with_a_menu_brings_its_own_tasks(workspace, pending, opened):
    design_id = opened(SHOP)
    proposal = done(pending.read_file("clinic.yaml", (ROOT / "samples/clinic.yaml").read_bytes()))
    assert proposal.name is None and "Boxes: “Welcome”" in proposal.left_out
    assert pending.add(proposal.preview).warnings == []
    after = workspace.designs.open(design_id).design
    assert (len(after.tasks), errors(after)) == (4, [])
    assert [name for name in after.flow.states if after.is_menu(name)] == ["menu"]


def test_a_name_or_the_only_phrase_that_is_taken_is_refused(pending, opened):
    opened(SHOP)
    preview = done(pending.read_file("Track a parcel.csv", STEPS)).preview
    assert pending.shown.name == "Track a parcel (2)"
    with pytest.raises(InputError, match="another name"):
        pending.add(preview, "track a parcel")
    with pytest.raises(InputError, match="already means “Track a parcel”"):
        pending.add(preview, "Repair", ["Where is my parcel"])


def test_phrases_join_the_intent_of_their_label_and_a_later_task_takes_a_new_one(workspace, pending, opened):
    design_id = opened(SHOP)
    sheet = "intent,phrase\ntrack a Parcel,has it shipped\nRepair,fix my bike\nRepair,where is my parcel\n"
    proposal = done(pending.read_text(sheet))
    assert (proposal.preview.kind, proposal.adds) == ("intents", "1 intent, 2 phrases")
    assert proposal.left_out == ["“where is my parcel” already means “Track a parcel”."]
    pending.add(proposal.preview)
    pending.add(done(pending.read_file("a.csv", STEPS)).preview, "Repair", REQUEST)
    after = workspace.designs.open(design_id).design
    assert {name: intent.examples for name, intent in after.intents.items()} == {
        "track": ["where is my parcel", "has it shipped"],
        "repair": ["fix my bike", *REQUEST],
    }
    assert after.tasks["repair"].intent == "repair"


def test_only_the_picked_operations_become_tools_and_only_once(workspace, pending, opened):
    design_id = opened(SHOP)
    takes = {"type": "object", "properties": {"order": {"type": "integer"}}, "required": ["order"]}
    listing = json.dumps({"tools": [{"name": name, "inputSchema": takes} for name in ("find", "drop")]})
    assert not pending.opens_at_once("tools.json", listing.encode())
    assert done(pending.read_text(listing)).preview.kind == "tools"
    assert done(pending.choose_operations(["find", "drop"], False)).asks == "operations"
    proposal = done(pending.choose_operations(["drop"], True))
    assert proposal.left_out == []
    pending.add(proposal.preview)
    after = workspace.designs.open(design_id).design
    assert (list(after.capabilities), list(after.tasks)) == (["find", "drop"], ["track"])
    assert after.variables[after.capabilities["drop"].inputs[0]].type == "number"
    assert after.variables["order"].type == "text"
    done(pending.read_text(listing))
    assert done(pending.choose_operations(["find"], False)).adds == ""


def test_any_other_sheet_is_a_table_and_its_dates_may_need_a_question(workspace, pending, opened):
    design_id = opened(f"{SHOP}tables: {{stock: [{{item: cup}}]}}")
    assert done(pending.read_file("stock.csv", b"Item,Due\nMug,03/04/2026\n")).asks == "dates"
    pending.add(done(pending.choose_date_order(day_first=True)).preview)
    tables = workspace.designs.open(design_id).design.tables
    assert tables == {"stock": [{"item": "cup"}], "stock_2": [{"item": "Mug", "due": "2026-04-03"}]}
    assert done(pending.read_file("a.csv", b"Id,Name,Price\n1,Mug,3\n2,Cup,4")).preview.kind == "table"
    assert done(pending.read_file("steps.csv", STEPS)).preview.kind == "task"
    assert done(pending.choose_kind("table")).adds == "1 table"
    assert done(pending.choose_kind("intents")).obstacle == "It has no intents."


def test_unknown_headings_are_a_question_and_a_wrong_answer_keeps_the_columns_in_view(pending):
    proposal = done(pending.read_file("a.csv", b"Foo,Bar,Baz\nhi there,greet,\nbye now,leave,\n"))
    assert proposal.asks == "columns"
    wrong = done(pending.choose_columns({"": {"Foo": "phrase", "Baz": "intent"}}))
    assert wrong.obstacle and [each.role for each in wrong.preview.headers[0].columns] == [
        "phrase",
        "",
        "intent",
    ]
    proposal = done(pending.choose_columns({"": {"Foo": "phrase", "Bar": "intent"}}))
    assert (list(proposal.preview.design.intents), proposal.obstacle) == (["greet", "leave"], "")
    pending.aim_at("another")
    assert pending.shown is None


def test_a_sheet_for_each_intent_is_offered_as_intents(pending, opened):
    opened(SHOP)
    content = workbook(Refund=[["Utterance"], ["money back"]], Hours=[["Utterance"], ["when"]])
    proposal = done(pending.read_file("a.xlsx", content))
    assert (proposal.preview.kind, proposal.left_out) == ("intents", [])
