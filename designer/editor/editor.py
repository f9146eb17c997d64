"""Applies edits and canvas gestures to a stored design, with undo and redo."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from designer.editor.clipboard import Clipboard
from designer.editor.gestures import Gesture, perform
from designer.edits import Draft
from designer.edits.measured import lapse_marks
from designer.edits.personas import forget_deleted
from designer.edits.wordings import with_wordings_stored
from designer.errors import InputError
from designer.i18n import sentences, tr
from designer.layout import DiagramName, settle
from designer.model import Design, revalidate, validate
from designer.patterns import insert
from designer.store import DesignStore, Receipt, StorageError


def changed_by(work: Callable[[Draft], object], design: Design) -> Design:
    """The design after `work`, validated and with a position for every new box."""
    work(draft := Draft(design))
    forget_deleted(draft)
    lapse_marks(draft)
    placed = Draft(after := with_wordings_stored(revalidate(draft.document)))
    # A position belongs to one view. The boxes of a new or dissolved task keep their arrangement.
    moved = [name for name in design.flow.states if design.task_of(name) != after.task_of(name)]
    if moved and design.tasks.keys() == after.tasks.keys():
        for name in moved:
            placed.put(("layout", "flow", name), None)
        placed = Draft(revalidate(placed.document))
    settle(placed, "flow")
    settle(placed, "goals")
    all_had_places = placed.get(("layout",)) == (placed.design.layout or None)
    return placed.design if all_had_places else revalidate(placed.document)


class Editor:
    def __init__(self, store: DesignStore, clipboard: Clipboard) -> None:
        self._clipboard = clipboard
        self._store = store

    def change(
        self,
        design_id: str,
        work: Callable[[Draft], object],
        receipt: Receipt | None = None,
        saw: int | None = None,
    ) -> None:
        """`work` gets a draft of the latest version. What it does is saved at once, as one step to undo.

        It is refused if it touches what someone else has changed since the version that its author `saw`.
        """
        self._store.change(design_id, partial(changed_by, work), receipt, saw=saw)

    def replace(self, design_id: str, wanted: Design, keep_as: str) -> None:
        """Replaces everything but the design's name, and keeps the old content as a version."""

        def replaced(design: Design) -> Design:
            return validate(wanted.document() | {"name": design.name})

        self._store.change(design_id, replaced, keep_as=keep_as)

    def rename_design(self, design_id: str, name: str) -> None:
        if not name.strip():
            raise InputError(tr("A design needs a name."))
        self.change(design_id, lambda draft: draft.put(("name",), name.strip()))

    def can_undo(self, design_id: str) -> bool:
        return self._store.has_step(design_id, "undo")

    def can_redo(self, design_id: str) -> bool:
        return self._store.has_step(design_id, "redo")

    def undo(self, design_id: str, receipt: Receipt | None = None) -> None:
        self._store.take_step(design_id, "undo", receipt)

    def redo(self, design_id: str, receipt: Receipt | None = None) -> None:
        self._store.take_step(design_id, "redo", receipt)

    def perform(
        self, design_id: str, diagram: DiagramName, canvas: str, gestures: Sequence[Gesture]
    ) -> list[str]:
        """Apply each gesture that has not been applied yet. Gives the reason for each that was refused."""
        refusals, done = [], self._store.acknowledged(canvas)
        for gesture in (gesture for gesture in gestures if gesture.seq > done):
            receipt = Receipt(canvas, gesture.seq)
            try:
                self._perform(design_id, diagram, gesture, receipt)
            except InputError as error:
                with suppress(StorageError):
                    self._store.acknowledge(receipt)
                typed = gesture.typed
                refusals.append(
                    sentences(str(error), tr("You had typed “{text}”.", text=typed) if typed else "")
                )
        return refusals

    def last_added(self, design_id: str) -> list[str]:
        """The boxes that this author's latest change made."""
        inverse = self._store.next_undo(design_id)
        return [e.place[-1] for e in inverse if e.place[:-1] == ("flow", "states") and e.new is None]

    def _perform(self, design_id: str, diagram: DiagramName, gesture: Gesture, receipt: Receipt) -> None:
        match gesture.do:
            case "undo":
                self.undo(design_id, receipt)
            case "redo":
                self.redo(design_id, receipt)
            case "copy":
                self._clipboard.copy(self._store.get(design_id).design, gesture.boxes, gesture.clip)
                self._store.acknowledge(receipt)
            case "paste":
                fragment = self._clipboard.read(gesture.text)
                paste = partial(insert, fragment=fragment, near=gesture.near, task=gesture.task)
                self.change(design_id, paste, receipt)
            case _:
                self.change(
                    design_id, partial(perform, diagram=diagram, gesture=gesture), receipt, gesture.saw
                )
