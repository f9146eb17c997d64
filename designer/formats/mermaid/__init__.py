"""Mermaid flowcharts and state diagrams in, and a flowchart out."""

from designer.formats.mermaid.finding import looks_like_mermaid
from designer.formats.mermaid.reading import read_mermaid
from designer.formats.mermaid.writing import write_mermaid

__all__ = ["looks_like_mermaid", "read_mermaid", "write_mermaid"]
