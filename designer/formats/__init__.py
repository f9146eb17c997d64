"""The design file: reading and writing YAML, JSON Schemas and `--set` overrides.

A new key is declared in `designer.model`. Other programs' formats go in `designer.importers`.
"""

from designer.formats.design_file import load_design, read_design, write_design

__all__ = ["load_design", "read_design", "write_design"]
