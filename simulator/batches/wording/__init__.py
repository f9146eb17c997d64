"""Puts what a simulated customer means into a sentence, as people type it."""

from simulator.batches.wording.phraser import WORDINGS, Phraser, Sentence

__all__ = ["WORDINGS", "Phraser", "Sentence"]
