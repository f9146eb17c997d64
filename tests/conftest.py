import os
import random

import pytest
from hypothesis import HealthCheck, settings

from simulator.workspace import Workspace
from tests.model_service import ModelService

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture(autouse=True)
def no_ambient_model(monkeypatch):
    """No test may reach a real service, or spend a real key."""
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def seeded_draws():
    """Live play draws its tool outcomes by weight."""
    random.seed(1)


@pytest.fixture
def service():
    running = ModelService()
    yield running
    running.stop()
