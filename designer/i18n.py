"""Translation with gettext. The source has the English, and zh.po the Chinese."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Literal

Language = Literal["en", "zh"]

CATALOGUE = Path(__file__).parent / "locale" / "zh.po"

_spoken: ContextVar[Language | None] = ContextVar("spoken", default=None)
_ask_the_reader: Callable[[], Language | None] = lambda: None  # noqa: E731


def follow_reader(ask: Callable[[], Language | None]) -> None:
    """Sets how the reader's language is found, for callbacks and fragments outside any `speaking` block."""
    global _ask_the_reader
    _ask_the_reader = ask


def current_language() -> Language:
    """The language that `tr` translates into. A cache of translated text must have it in its key."""
    return _spoken.get() or _ask_the_reader() or "en"


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Translates into this language within the block, for text that follows a design and not the reader."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def _translations(language: Language) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with CATALOGUE.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _filled(sentence: str, parts: dict[str, object]) -> str:
    return sentence.format_map(parts) if parts else sentence


def tr(message: str, /, **parts: object) -> str:
    """Translates a message and fills its placeholders. People's text goes in `parts`, never in `message`."""
    return _filled(_translations(current_language()).gettext(message), parts) if message else ""


def trn(one: str, many: str, count: int, /, **parts: object) -> str:
    """`tr` with plural forms. It also fills `{count}`."""
    return _filled(_translations(current_language()).ngettext(one, many, count), {"count": count} | parts)


def trc(context: str, message: str, /, **parts: object) -> str:
    """`tr` with a context, for English that means different things in different places."""
    return _filled(_translations(current_language()).pgettext(context, message), parts)


def tr_noop(message: str, /) -> str:
    """Marks a message in a table. It goes through `tr` when it is shown."""
    return message


def commas(items: Iterable[str]) -> str:
    return trc("between items", ", ").join(items)


def all_of(items: Iterable[str]) -> str:
    *others, last = [*items] or [""]
    return tr("{others} and {last}", others=commas(others), last=last) if others else last


def one_of(items: Iterable[str]) -> str:
    *others, last = [*items] or [""]
    return tr("{others} or {last}", others=commas(others), last=last) if others else last


def sentences(*parts: str) -> str:
    """Joins sentences: with a space in English, and without in Chinese."""
    return ("" if current_language() == "zh" else " ").join(filter(None, parts))
