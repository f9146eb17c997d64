"""Exports a design as a standalone LangGraph project.

Only what is particular to the design is generated. The rules of conversation are a copy of the kernel's
source (`shared_source`), and the rest is a copy of the `agent` package here.
"""

from simulator.export.langgraph.project import project_files

__all__ = ["project_files"]
