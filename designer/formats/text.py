"""The text of a file that people saved from any program."""

from charset_normalizer import from_bytes

from designer.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def text_of(content: bytes) -> str:
    best = from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.5).best()
    if best is None:
        raise InputError("This is not readable text. Save the file as UTF-8.")
    return str(best).removeprefix("\ufeff")
