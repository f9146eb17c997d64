"""The details that a question collects."""

import re
from collections import Counter

from designer.edits.draft import Draft
from designer.expressions import escape
from designer.i18n import speaking, tr

_COMMA = re.compile(r"[,;，；、](?![^(（]*[)）])")


def names_in(typed: str) -> list[str]:
    """Several names may be typed at once, with commas between them."""
    return [name.strip() for name in _COMMA.split(typed) if name.strip()]


def ask_for_each(draft: Draft, box: str) -> None:
    """Gives each of a box's several details a question of its own, for when an answer leaves it out."""
    states, variables = draft.parts("states"), draft.parts("variables")
    details = states[box].get("collect", [])
    askers = Counter(name for state in states.values() for name in state.get("collect", []))
    for name in details if len(details) > 1 else []:
        # Another box that collects it may have its own words.
        if name in variables and askers[name] == 1 and not variables[name].get("prompt"):
            label = escape(variables[name].get("label", name))
            with speaking(draft.design.language):
                question = label if label.endswith(("?", "？")) else tr("{detail}, please?", detail=label)
            variables[name]["prompt"] = question
