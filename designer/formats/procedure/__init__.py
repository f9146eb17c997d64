"""A written procedure, in English or Chinese, as a sketch. No model is needed."""

from designer.errors import InputError
from designer.formats.imported import Imported
from designer.formats.procedure.drawing import Drawing
from designer.formats.procedure.outline import outline_of
from designer.likeness.wording import has_han, words
from designer.model import Language

__all__ = ["MAX_CHARACTERS", "language_of", "read_procedure"]

MAX_CHARACTERS = 200_000


def read_procedure(text: str) -> Imported:
    if not text.strip():
        raise InputError("The procedure is empty.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The procedure has {len(text):,} characters; the most is {MAX_CHARACTERS:,}.")
    return Drawing(outline_of(text), language_of(text)).imported()


def language_of(text: str) -> Language:
    every = words(text.lower())
    return "zh" if 2 * sum(map(has_han, every)) > len(every) else "en"
