"""`InputError`, the base of every error that is shown to users, and helpers for its messages."""

from collections.abc import Iterable
from difflib import get_close_matches

from designer.i18n import current_language, tr


class InputError(Exception):
    """Something that was given cannot be used. The message names the place and the cause."""


def file_too_large(most_bytes: int) -> InputError:
    return InputError(tr("The file is larger than {most} MB.", most=most_bytes // 1_000_000))


def too_deep(line: int, most: int) -> InputError:
    return InputError(tr("Line {line}: this is nested more than {most} levels deep.", line=line, most=most))


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that was most likely meant, or "" if none is close."""
    by_lower = {name.lower(): name for name in known}
    return next((by_lower[match] for match in get_close_matches(word.lower(), by_lower, n=1)), "")


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known word, or nothing."""
    meant, space = nearest(word, known), " " if current_language() == "en" else ""
    return meant and space + tr("Did you mean “{word}”?", word=meant)
