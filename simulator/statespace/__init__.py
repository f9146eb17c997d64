"""Moments that a design cannot tell apart are one situation, so the kernel need work each out only once."""

from simulator.statespace.effects import Effect, End, effect_of, end_of
from simulator.statespace.read_set import ReadSet
from simulator.statespace.state_key import StateKey
from simulator.statespace.step import Stepper

__all__ = ["Effect", "End", "ReadSet", "StateKey", "Stepper", "effect_of", "end_of"]
