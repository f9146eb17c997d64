"""Reads "User:" and "Agent:" lines into dialogues."""

import re
from dataclasses import dataclass, field

from designer.errors import InputError
from designer.i18n import tr
from designer.text.normalize import sameness_keys
from designer.values import shortened
from simulator.kernel import MAX_MESSAGE_LENGTH

MAX_LENGTH, MAX_LINES = 20_000, 120

_USERS = re.compile(  # not shown
    r"(?:user|customer|caller|client|patient|guest|visitor|member|human|me|u|c"
    r"|用户|客户|顾客|客人|患者|病人|访客|买家|住户|市民|我) ?\d*",
    re.I,
)
_AGENTS = re.compile(  # not shown
    r"agent|(?:chat)?bot|assistant|ai|system|ivr|a|b"
    r"|(?:智能)?(?:客服|助手|助理)|机器人|智能体|坐席|座席|系统|代理",
    re.I,
)
# List marks, numbers and time stamps come before the speaker, and Markdown's bold around it.
_SPOKEN = re.compile(
    r"(?:[-*•>]\s+|\d+[.)、]\s*|[\[(]?\d\d?:\d\d(?::\d\d)?[\])]?\s*){0,3}[*_]*"
    r"(?:[\[【](?P<bracketed>[^\]】]{1,20})[\]】]\s*[:：]?"
    r"|(?P<plain>[^:：\t*_.,!?。，！？]{1,20}?)[*_]* *[:：\t])"
    r"[*_]*\s*(?P<text>.*)"
)
_BREAK = re.compile(r"[-=*_—]{3,}|#+\s*(?P<title>.*)")
_DIRECTION = re.compile(r"[\[(（【].*[\])）】]")
_QUOTES = {'"': '"', "“": "”", "「": "」"}


@dataclass
class Exchange:
    """What the user says, and the agent's lines after it."""

    user: str
    line_number: int
    agent: list[str] = field(default_factory=list)


@dataclass
class Dialogue:
    title: str = ""
    opening: list[str] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)
    # Such as "(looks up the order)". Nobody says them.
    directions: list[str] = field(default_factory=list)

    @property
    def latest_agent_lines(self) -> list[str]:
        return self.exchanges[-1].agent if self.exchanges else self.opening

    def begins_with(self, text: str) -> bool:
        first = self.opening or [each.user for each in self.exchanges]
        return bool(self.exchanges) and is_the_same_line(first[0], text)


def is_the_same_line(one: str, other: str) -> bool:
    return not set(sameness_keys(one)).isdisjoint(sameness_keys(other))


def read_dialogues(text: str) -> list[Dialogue]:
    """A rule, a heading, or an empty line before the first line again, starts another."""
    lines = [line.strip().lstrip("\ufeff") for line in text.replace("\xa0", " ").splitlines()]
    if len(text) > MAX_LENGTH or sum(map(bool, lines)) > MAX_LINES:
        raise InputError(
            tr(
                "A dialogue can have {lines} lines and {length:,} characters at most. Add it in parts.",
                lines=MAX_LINES,
                length=MAX_LENGTH,
            )
        )
    is_the_user = _speakers(lines)
    dialogues, last_was_user = [Dialogue()], False
    for number, line in enumerate(lines, 1):
        dialogue, (speaker, said) = dialogues[-1], _split(line)
        follows_a_gap = number > 1 and not lines[number - 2]
        if not line:
            continue
        if speaker in is_the_user:
            if follows_a_gap and dialogue.begins_with(said):
                dialogues.append(dialogue := Dialogue())
            last_was_user = is_the_user[speaker]
            _add(dialogue, last_was_user, said, number)
        elif found := _BREAK.fullmatch(line):
            dialogues.append(Dialogue(found["title"] or ""))
        elif _DIRECTION.fullmatch(line):
            dialogue.directions.append(line)
        elif not (dialogue.opening or dialogue.exchanges) or (follows_a_gap and _is_a_title(line)):
            dialogues.append(Dialogue(line.rstrip(":：")))
        elif last_was_user:
            _add(dialogue, True, line, number)
        else:
            earlier = dialogue.latest_agent_lines
            earlier.append(f"{earlier.pop()}\n{line}" if earlier else line)
    if spoken := [each for each in dialogues if each.exchanges]:
        return spoken
    raise InputError(tr("No line starts with “User:”. Start each line with “User:” or “Agent:”."))


def _is_a_title(line: str) -> bool:
    return not re.search(r"[.!?。！？]$", line)


def _split(line: str) -> tuple[str, str]:
    if not (found := _SPOKEN.fullmatch(line)):
        return "", line
    said = found["text"].strip()
    is_quoted = len(said) > 1 and _QUOTES.get(said[0]) == said[-1] and said[-1] not in said[1:-1]
    return (found["bracketed"] or found["plain"]).strip().casefold(), said[1:-1] if is_quoted else said


def _speakers(lines: list[str]) -> dict[str, bool]:
    """Whether each is the user. If only one side has a usual name, the commonest other name is the other."""
    names = [name for name, _ in map(_split, lines) if name]
    known = {
        name: bool(_USERS.fullmatch(name))
        for name in names
        if _USERS.fullmatch(name) or _AGENTS.fullmatch(name)
    }
    if known.keys() == {"a", "b"}:
        known = {}
    others, sides = [name for name in names if name not in known], set(known.values())
    if len(sides) == 1 and others:
        known[max(others, key=others.count)] = not sides.pop()
    elif not sides and len(set(names)) > 1:
        first, second, *_ = dict.fromkeys(names)
        raise InputError(
            tr(
                "It is not clear whether “{first}” or “{second}” is the user. "
                "Start each line with “User:” or “Agent:”.",
                first=first,
                second=second,
            )
        )
    return known


def _add(dialogue: Dialogue, is_the_user: bool, said: str, number: int) -> None:
    if not said:
        return
    if _DIRECTION.fullmatch(said):
        dialogue.directions.append(said)
    elif not is_the_user:
        dialogue.latest_agent_lines.append(said)
    else:
        if dialogue.exchanges and not dialogue.exchanges[-1].agent:
            dialogue.exchanges[-1].user += f" {said}"
        else:
            dialogue.exchanges.append(Exchange(said, number))
        if len(dialogue.exchanges[-1].user) > MAX_MESSAGE_LENGTH:
            raise InputError(
                tr(
                    "Line {number}: “{text}” is longer than the {most:,} characters that a user can send.",
                    number=number,
                    text=shortened(said, 30),
                    most=MAX_MESSAGE_LENGTH,
                )
            )
