"""The rule-based importer of written procedures (SOPs), in English or Chinese.

A new style of numbering goes in `lines._STYLES`, and a new wording of a jump in `sentences._WAYS`.
"""

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.procedure.outline import outline_of
from designer.importers.procedure.to_flow import Drawing
from designer.importers.result import Imported
from designer.text.normalize import language_of

MAX_CHARACTERS = 200_000


def read_procedure(text: str) -> Imported:
    if not text.strip():
        raise InputError(tr("The procedure is empty."))
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            tr(
                "The procedure has {count:,} characters; the most is {most:,}.",
                count=len(text),
                most=MAX_CHARACTERS,
            )
        )
    return Drawing(outline_of(text), language_of(text)).imported()
