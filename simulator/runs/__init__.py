"""Giving a conversation its answers: from a script, from an earlier conversation, or one at a time."""

from simulator.runs.assisted import AssistedPlayer, Line
from simulator.runs.comparing import Comparison, compare_message
from simulator.runs.player import Player
from simulator.runs.recording import scenario_from
from simulator.runs.replaying import replay
from simulator.runs.scenarios import ScenarioResult, run_scenario

__all__ = [
    "AssistedPlayer",
    "Comparison",
    "Line",
    "Player",
    "ScenarioResult",
    "compare_message",
    "replay",
    "run_scenario",
    "scenario_from",
]
