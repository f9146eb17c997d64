"""A design as a LangGraph project that stands on its own."""

from simulator.export.langgraph.project import project_files

__all__ = ["project_files"]
