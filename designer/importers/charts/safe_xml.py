"""Parsing a diagram's XML, in whatever encoding it was saved."""

import codecs
import re
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from designer.errors import InputError
from designer.formats.decoding import text_of
from designer.i18n import tr
from designer.model.error_messages import library_phrase

MAX_TAGS = 200_000

_DECLARED = re.compile(rb"""\s*<\?xml[^>]{0,80}?encoding\s*=\s*["']([\w.-]{1,30})["']""")
# Programs declare the first of each pair, and write the second.
_WIDER = {"gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252", "big5": "cp950"}


def xml_text(content: bytes) -> str:
    """UTF-8 is tried before the declared encoding, because pasting or saving again keeps the declaration."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        encodings = [{b"<\0": "utf-16-le", b"\0<": "utf-16-be"}.get(content[:2], "utf-8-sig")]
    with suppress(LookupError):
        if declared := _DECLARED.match(content):
            name = codecs.lookup(declared[1].decode()).name
            encodings += [] if name.startswith("utf") else [_WIDER.get(name, name), name]
    # Among so much ASCII, detection misses a few Chinese words. Western text is hardly ever valid GB2312.
    for encoding in [*encodings, "gb2312"]:
        with suppress(UnicodeError, LookupError):
            return content.decode(encoding)
    return text_of(content)


def parse_xml(text: str, what: str) -> Element:
    """`what` names the file or its part, to start a sentence."""
    if text.count("<") > MAX_TAGS:
        raise InputError(
            tr("{what} has more than {most:,} XML tags. Split it into parts.", what=what, most=MAX_TAGS)
        )
    try:
        root: Element = fromstring(text.lstrip())
    except DefusedXmlException:
        raise InputError(tr("{what} declares XML entities, which no diagram needs.", what=what)) from None
    except (ParseError, ValueError) as error:
        raise InputError(
            tr("{what} is damaged, or is not XML: {error}.", what=what, error=library_phrase(error))
        ) from None
    return root
