"""A design as a written brief in Markdown, which can serve as a model's system prompt."""

from simulator.export.brief.sections import brief_markdown

__all__ = ["brief_markdown"]
