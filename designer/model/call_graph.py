"""The call graph of subflows (detours): where each `return` state can go back to."""

from collections import defaultdict

from designer.model.builtins import HERE
from designer.model.flow import Flow


def return_targets(flow: Flow) -> dict[str, list[str]]:
    """For each `return` state, the `return_to` targets that it can go back to."""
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


def can_return(flow: Flow) -> frozenset[str]:
    """The states from which a `return` can use the return point that is on top when they are entered."""
    found = {name for name, state in flow.states.items() if state.kind == "return"}
    # By state, each arrow's source with all the states that must be found for the source to be.
    depending: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    for name, state in flow.states.items():
        for arrow in flow.arrows_open_at(name) if state.leads_on and found else ():
            # A detour uses up a return of its own, and then goes on from its own point.
            needed = {arrow.to, name if arrow.return_to == HERE else arrow.return_to or arrow.to}
            for each in needed:
                depending[each].append((name, needed))
    waiting = list(found)
    while waiting:
        for source, needed in depending[waiting.pop()]:
            if source not in found and needed <= found:
                found.add(source)
                waiting.append(source)
    return frozenset(found)
