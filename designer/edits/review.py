"""Edits to a design's review notes: accepted findings, open questions and decisions."""

from typing import Literal

from designer.edits.draft import Draft, id_for
from designer.errors import InputError
from designer.i18n import tr


def accept_finding(draft: Draft, key: str, reason: str) -> None:
    if not reason.strip():
        raise InputError(tr("Say why it is accepted, for whoever reads this later."))
    draft.put(("review", "accepted", key), reason.strip())


def add_remark(
    draft: Draft, kind: Literal["question", "decision"], text: str, owner: str, pin: dict[str, str]
) -> None:
    if not text.strip():
        raise InputError(
            tr("Type the question first.") if kind == "question" else tr("Type the decision first.")
        )
    remark = {"label": text.strip(), "kind": kind, "owner": owner.strip() or None, **pin}
    draft.put(("review", "remarks", id_for(text, draft.design.review.remarks)), remark)
