"""Adding written dialogues to a design."""

from dataclasses import dataclass

from designer.editor.editor import Editor
from designer.edits import Draft, difference
from designer.i18n import commas, tr, trn
from designer.layout.auto_layout import tidy
from designer.model import Design, validate
from simulator.dialogues import MAX_LENGTH, draw_dialogues
from simulator.workspace.designs import Designs
from simulator.workspace.scenarios import Scenarios

__all__ = ["MAX_LENGTH", "Added", "Dialogues"]


@dataclass(frozen=True)
class Added:
    boxes: list[str]
    summary: str
    # What the room should know: lines that were left out, choices that were made, scenarios that broke.
    notes: list[str]


class Dialogues:
    def __init__(self, designs: Designs, editor: Editor, scenarios: Scenarios) -> None:
        self._designs, self._editor, self._scenarios = designs, editor, scenarios

    def add(self, design_id: str, text: str) -> Added:
        """As one change, which one undo takes back."""
        stored = self._designs.open(design_id)
        before, drawn = stored.design, draw_dialogues(stored.design, text)
        draft = Draft(drawn.design)
        if not before.flow.states:
            tidy(draft, "flow")
        edits = difference(before.document(), validate(draft.document).document())
        self._editor.change(design_id, lambda latest: latest.apply(edits), saw=stored.version)
        broken = (
            tr("The scenario “{name}” no longer passes.", name=before.label_of("scenarios", name))
            for name in (self._scenarios.broken_by(before, drawn.design) if before.scenarios else ())
        )
        boxes = [name for name in drawn.design.flow.states if name not in before.flow.states]
        return Added(boxes, _summary(before, drawn.design), [*drawn.notes, *broken])


def _summary(before: Design, after: Design) -> str:
    boxes, intents, variables, scenarios = (
        len(after.section(part)) - len(before.section(part))
        for part in ("states", "intents", "variables", "scenarios")
    )
    counted = {
        trn("{count} box", "{count} boxes", boxes): boxes,
        trn("{count} intent", "{count} intents", intents): intents,
        trn("{count} variable", "{count} variables", variables): variables,
        trn("{count} scenario", "{count} scenarios", scenarios): scenarios,
    }
    if added := [words for words, count in counted.items() if count]:
        return tr("Added: {parts}.", parts=commas(added))
    return tr("The design has this dialogue already.")
