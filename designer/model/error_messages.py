"""Translation of the English-only error messages of Python and the libraries."""

import re

from designer.i18n import current_language, tr, tr_noop

# The first that matches says what a phrase means.
_MEANINGS = {
    re.compile("quoted scalar|Unterminated string"): tr_noop("a quote is not closed"),
    re.compile("flow (sequence|mapping|node)|parenthesis|missing \\)|character set|Expecting ','"): tr_noop(
        "a bracket is not closed, or a comma is missing"
    ),
    re.compile("block (end|mapping|collection|node)|entries are not allowed|document start"): tr_noop(
        "the indentation does not line up, or something follows a closing quote or bracket"
    ),
    re.compile("expected ':'|Expecting ':'"): tr_noop("a colon is missing after a key"),
    re.compile("undefined alias|an alias|an anchor|a tag|any token"): tr_noop(
        "text that starts with a sign such as *, &, @ or % needs quotes"
    ),
    re.compile("another document"): tr_noop("the file holds more than one document"),
    re.compile("escape"): tr_noop("a backslash is followed by something that has no meaning"),
    re.compile("Expecting property name"): tr_noop("a key needs double quotes"),
    re.compile("Expecting value"): tr_noop("a value is missing"),
    re.compile("repeat"): tr_noop("a sign of repetition such as * or + is out of place"),
    re.compile("character range"): tr_noop("a range of characters is the wrong way round"),
    re.compile("^(year|month|day) "): tr_noop("there is no such date"),
    re.compile("field limit"): tr_noop("a cell is too long, or a quote is not closed"),
    re.compile("mismatched tag|unclosed|no element found"): tr_noop("a tag is not closed"),
    re.compile("No such file"): tr_noop("there is no such file"),
    re.compile("Permission denied|Is a directory"): tr_noop("it cannot be opened"),
}


def library_phrase(fault: object) -> str:
    """A library's error message: verbatim in English, and a translated summary in another language."""
    phrase = str(fault)
    if current_language() == "en":
        return phrase
    meanings = (meaning for known, meaning in _MEANINGS.items() if known.search(phrase))
    return tr(next(meanings, tr_noop("its form is not right")))
