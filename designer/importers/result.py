"""The result of an import: the design, and what was left out."""

from dataclasses import dataclass, field

from designer.model import Design


@dataclass(frozen=True)
class Imported:
    design: Design
    # What could not be carried over, each in a sentence that names its place in the file.
    left_out: list[str] = field(default_factory=list)
