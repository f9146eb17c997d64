import pytest

from designer.formats import load_design
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.runner.langgraph_engine import LangGraphEngine
from simulator.scenarios import run_scenario
from tests.building import DESIGN_FILES


@pytest.mark.slow
@pytest.mark.parametrize("engine", [KernelEngine, LangGraphEngine])
@pytest.mark.parametrize("path", DESIGN_FILES, ids=lambda path: path.stem)
def test_every_scenario_of_the_cases_and_samples_passes(path, engine):
    program = Program(load_design(path))
    runner, language = engine(program), OfflineLanguage(program)
    results = {name: run_scenario(runner, language, s) for name, s in program.design.scenarios.items()}
    assert results
    assert {name: result.failures for name, result in results.items() if not result.passed} == {}
