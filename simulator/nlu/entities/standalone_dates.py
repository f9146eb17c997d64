"""A text that is nothing but a date, a time or both, read as in a message."""

import re
from datetime import datetime

from designer.text.folding import fold
from simulator.nlu.entities.dates import find_dates
from simulator.nlu.entities.relative_dates import with_offsets
from simulator.nlu.entities.span import claim
from simulator.nlu.entities.times import find_times
from simulator.nlu.entities.written_dates import find_written_dates

_FILLER = re.compile(r"\b(?:at|on|the)\b|[\s\x00,.。的]")


def read_alone(text: str, kind: str, now: datetime) -> str | None:
    """The ISO value of the whole text. None if any is left over, or it is not one value of this kind."""
    folded = fold(text)
    days = [] if kind == "time" else find_dates(folded, now.date(), asked=kind == "date")
    if kind != "time":
        days = with_offsets(days + find_written_dates(claim(folded, days), now.date()), folded)
    rest = claim(folded, days)
    times = [] if kind == "date" else find_times(rest, folded, now, asked=True)
    found = [*days, *times]
    if _FILLER.sub("", claim(rest, times)) or any(each.faint or each.value is None for each in found):
        return None
    kinds = [each.kind for each in found]
    if kind == "datetime" and kinds == ["date", "time"]:
        return f"{days[0].value}T{times[0].value}:00"
    return str(found[0].value) if kinds == [kind] else None
