"""Time the offline language layer on a generated design, beside a nearest-example search with difflib.

Times are of the processor, which other programs hardly change, with the clock's in brackets.

Run: python -m tests.benchmarks.bench_language
"""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from itertools import product
from time import perf_counter, process_time

from designer.formats import read_design
from designer.text.encoder import current_encoder
from simulator.kernel import Program, moment_at
from simulator.nlu import OfflineLanguage, suggested_phrase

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
KINDS = ["family", "student", "business", "annual", "spare", "joint", "foreign", "monthly"]


@dataclass(frozen=True)
class Cost:
    processor: float
    clock: float

    def __str__(self) -> str:
        return f"{self.processor:.1f} ms ({self.clock:.1f})"


def cost_of(work: Callable[[], object], times: int = 1) -> Cost:
    processor, clock = process_time(), perf_counter()
    work()
    return Cost(1000 * (process_time() - processor) / times, 1000 * (perf_counter() - clock) / times)


def measure(read: Callable[[str], str | None], messages: list[tuple[str, str]]) -> tuple[Cost, float]:
    """What a message costs, and the share read rightly."""
    right = []
    cost = cost_of(lambda: right.extend(read(text) == intent for text, intent in messages), len(messages))
    return cost, sum(right) / len(messages)


def program_for(tasks: list[tuple[str, str]]) -> Program:
    intents = {
        f"task{number}": {"examples": [form.format(*task) for form in EXAMPLES]}
        for number, task in enumerate(tasks)
    }
    states = {"hello": {"kind": "ask"}, "details": {"kind": "ask", "collect": list(VARIABLES)}}
    design = {"variables": VARIABLES, "intents": intents, "flow": {"states": states}}
    return Program(read_design(json.dumps(design)))


def messages_at_fifty_intents() -> None:
    tasks = list(product(VERBS, THINGS))
    program = program_for(tasks)
    messages = [(form.format(*task), f"task{n}") for n, task in enumerate(tasks) for form in MESSAGES]
    random.Random(0).shuffle(messages)
    language, moment = OfflineLanguage(program), moment_at(program, "hello")
    first = cost_of(lambda: language.understand(messages[0][0], moment))
    ours, our_share = measure(lambda text: language.understand(text, moment).intent, messages[1:])
    owners = {text: name for name, intent in program.design.intents.items() for text in intent.examples}
    peer, peer_share = measure(lambda text: owners[get_close_matches(text, owners, 1, 0)[0]], messages[1:])

    used = "sense and wording" if current_encoder() else "wording alone"
    print(f"{len(tasks)} intents, {len(owners)} examples, {len(messages)} messages, by {used}")
    print(f"first message, with imports and training: {first}")
    print(f"offline layer: {ours} a message, {our_share:.0%} right")
    print(f"difflib nearest example: {peer} a message, {peer_share:.0%} right")
    print(f"ratio: {ours.processor / peer.processor:.2f}")


def train(program: Program) -> None:
    OfflineLanguage(program).understand("I would like to renew it", moment_at(program, "hello"))


def suggest(program: Program) -> None:
    for intent in program.design.intents:
        suggested_phrase(program, intent)


def growth() -> None:
    print("For each example; a figure that stays level is linear:")
    for size in (20, 200, 400):
        # Each size has phrases of its own, so that none has been embedded before.
        tasks = [
            (verb, f"{size // 10} {kind} {thing}") for kind, verb, thing in product(KINDS, VERBS, THINGS)
        ]
        program, examples = program_for(tasks[:size]), size * len(EXAMPLES)
        first, again, buttons = (
            cost_of(partial(work, program), examples) for work in (train, train, suggest)
        )
        print(
            f"{size} intents: training {first}, after an edit {again}, "
            f"suggested replies {1000 * buttons.processor:.0f} µs"
        )


if __name__ == "__main__":
    messages_at_fifty_intents()
    growth()
