"""The files that designs come from and go to."""

from designer.formats.design_file import load_design, read_design, write_design

__all__ = ["load_design", "read_design", "write_design"]
