"""Large designs for the browser tests and benchmarks."""

from designer.model import validate


def grid_of_states(count, columns=4):
    """Asks in rows, each with an arrow to the next and some with a labelled one further on."""
    states = {}
    for n in range(count):
        arrows = [{"to": f"s{(n + 1) % count}"}]
        if n % 3 == 0 and n + 6 < count:
            arrows.insert(0, {"to": f"s{n + 6}", "event": "deny", "label": "if not"})
        states[f"s{n}"] = {"label": f"State {n}.", "kind": "ask", "say": f"Question {n}?", "next": arrows}
    places = {f"s{n}": [n % columns * 220, n // columns * 150] for n in range(count)}
    return validate({"flow": {"states": states}, "layout": {"flow": places}})
