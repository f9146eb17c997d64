"""Giving a conversation its answers: from a script, from an earlier conversation, or one at a time."""

from simulator.runs.player import Player, hear
from simulator.runs.recording import scenario_from
from simulator.runs.replaying import replay
from simulator.runs.scenarios import ScenarioResult, run_scenario

__all__ = ["Player", "ScenarioResult", "hear", "replay", "run_scenario", "scenario_from"]
