"""Words of a result that tabs of both languages share."""

from collections.abc import Callable
from typing import Generic, TypeVar

from designer.i18n import Language, current_language

T = TypeVar("T")


class LazyText(Generic[T]):
    """Made when it is first shown in a language, and then kept."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._made: dict[Language, T] = {}

    def __call__(self) -> T:
        language = current_language()
        if language not in self._made:
            self._made[language] = self._make()
        return self._made[language]
