"""Conversations that nobody types: scenarios, and replays of earlier answers."""

from simulator.runs.scenarios import ScenarioResult, run_scenario

__all__ = ["ScenarioResult", "run_scenario"]
