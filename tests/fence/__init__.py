"""Seeing whom a process contacts."""

import json
import os
from pathlib import Path


def fenced(monkeypatch, folder, tracing_url):
    """Fences the processes that start from now on, and gives a function that lists where they reached.

    They are also told to trace to LangSmith, as on the laptop of someone who works with LangChain.
    """
    log = folder / "fence.log"
    log.touch()
    # Through a proxy on loopback, any host would look like this one.
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    monkeypatch.setenv("FENCE_LOG", str(log))
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setenv("LANGCHAIN_TRACING_V2", "true")
    for prefix in ("LANGSMITH", "LANGCHAIN"):
        monkeypatch.setenv(f"{prefix}_ENDPOINT", tracing_url)
        monkeypatch.setenv(f"{prefix}_API_KEY", "made-up")
    return lambda: {tuple(json.loads(line)) for line in log.read_text(encoding="utf-8").splitlines()}
