"""The verdict on a stored conversation, for lists that do not open each one."""

from functools import lru_cache

from designer.store import UnreadableError
from simulator.store import ConversationStore, Heading
from simulator.verdict import Verdict, verdict_of
from simulator.workspace.behaviours import behaviour_from


@lru_cache(maxsize=4096)
def stored_verdict(store: ConversationStore, heading: Heading) -> Verdict:
    """By the design that its last record ran on. A heading changes with every record."""
    if heading.outcome == "waiting":
        return heading.outcome
    try:
        last = store.log(heading.id, skip=heading.records - 1)[0]
        return verdict_of(behaviour_from(last.behaviour).program, last.record.moment)
    except UnreadableError:
        return "ended" if heading.outcome == "success" else heading.outcome
