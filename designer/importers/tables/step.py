"""One step of a sheet, and the box that it becomes."""

import re
from dataclasses import dataclass, field

from designer.edits.draft import given
from designer.expressions import escape
from designer.importers.charts.opening import says_start
from designer.importers.columns import Row
from designer.importers.endings import ending_of_words
from designer.importers.procedure.lines import shortened
from designer.importers.tables.ways import cell_key
from designer.model.consent import question_kind
from designer.values import Document

USER = re.compile(r"(?i)user|customer|caller|client|patient|guest|[用客][户戶]|[顾顧]客")  # not shown
_QUESTION = re.compile(  # not shown
    r"(?i)[?？]|[吗嗎呢][。\s]*$|[请請]您?(?:[问問]|提供|[输輸]入|告[诉訴]|按)|^(?:询问|ask\b)"
    r"|\bplease (?:tell|give|enter|provide)|\bpress \d"
)
_ASKING_TYPE = re.compile(r"(?i)question|ask|input|menu|collect|提问|询问|收集")  # not shown
_HEARD = re.compile(r"(?i)success(?:ful)?|成功")  # not shown
_NOT_HEARD = {  # not shown
    "gave_up": "fail(?:ure|ed|s)?|error|失[败敗]",
    "no_match": "no ?match",
    "no_input": "no ?input|timeout|超[时時]",
}


@dataclass(eq=False)
class Step:
    id: str
    sheet: str
    # Numbers start again in each run of steps, and a “Next” looks in its own run first.
    run: int
    label: str
    group: str
    rows: list[Row] = field(default_factory=list)
    following: "Step | None" = None
    # Ordered sets. An arrow is its target's id and its label.
    says: dict[str, None] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    arrows: dict[tuple[str, str], None] = field(default_factory=dict)
    # The sheet's words for it, if the conversation ends here.
    ends: str = ""
    # In a script with a speaker on each row: a line of the user's, and one that the user answers.
    is_the_users: bool = False
    is_answered: bool = False

    @property
    def type(self) -> str:
        return self.rows[0]["type"] if self.rows else ""

    @property
    def asks(self) -> bool:
        """A spoken line that branches on the user's reply is a question, with or without its mark."""
        answers = {cell_key(label) for _, label in self.arrows}
        headings = " ".join({heading for row in self.rows for heading in row.cells.get("condition", {})})
        by_reply = answers & {"yes", "是", "肯定"} or USER.search(headings)
        is_marked = self.is_answered or _ASKING_TYPE.match(self.type) or _QUESTION.search(self._words)
        return not self.is_the_users and bool(is_marked or (self.says and any(answers) and by_reply))

    @property
    def _words(self) -> str:
        return "\n".join(self.says) or self.label

    def state(self, opening: str) -> Document:
        """The first box is given an `opening`, to say if it has no words of its own."""
        label = shortened(self.label)
        notes = [self.label] * (label != self.label and self.label not in self.says) + list(self.notes)
        state: Document = {
            "label": label,
            "group": self.group,
            "note": "\n".join(notes),
            "say": escape("\n".join(self.says)),
            "next": [given(to=to, label=label) for to, label in self.arrows],
        }
        if opening and not self.says and (self.is_the_users or says_start(self.label)):
            state |= {"kind": "ask", "say": opening}
        elif opening or (self.rows and self.asks):
            state |= {"kind": "ask", "say": escape(self._words)}
            if question_kind(self._words) == "open" and any(
                _HEARD.fullmatch(each) for _, each in self.arrows
            ):
                state["next"] = list(map(_by_how_it_was_heard, state["next"]))
        elif not self.arrows and (self.rows or self.ends):
            state |= {"kind": "end", "outcome": self._outcome()}
        return given(**state)

    def _outcome(self) -> str | None:
        """None for a success, which is the default."""
        in_brackets = "".join(re.findall(r"[(（]([^()（）]*)[)）]$", self.ends))
        signs = (in_brackets, self.type, self.label, ". ".join(self.says))
        return next((each for each in map(ending_of_words, signs) if each not in (None, "success")), None)


def _by_how_it_was_heard(arrow: Document) -> Document:
    """After an open question, “Success” and “Failure” are no answers for the user to pick from."""
    label = arrow.get("label", "")
    event = [name for name, words in _NOT_HEARD.items() if re.fullmatch(words, label, re.IGNORECASE)]
    return {"to": arrow["to"]} if _HEARD.fullmatch(label) else arrow | ({"event": event} if event else {})
