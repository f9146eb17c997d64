"""Edits that add knowledge entries, a knowledge search tool and ordering rules."""

from designer.edits.draft import Draft, id_for
from designer.i18n import speaking, tr

_SEARCH = "answer_to(message)"


def add_knowledge(draft: Draft, question: str) -> str:
    draft.put(("knowledge", name := id_for(question, draft.design.knowledge)), {"questions": [question]})
    return name


def make_searcher(draft: Draft, capability: str) -> None:
    """Makes the capability search the knowledge for the user's last message, and store the entry found."""
    with speaking(draft.design.language):
        label, found, none = tr("Knowledge entry"), tr("Entry found"), tr("No entry")
    entry = draft.add("variables", label, type="record")
    tool = draft.need(("capabilities", capability))
    tool.setdefault("layer", "perception")
    tool["outcomes"] = {
        "found": {"label": found, "when": _SEARCH, "set": {entry: f"= {_SEARCH}"}},
        "none": {"label": none, "kind": "empty"},
    }


def add_ordering(draft: Draft) -> None:
    draft.put(("ordering", id_for("order", draft.design.ordering)), {})
