"""Giving a design every answer in turn: its gaps, its exact odds, and scenarios that cover it."""
