"""Naming the things of one conversation in the design's language, with its secrets masked."""

from collections.abc import Iterable

from designer.expressions.describing import describe
from designer.model import Section
from designer.values import Value, show
from simulator.history import History, Secrets
from simulator.kernel import Program
from simulator.narratives.story import Sentence
from simulator.narratives.wording import PHRASES

_MOST_LISTED = 3
_LONGEST_QUOTE = 120


class Teller:
    def __init__(self, program: Program, history: History) -> None:
        self.program = program
        self.design = program.design
        self.history = history
        self.secrets = Secrets(program, history)

    def words(self, key: str, **parts: object) -> str:
        english, chinese = PHRASES[key]
        return (chinese if self.design.language == "zh" else english).format(**parts)

    def sentence(self, step: int, key: str, **parts: object) -> Sentence:
        return Sentence(self.words(key, **parts), step)

    def quote(self, text: str) -> str:
        text = self.secrets.text(text)
        return self.words("quoted", text=text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…")

    def name(self, section: Section, part_id: str) -> str:
        return self.words("quoted", text=self.design.label_of(section, part_id))

    def state(self, state_id: str) -> str:
        return self.name("states", state_id)

    def event(self, event: str, state_id: str | None = None) -> str:
        return self.words("quoted", text=self.design.event_label(event, state_id))

    def times(self, count: int) -> str:
        return self.words({1: "once", 2: "twice"}.get(count, "times"), count=count)

    def listed(self, items: Iterable[str]) -> str:
        shown = list(dict.fromkeys(items))
        if len(shown) > _MOST_LISTED + 1:
            shown[_MOST_LISTED:] = [self.words("more", count=len(shown) - _MOST_LISTED)]
        front = self.words("comma").join(shown[:-1])
        return self.words("and").join(filter(None, [front, *shown[-1:]]))

    def aside(self, text: str) -> str:
        return self.words("aside", text=text) if text else ""

    def values(self, values: dict[str, Value]) -> str:
        """In brackets, or nothing when there are none."""
        pairs = [
            f"{describe(self.design, name)}: {show(value)[:_LONGEST_QUOTE] or self.words('nothing')}"
            for name, value in self.secrets.values(values).items()
        ]
        return self.aside(self.words("comma").join(pairs))
