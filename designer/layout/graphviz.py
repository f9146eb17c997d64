"""Running Graphviz's `dot`. It only ever sees generated names and sizes, never anyone's text."""

import json
import subprocess
import sys
import threading
from functools import lru_cache

from designer.errors import InputError

Attributes = dict[str, dict[str, str]]

# A layout holds up every other thread, so a large one gets a process of its own.
_LARGE_SOURCE_LINES = 250
_MOST_SECONDS = 60
_ONE_AT_A_TIME = threading.Lock()


@lru_cache(maxsize=16)
def run_dot(source: str) -> Attributes:
    """The `pos` of each node by its name, and the `pos` and `lp` of each edge by its `id`."""
    if source.count("\n") < _LARGE_SOURCE_LINES:
        with _ONE_AT_A_TIME:
            return _lay_out(source)
    try:
        command = [sys.executable, "-m", __name__]
        done = subprocess.run(
            command, input=source, capture_output=True, text=True, timeout=_MOST_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise InputError("This diagram is too large or tangled to tidy up.") from None
    placed: Attributes = json.loads(done.stdout)
    return placed


def _lay_out(source: str) -> Attributes:
    import pygraphviz

    graph = pygraphviz.AGraph(string=source)
    graph.layout("dot")
    placed = {str(node): {"pos": node.attr["pos"]} for node in graph.nodes()}
    return placed | {e.attr["id"]: {key: e.attr[key] or "" for key in ("pos", "lp")} for e in graph.edges()}


if __name__ == "__main__":
    print(json.dumps(_lay_out(sys.stdin.read())))
