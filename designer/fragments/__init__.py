"""Pieces of a flow that can be put into any design. A fragment is a small design of its own."""

from designer.fragments.extracting import extract
from designer.fragments.inserting import insert
from designer.fragments.stock import Pattern, insert_pattern, stock_patterns

__all__ = ["Pattern", "extract", "insert", "insert_pattern", "stock_patterns"]
