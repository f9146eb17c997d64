"""How long the checks take on 300 states, against reading the same design from its file."""

from decimal import Decimal
from timeit import repeat

from designer.checks import check_design
from designer.edits.flow import with_arrow_ids
from designer.formats import read_design, write_design
from designer.model import validate


def large_design(blocks=100):
    """Each block asks, calls a tool that can fail or find nothing, and decides on a number."""
    states, variables, capabilities = {}, {}, {}
    for n in range(blocks):
        onward = f"ask{n + 1}" if n + 1 < blocks else "ask0"
        variables[f"v{n}"] = {"type": "number"}
        outcomes = {
            "fine": {"set": {f"v{n}": Decimal(1)}},
            "none": {"kind": "empty"},
            "down": {"kind": "error"},
        }
        capabilities[f"look_up_{n}"] = {"inputs": [f"v{n}"], "outcomes": outcomes}
        states[f"ask{n}"] = {"kind": "ask", "collect": [f"v{n}"], "next": [{"to": f"call{n}"}]}
        arrows = [{"event": "empty", "to": f"ask{n}"}, {"to": f"test{n}"}]
        states[f"call{n}"] = {"kind": "call", "use": [f"look_up_{n}"], "next": arrows}
        states[f"test{n}"] = {
            "say": f"It is {{v{n}}}.",
            "next": [{"when": f"v{n} > 5", "to": "bye"}, {"to": onward}],
        }
    flow = {"states": states | {"bye": {"kind": "end"}}, "anywhere": [{"event": "quit", "to": "bye"}]}
    return with_arrow_ids(validate({"variables": variables, "capabilities": capabilities, "flow": flow}))


def main():
    design = large_design()
    text = write_design(design)
    checking, reading = (
        min(repeat(work, number=1, repeat=5))
        for work in (lambda: check_design(design), lambda: read_design(text))
    )
    print(f"{len(design.flow.states)} states, {len(check_design(design))} findings")
    print(f"checking {checking:.2f} s, reading the file {reading:.2f} s, ratio {checking / reading:.2f}")


if __name__ == "__main__":
    main()
