"""Running Graphviz's `dot`. It only ever sees generated names and sizes, never anyone's text."""

import json
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

Attributes = dict[str, dict[str, str]]

MOST_SECONDS = 8
# In a process of its own, because a layout holds up every other thread and some graphs crash it.
_WORKER = [sys.executable, "-P", str(Path(__file__).with_name("dot_worker.py"))]


@lru_cache(maxsize=64)
def run_dot(source: str) -> Attributes | None:
    """Each node's `pos` by its name, and each edge's `pos` and `lp` by its `id`. None if it failed.

    Raises `TimeoutError` if it takes too long.
    """
    try:
        done = subprocess.run(
            _WORKER, input=source.encode(), capture_output=True, timeout=MOST_SECONDS, check=True
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    except subprocess.SubprocessError:
        return None
    placed: Attributes = json.loads(done.stdout)
    return placed
