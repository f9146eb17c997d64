"""What Python and the libraries say about a fault, which they say only in English."""

import re

from designer.translation import current_language, later, tr

# The first that matches says what a phrase means.
_MEANINGS = {
    re.compile("quoted scalar|Unterminated string"): later("a quote is not closed"),
    re.compile("flow (sequence|mapping|node)|parenthesis|missing \\)|character set|Expecting ','"): later(
        "a bracket is not closed, or a comma is missing"
    ),
    re.compile("block (end|mapping|collection|node)|entries are not allowed|document start"): later(
        "the indentation does not line up, or something follows a closing quote or bracket"
    ),
    re.compile("expected ':'|Expecting ':'"): later("a colon is missing after a key"),
    re.compile("undefined alias|an alias|an anchor|a tag|any token"): later(
        "text that starts with a sign such as *, &, @ or % needs quotes"
    ),
    re.compile("another document"): later("the file holds more than one document"),
    re.compile("escape"): later("a backslash is followed by something that has no meaning"),
    re.compile("Expecting property name"): later("a key needs double quotes"),
    re.compile("Expecting value"): later("a value is missing"),
    re.compile("repeat"): later("a sign of repetition such as * or + is out of place"),
    re.compile("character range"): later("a range of characters is the wrong way round"),
    re.compile("^(year|month|day) "): later("there is no such date"),
    re.compile("field limit"): later("a cell is too long, or a quote is not closed"),
    re.compile("mismatched tag|unclosed|no element found"): later("a tag is not closed"),
    re.compile("No such file"): later("there is no such file"),
    re.compile("Permission denied|Is a directory"): later("it cannot be opened"),
}


def library_phrase(fault: object) -> str:
    """Its own words for a reader of English, and their meaning for any other."""
    phrase = str(fault)
    if current_language() == "en":
        return phrase
    meanings = (meaning for known, meaning in _MEANINGS.items() if known.search(phrase))
    return tr(next(meanings, later("its form is not right")))
