"""Edits that add knowledge entries and ordering rules."""

from designer.edits.draft import Draft, id_for


def add_knowledge(draft: Draft, question: str) -> str:
    draft.put(("knowledge", name := id_for(question, draft.design.knowledge)), {"questions": [question]})
    return name


def add_ordering(draft: Draft) -> None:
    draft.put(("ordering", id_for("order", draft.design.ordering)), {})
