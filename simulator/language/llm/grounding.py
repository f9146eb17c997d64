"""Holding a model's text values to the rules of the offline layer: they are spans of what was said."""

from dataclasses import replace

from designer.likeness.wording import fold, words
from designer.model import Design
from simulator.kernel import Meaning
from simulator.language.texts.fields import is_free_text, text_field


def grounded(design: Design, meaning: Meaning, offline: Meaning, text: str, earlier: list[str]) -> Meaning:
    values, unsure, said = dict(meaning.values), {}, [_letters(line) for line in (text, *earlier)]
    for name, value in meaning.values.items():
        if not is_free_text(design.variables[name]) or not isinstance(value, str):
            continue
        if text_field(design, name).kind == "account":
            values[name] = offline.values.get(name, value)
        elif _letters(value) == said[0] and name in offline.values:
            values[name] = offline.values[name]
        elif _letters(value) == said[0] and len(words(text)) > 1 and name not in offline.unsure:
            # The whole of a sentence in which the offline layer finds nothing.
            unsure[name] = values.pop(name)
        elif not any(_letters(value) in line for line in said):
            unsure[name] = values.pop(name)
    return replace(meaning, values=values, unsure=unsure)


def _letters(text: str) -> str:
    return "".join(words(fold(text)))
