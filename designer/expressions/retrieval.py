"""Searching a design's question-and-answer entries, offline."""

from functools import lru_cache

from designer.model import Design
from designer.text.matcher import Topic, Topics
from designer.text.normalize import clauses, spell_out
from designer.values import Value

_LONGEST_QUESTION = 2000
# Stricter than for an intent, because a wrong answer that names a source does more harm than none.
_NEAR_ENOUGH = 0.7


class Knowledge:
    def __init__(self, design: Design) -> None:
        self._entries = {name: entry for name, entry in design.knowledge.items() if entry.answer}
        asked = [
            (text, name) for name, e in self._entries.items() for text in e.questions or [e.label or name]
        ]
        self._topics = Topics([(text, name) for text, name in asked if text.strip()])
        self._nearest = lru_cache(maxsize=1024)(self._search)

    def answer_to(self, question: Value) -> Value:
        """The entry as a record, or null if none is near enough."""
        best = self._nearest(question[:_LONGEST_QUESTION]) if isinstance(question, str) else None
        if best is None:
            return None
        name, entry = best.intent, self._entries[best.intent]
        shown = entry.questions[0] if entry.questions else entry.label or name
        return {"id": name, "question": shown, "answer": entry.answer, "source": entry.source}

    def nearness(self, question: str) -> float:
        """The confidence of the entry that answers it, or 0."""
        best = self._nearest(question[:_LONGEST_QUESTION])
        return best.confidence if best else 0

    def _search(self, question: str) -> Topic | None:
        best = self._topics.ranked(clauses(spell_out(question)))[:1]
        return best[0] if best and best[0].confidence >= _NEAR_ENOUGH else None
