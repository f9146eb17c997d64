"""Exhaustive search of a design's abstract states: its gaps, and scenarios that cover it."""
