"""Every fixed sentence, in the reader's language. The source has the English, and zh.po the Chinese."""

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
    """For the app, whose callbacks and fragments run where no `speaking` block can reach."""
    global _ask_the_reader
    _ask_the_reader = ask


def current_language() -> Language:
    """A cache that holds sentences must have this in its key."""
    return _spoken.get() or _ask_the_reader() or "en"


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """For words that follow a design's language, and not the reader's."""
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
    """People's own text goes in `parts`, never in `message`."""
    return _filled(_translations(current_language()).gettext(message), parts) if message else ""


def trn(one: str, many: str, count: int, /, **parts: object) -> str:
    """A sentence with a `{count}`."""
    return _filled(_translations(current_language()).ngettext(one, many, count), {"count": count} | parts)


def trc(context: str, message: str, /, **parts: object) -> str:
    """For English that means different things in different places."""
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
    """Chinese puts no space between them."""
    return ("" if current_language() == "zh" else " ").join(filter(None, parts))
