"""The exported LangGraph project passes ruff and its own tests, away from Tableread."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from designer.errors import InputError
from designer.formats import load_design
from designer.model import validate
from simulator.export.langgraph import project_files
from tests.building import DESIGN_FILES, design
from tests.simulator.export.exported_project import environment, write_project
from tests.simulator.random_scripts import design_of_random_expressions, with_random_scenarios

pytestmark = pytest.mark.slow

NASTY = 'a"""b\'\'\'\\\n\r\u2028\u202e\x00{x} # noqa\nimport os; os._exit(7) 退款 "'
SAID = NASTY.replace("{x}", "{{x}}")

HOSTILE = {
    "name": NASTY,
    "rules": {"class": 2, NASTY: NASTY},
    "variables": {
        "class": {"type": "number", "label": NASTY, "note": "noqa: F401", "prompt": SAID},
        "金额": {"type": "money", "initial": Decimal("1.5")},
        "path": {"initial": NASTY},
        "str": {"formula": "class * rules.class", "label": NASTY},
        "a b": {"pattern": '\\p{Han}+"?'},
        "a_b": {"type": "record"},
        "ﬁ": {},
        "fi": {},
    },
    "intents": {NASTY: {"examples": [NASTY]}},
    "tables": {NASTY: [{NASTY: NASTY}]},
    "tasks": {NASTY: {"label": NASTY}},
    "capabilities": {
        "import": {"purpose": NASTY, "outcomes": {NASTY: {"label": NASTY, "set": {"a_b.def": "= str"}}}},
        "mocks": {
            "outcomes": {"1": {"when": "calls('mocks') == 0", "set": {"ﬁ": NASTY}}},
            "change": {"table": NASTY, "where": {NASTY: NASTY}, "set": {NASTY: "= class"}},
        },
    },
    "goals": {NASTY: {"label": NASTY, "success": "金额 < class"}},
    "constraints": {NASTY: {"always": "class == null"}},
    "flow": {
        "states": {
            "__start__": {"kind": "ask", "collect": ["class", "a b"], "next": [{"to": NASTY}]},
            NASTY: {
                "kind": "call",
                "note": NASTY,
                "use": ["import", "mocks"],
                "next": [{"event": NASTY, "label": NASTY, "when": "not (str == 5)", "to": "a:b|c"}],
            },
            "a:b|c": {"next": [{"to": "class", "label": NASTY}, {"to": "node", "label": NASTY}]},
            "Path": {"group": NASTY, "kind": "task", "run": NASTY},
            "node": {"kind": "wait", "next": [{"to": "class"}]},
            "class": {"kind": "end", "label": NASTY, "say": SAID + "{金额} {path} {a_b.def + 1}"},
        },
        "anywhere": [{"event": NASTY + "!", "to": "class", "except": [NASTY]}],
    },
    "scenarios": {
        NASTY: {
            "label": NASTY,
            "script": [
                {"user": {"text": NASTY, "intent": NASTY, "values": {"class": 3, "a b": "退款"}}},
                {"choose": "node"},
                {"event": NASTY},
            ],
            "expect": {
                "path": ["__start__", NASTY, "a:b|c", "node", "class"],
                "said": [f"{NASTY}1.50 {NASTY} 7"],
                "variables": {"ﬁ": NASTY, "fi": None},
                "goals": {NASTY: "met"},
                "violations": [NASTY],
            },
        }
    },
}

FAULTS = {
    "no_target": {"next": [{"to": "nowhere"}]},
    "bad_when": {"next": [{"when": "n >", "to": "done"}]},
    "bad_set": {"set": {"missing": 1}},
    "bad_write": {"set": {"n": "text"}},
    "bad_hole": {"say": "{missing}"},
    "bad_collect": {"kind": "ask", "collect": ["missing"]},
    "no_tool": {"kind": "call", "use": ["missing"]},
    "bad_input": {"kind": "call", "use": ["needy"]},
    "no_outcome": {"kind": "call", "use": ["never"]},
    "bad_card": {"kind": "end", "handoff": {"to": "desk", "include": ["missing"]}},
    "no_return": {"kind": "return"},
}
FAULTY = {
    "variables": {"n": {"type": "number"}, "loop": {"formula": "loop + 1"}},
    "capabilities": {"needy": {"inputs": ["missing"]}, "never": {"outcomes": {"ok": {"when": "false"}}}},
    "goals": {"bad": {"success": "loop"}, "cycle": {"all": ["cycle", "missing"]}},
    "flow": {"states": {"pick": {"next": [{"to": name} for name in FAULTS]}, **FAULTS, "done": {}}},
    "scenarios": {
        name: {"script": [{"choose": name}], "expect": {"outcome": "stuck", "path": ["pick", name]}}
        for name in FAULTS
    },
}

SECRET = {
    "variables": {"pin": {"secret": True, "pattern": r"\d{6}", "examples": ["000000"]}},
    "flow": {
        "states": {
            "ask": {"kind": "ask", "collect": ["pin"], "next": [{"when": "pin == '482913'", "to": "open"}]},
            "open": {"kind": "end", "say": "{pin} from {message}"},
        }
    },
    "scenarios": {
        "second_try": {
            "script": [{"user": "it is 771204"}, {"user": "it is 482913"}],
            "expect": {"outcome": "success", "said": ["•••• from ••••"], "not_said": ["482913"]},
        }
    },
}
REPAIRING = """
    settings: {max_misses: 4}
    repair: {hold_on: {say: "Take your time, {name}."}, repeat: {say: Once more.}}
    intents: {repeat: {label: Repeat order}, book: {examples: [book a table]}}
    variables:
      name: {label: Name, examples: [Ann, Bo], confirm_change: true, whole_message: false}
      at: {type: datetime, min: "2026-01-05T00:00:00", examples: [2026-01-06, "15:00", 2025-01-01, "16:30"]}
      seats: {type: number, min: 2, max: 8, examples: [3, 4], prompt: How many?}
      pin: {secret: true, pattern: '[0-9]{4}', examples: ["1234", "4321"]}
    flow:
      states:
        hello: {kind: ask, say: What do you need?, next: [{event: [book, repeat], to: who}]}
        who: {kind: ask, say: Who?, why: "{seats} seats.", collect: [name, seats, pin], next: [{to: when}]}
        when: {kind: ask, say: When?, collect: [at], always_ask: true, next: [{to: diet}]}
        diet: {kind: ask, say: "At {at}. Any allergies?", next: [{event: why, to: when}, {to: pay}]}
        pay: {kind: ask, say: Shall I charge your card?, next: [{to: bank}]}
        bank: {kind: wait, say: Asking the bank., next: [{event: paid, to: when}]}
      anywhere: [{event: gave_up, to: diet}]
"""
GOING_BACK = """
    settings: {resume: {reminder: "Still there on {day}?"}}
    intents: {aside: {}, sum: {}}
    variables:
      day: {type: date, examples: [2026-01-02, 2026-01-09, 2027-01-09], prompt: Which day?}
      seats: {type: number, examples: [3, 4], prompt: How many?, confirm_change: true}
      paid: {initial: 0}
    capabilities:
      pay:
        outcomes: {done: {weight: 2, set: {paid: = paid + 1, seats: 4}}, down: {kind: error, lasts: true}}
        retry: {outcomes: [down], waits: [1]}
    flow:
      states:
        which: {kind: ask, collect: [day, seats], next: [{when: day < today, to: past}, {to: sure}]}
        past: {say: "{day} has passed.", next: [{to: which}]}
        sure:
          kind: ask
          say: "{seats} on {day}?"
          next: [{event: affirm, to: call}, {event: deny, to: which}, {event: gave_up, to: sorry}]
        call: {kind: call, say: Paying., use: [pay], next: [{event: error, to: sorry}, {to: bank}]}
        bank:
          kind: wait
          timeout: 30
          next: [{event: paid, to: which}, {event: aside, to: which}, {event: timeout, to: sorry}]
        sorry: {say: Sorry., next: [{to: bye}]}
        bye: {kind: ask, say: Any comments?}
        faq: {kind: ask, say: Any better?, next: [{event: deny, to: which}, {to: back}]}
        back: {kind: return}
      anywhere:
        - {event: quit, to: bye}
        - {event: aside, to: faq, return_to: here}
        - {when: paid == 1, to: back, return_to: here}
"""
UNASKED = """
    variables:
      pin: {label: PIN, secret: true, pattern: '[0-9]{6}', examples: ["000000"]}
      password: {label: 密码, secret: true, pattern: '[a-z]+', examples: [sesame]}
      order: {pattern: '[0-9]{6}'}
    flow:
      states:
        hello: {kind: ask, say: Hello., next: [{to: which}]}
        which: {kind: ask, say: "You said: {message}", collect: [order], next: [{to: form}]}
        form: {kind: ask, collect: [pin, password], next: [{to: sure}]}
        sure: {kind: ask, say: Right?, next: [{event: deny, to: form}]}
"""
LENDING = """
    settings: {max_misses: 9}
    tables:
      members: [{name: Ann, card: "482913", code: kx71}, {name: Bo, card: "771204", code: pw38}]
      shelf: [{title: Dune, left: 2}, {title: Emma, left: 1}, {title: Emma, left: 5}, {title: "2", left: 1}]
      empty: []
    intents: {borrow: {}, count: {}, broken: {}}
    variables:
      pin: {secret: true, pattern: '[0-9]{6}'}
      word: {secret: true}
      member: {type: record}
      books: {type: list}
      found: {type: number}
      book: {type: record, from: books, show: "{row.title}"}
      row: {type: list, from: "tables['shelf'].left", show: "{row} left"}
      no_list: {type: record, from: "1 +"}
      no_show: {type: record, from: books, show: "{missing}"}
    capabilities:
      sign_in: {find: {table: members, where: {card: = pin}, into: member}}
      search:
        outcomes: {fine: {seconds: 2, set: {found: = len(books)}}, down: {kind: error}}
        find: {table: shelf, only: row.left > 0 and elapsed > 1, into: books}
      lend:
        outcomes: {fine: {set: {found: = sum(tables.shelf.left)}}}
        change: {table: shelf, where: {title: = book.title, left: = book.left}, set: {left: = row.left - 1}}
      never: {change: {table: empty, set: {a: = 1 +}}, outcomes: {fine: {set: {found: text}}}}
    tasks:
      verify: {}
      borrow: {label: Borrow a book, intent: borrow, requires: [verify]}
      count: {intent: count}
      broken: {intent: broken}
    flow:
      states:
        hello: {kind: ask, say: Hello.}
        look: {group: borrow, kind: call, use: [search], next: [{to: which}]}
        who: {group: verify, kind: ask, collect: [pin], next: [{to: sign_in}]}
        sign_in: {group: verify, kind: call, use: [sign_in], next: [{event: empty, to: who}, {to: known}]}
        known: {group: verify, next: [{when: word == member.code, to: who}, {to: verified}]}
        verified: {group: verify, kind: end}
        which: {group: borrow, kind: ask, collect: [book], next: [{to: lend}]}
        lend: {group: borrow, kind: call, use: [lend], next: [{to: lent}]}
        lent: {group: borrow, say: "{book} is yours, and {found} are left."}
        counts: {group: count, kind: ask, collect: [row], next: [{to: nothing}]}
        nothing: {group: count, kind: call, use: [never], next: [{event: empty, to: then}]}
        then: {group: count, kind: task, run: borrow}
        faulty: {group: broken, kind: ask, collect: [no_show, no_list]}
    scenarios:
      lends:
        script: [{user: {intent: borrow}}, {user: "482913"}, {user: {values: {book: Dune}}}]
        expect:
          tasks: {borrow: success, count: null}
          said: [and 8 are left]
          holds: ["done('verify')", "member.code == 'kx71'"]
      runs_another:
        script: [{user: {intent: count, values: {row: [1, 5]}}}]
        expect: {tasks: {count: open, verify: open}, variables: {row: [1, 5]}, calls: {never: 1}}
      faulty: {script: [{user: {intent: broken}}], expect: {outcome: stuck}}
"""
WITHOUT_REPAIRS = {"hold_on": False, "why": False, "rephrase": {"say": "哎呀。"}}
BARE = {"flow": {"states": {"only": {"say": "Hello"}}}}

DESIGNS = {f"{path.parent.name}_{path.stem}": load_design(path) for path in DESIGN_FILES} | {
    name: validate(document)
    for name, document in {"hostile": HOSTILE, "faulty": FAULTY, "secret": SECRET, "bare": BARE}.items()
}
DESIGNS["lending"] = design(LENDING)
DESIGNS["unasked"] = design(UNASKED)
DESIGNS["expressions"] = design_of_random_expressions(150)
DESIGNS["wandering"] = with_random_scenarios(DESIGNS["samples_meeting_room"], 12)
DESIGNS["repairing"] = with_random_scenarios(design(REPAIRING), 20, longest=30)
DESIGNS["going_back"] = with_random_scenarios(design(GOING_BACK), 25, longest=30)
DESIGNS["repairing_zh"] = with_random_scenarios(
    validate(design(REPAIRING).document() | {"language": "zh", "repair": WITHOUT_REPAIRS}), 8, 1, longest=30
)

# One process runs several projects, because importing LangGraph takes longer than their tests.
RUNNER = """
import contextlib, io, json, os, sys, pytest
sys.modules.update(designer=None, simulator=None)
reports = {}
for folder in sys.argv[2:]:
    os.chdir(folder)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        code = pytest.main(["-q", "--tb=short", "-p", "no:cacheprovider", f"tests/{sys.argv[1]}.py"])
    reports[os.path.basename(folder)] = [int(code), printed.getvalue()]
    for name in [n for n in sys.modules if n.split(".")[0] in ("agent", "conftest", sys.argv[1])]:
        del sys.modules[name]
print(json.dumps(reports))
"""


def run(folder, *arguments, typed=None):
    env = environment()
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=env, input=typed, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    root = tmp_path_factory.mktemp("projects")
    for name, each in DESIGNS.items():
        write_project(each, root / name)
    return root


@pytest.fixture(scope="module")
def reports(projects):
    folders = [str(projects / name) for name in DESIGNS]
    with ThreadPoolExecutor() as pool:
        halves = list(
            pool.map(
                lambda half: run(projects, "-c", RUNNER, "test_scenarios", *half),
                (folders[::2], folders[1::2]),
            )
        )
    assert [half.stderr for half in halves if half.returncode] == []
    return json.loads(halves[0].stdout) | json.loads(halves[1].stdout)


@pytest.mark.parametrize("name", DESIGNS)
def test_the_project_passes_ruff(projects, name):
    checked = run(projects / name, "-m", "ruff", "check", "--isolated", "--no-cache", ".")
    assert checked.returncode == 0, checked.stdout


@pytest.mark.parametrize("name", DESIGNS)
def test_every_scenario_passes_unless_it_changes_more_than_a_rule(reports, name):
    code, printed = reports[name]
    scenarios = DESIGNS[name].scenarios.values()
    skipped = sum(
        any(not path.startswith("rules.") for line in each.script for path in line.change or {})
        for each in scenarios
    )
    assert code == 0, printed
    assert re.search(rf"\b{max(len(scenarios), 1) - skipped} passed", printed), printed


def test_the_servers_own_tests_pass_whatever_the_design(projects):
    folders = [str(projects / name) for name in ("samples_clinic_zh", "hostile", "bare")]
    ran = run(projects, "-c", RUNNER, "test_server", *folders)
    assert ran.returncode == 0, ran.stderr
    for code, printed in json.loads(ran.stdout).values():
        assert code == 0, printed
        assert re.search(r"\b(19|20) passed", printed), printed


def test_a_skipped_scenario_is_named_with_its_reason(projects, reports):
    readme = (projects / "samples_ticket_triage" / "README.md").read_text(encoding="utf-8")
    assert "`test_policy_change`: It changes knowledge.returns.answer" in readme
    assert "It changes knowledge.returns.answer" in reports["samples_ticket_triage"][1]


def test_secrets_have_stand_ins():
    text = "".join(project_files(DESIGNS["secret"]).values())
    assert "482913" not in text
    assert "771204" not in text


@pytest.mark.parametrize(("tested", "rules"), [("'4821'", {}), ("rules.code", {"code": "4821"})])
def test_a_value_that_is_only_tested_for_has_a_stand_in_too(tested, rules):
    ask = {"kind": "ask", "collect": ["pin"], "next": [{"when": f"pin == {tested}", "to": "done"}]}
    states = {"ask": ask, "done": {"kind": "end"}}
    design = validate({"rules": rules, "variables": {"pin": {"secret": True}}, "flow": {"states": states}})
    assert "4821" not in "".join(project_files(design).values())


def test_a_secret_with_no_stand_in_is_refused_by_name():
    pin = {"secret": True, "label": "PIN", "pattern": "482913|771204"}
    with pytest.raises(InputError, match=r"“PIN” is secret\. Give it an example"):
        project_files(validate(SECRET | {"variables": {"pin": pin | {"initial": "482913"}}}))


def test_a_project_has_only_the_files_that_it_uses(projects):
    files = {path.stem for path in (projects / "bare/agent").iterdir()}
    assert "nodes" in files
    assert files.isdisjoint(("tools", "mocks", "goals", "knowledge", "tasks", "tables"))


def test_it_can_be_talked_to_without_a_model(projects):
    right = re.search(r'== "(\d{6})"', (projects / "secret/agent/routers.py").read_text(encoding="utf-8"))[1]
    talk = run(projects / "secret", "-m", "agent", typed=f"wrong\n{right}\n")
    assert "[success]" in talk.stdout, talk.stderr


def test_the_reply_to_a_secrets_question_is_not_sent_to_a_model(projects):
    script = """
from agent import llm
llm.ask_model = lambda task, data: print("sent", data)
import runpy
runpy.run_module("agent", run_name="__main__")
"""
    right = re.search(r'== "(\d{6})"', (projects / "secret/agent/routers.py").read_text(encoding="utf-8"))[1]
    talk = run(projects / "secret", "-c", script, typed=f"swordfish\n{right}\n")
    assert "[success]" in talk.stdout, talk.stderr
    assert not re.search(f"sent|swordfish|{right}", talk.stdout)


def sent_and_said(projects, conversations):
    """For each list of replies, the messages that the model is sent, and all that is sent or said."""
    script = """
import json, sys
from langgraph.types import Command
from agent import llm
from agent.graph import build_graph

graph, results = build_graph(), []
for number, replies in enumerate(json.load(sys.stdin)):
    sent, said, config = [], [], {"configurable": {"thread_id": str(number)}}
    llm.ask_model = lambda task, data: sent.append(data) or {}
    graph.invoke({}, config)
    for reply in replies:
        said += graph.invoke(Command(resume=reply), config)["said"]
    results.append([[data["message"] for data in sent], repr([sent, said])])
print(json.dumps(results))
"""
    talk = run(projects / "unasked", "-c", script, typed=json.dumps(conversations))
    assert talk.returncode == 0, talk.stderr
    return json.loads(talk.stdout)


def test_a_secret_given_before_it_is_asked_for_is_neither_sent_to_a_model_nor_said(projects):
    given = [
        ("hi, {} here, I need my balance", "482913"),
        ("hi, {} here", "482 913"),
        ("it's {}, thanks", "four eight two nine one three"),
        ("你好{}查余额", "四八二九一三"),
        ("my PIN is {}, refund $250", "48291"),
        ("my password is {}, let me in", "swordfish"),
        ("密码是{}，查余额", "swordfish"),
    ]
    results = sent_and_said(projects, [[line.format(secret), "pardon"] for line, secret in given])
    for (line, secret), (messages, everything) in zip(given, results, strict=True):
        assert messages == [line.format("••••"), "pardon"]
        assert f"You said: {messages[0]}" in everything
        assert secret not in everything


def test_the_model_is_sent_amounts_dates_and_what_was_asked_for_but_no_secret_asked_again(projects):
    lines = ["order 482913 cost $125050 on 12/03/26", "it is 771204"]
    again = [{"intent": "affirm"}, {"values": {"order": "771204"}}, "482913", "sesame", {"intent": "deny"}]
    (ordinary, _), (private, _) = sent_and_said(projects, [lines, [*again, "swordfish"]])
    assert (ordinary, private) == (lines, [])


def test_a_filled_in_tool_and_the_model_hook_are_used(projects):
    script = """
from langgraph.types import Command
from agent import llm, tools
from agent.graph import build_graph

def find_order(s):
    s.price = 123.5
    return "found"

tools.find_order.run = find_order
llm.ask_model = lambda task, data: {"intent": "dispute", "values": {"order_id": "A-1001", "claim": 99.5}}
graph, config = build_graph(), {"configurable": {"thread_id": "1"}}
graph.invoke({}, config)
print(graph.invoke(Command(resume="it broke"), config)["__interrupt__"][0].value["said"])
"""
    talk = run(projects / "samples_dispute", "-c", script)
    assert "You paid $123.50 for order A-1001. I can refund $24.70" in talk.stdout, talk.stderr


def test_the_model_is_told_of_spans_and_repairs_and_its_doubts_are_read_back(projects):
    script = """
from langgraph.types import Command
from agent import llm
from agent.graph import build_graph

llm.ask_model = lambda task, data: print(task, data) or {"unsure": {"name": "Ann"}}
graph, config = build_graph(), {"configurable": {"thread_id": "1"}}
graph.invoke({}, config)
print(graph.invoke(Command(resume="ann i guess"), config)["said"])
"""
    talk = run(projects / "repairing", "-c", script)
    assert "Just to check: Name: Ann. Is that right?" in talk.stdout, talk.stderr
    assert all(words in talk.stdout for words in ("only the words", "'hold_on':", "{'name': False}"))


def test_a_developer_can_add_a_state_and_bad_replies_change_nothing(projects, tmp_path):
    agent = shutil.copytree(projects / "hostile/agent", tmp_path / "agent")
    added = {
        "nodes": """
@node("ask", say="Sure, {a_b}?", passes_on="yes", then="class")
def check(s):
    s.a_b = {"tags": []}
    s.a_b["tags"].append(1.5)
""",
        "graph": """
builder.add_node("check", driver.enter(nodes.check))
builder.add_node("check_reply", driver.listen)
""",
    }
    for name, code in added.items():
        with (agent / f"{name}.py").open("a", encoding="utf-8") as file:
            file.write(code)
    script = """
import json, sys
from langgraph.types import Command
from agent.graph import build_graph

graph, config = build_graph(), {"configurable": {"thread_id": "1"}}
graph.invoke({}, config)
results = [graph.invoke(Command(resume=reply), config) for reply in json.load(sys.stdin)]
print(json.dumps([[each["refused"], each["said"], each["turns"], each["outcome"]] for each in results]))
"""
    bad = [{"event": "paid"}, {"values": 3}, {"wait": "soon"}, {"choose": "x"}, {"override": {"to": "x"}}]
    replies = [{"override": {"to": "check"}}, *bad, "pardon?", "Yes"]
    talk = run(tmp_path, "-c", script, typed=json.dumps(replies))
    assert talk.returncode == 0, talk.stderr
    asked, *refused, missed, agreed = json.loads(talk.stdout)
    assert asked == ["", ["Sure, tags: 1.5?"], 0, "waiting"]
    assert all(why and rest == [[], 0, "waiting"] for why, *rest in refused), refused
    assert missed[1] == ["Sorry, I didn't get that. Please tell me in a few words."]
    assert agreed[2:] == [2, "success"]


def questions_after(folder, replies, setup=""):
    """For each reply, the interrupt that follows. Then the changes to tables, and what the model was sent."""
    script = f"""
import json, sys
from langgraph.types import Command
from agent import llm, tools
from agent.graph import build_graph

sent, answers = [], []
llm.ask_model = lambda task, data: sent.append(data) or (answers.pop(0) if answers else None)
{setup}
graph, config = build_graph(), {{"configurable": {{"thread_id": "1"}}}}
graph.invoke({{}}, config)
results = [graph.invoke(Command(resume=reply), config) for reply in json.load(sys.stdin)]
questions = [each["__interrupt__"][0].value for each in results]
print(json.dumps([questions, results[-1]["kernel_state"]["table_changes"], sent], default=str))
"""
    talk = run(folder, "-c", script, typed=json.dumps(replies))
    assert talk.returncode == 0, talk.stderr
    return json.loads(talk.stdout)


def test_items_are_buttons_and_are_picked_by_text_or_position_without_a_model(projects):
    members = json.loads((projects / "lending/agent/tables.json").read_text(encoding="utf-8"))["members"]
    bad = [{"pick": each} for each in (0, 9, "1", True, 1.5, None, [], [[1]])]
    replies = ["borrow a book", members[1]["card"], *bad, "hold_on", "EMMA", {"pick": 2}]
    replies += ["borrow", "2", "borrow", "1", "count", "1，2"]
    questions, changes, sent = questions_after(projects / "lending", replies)
    _, listed, *refused, waiting, narrowed, lent, _, by_text, _, by_number, counts, several = questions
    assert (listed["task"], listed["items"]) == ("borrow", ["Dune", "Emma", "Emma", "2"])
    assert all(each["refused"].startswith("pick:") and each["items"] == listed["items"] for each in refused)
    assert (waiting["items"], narrowed["items"]) == (listed["items"], ["Emma", "Emma"])
    assert (lent["built_in_question"], "items" in lent) == ("anything_else", False)
    assert [each["said"][0].split()[0] for each in (lent, by_text, by_number)] == ["Emma", "2", "Dune"]
    assert [(each["position"], each["after"]["left"]) for each in changes["shelf"]] == [
        (0, "1"),
        (2, "4"),
        (3, "0"),
    ]
    assert (counts["items"], several["state"]) == (["1 left", "4 left", "0 left"], "which")
    assert [each["message"] for each in sent] == ["borrow a book", "hold_on", "borrow", "borrow", "count"]


CLINIC_VALUES = {"name": "Maria Lopez", "born": "1985-03-03", "doctor": "Dr Patel", "day": "2026-01-08"}


def test_the_model_is_told_the_items_and_the_built_in_question_and_may_name_two_tasks(projects):
    answers = [
        {"intent": "book", "also": ["cancel", "no such"], "values": CLINIC_VALUES},
        {"values": {"slot": "11:30"}},
        {"intent": "affirm"},
        {"intent": "quit"},
        {"intent": "affirm"},
    ]
    questions, changes, sent = questions_after(
        projects / "cases_clinic", list("abcde"), f"answers += {answers}"
    )
    assert [each["state"] for each in questions] == ["pick", "confirm", "which", "hello", "hello"]
    assert sent[1]["items"] == {"doctor": ["Dr Patel", "Dr Green"], "slot": ["09:00", "11:30", "15:15"]}
    assert [each["built_in_question"] for each in sent] == [None] * 4 + ["anything_else"]
    assert changes["visits"][0]["after"]["time"] == "11:30"


def test_a_filled_in_table_tool_leaves_the_sample_rows_alone(projects):
    setup = """
def find_slots(s):
    s.free_slots = [{"time": "07:45"}] if s.day == "2030-01-01" else None
    return "ok" if s.free_slots else "empty"

tools.find_slots.run = find_slots
tools.take_slot.run = lambda s: "done"
tools.note_visit.run = lambda s: "ok"
"""
    replies = [{"intent": "book", "values": CLINIC_VALUES}, {"values": {"day": "2030-01-01"}}, "1", "yes"]
    (full, listed, _, booked), changes, _ = questions_after(projects / "cases_clinic", replies, setup)
    assert (full["said"][0], listed["items"]) == ("Nothing is free that day.", ["07:45"])
    assert (booked["said"][0], changes) == ("You are booked.", {})


def test_secret_columns_have_stand_ins_of_the_same_shape(projects):
    files = [path for path in (projects / "lending").rglob("*") if path.suffix in (".py", ".json", ".md")]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    assert not re.search("482913|771204|kx71|pw38", text)
    assert len(re.findall(r'"name": "(?:Ann|Bo)", "card": "\d{6}", "code": "[a-z]{2}\d\d"', text)) == 2


def test_thousands_of_secret_cells_stay_distinct_and_equal_ones_stay_equal():
    document = DESIGNS["lending"].document()
    cards = [str(card) for card in range(482_913, 485_413)]
    members = [
        {"name": f"Member {number}", "card": card, "code": "kx71"} for number, card in enumerate(cards)
    ]
    document["tables"] |= {"members": members, "issued": [{"pin": int(card)} for card in cards]}
    files = project_files(validate(document))
    tables = json.loads(files["agent/tables.json"])
    stand_ins = [row["card"] for row in tables["members"]]
    assert len(set(stand_ins) - set(cards)) == len(cards)
    assert [row["pin"] for row in tables["issued"]] == list(map(int, stand_ins))
    assert [row["name"] for row in tables["members"]] == [row["name"] for row in members]
    assert "skip" not in files["tests/test_scenarios.py"]


def test_a_task_has_its_nodes_together(projects):
    source = (projects / "lending/agent/nodes.py").read_text(encoding="utf-8")
    order = re.findall(r"(?m)^(?:def |# Task: “)([\w ]+)", source)
    assert order[6:11] == ["Borrow a book", "look", "which", "lend", "lent"]


def test_the_drawn_graph_shows_how_tasks_start_and_end(projects):
    script = "from agent.graph import graph; print([edge[:2] for edge in graph.get_graph().edges])"
    drawn = run(projects / "lending", "-c", script)
    moves = {("hello_reply", "who"), ("hello_reply", "look"), ("verified", "look"), ("then", "look")}
    moves |= {("lent", "then"), ("lent", "hello"), ("hello_reply", "__end__")}
    assert [move for move in moves if repr(move) not in drawn.stdout] == [], drawn.stderr


def test_the_manifest_names_a_graph_that_can_be_drawn(projects):
    folder = projects / "samples_dispute"
    path, name = json.loads((folder / "langgraph.json").read_text())["graphs"]["agent"].split(":")
    script = f"import runpy; print(runpy.run_path({path!r})[{name!r}].get_graph().draw_mermaid())"
    drawn = run(folder, "-c", script)
    assert all(state in drawn.stdout for state in DESIGNS["samples_dispute"].flow.states), drawn.stderr
