"""Catching and logging exceptions.

None may leave a graph node: LangGraph would keep the reply that led to it, and replay that reply in place
of the user's next one.
"""

import logging
import os
import traceback
from collections.abc import Callable
from typing import Self

from langgraph.errors import GraphBubbleUp

from designer.values import MASK


class Caught:
    """A `with` block whose exception is reported and goes no further. `name` is then its type's name."""

    def __init__(self, what: str, mask: Callable[[str], str] = str) -> None:
        self._what, self._mask = what, mask
        self.name = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        # LangGraph's own signals, such as an interrupt, are exceptions too.
        if not isinstance(error, Exception) or isinstance(error, GraphBubbleUp):
            return False
        self.name = type(error).__name__
        report(self._what, error, self._mask)
        return True


def report(what: str, error: Exception, mask: Callable[[str], str]) -> None:
    """Logs the traceback without secrets. Replace it to tell your own monitoring."""
    text = "".join(traceback.format_exception(error))
    if key := os.environ.get("OPENAI_API_KEY"):
        text = text.replace(key, MASK)
    logging.getLogger("agent").error("%s failed:\n%s", what, mask(text))
