"""The words that a design itself uses, which are therefore unlikely to be part of a value."""

import re
from functools import cached_property

from designer.model import Design
from designer.text.folding import fold
from designer.text.lexicon import stem
from designer.text.normalize import name_as_words
from designer.values import show
from simulator.nlu.entities.cues import content_words
from simulator.nlu.entities.free_text.fields import TextField, subject_words
from simulator.nlu.entities.picks.offers import stems_of


class Vocabulary:
    def __init__(self, design: Design, fields: dict[str, TextField]) -> None:
        self._design, self._fields = design, fields

    @cached_property
    def topic_words(self) -> frozenset[str]:
        """What it talks about in its questions, labels and intents."""
        design = self._design
        texts = [state.say for state in design.flow.states.values() if state.kind == "ask"]
        texts += [f"{name_as_words(n)}, {v.label}, {v.prompt}" for n, v in design.variables.items()]
        texts += [example for intent in design.intents.values() for example in intent.examples]
        # A capitalised word in an example is somebody's value, and not what the design is about.
        plain = (
            word for text in texts for at, word in enumerate(text.split()) if not (at and word.istitle())
        )
        values = " ".join(example for field in self._fields.values() for example in field.examples)
        return subject_words(fold(" ".join(plain))) - subject_words(fold(values))

    @cached_property
    def request_words(self) -> frozenset[str]:
        """The stems that speak of the business at large, and so point at no item unasked."""
        design = self._design
        texts = [task.label for task in design.tasks.values()]
        for intent in design.intents.values():
            seen: set[str] = set()
            for example in map(fold, intent.examples):
                texts += [word for word in stems_of(example) if word in seen]
                seen |= stems_of(example)
        return frozenset(stem(word) for word in content_words(fold(" ".join(texts))))

    @cached_property
    def stems(self) -> frozenset[str]:
        design = self._design
        texts = [example for intent in design.intents.values() for example in intent.examples]
        # A capitalised word in an example is somebody's value.
        texts = [re.sub(r" [A-Z]\w+", "", text) for text in texts]
        for name, each in design.variables.items():
            texts += [name, each.label, each.prompt, *map(show, each.options)]
        return stems_of(fold(" ".join(texts)))
