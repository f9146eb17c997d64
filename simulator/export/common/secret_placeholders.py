"""Placeholders for secret values in an exported design: in its scenarios and in initial values."""

import re
from decimal import Decimal

from designer.model import Design, Variable, validate
from designer.model.value_checks import value_error
from designer.values import MASK, Document, Value, from_json, leaves, show, to_json
from simulator.conversation.history import Secrets
from simulator.kernel import KernelEngine, Mask, Message, Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario
from simulator.scenarios.record import meaning_line

# A shorter value could be any count or word, so it is replaced only where its variable is named.
DISTINCTIVE = 4
# A password may be a word that is also an id or a keyword.
_REFERENCES = ("id", "to", "start", "return_to", "event", "collect", "use", "kind", "type", "outcome", "path")


def variable_of(key: str, secrets: frozenset[str]) -> str:
    return key if key in secrets else re.split(r"[.\[]", key)[0]


def placeholder_for(variable: Variable, value: Value, taken: set[str]) -> Value:
    """A placeholder that passes or fails the variable's checks as the value does. None if nothing fits."""

    def shaped(digit: str, letter: str) -> Value:
        text = re.sub(r"[^\W\d]", lambda c: letter.lower() if c[0].islower() else letter, show(value))
        text = re.sub(r"\d", digit, text)
        return Decimal(re.sub("[A-Za-z]", "E", text)) if isinstance(value, Decimal) else text

    # An example comes late, because it may be the very value that the design's mock accepts.
    shapes = [each for each in map(shaped, "123456789", "XYZWVUTSR") if show(each) not in taken]
    for candidate in (*shapes, *variable.examples, variable.min, variable.max):
        usable = type(candidate) is type(value) and candidate != value
        if usable and value_error(variable, candidate) == value_error(variable, value):
            return candidate
    return None


def replaced(
    part: Value, placeholders: dict[str, Value], secrets: frozenset[str], named: bool = False
) -> Value:
    if isinstance(part, list):
        return [replaced(item, placeholders, secrets, named) for item in part]
    if isinstance(part, dict):
        return {
            key: value
            if key in _REFERENCES and not named and key not in secrets
            else replaced(value, placeholders, secrets, named or variable_of(key, secrets) in secrets)
            for key, value in part.items()
        }
    if not isinstance(part, str | Decimal):
        return part
    for secret, placeholder in placeholders.items():
        alike = type(part) is type(placeholder) and len(secret) >= DISTINCTIVE
        if show(part) == secret and (named or alike):
            return show(placeholder) if isinstance(part, str) else Decimal(placeholder)
        if isinstance(part, str) and len(secret) >= DISTINCTIVE:
            mask = Mask([secret])
            part = MASK.join(mask.text(piece).replace(MASK, show(placeholder)) for piece in part.split(MASK))
    return part


def with_notes_replaced(document: Document, placeholders: dict[str, Value]) -> Document:
    """Of the layout, only a sticky note's text can hold a secret. A position may just equal one."""
    match document:
        case {"layout": {"notes": dict(notes)} as layout}:
            texts = {
                name: note | {"text": replaced(note.get("text"), placeholders, frozenset())}
                for name, note in notes.items()
                if isinstance(note, dict)
            }
            return document | {"layout": {**layout, "notes": texts}}
    return document


def with_secret_messages_as_meanings(design: Design, document: Document) -> Document:
    """Rewrites script lines that hold a secret as meanings, because text can spell a value in many ways."""
    program = Program(design)
    engine, language = KernelEngine(program), OfflineLanguage(program)
    for name, scenario in design.scenarios.items():
        history = run_scenario(engine, language, scenario).history
        secrets = Secrets(program, history)
        messages = (record.answer for record in history.records if isinstance(record.answer, Message))
        for line in (line for line in document["scenarios"][name].get("script", []) if "user" in line):
            text = line["user"].get("text") if isinstance(line["user"], dict) else line["user"]
            message = next(messages, None)
            if not text or not secrets.are_in(text):
                continue
            meaning = meaning_line(message.meaning) if message else {}
            # Typed just as it is stored, the value can be replaced where it stands.
            if text not in map(show, leaves(meaning.get("values"))):
                line["user"] = meaning | {"text": secrets.text(text)}
    return document


class InitialPlaceholders:
    """Replaces secret initial values in a design and its versions, consistently so that scenarios pass."""

    def __init__(self, design: Design) -> None:
        self._secrets = {name for name, variable in design.variables.items() if variable.secret}
        self._placeholders: dict[str, Value] = {}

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
            if not self._pick_placeholders(Variable.model_validate(variables[name]), document):
                del variables[name]["initial"]
        parts = {
            key: part
            for key, part in document.items()
            if key not in ("settings", "business", "layout", "look")
        }
        return (
            with_notes_replaced(document, self._placeholders)
            | replaced(parts, self._placeholders, frozenset(self._secrets))
            if self._placeholders
            else document
        )

    def _pick_placeholders(self, variable: Variable, document: Document) -> bool:
        """Picks placeholders for the initial value. False if none fits, as for a choice or a yes/no."""
        taken = set(map(show, leaves([document, *self._placeholders.values()])))
        for value in leaves(variable.initial):
            if isinstance(value, bool) or variable.options:
                return False
            if show(value) not in self._placeholders and any(map(str.isalnum, show(value))):
                if (placeholder := placeholder_for(variable, value, taken)) is None:
                    return False
                self._placeholders[show(value)] = placeholder
                taken.add(show(placeholder))
        return True
