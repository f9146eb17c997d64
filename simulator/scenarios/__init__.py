"""Scripted conversations with expectations: running and recording them, and their coverage."""

from simulator.scenarios.record import scenario_from
from simulator.scenarios.run import ScenarioResult, run_scenario

__all__ = ["ScenarioResult", "run_scenario", "scenario_from"]
