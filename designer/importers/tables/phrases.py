"""A table of example phrases becomes intents, and a menu of them if there are no steps."""

from designer.edits import id_for
from designer.errors import InputError
from designer.expressions import escape
from designer.i18n import speaking, tr, trc
from designer.importers.sheets import Table
from designer.importers.tables.headings import cell_key
from designer.model import Language
from designer.model.builtins import BUILT_IN_EVENTS, BUILT_IN_INTENTS, HERE
from designer.model.flow import MAX_STATES
from designer.values import Document


def add_phrases(intents: Document, table: Table, notes: list[str]) -> None:
    ids, intent = {cell_key(each.get("label", name)): name for name, each in intents.items()}, ""
    for row in table.rows:
        intent = row["intent"] or intent
        if not intent or not row["phrase"]:
            notes.append(
                tr("Line {line} has no phrase.", line=row.line)
                if intent
                else tr("Line {line} has no intent.", line=row.line)
            )
            continue
        if cell_key(intent) not in ids:
            if len(intents) >= MAX_STATES - 1:
                raise InputError(
                    tr(
                        "Line {line}: there can be at most {most:,} intents.",
                        line=row.line,
                        most=MAX_STATES - 1,
                    )
                )
            own = cell_key(intent) not in BUILT_IN_INTENTS
            ids[cell_key(intent)] = name = (
                id_for(intent, {*intents, *BUILT_IN_EVENTS}) if own else cell_key(intent)
            )
            intents[name] = {"label": " ".join(intent.split()), "examples": []}
        examples = intents[ids[cell_key(intent)]]["examples"]
        examples += [
            text
            for line in row["phrase"].splitlines()
            if (text := " ".join(line.split())) and text not in examples
        ]


def tie_intents(states: Document, intents: Document) -> None:
    """Gives an ask's arrow the intent of the same label as its event."""
    named = {cell_key(intent["label"]): name for name, intent in intents.items()}
    for arrow in (
        a for state in states.values() if state.get("kind") == "ask" for a in state.get("next", [])
    ):
        if intent := named.get(cell_key(arrow.get("label", ""))):
            arrow["event"] = [intent]


def menu_of(intents: Document, language: Language) -> Document:
    with speaking(language):
        question, answer = trc("menu", "How can I help?"), tr("Understood: {intent}.")
    start = id_for("welcome", intents)
    arrows: list[Document] = [{"event": [name], "to": id_for(name, [HERE])} for name in intents]
    boxes = {
        arrow["to"]: {"label": each["label"], "say": escape(answer.format(intent=each["label"]))}
        for arrow, each in zip(arrows, intents.values(), strict=True)
    }
    return {start: {"label": question, "kind": "ask", "say": question, "next": arrows}, **boxes}
