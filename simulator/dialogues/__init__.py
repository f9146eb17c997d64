"""Turns written dialogues into boxes, intents, variables and scenarios, with no model."""

from simulator.dialogues.lines import MAX_LENGTH
from simulator.dialogues.table_read import Drawn, draw_dialogues

__all__ = ["MAX_LENGTH", "Drawn", "draw_dialogues"]
