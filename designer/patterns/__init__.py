"""Pieces of a flow that can be put into any design. A fragment is a small design of its own."""

from designer.patterns.builtin import Pattern, builtin_patterns, insert_pattern
from designer.patterns.extract import extract
from designer.patterns.insert import insert

__all__ = ["Pattern", "builtin_patterns", "extract", "insert", "insert_pattern"]
