"""Making a design that came from a file ready to be drawn."""

from designer.edits import Draft
from designer.edits.flow import with_arrow_ids
from designer.layout.auto_layout import tidy
from designer.layout.diagrams import DiagramName
from designer.layout.free_spot import settle
from designer.layout.stored import stored_centres
from designer.layout.task_views import views_of
from designer.model import Design, validate


def placed(design: Design, diagrams: tuple[DiagramName, ...] = ("flow", "goals")) -> Design:
    """The design with an id on every arrow and a position for every box.

    Only a view with no positions at all gets the automatic layout.
    """
    design = with_arrow_ids(design)
    draft = Draft(design)
    for diagram in diagrams:
        views = views_of(design, diagram)
        unplaced = [task for task, view in views.items() if not stored_centres(design, view)]
        if len(unplaced) < len(views):
            settle(draft, diagram)
        else:
            draft.put(("layout", diagram), None)
        for task in unplaced:
            tidy(draft, diagram, task)
    return validate(draft.document)
