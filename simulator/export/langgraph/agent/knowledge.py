"""The agent's questions and answers. Replace `search` with your own retrieval."""

from difflib import SequenceMatcher
from typing import Any

ENTRIES: dict[str, dict[str, Any]] = {}


def search(question: str) -> str | None:
    """The id of the entry with the most similar wording, if any is near."""

    def similarity(name: str) -> float:
        known = ENTRIES[name]["questions"]
        return max(SequenceMatcher(None, question.lower(), k.lower()).ratio() for k in known)

    best = max(ENTRIES, key=similarity, default=None)
    return best if best is not None and similarity(best) >= 0.6 else None


def answer_to(question: Any) -> dict[str, str] | None:
    name = search(question) if isinstance(question, str) else None
    if name is None:
        return None
    entry = ENTRIES[name]
    return {
        "id": name,
        "question": entry["questions"][0],
        "answer": entry["answer"],
        "source": entry["source"],
    }
