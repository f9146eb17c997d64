"""A design with one value replaced, as `--set PATH=VALUE` asks."""

from typing import Any

from designer.edits import Draft
from designer.edits.measured import lapse_marks
from designer.edits.wordings import with_wordings_stored
from designer.errors import InputError, did_you_mean
from designer.formats.yaml_reader import parse_yaml
from designer.i18n import tr
from designer.model import Design, validate
from designer.model.repair import REPAIRS
from designer.values import show


def overridden(design: Design, override: str) -> Design:
    dotted, equals, text = override.partition("=")
    if not equals:
        raise InputError(tr("write it as PATH=VALUE, such as rules.max_share=0.5."))
    draft = Draft(design)
    # The full form has every key that may be set, so a slip in a name cannot pass as a new part.
    known: Any = design.model_dump()
    reworded = {name: each for name, each in known["repair"].items() if isinstance(each, dict)}
    known["repair"] = dict.fromkeys(REPAIRS) | reworded
    holder: Any = draft.document
    rest = dotted.strip()
    while True:
        key, rest = _next_key(known, rest)
        if not rest:
            break
        known = known[key]
        if known is None:
            holder[key] = {rest: parse_yaml(text).data}
            return _finished(draft)
        holder = holder[key] if isinstance(holder, list) else holder.setdefault(key, {})
    holder[key] = parse_yaml(text).data
    return _finished(draft)


def _finished(draft: Draft) -> Design:
    """Validated first, since only then are the values that were read from YAML comparable."""
    design = with_wordings_stored(validate(draft.document))
    if not design.measured:
        return design
    draft.document = design.document()
    lapse_marks(draft)
    return validate(draft.document)


def _next_key(known: Any, dotted: str) -> tuple[Any, str]:
    """The key that a dotted path starts with, and the rest. An id may hold a dot itself."""
    keys: dict[str, Any] = {}
    if isinstance(known, dict):
        keys = {key: key for key in known}
    elif isinstance(known, list):
        keys = {
            show(item["id"]): n for n, item in enumerate(known) if isinstance(item, dict) and item.get("id")
        }
        keys |= {str(n): n for n in range(len(known))}
    for name in sorted(keys, key=len, reverse=True):
        if f"{dotted}.".startswith(f"{name}."):
            return keys[name], dotted[len(name) + 1 :]
    first = dotted.split(".")[0]
    raise InputError(tr("the design has no “{key}” there.", key=first) + did_you_mean(first, keys))
