"""The parts of the project that are the same for every design, but for the features that it uses."""

import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

# The templates that make up runtime.py, in order.
RUNTIME_PARTS = ("values", "conversation", "listening", "repairing", "calling")


@cache
def template(name: str) -> str:
    return (files(__package__) / "templates" / f"{name}.jinja").read_text(encoding="utf-8")


def rendered(name: str, **values: object) -> str:
    environment = Environment(
        line_statement_prefix="#%", keep_trailing_newline=True, undefined=StrictUndefined
    )
    # A line statement swallows the blank lines after it, unless they are marked.
    marked = re.sub(r"(?m)^$(?=\n)", "{# #}", template(name))
    return environment.from_string(marked).render(values)
