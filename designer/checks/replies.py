"""Checks for replies that the channel cannot show, missing knowledge, and memory settings with no effect."""

from collections.abc import Iterator

from designer.analysis.channels import limit_violations
from designer.analysis.references import references_in
from designer.checks.finding import Finding, Fix, deleting, owner
from designer.edits import Place, place_of
from designer.expressions.syntax import tokenize
from designer.expressions.templates import holes
from designer.i18n import tr, tr_noop, trc
from designer.model import Design
from designer.model.repair import Rewording

_MEMORY = {
    "usual": tr_noop("{part} is set to offer the usual value, but no question asks for it."),
    "confirm_change": tr_noop("{part} is set to confirm a change, but no question asks for it."),
}


def unfit_replies(design: Design) -> Iterator[Finding]:
    lines: list[tuple[Place, str]] = [
        (("variables", n, "prompt"), v.prompt) for n, v in design.variables.items()
    ]
    for name, state in design.flow.states.items():
        lines.append(((*place_of("states", name), "say"), state.say))
        lines += [((*place_of("states", name), "reprompt"), line) for line in state.reprompt]
        lines.append(((*place_of("states", name), "why"), state.why))
    lines += [
        (("repair", n, "say"), each.say) for n, each in design.repair.items() if isinstance(each, Rewording)
    ]
    for place, line in lines:
        if line and (faults := limit_violations(design, design.settings.channel, _fixed_part(line))):
            reasons = trc("between clauses", "; ").join(faults)
            message = tr(
                "{part} has a line that does not fit: {reasons}.", part=owner(design, place), reasons=reasons
            )
            yield Finding("unfit_reply", "advice", place, message)


def _fixed_part(line: str) -> str:
    """A template without its placeholders."""
    for start, end in reversed(list(holes(line))):
        line = line[: start - 1] + line[end + 1 :]
    return line.replace("{{", "{").replace("}}", "}")


def missing_answers(design: Design) -> Iterator[Finding]:
    for name, entry in design.knowledge.items():
        if not entry.answer.strip():
            place = ("knowledge", name)
            message = tr(
                "{part} has no answer, so the agent has nothing to say to it.", part=owner(design, place)
            )
            yield Finding("no_answer", "warning", place, message, Fix(tr("Delete it"), deleting(place)))
    if design.knowledge:
        return
    for reference in references_in(design):
        if "answer_to" in reference.text and reference.place[0] != "scenarios":
            tokens = (token for source in reference.expressions for token in tokenize(source))
            if any(token.kind == "name" and token.value == "answer_to" for token in tokens):
                message = tr(
                    "{part} looks for an answer, but there is no knowledge yet.",
                    part=owner(design, reference.place),
                )
                yield Finding("no_knowledge", "warning", reference.place, message)
                return


def idle_memory(design: Design) -> Iterator[Finding]:
    collected = design.collected
    for name, variable in design.variables.items():
        for key, idle in _MEMORY.items():
            if getattr(variable, key) and name not in collected:
                place = ("variables", name, key)
                message = tr(idle, part=owner(design, place))
                yield Finding(
                    "never_asked", "warning", place, message, Fix(tr("Turn that off"), deleting(place))
                )
