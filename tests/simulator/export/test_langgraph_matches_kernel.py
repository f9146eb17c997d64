"""Random conversations with random designs go alike on the kernel and in the exported project."""

import ast
import importlib
import random
import runpy
import sys
from collections import defaultdict
from dataclasses import asdict, replace
from decimal import Decimal
from importlib.util import find_spec
from pathlib import Path

import pytest

from designer.errors import InputError
from designer.model import validate
from designer.values import MASK, to_json
from simulator import kernel
from simulator.export.langgraph import project_files
from simulator.export.langgraph.routers import choices
from simulator.export.langgraph.secret_placeholders import with_placeholders
from simulator.export.langgraph.shared_source import shared_modules
from simulator.export.langgraph.writer import Writer
from tests.random_designs import random_design
from tests.simulator.export.exported_project import forget_modules, importable, write_project
from tests.simulator.random_scripts import random_input

pytestmark = pytest.mark.slow

DESIGNS, CONVERSATIONS, INPUTS = 24, 4, 14
PIN = "4821"
SPELLINGS = ["４８２１", "four eight two one", "四八二一", "48 21", "0048-21", PIN]


def design_with_a_pin(rng):
    document = random_design(rng, max_steps=20).document()
    # An example is public, so the export keeps it.
    document["variables"]["pin"] = {"secret": True, "initial": PIN, "examples": [PIN]}
    for state in document["flow"]["states"].values():
        if rng.random() < 0.4:
            state["say"] = "{pin}, and you said {message}. " + state.get("say", "")
    if rng.random() < 0.5:
        # Random arrows seldom make a digression that comes back.
        document["flow"]["states"]["back"] = {"kind": "return"}
        trigger = rng.choice([{"event": ["go", "small_talk", "timeout"]}, {"when": "n > 0"}])
        document["flow"]["anywhere"].insert(0, trigger | {"to": "back", "return_to": "here"})
    # A project can skip a state only if a scenario does.
    document["scenarios"] = {"skip": {"script": [{"override": {"skip": True}}]}}
    return with_placeholders(validate(document))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Each project is written here in turn, so that the copy of the kernel is imported only once."""
    with importable(tmp_path_factory.mktemp("exported")) as path:
        yield path


def load(design, folder):
    """The function that makes the project's own `chat` fixture."""
    for old in folder.glob("agent/*.py"):
        old.unlink()
    write_project(design, folder)
    forget_modules(keep=("agent.kernel",))
    importlib.invalidate_caches()
    return runpy.run_path(str(folder / "tests/conftest.py"))["chat"].__wrapped__


class Pair:
    """One conversation on both. The kernel goes first, and the project is given the same chances."""

    def __init__(self, design, chat, rng):
        self.writer, self.chat, self.rng = Writer(design), chat, rng
        self.program = self.writer.program
        self.engine = kernel.KernelEngine(self.program)
        self.said, self.path, self.inputs, self.plans = [], [], [], []
        chat.patch.setattr("agent.llm.propose_plan", lambda *_: self.plans.pop(0))
        if "agent.knowledge" in sys.modules:
            answer_to = self.program.compiler.functions["answer_to"][0]
            chat.patch.setattr("agent.knowledge.search", lambda asked: (answer_to(asked) or {}).get("id"))

    def start(self):
        self.settle(self.engine.start({}))
        self.chat.start()

    def give(self, given):
        before = self.moment
        self.settle(self.engine.advance(before, given))
        self.inputs.append(given)
        if given.kind == "come_back":
            self.chat.come_back(given.hours, given.someone_else)
        else:
            self.chat.send(**self.reply(given, before))

    def settle(self, transition):
        forced = defaultdict(list)
        while True:
            self.note(transition)
            attempt = kernel.open_attempt(self.program, self.moment)
            if attempt is None:
                break
            if self.moment.call.open_to_plans:
                tools = list(self.program.tools)
                self.plans.append(self.rng.sample(tools, self.rng.choice([0, 1, 2])))
                if self.plans[-1]:
                    transition = self.engine.advance(self.moment, kernel.Plan(tuple(self.plans[-1])))
                    continue
            # An outcome that is not forced is left to the project's mock.
            outcome = self.rng.choice([None] * 4 + list(self.program.tools[attempt.capability].results))
            forced[attempt.capability].append((outcome, {}))
            result = kernel.ToolResult(outcome) if outcome else attempt.likeliest()
            transition = self.engine.advance(self.moment, result)
        for name, outcomes in forced.items():
            self.chat.force(name, *outcomes)

    def note(self, transition):
        self.moment = transition.moment
        for event in transition.happenings:
            if event.kind == "began":
                self.path = []
            elif event.kind == "entered" and not event.after_task:
                self.path.append(event.state)
            elif event.kind == "said" and event.text:
                self.said.append(event.text)

    def reply(self, given, before):
        by_field = self.writer.by_field
        match given.kind:
            case "message":
                meaning = vars(given.meaning) | {"also": list(given.meaning.also)}
                meaning |= {key: by_field(meaning[key]) for key in ("values", "unsure")}
                return meaning | {"text": given.text, "attachment": given.attachment, "speech": given.speech}
            case "choose":
                offered = choices(self.program.nodes[before.state])
                return {"choose": next(key for key, route in offered.items() if route.key == given.arrow)}
            case "outside_event":
                return {"event": given.name, "set": by_field(given.set)}
            case "time_passes":
                return {"wait": given.seconds}
            case "override":
                to = given.to and self.writer.nodes[given.to]
                return {"override": {"set": by_field(given.set), "skip": given.skip, "to": to}}
        return {given.kind: True}

    def random_input(self):
        rng, given = self.rng, random_input(self.program, self.moment, self.rng)
        values = rng.choice([{}, {"n": Decimal(rng.randint(0, 3))}, {"x": Decimal(7)}])
        if not self.moment.over and rng.random() < 0.08:
            to = rng.choice(["", *self.program.nodes])
            return rng.choice([kernel.Leave(), kernel.Override(values, to=to)])
        if given.kind in ("override", "outside_event"):
            return replace(given, set=values)
        if given.kind != "message":
            return given
        text = rng.choice(["Yes", "When do you open?", f"it is {rng.choice(SPELLINGS)}"])
        extras = rng.choice([{}] * 8 + [{"attachment": "a.png"}, {"speech": Decimal("0.5")}])
        return replace(given, text=text, **extras)

    def compare(self):
        s, moment, now = self.chat.state, self.moment, kernel.snapshot(self.program, self.moment)
        public = ("outcome", "turns", "misses", "elapsed")
        expected = {
            "said": self.said,
            "path": self.path,
            "variables": now.variables,
            "goals": now.goals,
            "calls": moment.calls,
            "violations": list(moment.violations),
            "tasks": {task: moment.status_of(task) for task in self.program.tasks},
            "tables": {
                name: table.as_changed(moment.table_changes.get(name, ()))
                for name, table in self.program.tables.items()
            },
        } | {name: getattr(moment, name) for name in public}
        got = {
            "said": self.chat.said,
            "path": s.path,
            "variables": {name: getattr(s, self.writer.fields[name]) for name in now.variables},
            "goals": importlib.import_module("agent.goals").goal_statuses(s) if now.goals else {},
            "calls": s.call_counts,
            "violations": s.violations,
            "tasks": {task: s.task_statuses.get(task) for task in self.program.tasks},
            "tables": {name: s.rows_of(name) for name in self.program.tables},
        } | {name: getattr(s, name) for name in public}
        if moment.outcome != "stuck":
            # A project notes the tools that succeeded only where a planner needs them.
            inner = {k: v for k, v in asdict(moment).items() if k not in ("variables", "succeeded")}
            expected["kernel_state"] = to_json(inner)
            got["kernel_state"] = to_json({name: s.kernel_state[name] for name in inner})
        assert got == expected, self.inputs


def test_the_project_does_what_the_kernel_does(folder):
    said, outcomes = [], set()
    for seed in range(DESIGNS):
        rng = random.Random(seed)
        design = design_with_a_pin(rng)
        new_chat = load(design, folder)
        for _ in range(CONVERSATIONS):
            with pytest.MonkeyPatch.context() as patch:
                pair = Pair(design, new_chat(patch), rng)
                try:
                    play(pair, outcomes)
                except AssertionError as error:
                    error.add_note(f"The design's seed is {seed}.")
                    raise
            said += pair.chat.said
    assert outcomes >= {"waiting", "success", "failure", "abandoned", "stuck", "loop"}
    assert sum(f"you said it is {MASK}" in line for line in said) > 20
    assert [line for line in said if any(spelling in line for spelling in SPELLINGS)] == []


def play(pair, outcomes):
    pair.start()
    pair.compare()
    for _ in range(1 if pair.moment.over else INPUTS):
        try:
            pair.give(pair.random_input())
        except InputError:
            continue
        pair.compare()
        outcomes.add(pair.moment.outcome)


def test_the_shared_modules_are_copied_with_only_their_imports_changed():
    def statements(source):
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(getattr(node, "body", None), list):
                node.body = [each for each in node.body if not isinstance(each, ast.Import | ast.ImportFrom)]
        return ast.dump(tree)

    files = project_files(validate({"flow": {"states": {"only": {}}}}))
    assert {"simulator.kernel.slot_filling", "simulator.kernel.masking"} <= shared_modules().keys()
    for here, there in shared_modules().items():
        source = Path(find_spec(here.removesuffix(".__init__")).origin).read_text(encoding="utf-8")
        assert statements(files[f"{there.replace('.', '/')}.py"]) == statements(source), here
