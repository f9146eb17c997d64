"""Mermaid flowcharts and state diagrams in, and a flowchart out."""

from designer.importers.mermaid.detect import looks_like_mermaid
from designer.importers.mermaid.reader import read_mermaid
from designer.importers.mermaid.writer import write_mermaid

__all__ = ["looks_like_mermaid", "read_mermaid", "write_mermaid"]
