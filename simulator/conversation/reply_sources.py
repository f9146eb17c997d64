"""Traces a reply back to the wording in the design that produced it, and shows it in a later wording.

A trace keeps only the text that was said, so the source is the wording in reach that fits it most closely.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from designer.expressions import Template, compile_template, escape
from designer.model import Design
from designer.model.repair import Rewording
from simulator.conversation.history import Entry, History
from simulator.kernel import Context, Program, carry_over
from simulator.kernel.trace import Entered, Missed, Repaired, Said

# The built-in lines that a repair's own wording replaces, under the repair's name.
_REPLACEABLE = ("hold_on", "correction", "switch", "queue", "drop")
_MOST_STEPS_REPEATED = 20
_BUILT_IN_HOLE = re.compile(r"\{\w+\}")
_SENTENCE = re.compile(r".+?(?:[.!?。！？]\s*|$)")


@dataclass(frozen=True)
class Source:
    kind: Literal["say", "label", "why", "reprompt", "prompt", "repair", "answer", "reminder"]
    # The id of the state, variable, repair or knowledge entry.
    owner: str = ""
    # For a reprompt: which miss in a row it answers.
    miss: int = 1

    @property
    def is_plain_text(self) -> bool:
        return self.kind in ("label", "answer")

    def wording_in(self, design: Design) -> str | None:
        """As a template. Empty where the agent has a built-in line, and None if the owner has gone."""
        match self.kind:
            case "prompt":
                return variable.prompt if (variable := design.variables.get(self.owner)) else None
            case "answer":
                return escape(entry.answer) if (entry := design.knowledge.get(self.owner)) else None
            case "reminder":
                return resume.reminder if (resume := design.settings.resume) else None
            case "repair":
                setting = next((each for name, each in design.repair.items() if name == self.owner), True)
                return setting.say if isinstance(setting, Rewording) else "" if setting else None
        if (state := design.flow.states.get(self.owner)) is None:
            return None
        if self.kind == "reprompt":
            return state.reprompt[: self.miss][-1] if state.reprompt else ""
        return {"say": state.say, "why": state.why, "label": escape(state.label or self.owner)}[self.kind]


@dataclass(frozen=True)
class Traced:
    source: Source
    # What each hole of the wording was filled with.
    fillings: dict[str, str]
    # For a built-in line: what a wording of the design's own can start from.
    built_in: str = ""
    # What the agent added after the wording.
    rest: str = ""


def trace_reply(program: Program, history: History, number: int) -> Traced | None:
    """None for a line that the design cannot reword, such as a list of items or a model's own words."""
    entry = history.entries[number]
    said, state = entry.happening, history.state_at(entry.step)
    if isinstance(said, Entered):
        return Traced(Source("label", said.state), {})
    if not isinstance(said, Said) or not said.text or said.items or said.placeholder is not None:
        return None
    earlier = [each.happening for each in history.entries[max(number - 2, 0) : number]]
    match earlier:
        case [*_, Missed(count=miss)] if program.nodes[state].reprompts:
            return _fitted(program, Source("reprompt", state, miss), said.text)
        case [Missed(count=miss), Repaired(name="rephrase")]:
            opening = _fitted(program, Source("repair", "rephrase"), said.text, goes_on=True)
            return opening or Traced(Source("reprompt", state, miss), {}, said.text)
    own = (_fitted(program, source, said.text) for source in _in_reach(program, history, entry, said.text))
    fits = [(len(said.text) - sum(map(len, each.fillings.values())), each) for each in own if each]
    return max(
        [*fits, *_built_in_fits(program, state, said.text)], key=lambda fit: fit[0], default=(0, None)
    )[1]


def in_new_words(program: Program, history: History, number: int, traced: Traced, wording: str) -> str:
    """A hole that the reply had keeps its filling. Any other is filled as at the end of that turn."""
    moment = carry_over(program, history.records[history.entries[number].record].moment).moment
    context, text = Context(program, moment), ""
    for piece in compile_template(program.compiler, wording).pieces:
        if isinstance(piece, str):
            text += piece
        elif piece.source in traced.fillings:
            text += traced.fillings[piece.source]
        else:
            text += "…" if piece.error else context.words(Template(piece.source, [piece]))
    return text + traced.rest


def _in_reach(program: Program, history: History, entry: Entry, text: str) -> Iterator[Source]:
    happenings = history.records[entry.record].happenings
    repeats = any(isinstance(each, Repaired) and each.name == "repeat" for each in happenings)
    steps = history.steps[max(entry.step - (_MOST_STEPS_REPEATED if repeats else 1), 0) : entry.step]
    for node in filter(None, (program.nodes.get(step.state) for step in reversed(steps))):
        yield Source("say", node.id)
        yield from (Source("prompt", name) for name in node.collect)
        yield Source("why", node.id)
        yield from (Source("reprompt", node.id, miss + 1) for miss in range(len(node.reprompts)))
    yield from (Source("repair", name) for name in program.repairs)
    yield from (
        Source("answer", name) for name, each in program.design.knowledge.items() if each.answer == text
    )
    yield Source("reminder")


def _fitted(program: Program, source: Source, text: str, goes_on: bool = False) -> Traced | None:
    if not (wording := source.wording_in(program.design)):
        return None
    literals, holes = [""], []
    for piece in compile_template(program.compiler, wording).pieces:
        if isinstance(piece, str):
            literals[-1] += piece
        else:
            literals.append("")
            holes.append(piece.source)
    if (gaps := _gaps([*literals, ""] if goes_on else literals, text)) is None:
        return None
    traced = Traced(source, dict(zip(holes, gaps, strict=False)))
    return replace(traced, rest=gaps[-1]) if goes_on else traced


def _built_in_fits(program: Program, state: str, text: str) -> Iterator[tuple[int, Traced | None]]:
    """Those that cannot be reworded count too, so that a wording that is only a hole does not claim them."""
    sources = {name: Source("repair", name) for name in _REPLACEABLE}
    sources |= {"why": Source("why", state), "why_wait": Source("repair", "why")}
    questions = {kind: question for kind, (question, _) in program.lines.proposals.items()}
    for name, line in [*program.lines.lines.items(), *questions.items()]:
        literals = _BUILT_IN_HOLE.split(line)
        if name != "value" and _gaps(literals, text) is not None:
            fixed = "".join(each for each in _SENTENCE.findall(line) if not _BUILT_IN_HOLE.search(each))
            yield (
                sum(map(len, literals)),
                Traced(sources[name], {}, fixed.strip()) if name in sources else None,
            )


def _gaps(literals: Sequence[str], text: str) -> list[str] | None:
    """What stands between the literals, if the text consists of them in order."""
    if len(literals) == 1:
        return [] if text == literals[0] else None
    first, *middle, last = literals
    if not text.startswith(first) or not text[len(first) :].endswith(last):
        return None
    gaps, rest = [], text[len(first) : len(text) - len(last)]
    for literal in middle:
        if (at := rest.find(literal)) < 0:
            return None
        gaps.append(rest[:at])
        rest = rest[at + len(literal) :]
    return [*gaps, rest]
