"""A step's sentences, nested under the conditions that they depend on."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from designer.i18n import tr
from designer.importers.endings import ending_of_words, refuses
from designer.importers.procedure.lines import Line, narrowed, pattern, shortened
from designer.importers.procedure.outline import Step
from designer.importers.procedure.sections import ESCALATION
from designer.importers.procedure.sentences import (
    GOES_SOMEWHERE,
    MENTIONS_A_PLACE,
    Jump,
    LeadIn,
    Sentence,
    as_a_case,
    read_lead_in,
    read_sentence,
    read_sentences,
    sentences_of,
)

_DEEPEST = 12
UNRESOLVED = pattern(
    r"\b(?:still|persists?|continues|unresolved|none of|not the case)\b"
    r"|(?:\bnot|n't) (?:been |be )?(?:resolve|solve|fix|work|help)"
    r"|仍|依然|还是[不无没]|[未没不][有能]?解决|无法解决|无效"
)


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

    @property
    def escalates(self) -> bool:
        return bool(self.jump and self.jump.way == "escalate")

    def with_all_inner(self) -> Iterator["Branch"]:
        yield self
        for inner in self.branches:
            yield from inner.with_all_inner()


def branches_of(step: Step, titles: Collection[str], left_out: list[tuple[int, str]]) -> Branch:
    root = Branch(step.line.place)
    # The conditions that are still open, each with the depth of its line.
    opened = [(-1, root)]
    # A lead-in whose cases are on the lines to come, with its line.
    listing: tuple[LeadIn, Line] | None = None
    for line in [step.line, *step.body]:
        if line.verbatim:
            continue
        if listing and _is_a_case(line, listing[1], step):
            opened[-1][1].branches.append(_case(line, as_a_case(line.text), listing[0].does))
            continue
        listing = None
        depth = 0 if line is step.line else line.indent + (not line.is_plain)
        while opened[-1][0] >= depth:
            opened.pop()
        parent = current = opened[-1][1]
        texts, lead_in = _before_a_lead_in(line.text, titles)
        for count, sentence in enumerate(read_sentences(texts, titles, in_a_list=line is not step.line)):
            if sentence.condition == "" and not parent.branches:
                # With no “if” before it, it is the no to a check, or else goes on from the step before.
                sentence = replace(sentence, condition=None if line is step.line and not count else "no")
            if sentence.condition is not None:
                parent.branches.append(current := Branch(line.place, sentence.condition))
            elif current.jump and not (
                current is not parent and sentence.jump and sentence.jump.way == "end"
            ):
                # What is said after an escalation, such as “Attach the logs”, is part of it.
                if current is not parent and current.escalates and not sentence.jump:
                    continue
                current = parent
            if cause := _add(current, sentence, texts[count], line):
                left_out.append((line.place, cause))
        if lead_in:
            parent.branches += [_case(line, case, lead_in.does) for case in lead_in.cases]
            listing = None if lead_in.cases else (lead_in, line)
            continue
        # The bullets after a whole sentence at the margin are the step's own, and not that sentence's.
        announces = line.text.endswith((":", "："))
        governs = (announces or not current.jump) and (depth > 0 or not current.actions or announces)
        if current is not parent and governs and len(opened) < _DEEPEST:
            opened.append((depth, current))
    for inner in list(root.with_all_inner())[1:]:
        if not inner.jump and not inner.branches and any(map(refuses, inner.actions)):
            inner.jump = Jump("end", "", "")
    _settle_an_escalation_step(step, root)
    return root


def is_titled_escalation(step: Step) -> bool:
    return bool(ESCALATION.match(narrowed(step.line.text)))


def _before_a_lead_in(text: str, titles: Collection[str]) -> tuple[list[str], LeadIn | None]:
    """A line's sentences, up to one such as “Escalate if:”, which takes the rest of the line."""
    texts, start = sentences_of(text), 0
    for count, sentence in enumerate(texts):
        start = text.find(sentence, start)
        if read_lead_in(sentence, titles) and (lead_in := read_lead_in(text[start:], titles)):
            return texts[:count], lead_in
    return texts, None


def _is_a_case(line: Line, lead_in: Line, step: Step) -> bool:
    if read_lead_in(line.text) or read_sentence(line.text, ()).settles:
        return False
    if lead_in is step.line or lead_in.is_plain:
        return not line.is_plain or line.indent > lead_in.indent or line.place == lead_in.place + 1
    return line.indent > lead_in.indent


def _case(line: Line, condition: str, does: Sentence) -> Branch:
    return Branch(line.place, condition, [does.action] if does.action else [], does.jump)


def _add(branch: Branch, sentence: Sentence, text: str, line: Line) -> str | None:
    """Adds a sentence to a branch. Gives the reason if a way that it names becomes no arrow."""
    if sentence.action:
        branch.actions.append(sentence.action)
    if sentence.jump and branch.jump:
        if sentence.jump.way in ("end", branch.jump.way) and branch.jump.way in ("end", "escalate"):
            return None
        return tr("“{text}” has no condition, so it is no arrow.", text=shortened(text))
    if sentence.jump:
        branch.jump, branch.place = sentence.jump, line.place
    elif MENTIONS_A_PLACE.search(text):
        return tr("“{text}” names another step, but is only a note.", text=shortened(text))
    elif sentence.condition is not None and GOES_SOMEWHERE.match(sentence.action):
        return tr("“{action}” names no step, so it is a new box.", action=shortened(sentence.action))
    return None


def _settle_an_escalation_step(step: Step, root: Branch) -> None:
    """Under a title such as “Escalation”, the conditions say who is handed over. The others go on."""
    is_titled = is_titled_escalation(step)
    if not is_titled and not root.escalates:
        return
    handover = root.jump if root.escalates else Jump("escalate", "", re.split("[:：]", step.line.text)[0])
    cases = [inner for inner in root.branches if inner.condition]
    if is_titled and not cases:
        root.jump = handover
    elif is_titled or any(inner.escalates or UNRESOLVED.search(inner.condition) for inner in cases):
        root.jump = None
        for inner in cases:
            if not inner.jump and not inner.branches and ending_of_words(inner.condition) != "success":
                inner.jump = handover
