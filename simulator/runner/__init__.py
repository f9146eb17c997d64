"""Drives an engine with inputs: one at a time, with a model, or replayed from an earlier conversation.

Start at `Runner`. Another source of tool outcomes is a `decide` function given to it.
"""

from simulator.runner.compare_nlu import Comparison, compare_message
from simulator.runner.llm_runner import Line, LlmRunner
from simulator.runner.runner import Runner

__all__ = ["Comparison", "Line", "LlmRunner", "Runner", "compare_message"]
