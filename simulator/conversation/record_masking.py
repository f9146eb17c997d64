"""A stored record with its secrets masked, for a file that leaves this machine."""

from designer.values import Value
from simulator.conversation.history import Secrets
from simulator.kernel import CHANNEL, USUAL

# The fields of a record that hold values by variable or by lookup, and those that hold people's words.
_VALUES = (
    "variables",
    "variables_before",
    "values",
    "set",
    "given",
    "proposal",
    "facts",
    "unsure",
    "partial",
    "saved",
    "early_picks",
)
_WORDS = (
    "text",
    "message",
    "stand_in",
    "reply",
    "content",
    "reason",
    "attachment",
    "failure",
    "detail",
)


def masked(data: Value, secrets: Secrets) -> Value:
    if isinstance(data, list):
        return [masked(each, secrets) for each in data]
    if not isinstance(data, dict):
        return data
    return {key: _field(data, key, secrets) for key in data}


def _field(holder: dict[str, Value], key: str, secrets: Secrets) -> Value:
    value = holder[key]
    if key in ("usual", USUAL, "shortlists") and isinstance(value, dict):
        return {name: [secrets.value(name, each) for each in values] for name, values in value.items()}
    if key in _VALUES and isinstance(value, dict):
        return {
            n: _field(value, n, secrets) if n in (CHANNEL, USUAL) else secrets.value(n, value[n])
            for n in value
        }
    if key in ("last_lines", "items") and isinstance(value, list | tuple):
        return [secrets.text(line) for line in value]
    if key == "table_changes" and isinstance(value, dict):
        return {table: _row_changes(changes, secrets) for table, changes in value.items()}
    if key == "rows" and holder.get("kind") == "attempted":
        return _row_changes(value, secrets)
    if key == "value":
        return secrets.value(holder.get("variable") or holder.get("subject") or "", value)
    if key in _WORDS and isinstance(value, str) and (holder.get("kind"), key) != ("ended", "reason"):
        return secrets.text(value)
    return masked(value, secrets)


def _row_changes(changes: list[dict[str, Value]], secrets: Secrets) -> list[Value]:
    return [each | {side: secrets.value("", each[side]) for side in ("before", "after")} for each in changes]
