"""Putting stand-ins in the place of secret values in a design's document."""

import re
from decimal import Decimal

from designer.model import Design, Variable
from designer.model.fitting import misfit
from designer.values import MASK, Document, Value, leaves, show
from simulator.history import Secrets
from simulator.kernel import KernelEngine, Message, Program
from simulator.kernel.secrecy import Mask
from simulator.language import OfflineLanguage
from simulator.runs import run_scenario
from simulator.runs.recording import meaning_line

# A shorter value could be any count or word, so it is replaced only where its variable is named.
DISTINCTIVE = 4
# A password may be a word that is also an id or a keyword.
_REFERENCES = ("id", "to", "start", "return_to", "event", "collect", "use", "kind", "type", "outcome", "path")


def variable_of(key: str, secrets: frozenset[str]) -> str:
    return key if key in secrets else re.split(r"[.\[]", key)[0]


def stand_in_for(variable: Variable, value: Value, taken: set[str]) -> Value:
    """A value that is refused gets a stand-in that is refused too. None if nothing fits."""

    def shaped(digit: str, letter: str) -> Value:
        text = re.sub(r"[^\W\d]", lambda c: letter.lower() if c[0].islower() else letter, show(value))
        text = re.sub(r"\d", digit, text)
        return Decimal(re.sub("[A-Za-z]", "E", text)) if isinstance(value, Decimal) else text

    # An example comes late, because it may be the very value that the design's mock accepts.
    shapes = [each for each in map(shaped, "123456789", "XYZWVUTSR") if show(each) not in taken]
    for candidate in (*shapes, *variable.examples, variable.min, variable.max):
        usable = type(candidate) is type(value) and candidate != value
        if usable and misfit(variable, candidate) == misfit(variable, value):
            return candidate
    return None


def replaced(part: Value, stand_ins: dict[str, Value], secrets: frozenset[str], named: bool = False) -> Value:
    if isinstance(part, list):
        return [replaced(item, stand_ins, secrets, named) for item in part]
    if isinstance(part, dict):
        return {
            key: value
            if key in _REFERENCES and not named and key not in secrets
            else replaced(value, stand_ins, secrets, named or variable_of(key, secrets) in secrets)
            for key, value in part.items()
        }
    if not isinstance(part, str | Decimal):
        return part
    for secret, stand_in in stand_ins.items():
        alike = type(part) is type(stand_in) and len(secret) >= DISTINCTIVE
        if show(part) == secret and (named or alike):
            return show(stand_in) if isinstance(part, str) else Decimal(stand_in)
        if isinstance(part, str) and len(secret) >= DISTINCTIVE:
            mask = Mask([secret])
            part = MASK.join(mask.text(piece).replace(MASK, show(stand_in)) for piece in part.split(MASK))
    return part


def with_secret_messages_as_meanings(design: Design, document: Document) -> Document:
    """A script may spell a secret in any way, and only its value can be replaced."""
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
