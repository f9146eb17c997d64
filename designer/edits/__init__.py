"""Editing a design: `Draft` (a working copy), `Edit` (one change), and edits that span several fields.

A new edit is a function that takes a `Draft`, in the module of the part that it changes.
"""

from designer.edits.core import ClashError, Edit, Place, apply_edits, difference, value_at
from designer.edits.draft import Draft, arrows_of, id_for, place_of
from designer.edits.rename import rename

__all__ = [
    "ClashError",
    "Draft",
    "Edit",
    "Place",
    "apply_edits",
    "arrows_of",
    "difference",
    "id_for",
    "place_of",
    "rename",
    "value_at",
]
