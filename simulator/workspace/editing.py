"""Changing a stored design, and taking the change back."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import partial

from designer.edits import Draft, Edit, apply_edits
from designer.errors import InputError
from designer.gestures import Gesture, perform
from designer.layout import DiagramName, settle
from designer.model import Design, validate
from designer.store import DesignStore, Receipt

UNDO_DEPTH = 200

_Stacks = dict[str, deque[list[Edit]]]


class Editor:
    def __init__(self, store: DesignStore) -> None:
        self._store = store
        self._undo: _Stacks = defaultdict(lambda: deque(maxlen=UNDO_DEPTH))
        self._redo: _Stacks = defaultdict(lambda: deque(maxlen=UNDO_DEPTH))

    def edit(self, design_id: str, edits: Sequence[Edit]) -> None:
        self.change(design_id, lambda draft: draft.apply(edits))

    def change(self, design_id: str, work: Callable[[Draft], object], receipt: Receipt | None = None) -> None:
        """`work` gets a draft of the latest version. What it does is saved at once, as one step to undo."""

        def changed(design: Design) -> Design:
            draft = Draft(design)
            work(draft)
            placed = Draft(validate(draft.document))
            settle(placed, "flow")
            settle(placed, "goals")
            return validate(placed.document)

        self._remember(design_id, self._store.change(design_id, changed, receipt))

    def replace(self, design_id: str, wanted: Design, keep_as: str) -> None:
        """Everything but the name. What was there is kept as a version."""

        def replaced(design: Design) -> Design:
            return validate(wanted.document() | {"name": design.name})

        self._remember(design_id, self._store.change(design_id, replaced, keep_as=keep_as))

    def _remember(self, design_id: str, inverse: list[Edit]) -> None:
        if inverse:
            self._undo[design_id].append(inverse)
            self._redo[design_id].clear()

    def rename_design(self, design_id: str, name: str) -> None:
        if not name.strip():
            raise InputError("A design needs a name.")
        self.change(design_id, lambda draft: draft.put(("name",), name.strip()))

    def can_undo(self, design_id: str) -> bool:
        return bool(self._undo[design_id])

    def can_redo(self, design_id: str) -> bool:
        return bool(self._redo[design_id])

    def undo(self, design_id: str, receipt: Receipt | None = None) -> None:
        self._reverse(design_id, self._undo[design_id], self._redo[design_id], receipt)

    def redo(self, design_id: str, receipt: Receipt | None = None) -> None:
        self._reverse(design_id, self._redo[design_id], self._undo[design_id], receipt)

    def perform(
        self, design_id: str, diagram: DiagramName, canvas: str, gestures: Sequence[Gesture]
    ) -> list[str]:
        """Apply each gesture that has not been applied yet. Gives the reason for each that was refused."""
        refusals, done = [], self._store.acknowledged(canvas)
        for gesture in (gesture for gesture in gestures if gesture.seq > done):
            receipt = Receipt(canvas, gesture.seq)
            try:
                if gesture.do in ("undo", "redo"):
                    (self.undo if gesture.do == "undo" else self.redo)(design_id, receipt)
                else:
                    self.change(design_id, partial(perform, diagram=diagram, gesture=gesture), receipt)
            except InputError as error:
                self._store.acknowledge(receipt)
                refusals.append(str(error))
        return refusals

    def _reverse(
        self, design_id: str, source: deque[list[Edit]], other: deque[list[Edit]], receipt: Receipt | None
    ) -> None:
        # Taken off only inside the transaction, where a gesture that is sent twice has been ruled out.
        inverse = self._store.change(
            design_id, lambda design: apply_edits(design, source.pop() if source else []), receipt
        )
        if inverse:
            other.append(inverse)
