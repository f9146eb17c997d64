"""Lazily translated text, for a result that is cached across tabs in different languages."""

from collections.abc import Callable
from typing import Generic, TypeVar

from designer.i18n import Language, current_language

T = TypeVar("T")


class LazyText(Generic[T]):
    """A value that is computed on first use in each language, and then kept."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._made: dict[Language, T] = {}

    def __call__(self) -> T:
        language = current_language()
        if language not in self._made:
            self._made[language] = self._make()
        return self._made[language]
