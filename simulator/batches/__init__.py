"""Batch simulation: many conversations, answered by seeded personas and outcome weights."""

from simulator.batches.batch import Batch, run_batch

__all__ = ["Batch", "run_batch"]
