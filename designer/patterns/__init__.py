"""Reusable pieces of a flow: extracting them, and inserting them. A fragment is a small design of its own.

To add a built-in pattern, write it in `builtin.yaml` and name it in `builtin._LISTED`.
"""

from designer.patterns.builtin import Pattern, builtin_patterns, insert_pattern
from designer.patterns.extract import extract
from designer.patterns.insert import insert

__all__ = ["Pattern", "builtin_patterns", "extract", "insert", "insert_pattern"]
