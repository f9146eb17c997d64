"""A step's sentences, nested under the conditions that they depend on."""

from collections.abc import Container
from dataclasses import dataclass, field

from designer.i18n import tr
from designer.importers.procedure.outline import Step, shortened
from designer.importers.procedure.sentences import (
    GOES_SOMEWHERE,
    MENTIONS_A_PLACE,
    Jump,
    read_sentence,
    sentences_of,
)

_DEEPEST = 12


@dataclass
class Branch:
    place: int
    # Empty for “otherwise”.
    condition: str = ""
    actions: list[str] = field(default_factory=list)
    jump: Jump | None = None
    branches: list["Branch"] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(1 + inner.size for inner in self.branches)


def branches_of(step: Step, titles: Container[str], left_out: list[tuple[int, str]]) -> Branch:
    root = Branch(step.line.place)
    # The conditions that are still open, each with the depth of its line.
    opened = [(-1, root)]
    for line in [step.line, *step.body]:
        depth = 0 if line is step.line else line.indent + (not line.is_plain)
        while opened[-1][0] >= depth:
            opened.pop()
        parent = current = opened[-1][1]
        for text in sentences_of(line.text):
            sentence = read_sentence(text, titles)
            if sentence.condition is not None:
                parent.branches.append(current := Branch(line.place, sentence.condition))
            elif current.jump:
                current = parent
            if sentence.action:
                current.actions.append(sentence.action)
            if sentence.jump and current.jump:
                left_out.append(
                    (line.place, tr("“{text}” has no condition, so it is no arrow.", text=shortened(text)))
                )
            elif sentence.jump:
                current.jump, current.place = sentence.jump, line.place
            elif MENTIONS_A_PLACE.search(text):
                left_out.append(
                    (line.place, tr("“{text}” names another step, but is only a note.", text=shortened(text)))
                )
            elif sentence.condition is not None and GOES_SOMEWHERE.match(sentence.action):
                left_out.append(
                    (
                        line.place,
                        tr(
                            "“{action}” names no step, so it is a new box.", action=shortened(sentence.action)
                        ),
                    )
                )
        # The bullets after a whole sentence at the margin are the step's own, and not that sentence's.
        governs = not current.jump and (depth > 0 or not current.actions or line.text.endswith((":", "：")))
        if current is not parent and governs and len(opened) < _DEEPEST:
            opened.append((depth, current))
    return root
