"""What every shipped sample owes to those who learn from it."""

from functools import cache

import pytest

from designer.checks import check_design
from designer.formats import load_design
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.review import three_questions
from simulator.scenarios import run_scenario
from simulator.workspace.samples import shipped_samples
from tests.building import ROOT

FILES = sorted((ROOT / "samples").glob("*.yaml"))
every_sample = pytest.mark.parametrize("name", [path.stem for path in FILES])


@cache
def sample(name):
    return load_design(ROOT / "samples" / f"{name}.yaml")


@every_sample
def test_a_sample_has_a_charter_goals_capabilities_and_personas_and_no_errors(name):
    design = sample(name)
    assert all([design.charter.value, design.charter.worst_loss, design.charter.human_decides])
    assert any(goal.children for goal in design.goals.values())
    assert any(goal.needs for goal in design.goals.values())
    assert design.capabilities
    assert all(capability.layer for capability in design.capabilities.values())
    assert len(design.personas) >= 2
    assert [finding.message for finding in check_design(design) if finding.severity == "error"] == []


@every_sample
def test_a_sample_rehearses_a_conversation_that_fails(name):
    program = Program(sample(name))
    engine, language = KernelEngine(program), OfflineLanguage(program)
    scenarios = program.design.scenarios.values()
    failing = [each for each in scenarios if each.expect.outcome in ("failure", "stuck", "abandoned")]
    assert any(run_scenario(engine, language, scenario).passed for scenario in failing)


@every_sample
def test_a_sample_is_in_the_gallery_and_the_manual(name):
    [card] = [each for each in shipped_samples() if each.id == name]
    assert (card.name, card.note) == (sample(name).name, sample(name).note)
    assert card.note
    guide = (ROOT / "docs" / "guide" / "workshop.md").read_text("utf-8")
    assert f"[{card.name}](../../samples/{name}.yaml)" in guide


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "passes"),
    [("dispute_first_draft", False), ("dispute", True), ("permit_zh", True), ("sign_up", True)],
)
def test_only_the_first_draft_fails_the_three_questions(name, passes):
    assert [verdict.passed for verdict in three_questions(Program(sample(name)))] == [passes] * 3
