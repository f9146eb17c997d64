"""Steps a second of a batch, against the same flow written directly in LangGraph, and how a batch scales."""

import gc
import random
import resource
import subprocess
import sys
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from time import process_time
from typing import TypedDict

from langgraph.graph import END, START, StateGraph

from designer.formats import load_design
from designer.model import validate
from simulator.batches import run_batch
from simulator.kernel import Program

FLOW = Path(__file__).with_name("claims.yaml")
CLINIC = Path(__file__).parents[1] / "cases" / "clinic.yaml"
LARGE = {"patients": 5000, "slots": 2500, "visits": 2500}
# With this the exact claim matters, so each of its 891 values has situations of its own.
EXACT_CLAIM = "goals.settled.success=visited('done') and offer <= claim"
NO_TWO_ALIKE = [
    EXACT_CLAIM,
    "personas.claimant.facts.claim={between: [10, 900000000]}",
    "rules.review_above=8e8",
]


class Claim(TypedDict, total=False):
    event: str
    order_id: str | None
    claim: int
    paid: int
    offer: float
    refusals: int
    lookups: int
    steps: int
    said: str


def peer(rng):
    """No checkpointer and no interrupts: each node draws its own answer."""

    def draw(**weights):
        return rng.choices(list(weights), list(weights.values()))[0]

    nodes = {
        "greet": lambda s: {"said": "How can I help?"},
        "details": lambda s: {"order_id": "A-1001", "claim": s.get("claim") or rng.randint(10, 900)},
        "lookup": lambda s: {
            "event": draw(ok=80, empty=10, error=10),
            "paid": 1000,
            "lookups": s["lookups"] + 1,
        },
        "back_off": lambda s: {},
        "triage": lambda s: {},
        "price": lambda s: {"offer": min(s["claim"], s["paid"] * 0.3) + 5 * s["refusals"]},
        "propose": lambda s: {"said": f"I can offer {s['offer']}.", "event": draw(affirm=1, deny=1)},
        "refused": lambda s: {"refusals": s["refusals"] + 1},
        "settle": lambda s: {"event": draw(ok=95, error=5)},
        "receipt": lambda s: {"said": f"{s['offer']} is on its way."},
        "done": lambda s: {"event": "success"},
        "specialist": lambda s: {"event": "handoff"},
    }
    graph = StateGraph(Claim)
    for name, work in nodes.items():
        graph.add_node(name, lambda state, work=work: work(state) | {"steps": state["steps"] + 1})
    plain = {START: "greet", "greet": "details", "details": "lookup", "price": "propose", "receipt": "done"}
    for source, target in (plain | {"done": END, "specialist": END}).items():
        graph.add_edge(source, target)
    routers = {
        "lookup": lambda s: {"ok": "triage", "empty": "details", "error": "back_off"}[s["event"]],
        "back_off": lambda s: "lookup" if s["lookups"] < 3 else "specialist",
        "triage": lambda s: "specialist" if s["claim"] > 800 else "price",
        "propose": lambda s: "settle" if s["event"] == "affirm" else "refused",
        "refused": lambda s: "specialist" if s["refusals"] > 2 else "price",
        "settle": lambda s: "receipt" if s["event"] == "ok" else "specialist",
    }
    for source, router in routers.items():
        graph.add_conditional_edges(source, router)
    return graph.compile()


def start_timing():
    """Collects first: a full collection that an earlier part made due takes longer than 1,000 runs."""
    gc.collect()
    return process_time()


def on_langgraph(runs=1500):
    graph, began = peer(random.Random(0)), start_timing()
    ends = [graph.invoke({"refusals": 0, "lookups": 0, "steps": 0}) for _ in range(runs)]
    steps, seconds = sum(end["steps"] for end in ends), process_time() - began
    return steps / seconds, steps / runs, Counter(end["event"] for end in ends)["success"] / runs


def on_ours(runs, *overrides):
    """From nothing each time, so the time to work out each situation is counted."""
    began = start_timing()
    batch = run_batch(Program(load_design(FLOW, overrides)), runs, seed=0)
    seconds = process_time() - began
    return batch.mean_steps * runs / seconds, batch.mean_steps, batch.outcomes["success"].rate, seconds


def peak_megabytes(runs, *overrides):
    options = [word for override in overrides for word in ("--set", override)]
    command = [sys.executable, "-m", "simulator.cli", "batch", str(FLOW), "--runs", str(runs), *options]
    subprocess.run(command, check=True, capture_output=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def large_clinic(rows, personas=True):
    """The clinic with its own rows first, and as many more as make each table this long."""
    document = load_design(CLINIC).document()
    patients, slots, visits = (document["tables"][name] for name in ("patients", "slots", "visits"))

    def diary(n):
        day = date(2026, 2, 2) + timedelta(days=n // 40)
        return {"doctor": f"Dr {'ABCDE'[n % 5]}", "day": day.isoformat(), "time": f"{9 + n // 5 % 8:02}:00"}

    born = (date(1950, 1, 1) + timedelta(days=n) for n in range(rows.get("patients", 0) - len(patients)))
    patients += [{"name": f"Patient {n}", "born": day.isoformat()} for n, day in enumerate(born)]
    slots += [diary(n) | {"free": True} for n in range(rows.get("slots", 0) - len(slots))]
    visits += [
        {"patient": patients[-1 - n % len(patients)]["name"]} | diary(n)
        for n in range(rows.get("visits", 0) - len(visits))
    ]
    document["personas"]["regular"]["served_when"] = f"len(tables.visits) == {len(visits) + 1}"
    return validate(document if personas else document | {"personas": {}})


def with_tables():
    def seconds_for(design):
        began = start_timing()
        batch = run_batch(Program(design), 5000, seed=0)
        return process_time() - began, batch.served.rate

    base, _ = seconds_for(large_clinic({}))  # the first one also loads the encoder
    for words, rows, personas in [
        ("the clinic's own rows", {}, True),
        ("5,000 slots", {"slots": 5000}, True),
        ("5,000 patients, each a customer, and 4,990 slots", {"patients": 5000, "slots": 4990}, True),
        ("the same, but half of them have a visit, and 2,500 slots", LARGE, True),
        ("own rows, default customers", {}, False),
        ("5,000 patients and 2,500 each of slots and visits, default customers", LARGE, False),
    ]:
        seconds, served = seconds_for(large_clinic(rows, personas))
        base = seconds if not rows else base
        print(f"{words}: {seconds:.2f} s, ratio {seconds / base:.1f}, {served:.1%} served")


def main():
    # First, because a child starts with the memory of this process, and only the highest peak is kept.
    peaks = [peak_megabytes(10_000), peak_megabytes(100_000), peak_megabytes(100_000, *NO_TWO_ALIKE)]
    theirs, steps, success = on_langgraph()
    print(f"LangGraph: {theirs:,.0f} steps/s, {steps:.1f} steps a run, {success:.1%} success")
    seconds = {}
    for runs in (1000, 10_000, 100_000):
        ours, steps, success, seconds[runs] = on_ours(runs)
        print(
            f"{runs:,} runs: {ours:,.0f} steps/s, ratio {ours / theirs:.0f}, {steps:.1f} steps, {success:.1%}"
        )
    for runs, words, overrides in [
        (100_000, "the exact claim matters", [EXACT_CLAIM]),
        (10_000, "and no two are alike", NO_TWO_ALIKE),
    ]:
        ours = on_ours(runs, *overrides)[0]
        print(f"{runs:,} runs, {words}: {ours:,.0f} steps/s, ratio {ours / theirs:.0f}")
    print(f"ten times the runs takes {seconds[100_000] / seconds[10_000]:.1f} times as long")
    print(
        "peak MB at 10,000, at 100,000, and with no two claims alike: {:.0f}, {:.0f}, {:.0f}".format(*peaks)
    )
    with_tables()


if __name__ == "__main__":
    main()
