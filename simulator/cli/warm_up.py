"""Shortens the wait from starting the app to the agent's first reply."""

import gc
import sys
import time
from collections.abc import Callable
from importlib import import_module
from threading import Thread

from designer.text.encoder import current_encoder

# Allocations between garbage collections. Imports leave little garbage, and Python's default of 700 makes it
# search the whole heap again and again while it reads a large design.
_WHILE_STARTING, _WHILE_SERVING = 2_000_000, 50_000
# While the warm-up holds the interpreter, each read or write of the server waits this long for it.
_SWITCH_SECONDS = 0.0002


def prepare_the_interpreter() -> None:
    """Call it before the workspace is imported, and before any thread starts."""
    gc.set_threshold(_WHILE_STARTING)
    if "pandas" not in sys.modules:
        # sqlite-utils takes half a second to import pandas, only to know a type that is never stored.
        sys.modules["pandas"] = None  # type: ignore[assignment]
        try:
            import_module("sqlite_utils")
        finally:
            del sys.modules["pandas"]


def warm_up_in_background(is_serving: Callable[[], bool]) -> None:
    """Loads what the first conversation needs while the browser loads the page."""
    Thread(target=_warm_up, args=[is_serving], name="warm-up", daemon=True).start()


def _warm_up(is_serving: Callable[[], bool]) -> None:
    # Until then the server imports libraries that LangGraph shares, and two threads could deadlock on them.
    while not is_serving():
        time.sleep(0.02)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        import_module("simulator.runner.langgraph_engine")
        current_encoder()
    finally:
        sys.setswitchinterval(usual)
        gc.freeze()
        gc.set_threshold(_WHILE_SERVING)
