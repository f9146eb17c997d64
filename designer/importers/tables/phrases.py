"""Tables of example phrases become intents, and a menu of them if there are no steps."""

import re
from collections.abc import Mapping

from designer.edits import id_for
from designer.errors import InputError
from designer.expressions import escape
from designer.i18n import tr, trc
from designer.importers.columns import Row, Table
from designer.importers.tables.ways import cell_key
from designer.importers.workbooks import in_sheet
from designer.model.builtins import BUILT_IN_EVENTS, BUILT_IN_INTENTS, HERE
from designer.model.flow import MAX_STATES
from designer.values import Document

_LIST_MARK = re.compile(r"^(?:[-•*] |\d{1,2}(?:[.)] |、))")


class Phrases:
    def __init__(self, tables: Mapping[str, Table]) -> None:
        self.intents: Document = {}
        self._ids: dict[str, str] = {}
        self._rows: dict[str, list[Row]] = {}
        for sheet, table in tables.items():
            label = ""
            for row in table.rows:
                # An empty intent continues the one above.
                label = row.use("intent") or label
                if label:
                    self._rows.setdefault(self._add(sheet, row, label, row.use("phrase")), []).append(row)
                elif not table.has("intent") and row.use("phrase"):
                    by_sheet = sheet and len(table.header.columns) == 1
                    for heading, cell in row.cells["phrase"].items():
                        self._add(sheet, row, sheet if by_sheet else heading, cell)
        for name, intent in self.intents.items():
            is_answered = any(row["say"] and not row["phrase"] for row in self._rows.setdefault(name, []))
            own = [intent["label"]] if is_answered or intent["label"].endswith(("?", "？")) else []
            intent["examples"] = list(dict.fromkeys(own + intent["examples"]))

    def _add(self, sheet: str, row: Row, label: str, cell: str) -> str:
        key = cell_key(label)
        if key not in self._ids:
            if len(self.intents) >= (most := MAX_STATES - 1):
                refusal = tr("Line {line}: there can be at most {most:,} intents.", line=row.line, most=most)
                raise InputError(in_sheet(sheet, refusal))
            taken = {*self.intents, *BUILT_IN_EVENTS}
            self._ids[key] = key if key in BUILT_IN_INTENTS else id_for(label, taken)
            self.intents[self._ids[key]] = {"label": " ".join(label.split()), "examples": []}
        phrases = (_LIST_MARK.sub("", " ".join(each.split())) for each in re.split(r"[\n;；|]|##", cell))
        self.intents[self._ids[key]]["examples"] += filter(None, phrases)
        return self._ids[key]

    def tie_to(self, states: Document) -> None:
        """Gives an ask's arrow the intent of the same label as its event."""
        for arrow in (
            a for state in states.values() if state.get("kind") == "ask" for a in state.get("next", [])
        ):
            if intent := self._ids.get(cell_key(arrow.get("label", ""))):
                arrow["event"] = [intent]

    def menu(self) -> Document:
        question, boxes, arrows = trc("menu", "How can I help?"), {}, []
        for name, intent in self.intents.items():
            box = id_for(name, [HERE])
            answer = next((row["say"] for row in self._rows[name] if row["say"]), "")
            for row in (row for row in self._rows[name] if row["say"] == answer):
                row.use("say")
            words = answer or tr("Understood: {intent}.", intent=intent["label"])
            boxes[box] = {"label": intent["label"], "say": escape(words)}
            arrows.append({"event": [name], "to": box})
        start = {"label": question, "kind": "ask", "say": question, "next": arrows}
        return {id_for("welcome", boxes): start, **boxes}
