"""What the room does in a review: trying fixes, accepting findings, and keeping its remarks."""

from functools import lru_cache
from typing import Literal

from designer.checks import Finding, Fix
from designer.edits import Draft, id_for
from designer.errors import InputError
from designer.model import Design
from designer.translation import current_language, tr
from simulator.review import Verdict, three_questions
from simulator.workspace.behaviours import behaviour_from, behaviour_of
from simulator.workspace.editing import changed_by


@lru_cache(maxsize=8)
def _verdicts(behaviour: str, _language: str) -> list[Verdict]:
    return three_questions(behaviour_from(behaviour).program)


def verdicts_on(design: Design) -> list[Verdict]:
    return _verdicts(behaviour_of(design).text, current_language())


def preview(design: Design, fix: Fix) -> Design:
    return changed_by(fix.work, design)


def accept(draft: Draft, finding: Finding, reason: str) -> None:
    if not reason.strip():
        raise InputError(tr("Say why it is accepted, for whoever reads this later."))
    draft.put(("review", "accepted", finding.key), reason.strip())


def add_remark(
    draft: Draft, kind: Literal["question", "decision"], text: str, owner: str, pin: dict[str, str]
) -> None:
    if not text.strip():
        raise InputError(
            tr("Type the question first.") if kind == "question" else tr("Type the decision first.")
        )
    remark = {"label": text.strip(), "kind": kind, "owner": owner.strip() or None, **pin}
    draft.put(("review", "remarks", id_for(text, draft.design.review.remarks)), remark)
