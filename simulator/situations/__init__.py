"""Moments that a design cannot tell apart are one situation, so the kernel need work each out only once."""

from simulator.situations.attention import Attention
from simulator.situations.effects import Effect, End, effect_of, end_of
from simulator.situations.keys import Keys
from simulator.situations.moving import Mover

__all__ = ["Attention", "Effect", "End", "Keys", "Mover", "effect_of", "end_of"]
