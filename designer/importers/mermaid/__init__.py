"""Importing Mermaid flowcharts and state diagrams, and exporting a flowchart."""

from designer.importers.mermaid.detect import looks_like_mermaid
from designer.importers.mermaid.reader import read_mermaid
from designer.importers.mermaid.writer import write_mermaid

__all__ = ["looks_like_mermaid", "read_mermaid", "write_mermaid"]
