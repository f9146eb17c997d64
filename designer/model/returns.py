"""Where each return can go back to."""

from collections import defaultdict

from designer.model.flow import Flow
from designer.model.vocabulary import HERE


def comebacks(flow: Flow) -> dict[str, list[str]]:
    """By return, the states named by those arrows whose detour it can end."""
    found: dict[str, list[str]] = defaultdict(list)
    detours = dict.fromkeys((a.to, a.return_to) for _, a in flow.arrows() if a.return_to not in ("", HERE))
    for entry, back in detours:
        seen, waiting = {entry}, [entry]
        while waiting:
            state = flow.states.get(name := waiting.pop())
            if state and state.kind == "return":
                found[name].append(back)
            elif state and state.leads_on:
                arrows = flow.arrows_open_at(name)
                # A detour within this one uses up a return of its own.
                onward = {arrow.return_to or arrow.to for arrow in arrows} - seen - {HERE}
                seen |= onward
                waiting += onward
    return dict(found)
