"""Edits for what a working agent has: knowledge, sub-agents and ordering rules."""

from designer.edits.draft import Draft, id_for

_SEARCH = "answer_to(message)"
_WORDS = {
    "entry": ("Knowledge entry", "知识条目"),
    "found": ("Entry found", "找到条目"),
    "none": ("No entry", "没有条目"),
}


def add_knowledge(draft: Draft, question: str) -> str:
    draft.put(("knowledge", name := id_for(question, draft.design.knowledge)), {"questions": [question]})
    return name


def make_searcher(draft: Draft, capability: str) -> None:
    """It looks up the user's last message, and puts the entry in a variable."""
    words = {key: pair[draft.design.language == "zh"] for key, pair in _WORDS.items()}
    entry = draft.add("variables", words["entry"], type="record")
    tool = draft.need(("capabilities", capability))
    tool.setdefault("layer", "perception")
    tool["outcomes"] = {
        "found": {"label": words["found"], "when": _SEARCH, "set": {entry: f"= {_SEARCH}"}},
        "none": {"label": words["none"], "kind": "empty"},
    }


def add_ordering(draft: Draft) -> None:
    draft.put(("ordering", id_for("order", draft.design.ordering)), {})
