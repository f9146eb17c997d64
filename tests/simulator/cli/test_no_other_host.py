"""With no model set, the command line contacts nobody."""

import pytest

from tests.building import CASES
from tests.fence import fenced
from tests.model_service import says
from tests.simulator.cli.test_cli import tableread

pytestmark = pytest.mark.slow

SKETCH = CASES / "sketch.yaml"


@pytest.fixture
def reached(monkeypatch, tmp_path, service):
    service.will(says({}))
    return fenced(monkeypatch, tmp_path, service.url)


def test_playing_simulating_exporting_and_importing_reach_for_no_address(reached, tmp_path):
    for command in (
        ["test", SKETCH, "--engine", "langgraph"],
        ["batch", SKETCH, "--runs", 200],
        *(
            ["export", SKETCH, "--to", to, "--out", tmp_path / f"it.{ending}"]
            for to, ending in {"html": "html", "xlsx": "xlsx", "langgraph": "d", "mermaid": "mmd"}.items()
        ),
        ["import", tmp_path / "it.mmd"],
    ):
        done = tableread(*command)
        assert done.returncode == 0, done.stderr
    assert reached() == set()


def test_the_fence_sees_a_model_that_is_set(reached, service, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", service.url)
    tableread("test", SKETCH, "--model", "small")
    assert reached() == {("127.0.0.1", service.server_port)}
