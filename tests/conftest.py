import os
import random

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from designer.text.memo import Recent
from simulator.encoder_files import ENCODER_DIR_VARIABLE, encoder_folder, installed_encoder
from simulator.workspace import Workspace
from tests.model_hub import ModelHub
from tests.model_service import ModelService

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws literals from whichever of our modules are loaded, so its examples would depend on
# the tests that ran before. It has no setting for that.
providers._get_local_constants = providers.Constants
# Pinned, so that a test which moves the home or data folder still reads messages the same way.
os.environ[ENCODER_DIR_VARIABLE] = str(encoder_folder())

_SMALL_BATCHES = Recent(16)


def pytest_report_header():
    return f"offline understanding: {'sense and wording' if installed_encoder() else 'wording alone'}"


@pytest.fixture
def encoder():
    """For a test that cannot pass on wording alone."""
    if found := installed_encoder():
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)("needs `tableread download-model`")


@pytest.fixture
def wording_alone(monkeypatch, tmp_path):
    """As on a computer without the encoder, in this process and those that it starts."""
    monkeypatch.setenv(ENCODER_DIR_VARIABLE, str(tmp_path / "encoder"))


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture
def small_usual_batch(monkeypatch):
    """For a test that builds a report or opens Review, and needs no precise figure. Gives the size."""
    monkeypatch.setattr("simulator.batches.usual_batch.USUAL_RUNS", runs := 50)
    monkeypatch.setattr("simulator.batches.usual_batch._batches", _SMALL_BATCHES)
    return runs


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


@pytest.fixture
def hub(encoder, monkeypatch, tmp_path):
    """A computer that has no encoder yet, and a mirror on loopback that has."""
    running = ModelHub(encoder_folder())
    monkeypatch.setenv(ENCODER_DIR_VARIABLE, str(tmp_path / "encoder"))
    monkeypatch.setenv("HF_ENDPOINT", running.url)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield running
    running.stop()
