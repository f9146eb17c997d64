"""Time the offline language layer on a generated design, beside a nearest-example search with difflib.

Run: python tests/benchmarks/bench_language.py
"""

import json
import random
from collections.abc import Callable
from difflib import get_close_matches
from itertools import product
from time import perf_counter

from designer.formats import read_design
from simulator.kernel import Program
from simulator.kernel.lifecycle import moment_at
from simulator.language import OfflineLanguage

VERBS = ["renew", "cancel", "upgrade", "pause", "transfer"]
THINGS = [
    "passport",
    "lease",
    "gym pass",
    "permit",
    "insurance",
    "broadband",
    "pension",
    "visa",
    "loan",
    "ticket",
]
EXAMPLES = ["I want to {} my {}", "how do I {} a {}", "please {} the {}", "can you {} our {}", "{} {} today"]
MESSAGES = [
    "hello, could somebody {} this {} for me",
    "we need to {} the {} for three people by next Friday, order A-1001, $40",
    "no, I meant to {} my old {}, and what does it cost?",
]
VARIABLES = {
    "people": {"type": "number"},
    "day": {"type": "date"},
    "fee": {"type": "money"},
    "order": {"pattern": r"A-\d{4}"},
}


def measure(read: Callable[[str], str | None], messages: list[tuple[str, str]]) -> tuple[float, float]:
    """Milliseconds a message, and the share read rightly."""
    began = perf_counter()
    right = sum(read(text) == intent for text, intent in messages)
    return 1000 * (perf_counter() - began) / len(messages), right / len(messages)


def main() -> None:
    tasks = {f"task{number}": task for number, task in enumerate(product(VERBS, THINGS))}
    intents = {name: {"examples": [form.format(*task) for form in EXAMPLES]} for name, task in tasks.items()}
    states = {"hello": {"kind": "ask"}, "details": {"kind": "ask", "collect": list(VARIABLES)}}
    design = {"variables": VARIABLES, "intents": intents, "flow": {"states": states}}
    program = Program(read_design(json.dumps(design)))
    messages = [(form.format(*task), name) for name, task in tasks.items() for form in MESSAGES]
    random.Random(0).shuffle(messages)

    began = perf_counter()
    language, moment = OfflineLanguage(program), moment_at(program, "hello")
    language.understand(messages[0][0], moment)
    first = 1000 * (perf_counter() - began)
    ours, our_share = measure(lambda text: language.understand(text, moment).intent, messages)
    owners = {example: name for name, intent in intents.items() for example in intent["examples"]}
    peer, peer_share = measure(lambda text: owners[get_close_matches(text, owners, 1, 0)[0]], messages)

    print(f"{len(intents)} intents, {len(owners)} examples, {len(messages)} messages")
    print(f"first message, with imports and training: {first:.0f} ms")
    print(f"offline layer: {ours:.1f} ms a message, {our_share:.0%} right")
    print(f"difflib nearest example: {peer:.1f} ms a message, {peer_share:.0%} right")
    print(f"ratio: {ours / peer:.2f}")


if __name__ == "__main__":
    main()
