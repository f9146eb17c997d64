"""Labelled messages, each at a moment of a small design, drawn from the frames in the two YAML files."""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from ruamel.yaml import YAML

from designer.formats import read_design
from simulator.kernel import ConversationState, Program, moment_at
from simulator.nlu.entities.free_text.fields import text_field

_DESIGNS_PER_SCENE = 6
_HOLE = re.compile(r"\{([~^]?)(\w+)\}")


@dataclass(frozen=True)
class Sentence:
    scene: str
    program: Program
    moment: ConversationState
    text: str
    values: dict[str, str]


def sentences(seed=0):
    for name in ("english", "chinese"):
        book = YAML(typ="safe").load(Path(__file__).with_name(f"{name}.yaml"))
        for title, scene in book["scenes"].items():
            for number in range(_DESIGNS_PER_SCENE):
                rng = random.Random(f"{seed} {name} {title} {number}")
                yield from _Draw(book, f"{name} {title}", scene, number, rng).sentences()


class _Draw:
    def __init__(self, book, title, scene, number, rng):
        self.book, self.title, self.scene, self.rng = book, title, scene, rng
        self.pools = {name: pool.split("|") for name, pool in book["pools"].items()}
        self.names = list(scene["variables"])
        self.labels = {n: v["labels"][number % len(v["labels"])] for n, v in scene["variables"].items()}
        variables = {
            name: {
                "label": self.labels[name],
                "prompt": variable["prompt"],
                "examples": [self.value(name) for _ in range(3 * (rng.random() < 0.6))],
            }
            for name, variable in scene["variables"].items()
        }
        states = {name: {"kind": "ask", "collect": [name]} for name in [*self.names, "day"]}
        states |= {f"check {name}": {"kind": "ask", "say": f"{{{name}}}?"} for name in self.names}
        states |= {
            "hello": {"kind": "ask"},
            "all": {"kind": "ask", "collect": rng.sample(self.names, len(self.names))},
        }
        design = {
            "variables": variables | {"day": {"type": "date"}, "count": {"type": "number"}},
            "intents": {"request": {"examples": scene["requests"]}},
            "flow": {"states": states | {"count": {"kind": "ask", "collect": ["count"]}}},
        }
        self.program = Program(read_design(json.dumps(design)))

    def value(self, name):
        return self.rng.choice(self.pools[self.rng.choice(self.scene["variables"][name]["pool"].split())])

    def other_kinds(self, name):
        kinds = {text_field(self.program.design, other).kind for other in self.names if other != name}
        return {*kinds, *(["city", "person"] if "title" in kinds else [])}

    def some(self, frames, share):
        return [frame for frame in frames if self.rng.random() < share]

    def sentences(self):
        rng, answers = self.rng, self.book["answers"]
        for frame in self.scene["messages"]:
            given = [name for mark, name in _HOLE.findall(frame) if not mark]
            yield self.sentence(frame, rng.choice(["hello", "hello", "day", rng.choice(self.names)]))
            yield self.sentence(frame, rng.choice(["all", rng.choice(given or self.names)]))
        for name in self.names:
            kind = text_field(self.program.design, name).kind
            own = self.scene.get("answers", {}).get(name, [])
            # “In Leeds” does not say where a journey goes.
            of_kind = self.some(answers[kind], 0.15 if own and kind in ("city", "place") else 0.5)
            for frame in [*self.some(answers["any"], 0.35), *of_kind, *own]:
                yield self.sentence(frame, name, name)
            if kind in ("city", "person", "address") and not own and kind not in self.other_kinds(name):
                for frame in self.some(answers[kind], 0.15):
                    yield self.sentence(frame, "all", name)
            for frame in self.some(self.book["corrections"], 0.25):
                says_which = "{^x}" in frame or "{label}" in frame
                yield self.sentence(
                    frame,
                    rng.choice([f"check {name}", "day"] if says_which else [f"check {name}"]),
                    name,
                    corrects=True,
                )
            if len(self.names) > 1 and kind in ("person", "city", "address"):
                frame = rng.choice(self.book["corrections"])
                asked = [
                    n
                    for n in self.names
                    if text_field(self.program.design, n).kind not in (kind, "title", "place")
                ]
                yield self.sentence(frame, rng.choice([*asked, "day"]), name, corrects=True, alone=True)
            for frame in self.some(
                self.book["no_name"], 0.3 * (kind in ("person", "city", "place", "address"))
            ):
                yield self.sentence(frame, name, name)
            for frame in self.some(self.book.get("chat", []), 0.15):
                yield self.sentence(frame, rng.choice(["hello", "hello", name]))
            for frame in self.some(self.book["no_value"], 0.2):
                yield self.sentence(
                    frame, rng.choice([name, name, name, "all", "hello", "day", f"check {name}"]), name
                )

    def sentence(self, frame, state, subject=None, corrects=False, alone=False):
        rng, values = self.rng, {}
        moment = moment_at(self.program, state)
        collected = self.program.nodes[state].state.collect
        given = [name for mark, name in _HOLE.findall(frame) if not mark]
        for name in self.names:
            chance = 0 if alone or state == "hello" or name in collected else 0.1 if name in given else 0.5
            if (corrects and name == subject) or state == f"check {name}" or rng.random() < chance:
                moment.variables[name] = self.value(name)

        def filled(hole):
            mark, name = hole[1], subject if hole[2] in ("x", "same") else hole[2]
            if name == "label":
                return self.labels[subject].lower()
            if mark == "^":
                return moment.variables[name]
            taken = [*values.values(), *moment.variables.values()]
            drawn = (
                self.value(name)
                if name in self.names and hole[0] != f"{{~{name}}}"
                else rng.choice(self.pools[name])
                for _ in range(50)
            )
            value = next((each for each in drawn if each not in taken), None) or self.value(name)
            values[name if not mark else f"~{len(values)}"] = value
            return value

        text = _HOLE.sub(filled, frame)
        if "chat" in self.book and state == "hello" and rng.random() < 0.3:
            text = _HOLE.sub(filled, rng.choice(self.book["chat"])) + " " + text[0].upper() + text[1:]
        text = rng.choices([text[0].upper() + text[1:], text.lower(), text.capitalize(), text], [9, 8, 2, 1])[
            0
        ]
        wanted = {name: value for name, value in values.items() if not name.startswith("~")}
        return Sentence(self.title, self.program, moment, text, wanted)
