"""Question-and-answer entries from a sheet, pasted or uploaded.

A new name for a column goes in `_KNOWLEDGE`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import fmean

from designer.edits import Draft, id_for
from designer.errors import InputError, file_too_large
from designer.i18n import tr, tr_noop
from designer.importers import MAX_IMPORT_BYTES
from designer.importers.columns import Layout, Role, Row, Table, column_letter, quoted, rows_in_text, table_in
from designer.importers.result import NO_HEADER, Choices, ChosenRoles, Header, UnknownColumnsError
from designer.importers.sheet_files import sheets_in, tables_in
from designer.importers.sheets import HEADER_WITHIN, Rows
from designer.importers.workbooks import Workbook, in_sheet, written_workbook
from designer.model import Design
from designer.model.extras import MAX_KNOWLEDGE

_KNOWLEDGE = Layout(  # not shown
    {
        "question": Role(
            tr_noop("Question"),
            [
                "((standard|main|primary) )?questions?|问题|問題|(标准|標準|主)(问|問)(题|題|法)?",
                "((the|customer|user|client|caller|common|frequent|faq|frequently asked)( s)? )?"
                "(questions?|quer(y|ies)|[ei]nquir(y|ies))( (text|title|asked|1))?"
                "|(常见|常見|客户|用户|顾客|咨询)?(问题|問題|提问|疑问)(描述|内容|标题|名称|1)?",
                "q|faqs?|asked|prompt|问|問|问法|问句|咨询内容",
                "title|issue|problem|(知识|知识点)?标题|知识点?(名称)?",
            ],
            worded=True,
        ),
        "similar": Role(
            tr_noop("Other ways to ask"),
            [
                "(other ways|ways) to ask( it)?"
                "|((similar|alternat(iv)?e|alt|other|extended|sample) (questions?|phrasings?|wordings?)"
                "|(question )?(varia(nt|tion)s?|paraphrases?|alternatives?)|phrasings?|utterances?"
                "|training phrases?)( ?\\d+)?|(question|q) ?\\d+"
                "|(相似|扩展|擴展|类似|其他|同义|各种)(问|問)(题|題|法|句)?[\\d一二三四五]*|(问题|问法)\\d+"
            ],
            several=True,
            worded=True,
        ),
        "answer": Role(
            tr_noop("Answer"),
            [
                "answers?|(标准|標準)?答案",
                "((the|our|standard|suggested|approved|official|default|bot|agent|faq)( s)? )?"
                "(answers?|repl(y|ies)|responses?)( (text|1))?"
                "|(标准|参考|默认|客服|机器人|问题)?(答案|回答|回复|回覆|答复|解答)(内容|话术|1)?",
                "a|solution|resolution|答|话术|解决方案|解决办法",
                "content|body|内容|知识内容",
            ],
        ),
        "source": Role(
            tr_noop("Source"),
            [
                "sources?|来源|來源|出处|出處",
                "(source|reference) (link|url|document)|references?|links?|url|citation",
                "(参考|来源)?链接|依据",
            ],
            worded=True,
        ),
    },
    [{"question", "answer"}],
)
_ASKS = re.compile(  # not shown
    r"[?？]\s*$|^(?:how|what|when|where|why|who|which|can|could|do|does|is|are|will|may)"
    r" .*\b(?:i|my|you|your)\b"
    r"|[吗嗎呢]$|怎么|怎样|如何|什么|多少|多久|哪|能否|是否|几点",
    re.IGNORECASE | re.MULTILINE,
)
# Headings can be questions too, such as “What do they ask?”.
_LIKE_A_HEADING = re.compile(  # not shown
    r"(?i)(?:\w+ ){0,4}(?:asks?|asked|questions?|answers?|reply|response|say)\??"
    r"|\w{0,5}(?:问|答|回复|说)\w{0,2}？?"
)
# A row's number, or a code such as Q1 or FAQ-001.
_NUMBERING = re.compile(r"[(（#]?(?:[A-Za-z]{1,5}[-_ ]?)?\d+(?:[-.]\d+)*[.)）、]?")
_QUESTION_MARK = re.compile(r"(?i)(?:\d+[.)、] ?)?(?:q|question|问题?)\d*\s?[:：.]\s*")  # not shown
_ANSWER_MARK = re.compile(r"(?i)^(?:a|answer|答案?)\d*\s?[:：]\s*")  # not shown
_LINE_MARK = re.compile(rf"(?i)^(?:{_QUESTION_MARK.pattern.removeprefix('(?i)')}|\d+[.)、] ?|#+ )")
_BETWEEN_QUESTIONS = re.compile(r"[\n|｜;；]|##|&&")
# An answer as short as “Yes.” or “可以” fits many different questions.
_SHORTEST_SHARED = 5
_NO_QUESTION = tr_noop("Line {line}: “{cell}” has no question.")
_NO_ANSWER = tr_noop("Line {line}: “{cell}” has no answer.")
_ANSWERED_ABOVE = tr_noop("Line {line}: “{cell}” has another answer further up.")
_HEADING = tr_noop("Line {line}: “{cell}” is a heading.")


@dataclass(frozen=True)
class Entry:
    questions: list[str]
    answer: str
    source: str


@dataclass(frozen=True)
class KnowledgeSheet:
    entries: list[Entry]
    left_out: list[str]
    headers: list[Header]

    def known_to(self, design: Design) -> int:
        """How many entries have a question that the design has already."""
        known = {each.casefold() for entry in design.knowledge.values() for each in entry.questions}
        return sum(any(each.casefold() in known for each in entry.questions) for entry in self.entries)


def read_knowledge_text(text: str, choices: Choices) -> KnowledgeSheet:
    if len(text) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    if rows := _questions_above_answers(text):
        return _read(Workbook({"": rows}, []), choices)
    return _read(Workbook({"": rows_in_text(text, [_KNOWLEDGE])}, []), choices)


def _questions_above_answers(text: str) -> Rows:
    """Text such as “Q: …” and then “A: …”, as the rows of a sheet. Nothing if it is not written so."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    is_marked = "\t" not in text and any(_ANSWER_MARK.match(line) for _, line in lines)
    if not is_marked and ("\t" in text or not lines or not lines[0][1].endswith(("?", "？"))):
        return []
    found: list[tuple[int, str, list[str]]] = []
    for number, line in lines:
        asks = _QUESTION_MARK.match(line) or (not is_marked and line.endswith(("?", "？")))
        if asks or not found:
            found.append((number, _LINE_MARK.sub("", line), []))
        else:
            found[-1][2].append(_ANSWER_MARK.sub("", line))
    header = [tr(_KNOWLEDGE.roles[role].label) for role in ("question", "answer")]
    rows = [(number, [question, "\n".join(answer)]) for number, question, answer in found]
    return [(0, header), *rows] if any(answer for _, _, answer in found) else []


def read_knowledge_file(filename: str, content: bytes, choices: Choices) -> KnowledgeSheet:
    if len(content) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    return _read(sheets_in(filename, content, [_KNOWLEDGE]), choices)


def add_entries(draft: Draft, entries: Iterable[Entry]) -> None:
    """An entry that has one of the questions already gets the new answer."""
    stored = draft.document.setdefault("knowledge", {})
    owners = {each.casefold(): name for name, entry in stored.items() for each in entry.get("questions", [])}
    answered: set[str] = set()
    for entry in entries:
        asked = {each.casefold(): each for each in entry.questions}
        earlier = dict.fromkeys(owners[each] for each in asked if each in owners)
        name = next((each for each in earlier if each not in answered), "") or id_for(
            entry.questions[0], stored
        )
        answered.add(name)
        for other in earlier.keys() - {name}:
            stored[other]["questions"] = [q for q in stored[other]["questions"] if q.casefold() not in asked]
            if not stored[other]["questions"]:
                del stored[other]
        own = stored.setdefault(name, {})
        new = [question for key, question in asked.items() if owners.get(key) != name]
        own |= {"questions": own.get("questions", []) + new, "answer": entry.answer}
        own |= {"source": entry.source} if entry.source else {}
        owners |= dict.fromkeys(asked, name)
    if len(stored) > MAX_KNOWLEDGE:
        raise InputError(
            tr(
                "The design would have {count:,} entries, and can have at most {most:,}.",
                count=len(stored),
                most=MAX_KNOWLEDGE,
            )
        )


def knowledge_template() -> bytes:
    rows = [
        [tr(role.label) for role in _KNOWLEDGE.roles.values()],
        [
            tr("When are you open?"),
            tr("What are your hours? | Are you open on Sundays?"),
            tr("We are open from nine to five."),
            tr("Our website"),
        ],
        [tr("How long do I have to return it?"), "", tr("You have 30 days."), ""],
    ]
    return written_workbook({tr("Knowledge"): rows})


def _read(workbook: Workbook, choices: Choices) -> KnowledgeSheet:
    tables = tables_in(
        workbook.sheets, lambda name, rows: _table(rows, choices.roles_in(name), name), workbook.left_out
    )
    entries, left_out = _Entries(), []
    for name, table in tables.by_sheet.items():
        notes = entries.take(table.rows)
        left_out += [in_sheet(name, note) for note in notes + table.left_out()]
    return KnowledgeSheet(entries.listed, left_out + tables.unread, tables.headers)


def _table(rows: Rows, chosen: ChosenRoles, sheet: str) -> Table:
    """With no headings, the columns are taken by what they hold."""
    if rows and not any(sum(map(bool, cells)) > 1 for _, cells in rows):
        raise UnknownColumnsError(
            tr("It has one column. Paste cells from a sheet: a question, with its answer beside it."), []
        )
    guess, starts_with_an_entry = _roles_by_content(rows)
    if chosen.get(NO_HEADER):
        return table_in(rows, [_KNOWLEDGE], chosen if len(chosen) > 1 else {**chosen, **guess}, sheet)
    try:
        return table_in(rows, [_KNOWLEDGE], chosen, sheet)
    except UnknownColumnsError:
        if chosen or not starts_with_an_entry:
            raise
    return table_in(rows, [_KNOWLEDGE], {NO_HEADER: "yes", **guess}, sheet)


def _roles_by_content(rows: Rows) -> tuple[dict[str, str], bool]:
    """The role of each column's letter, and whether the first row is surely no header."""
    start = [cells for _, cells in rows if sum(map(bool, cells)) > 1][:HEADER_WITHIN]
    columns = {place: cells for place, cells in enumerate(zip_longest(*start, fillvalue="")) if any(cells)}
    asking = {place: _share(cells, _ASKS.search) for place, cells in columns.items()}
    worded = [place for place, cells in columns.items() if _share(cells, _NUMBERING.fullmatch) < 0.5]
    if not worded:
        return {}, False
    question = max(worded, key=lambda place: asking[place] >= 0.5)
    later = [place for place in worded if place > question] or [p for p in columns if p > question]
    similar = [place for place in later[:-1] if asking[place] >= 0.5]
    others = [place for place in later if place not in similar] or [p for p in worded if p < question][-1:]
    if not others:
        return {}, False
    roles = {question: "question", others[0]: "answer"} | dict.fromkeys(similar, "similar")
    # Rows of different lengths may be answers that a comma has cut in two.
    if len(others) == 2 and len(set(map(len, start))) == 1:
        roles[others[1]] = "source"
    asked, answer = columns[question][0], columns[others[0]][0]
    numbers = [cells[0] for place, cells in columns.items() if place < question and place not in worded]
    if any(numbers):
        is_entry = all(map(_NUMBERING.fullmatch, numbers))
    else:
        is_entry = bool(_ASKS.search(asked)) and not any(map(_LIKE_A_HEADING.fullmatch, (asked, answer)))
    return {column_letter(place): role for place, role in roles.items()}, is_entry


def _share(cells: Sequence[str], fits: Callable[[str], object]) -> float:
    return fmean(bool(fits(cell)) for cell in cells if cell)


def _is_a_heading(row: Row) -> bool:
    """As under the header of a sheet in two languages, or above each of its sections."""
    return all(
        re.fullmatch("|".join(_KNOWLEDGE.roles[role].headings), row[role].casefold())
        for role in ("question", "answer")
    )


class _Entries:
    """Rows with one answer and source are one entry."""

    def __init__(self) -> None:
        self.listed: list[Entry] = []
        self._by_question: dict[str, Entry] = {}
        self._by_answer: dict[tuple[str, str], Entry] = {}

    def take(self, rows: list[Row]) -> list[str]:
        """Gives a note for each row or question that is not taken."""
        notes: list[str] = []
        entry: Entry | None = None
        for row in rows:
            main, answer = _stripped(row.use("question").splitlines()), row.use("answer")
            questions = main + _stripped(_BETWEEN_QUESTIONS.split(row.use("similar")))
            # Other ways to ask can go on in the rows below their question.
            known, entry = self._by_question.get(main[0].casefold()) if main else entry, None
            if not questions:
                notes += [_note(_NO_QUESTION, row, answer)] if answer else []
            elif _is_a_heading(row):
                notes.append(_note(_HEADING, row, *questions, answer))
            elif known and answer in ("", known.answer):
                entry = known
            elif known and main:
                notes.append(_note(_ANSWERED_ABOVE, row, *questions))
            elif answer:
                entry = self._entry_for(row)
            else:
                notes.append(_note(_NO_ANSWER, row, *questions))
            if entry:
                notes += self._ask(entry, row, questions)
        return notes

    def _entry_for(self, row: Row) -> Entry:
        key = row["answer"], row["source"]
        if key not in self._by_answer or len(row["answer"]) < _SHORTEST_SHARED:
            self._by_answer[key] = Entry([], *key)
        return self._by_answer[key]

    def _ask(self, entry: Entry, row: Row, questions: list[str]) -> list[str]:
        notes = []
        if row["source"] == entry.source:
            row.use("source")
        for question in questions:
            if (owner := self._by_question.get(question.casefold())) is None:
                self.listed += [] if entry.questions else [entry]
                entry.questions.append(question)
                self._by_question[question.casefold()] = entry
            elif owner is not entry:
                notes.append(_note(_ANSWERED_ABOVE, row, question))
        if len(self.listed) > MAX_KNOWLEDGE:
            raise InputError(
                tr(
                    "Line {line}: a design can have at most {most:,} entries.",
                    line=row.line,
                    most=MAX_KNOWLEDGE,
                )
            )
        return notes


def _stripped(texts: Iterable[str]) -> list[str]:
    return [text.strip() for text in texts if text.strip()]


def _note(message: str, row: Row, *cells: str) -> str:
    return tr(message, line=row.line, cell=" · ".join(map(quoted, cells)))
