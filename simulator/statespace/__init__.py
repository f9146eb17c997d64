"""A design's abstract states: conversation states that it cannot tell apart share one key."""

from simulator.statespace.effects import Effect, End, effect_of, end_of
from simulator.statespace.read_set import ReadSet
from simulator.statespace.state_key import StateKey
from simulator.statespace.step import Stepper

__all__ = ["Effect", "End", "ReadSet", "StateKey", "Stepper", "effect_of", "end_of"]
