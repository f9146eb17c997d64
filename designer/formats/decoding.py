"""Decoding an uploaded file to text, with encoding detection."""

import chardet

from designer.errors import InputError
from designer.i18n import tr

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252"]


def text_of(content: bytes) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)["encoding"]
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise InputError(tr("This is not readable text. Save the file as UTF-8.")) from None
