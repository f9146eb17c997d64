"""Actions that can run without a clear yes."""

import re
from collections.abc import Iterator
from functools import partial

from designer.checks.finding import Finding, Fix, listed, named
from designer.checks.paths import Inbound, inbound_arrows
from designer.edits import Draft, mending, place_of
from designer.model import Design
from designer.model.consent import passes_on
from designer.model.events import waited_for
from designer.translation import tr

_A_YES = re.compile(r"(yes|ok|okay|confirm\w*|approved?)\b|是|对|好|同意|确认|可以", re.IGNORECASE)


def unconfirmed_actions(design: Design) -> Iterator[Finding]:
    acting = {name for name, capability in design.capabilities.items() if capability.layer == "action"}
    inbound = inbound_arrows(design) if acting else {}
    for name, state in design.flow.states.items():
        actions = [tool for tool in waited_for(design, state) if tool in acting]
        if actions and not _is_confirmed(design, inbound, name):
            tools, box = listed(design, "capabilities", actions), named(design, "states", name)
            message = tr("{tools} can act at {box} without a clear yes before it.", tools=tools, box=box)
            fix = Fix(tr("Ask for a yes first"), partial(_confirm_first, call=name))
            yield Finding("unconfirmed_action", "warning", place_of("states", name), message, fix)


def _is_confirmed(design: Design, inbound: Inbound, call: str) -> bool:
    """Going back from the call, the last thing that anyone said must always be a yes or an approval."""
    seen, waiting = {call}, [call]
    while waiting:
        if (name := waiting.pop()) == design.flow.first:
            return False
        for source, arrow in inbound.get(name, []):
            kind = design.flow.states[source].kind
            agrees = [event == "affirm" or _A_YES.match(design.event_label(event)) for event in arrow.event]
            choice = arrow.plain and sum(other.plain for other in design.flow.states[source].next) > 1
            chosen = choice and _A_YES.match(arrow.label)
            consent = arrow.plain and passes_on(design.flow.states[source]) == "yes"
            if kind == "ask" and not ((agrees and all(agrees)) or chosen or consent):
                return False
            if kind == "wait" and "timeout" in arrow.event:
                return False
            if kind not in ("ask", "wait") and source not in seen:
                seen.add(source)
                waiting.append(source)
    return True


def _confirm_first(draft: Draft, call: str) -> None:
    ask = mending.add_box(draft, "confirm", draft.design.label_of("states", call), kind="ask")
    mending.insert_before(draft, call, ask)
    draft.add_arrow(ask, event=["affirm"], to=call)
    draft.add_arrow(
        ask, event=["deny"], to=mending.add_box(draft, "declined", kind="end", outcome="abandoned")
    )
