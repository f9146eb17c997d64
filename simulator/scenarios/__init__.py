"""Scripted conversations with expectations: running and recording them, and their coverage.

A new expectation is a field of `designer.model.Expect`, checked in `expectations` and worded in
`mismatch_text`.
"""

from simulator.scenarios.record import scenario_from
from simulator.scenarios.run import ScenarioResult, run_scenario

__all__ = ["ScenarioResult", "run_scenario", "scenario_from"]
