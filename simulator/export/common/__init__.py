"""Labels, tables and masking that the diagrams, the report and the workbook share."""

from simulator.export.common.masking import design_mask, legible
from simulator.export.common.words import Words

__all__ = ["Words", "design_mask", "legible"]
