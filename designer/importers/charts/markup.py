"""Plain text from a label that was written in HTML."""

import html
import re

_BREAK = re.compile(r"</?(?:br|hr|p|div|li|tr|h[1-6])\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>|<!--[^<>]*+>")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,31});")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def words_of(markup: str) -> str:
    text = _TAG.sub("", _BREAK.sub("\n", markup)).replace("&nbsp;", " ")
    lines = (" ".join(line.split()) for line in text.split("\n"))
    # Entities come last, so that what they spell is never taken for a tag.
    return printable(_ENTITY.sub(lambda entity: html.unescape(entity[0]), "\n".join(filter(None, lines))))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)
