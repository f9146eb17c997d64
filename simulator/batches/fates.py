"""The words for what became of customers and why, shared by the app and the report."""

from designer.analysis.labels import percent
from designer.i18n import tr, tr_noop
from designer.model import Design
from simulator.batches.batch import Batch

FATE_NAMES: dict[str, str] = {
    "served": tr_noop("Served"),
    "harmed": tr_noop("Harmed"),
    "handed_over": tr_noop("Handed over"),
    "left": tr_noop("Left"),
}
FATE_MEANINGS: dict[str, str] = {
    "served": tr_noop("Got what they came for"),
    "harmed": tr_noop("Had the wrong thing done"),
    "handed_over": tr_noop("Went to a person with their request still open"),
    "left": tr_noop("Went away without what they came for"),
}
BLAME_NAMES: dict[str, str] = {
    "design": tr_noop("The design"),
    "tools": tr_noop("Tools"),
    "understanding": tr_noop("Understanding"),
    "customer": tr_noop("Their own choice"),
}
BLAME_MEANINGS: dict[str, str] = {
    "design": tr_noop("Not served even when every message is understood and every tool works"),
    "tools": tr_noop("Would have been served if no tool had failed"),
    "understanding": tr_noop("Would have been served if every message had been understood"),
    "customer": tr_noop("Chose not to go on, which is no fault of the design"),
}


def request_name(design: Design, request: str) -> str:
    """A customer's task or intent, as people call it."""
    if not request:
        return tr("Any request")
    return design.request_label(request)


def served_with_a_person(batch: Batch) -> str:
    """A sentence that says how many of the served needed a person. Empty if none did."""
    kinds = batch.tally.kinds.items()
    helped = sum(totals.runs for kind, totals in kinds if kind.with_a_person and kind.service.served)
    if not helped:
        return ""
    return tr(
        "The agent serves {alone} alone, and {helped} with a person's help.",
        alone=percent((batch.served.count - helped) / batch.runs),
        helped=percent(helped / batch.runs),
    )
