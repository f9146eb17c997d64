"""Masking a secret that is given before it is asked for. It is asked for when its turn comes."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from designer.model.value_checks import VariableLimits, value_error
from designer.text.folding import fold
from designer.values import MASK
from simulator.export.langgraph.agent.runtime.declarations import Variable
from simulator.kernel.context import Context
from simulator.kernel.definition import AgentDefinition
from simulator.kernel.lookups import still_to_collect
from simulator.kernel.masking import asks_for_a_secret
from simulator.nlu.entities.secret_shapes import CODES, NEAR, spellings_of, unnamed_codes

_ANY_CODE = Variable(pattern=".*")


def is_private(context: Context, reply: dict[str, Any]) -> bool:
    """Whether the reply answers a secret's question, or is known to give a secret."""
    agent, moment = context.program, context.moment
    given = [name for key in ("values", "unsure") if isinstance(reply.get(key), dict) for name in reply[key]]
    if not agent.secrets.isdisjoint([*given, *still_to_collect(agent, moment)[:1]]):
        return True
    return not moment.question and asks_for_a_secret(context.node, moment.variables, agent.secrets)


def without_unasked_secrets(agent: AgentDefinition, text: str, missing: Sequence[str]) -> str:
    for start, end in list(_secret_spans(agent, text, missing)):
        text = text[:start] + "\0" * (end - start) + text[end:]
    return re.sub("\0+", MASK, text)


def _secret_spans(agent: AgentDefinition, text: str, missing: Sequence[str]) -> Iterator[tuple[int, int]]:
    secrets, folded = sorted(agent.secrets & agent.collected), fold(text)
    if not secrets:
        return
    names = (
        each for name in secrets for each in (agent.lines.labels.get(name, name), name.replace("_", " "))
    )
    named = f"(?<![a-z])(?:{'|'.join(re.escape(fold(name)) for name in names)})(?![a-z])"

    # What is called a secret, as in "my password is ...", and a code soon after a secret's name.
    for found in re.finditer(rf"{named} ?(?:is |[:=是为]) ?([!-~]*[!-+/-~])", folded):
        yield found.span(1)
    for found in (found for pattern in CODES for found in re.finditer(pattern, folded)):
        if re.search(rf"{named}[^0-9,.;]*$", folded[: found.start()][-NEAR:]):
            yield found.span()

    # What has a secret's shape, or any code's if a secret is named, unless it answers the open question.
    shapes = [_ANY_CODE] if re.search(named, folded) else [agent.variables[name] for name in secrets]
    asked_for = [agent.variables[name] for name in missing if name not in secrets]
    for start, end in unnamed_codes(text, folded, shapes):
        if not any(_answers(variable, text[start:end], text) for variable in asked_for):
            yield start, end


def _answers(variable: VariableLimits, code: str, text: str) -> bool:
    spellings = spellings_of(code)
    if variable.type in ("number", "money"):
        return any(each.isdecimal() and not value_error(variable, Decimal(each)) for each in spellings)
    is_plain_text = variable.type == "text" and not variable.pattern
    return code == text.strip() if is_plain_text else any(not value_error(variable, s) for s in spellings)
