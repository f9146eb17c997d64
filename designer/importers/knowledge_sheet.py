"""Imports question-and-answer entries that are pasted from a sheet."""

from designer.edits import Draft, id_for
from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.importers.columns import Layout, Role, Row, has_header, table_in, table_in_text
from designer.importers.result import NO_HEADER
from designer.importers.sheets import split_rows
from designer.model.extras import MAX_KNOWLEDGE

_KNOWLEDGE = Layout(  # not shown
    {
        "question": Role(tr_noop("Question"), ["questions?|q|faqs?|问题|问|提问|标准问"]),
        "answer": Role(tr_noop("Answer"), ["answers?|a|reply|response|答案|答|回答|回复"]),
        "source": Role(tr_noop("Source"), ["sources?|reference|link|来源|出处"]),
    },
    [{"question", "answer"}],
)


def add_pasted_knowledge(draft: Draft, text: str) -> None:
    """Rows with one answer and source are one entry. A question that is known gets the new answer."""
    entries = draft.document.setdefault("knowledge", {})
    by_question = {q.casefold(): name for name, entry in entries.items() for q in entry.get("questions", [])}
    by_answer: dict[tuple[str, str], str] = {}
    for row in _rows(text):
        questions = [line.strip() for line in row["question"].splitlines() if line.strip()]
        if not questions or not row["answer"]:
            raise InputError(
                tr("Line {line} has no answer, so nothing was added.", line=row.line)
                if questions
                else tr("Line {line} has no question, so nothing was added.", line=row.line)
            )
        answer = (row["answer"], row["source"])
        name = (
            by_question.get(questions[0].casefold()) or by_answer.get(answer) or id_for(questions[0], entries)
        )
        entry = entries.setdefault(name, {})
        known = entry.get("questions", [])
        entry["questions"] = known + [each for each in questions if by_question.get(each.casefold()) != name]
        entry |= {"answer": row["answer"]} | ({"source": row["source"]} if row["source"] else {})
        by_answer[answer] = name
        by_question |= dict.fromkeys(map(str.casefold, questions), name)
        if len(entries) > MAX_KNOWLEDGE:
            raise InputError(
                tr(
                    "Line {line}: a design can have at most {most:,} entries, so nothing was added.",
                    line=row.line,
                    most=MAX_KNOWLEDGE,
                )
            )


def _rows(text: str) -> list[Row]:
    if has_header(text, [_KNOWLEDGE]):
        rows = table_in_text(text, [_KNOWLEDGE], {}).rows
    elif "\t" in text:
        in_order = dict(zip([NO_HEADER, "A", "B", "C"], ["yes", *_KNOWLEDGE.roles], strict=True))
        rows = table_in(split_rows(text, "\t"), [_KNOWLEDGE], in_order).rows
    else:
        raise InputError(
            tr("Paste cells from a sheet: question, answer and source. Other text needs such a header.")
        )
    if not rows:
        raise InputError(tr("There are no rows under the header."))
    return rows
