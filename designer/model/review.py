"""The record of a review: accepted findings, answers to the pitfalls, open questions and decisions."""

from typing import Literal

from designer.model.fields import Id, Keyword, Part, Text


class Remark(Part):
    """Its `label` is the question or the decision. It may be pinned to a goal, a state or an arrow."""

    kind: Keyword[Literal["question", "decision"]] = "question"
    owner: Text = ""
    answer: Text = ""
    goal: Text = ""
    state: Text = ""
    arrow: Text = ""

    @property
    def is_open(self) -> bool:
        return self.kind == "question" and not self.answer


class Review(Part):
    # Reasons, by the key of the finding.
    accepted: dict[Id, Text] = {}
    pitfalls: dict[Id, Text] = {}
    remarks: dict[Id, Remark] = {}
