"""Making a design that came from a file ready to be drawn."""

from contextlib import suppress

from designer.edits import Draft
from designer.edits.flow import with_arrow_ids
from designer.errors import InputError
from designer.layout.auto_layout import tidy
from designer.layout.diagrams import DiagramName, diagram_of
from designer.layout.free_spot import settle
from designer.layout.stored import stored_centres
from designer.model import Design, validate


def placed(design: Design, diagrams: tuple[DiagramName, ...] = ("flow", "goals")) -> Design:
    """The design with an id on every arrow and a position for every box.

    Only a diagram with no positions at all gets the automatic layout.
    """
    design = with_arrow_ids(design)
    draft = Draft(design)
    for diagram in diagrams:
        settle(draft, diagram)
        if not stored_centres(design, diagram_of(design, diagram)):
            # Too large to tidy is no reason not to open it.
            with suppress(InputError):
                tidy(draft, diagram)
    return validate(draft.document)
