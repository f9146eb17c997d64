"""What the editable canvas is sent besides its scene. Read-only views, and so guests, never get it."""

from designer.edits.wordings import wording_by_label
from designer.layout import DiagramName
from designer.layout.notes import LONGEST_NOTE, notes_of
from designer.model import Design, State
from designer.values import Document


def canvas_details(design: Design, diagram: DiagramName) -> Document:
    """The sticky notes and, for the card at a box, each box's settings and the variables to offer."""
    notes = [
        {"id": name, "text": note.text, "task": note.task} | note.rect._asdict()
        for name, note in notes_of(design).items()
        if note.diagram == diagram
    ]
    if diagram == "goals":
        return {"notes": notes, "longest_note": LONGEST_NOTE}
    askable = (name for name, variable in design.variables.items() if not variable.formula)
    return {
        "notes": notes,
        "longest_note": LONGEST_NOTE,
        "settings": {name: _settings(design, state) for name, state in design.flow.states.items()},
        "variables": list(dict.fromkeys(design.label_of("variables", name) for name in askable)),
    }


def _settings(design: Design, state: State) -> Document:
    return {
        "kind": state.kind,
        "say": wording_by_label(design, state.say) if "{" in state.say else state.say,
        "collect": [[name, design.label_of("variables", name)] for name in state.collect],
    }
