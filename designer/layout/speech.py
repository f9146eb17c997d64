"""What the agent says at a box, as the box quotes it."""

import re

from designer.expressions.templates import holes
from designer.layout.text_metrics import CAPTION_SIZE, Lettering, letter
from designer.model import Design, State
from designer.values import leaves, show

WIDEST = 170
_LONGEST = 1000
_PATH = re.compile(r"\w+(?:\.\w+)*")


def secret_texts(design: Design) -> re.Pattern[str] | None:
    """Matches the values that the design itself gives to its secret variables."""
    given = [[each.initial, each.examples] for each in design.variables.values() if each.secret]
    texts = {show(value) for value in leaves(given) if not isinstance(value, bool)} - {""}
    either = "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
    return re.compile(f"(?<![0-9A-Za-z])(?:{either})(?![0-9A-Za-z])") if texts else None


def said_at(design: Design, state: State, secrets: re.Pattern[str] | None) -> str:
    """The line with labels in its holes. Empty if it adds nothing to the box's label."""
    wording = state.say or _only_prompt(design, state)
    pieces, done = [], 0
    for start, end in holes(wording):
        pieces += [_unescaped(wording[done:start]), _named(design, wording[start:end].strip())]
        done = end
    text = " ".join("".join([*pieces, _unescaped(wording[done:])]).split())
    if text in (" ".join(state.label.split()), "{…}"):
        return ""
    return (secrets.sub("••••", text) if secrets else text)[:_LONGEST]


def _only_prompt(design: Design, state: State) -> str:
    """A question for one detail may leave its words to that variable."""
    asked = (
        design.variables.get(state.collect[0]) if state.kind == "ask" and len(state.collect) == 1 else None
    )
    return asked.prompt if asked else ""


def _unescaped(text: str) -> str:
    return text.replace("{{", "{").replace("}}", "}")


def _named(design: Design, expression: str) -> str:
    """Anything but a name is left out: it is hard to read, and may test a secret against its value."""
    if not _PATH.fullmatch(expression):
        return "…"
    first, *fields = expression.split(".")
    owner = [] if fields and first in ("rules", "tables") else [design.label_of("variables", first)]
    return " ".join([*owner, *(field.replace("_", " ") for field in fields)])


def quoted(text: str, widest: float, most_lines: int) -> Lettering:
    """In quotation marks, and cut short where there is no more room."""
    if not text or most_lines < 1:
        return Lettering((), 0, 0)
    return letter(f"“{text}”", CAPTION_SIZE, round(widest), most_lines, cut="…”")
