"""Keeping what secret variables start with out of the files that are passed on to be imported."""

from designer.model import Design, Variable, validate
from designer.values import Document, Value, from_json, leaves, show, to_json
from simulator.export.stand_ins import replaced, stand_in_for, with_secret_messages_as_meanings


class InitialStandIns:
    """For a design and its earlier versions. A value has one stand-in throughout, so scenarios still pass."""

    def __init__(self, design: Design) -> None:
        self._secrets = {name for name, variable in design.variables.items() if variable.secret}
        self._stand_ins: dict[str, Value] = {}

    def text(self, text: str) -> str:
        if not self._secrets and '"secret"' not in text:
            return text
        return to_json(self.document(from_json(text)))

    def document(self, document: Document) -> Document:
        variables = document.get("variables", {})
        self._secrets |= {name for name, variable in variables.items() if variable.get("secret")}
        starting = [name for name in variables if name in self._secrets and "initial" in variables[name]]
        if starting and document.get("scenarios"):
            document = with_secret_messages_as_meanings(validate(document), document)
        for name in starting:
            if not self._stand_in_for(Variable.model_validate(variables[name]), document):
                del variables[name]["initial"]
        parts = {key: part for key, part in document.items() if key not in ("settings", "layout")}
        return (
            document | replaced(parts, self._stand_ins, frozenset(self._secrets))
            if self._stand_ins
            else document
        )

    def _stand_in_for(self, variable: Variable, document: Document) -> bool:
        """False if nothing fits in its place, as for a choice or a yes/no."""
        taken = set(map(show, leaves([document, *self._stand_ins.values()])))
        for value in leaves(variable.initial):
            if isinstance(value, bool) or variable.options:
                return False
            if show(value) not in self._stand_ins and any(map(str.isalnum, show(value))):
                if (stand_in := stand_in_for(variable, value, taken)) is None:
                    return False
                self._stand_ins[show(value)] = stand_in
                taken.add(show(stand_in))
        return True
