"""Finds the variable that a label names, for the `{holes}` of a wording."""

import re
from collections import defaultdict

from designer.expressions.syntax import is_name
from designer.model import Design
from designer.text.folding import fold


def label_key(label: str) -> str:
    """Labels that differ only in case, width, spaces or underscores are the same."""
    return re.sub(r"[\s_]+", "", fold(label))


def variables_by_label(design: Design) -> dict[str, list[str]]:
    """The ids under each `label_key`."""
    found = defaultdict[str, list[str]](list)
    for name in filter(is_name, design.variables):
        found[label_key(design.label_of("variables", name))].append(name)
    return dict(found)
