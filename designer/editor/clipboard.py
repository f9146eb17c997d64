"""Copy and paste of boxes. They are kept in the database; the system clipboard holds only their id."""

import re
from collections.abc import Collection

from designer.edits.flow import with_arrow_ids
from designer.errors import InputError
from designer.formats import read_design
from designer.i18n import sentences, tr
from designer.layout import ANYWHERE
from designer.model import Design
from designer.patterns import extract
from designer.store import PatternStore

# As the canvas writes it.
_CLIP_LINE = re.compile(r"Tableread boxes #(\w+)")


class Clipboard:
    def __init__(self, store: PatternStore) -> None:
        self._store = store

    def copy(self, design: Design, boxes: Collection[str], clip_id: str) -> None:
        self._store.save_clip(clip_id, extract(design, boxes))

    def read(self, pasted: str) -> Design:
        """The fragment that pasted text stands for: a clip's id line, or a whole design file."""
        if line := _CLIP_LINE.match(pasted.strip()):
            return self._store.clip(line[1])
        try:
            design = with_arrow_ids(read_design(pasted))
        except InputError as error:
            if re.search(r"\bflow\"?\s*:", pasted):
                raise InputError(
                    sentences(tr("That design was not pasted."), str(error).splitlines()[0])
                ) from None
            raise InputError(
                tr("Only boxes can be pasted here. Select some, and press Copy first.")
            ) from None
        if not design.flow.states:
            raise InputError(tr("That design has no boxes to paste."))
        return extract(design, {ANYWHERE, *design.flow.states})
