"""Which lines of a procedure are its steps, and which are the titles of groups."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.procedure.lines import NUMBER, PATH, Line, number_of, pattern, shortened
from designer.importers.procedure.sections import Sections, sections_of, with_cases_as_bullets
from designer.importers.procedure.sentences import read_lead_in, read_sentence, sentences_of

MAX_STEPS = 300

CLOSES = pattern(
    r"\b(?:close|resolve|end)\b.{0,12}\b(?:ticket|case|call|chat|incident|request)|\bwrap[ -]up"
    r"|^clos(?:e|ing|ure)\W*$|\bthank (?:the|them)|关闭工单|工单关闭"
    r"|[结关]单|结案|归档|结束(?:通话|对话|服务)"
)
_POLICY = pattern(r"\bpolic(?:y|ies)\b|\brules\b|政策|规则|规定")
_REQUEST = pattern(
    r"(?:cancel|modif|chang|return|exchang|refund|book|renew|upgrad|replac|reschedul)|取消|修改|变更|退[货款票订]|换货"
    r"|改签|预[订约]|续费"
)
_OUTER = ("han", "chapter")
_TITLED = re.compile(rf"({PATH})\s*({NUMBER}|[a-z]\b)", re.IGNORECASE)

_Role = Callable[[Line], bool]


@dataclass(eq=False)
class Group:
    line: Line
    number: str = ""
    # One of several ways to go, as “Path 2” is, and not the next phase.
    is_alternative: bool = False

    @property
    def title(self) -> str:
        return self.line.text


@dataclass(eq=False)
class Step:
    line: Line
    group: Group | None
    body: list[Line] = field(default_factory=list)
    # It stands outside the numbered steps, and says when to hand over.
    is_a_rule: bool = False


@dataclass
class Outline:
    title: str = ""
    steps: list[Step] = field(default_factory=list)
    left_out: list[tuple[int, str]] = field(default_factory=list)
    # The runs of lines that are in no step, group or title.
    unused: list[list[Line]] = field(default_factory=list)


def outline_of(lines: list[Line]) -> Outline:
    outline, lines = Outline(), with_cases_as_bullets(lines)
    if _has_title(lines):
        outline.title = lines.pop(0).text
    sections = sections_of(lines)
    # The steps themselves may stand under a title such as “Overview”.
    if not _roles(sections.body, Outline()):
        sections = Sections(lines)
    _find_steps(sections.body, outline)
    used = _lines_in(outline.steps)
    rules = [*sections.escalations]
    used |= {_key(line) for rule in rules for line in rule}
    rules += _escalation_rules([line for line in lines if _key(line) not in used])
    # Whether to escalate is decided once the work is done, but before the case is closed.
    place = len(outline.steps) - (len(outline.steps) > 1 and bool(CLOSES.search(outline.steps[-1].line.text)))
    outline.steps[place:place] = [Step(rule[0], None, rule[1:], is_a_rule=True) for rule in rules]
    if len(outline.steps) > MAX_STEPS:
        raise InputError(
            tr(
                "Line {line}: the most steps is {most}.",
                line=outline.steps[MAX_STEPS].line.place,
                most=MAX_STEPS,
            )
        )
    used = _lines_in(outline.steps)
    runs = (list(run) for is_used, run in groupby(lines, lambda line: _key(line) in used) if not is_used)
    outline.unused = [part for run in runs for part in _by_heading(run)]
    return outline


def _key(line: Line) -> tuple[int, str]:
    return line.place, line.text


def _lines_in(steps: list[Step]) -> set[tuple[int, str]]:
    titles = [step.group.line for step in steps if step.group]
    return {_key(line) for line in [*titles, *(line for step in steps for line in (step.line, *step.body))]}


def _by_heading(lines: list[Line]) -> list[list[Line]]:
    parts: list[list[Line]] = []
    for line in lines:
        if line.heading or not parts:
            parts.append([])
        parts[-1].append(line)
    return parts


def _find_steps(lines: list[Line], outline: Outline) -> None:
    if not (roles := _roles(lines, outline)):
        raise InputError(
            tr(
                "No steps were found in this text. Start each step on a line of its own with a "
                "number, such as “1.”, “Step 1” or “第一步”."
            )
        )
    is_step, is_group = roles
    requests = _requests(lines) if _POLICY.search(outline.title) else []
    group: Group | None = None
    step: Step | None = None
    for line in lines:
        if line in requests:
            group, step = Group(line, is_alternative=True), None
        elif group and line.heading and line.heading <= group.line.heading and is_step(line):
            group = None
        if is_step(line) or (line in requests and not any(each.style for each in lines)):
            outline.steps.append(step := Step(line, group))
        elif line in requests:
            continue
        elif is_group(line) and not (step and 0 < step.line.heading < line.heading):
            group, step = _group(line), None
        elif step:
            step.body.append(line)


def _requests(lines: list[Line]) -> list[Line]:
    """The headings of a policy that each cover one kind of request, if it has several."""
    found = [line for line in lines if line.heading and not line.style and _REQUEST.match(line.text)]
    top = [line for line in found if line.heading == min(each.heading for each in found[:MAX_STEPS])]
    return top if len(top) > 1 else []


def _escalation_rules(lines: list[Line]) -> list[list[Line]]:
    """The lines outside any step that say when to hand over, each with its list of cases."""
    rules = []
    for count, line in enumerate(lines):
        if line.verbatim:
            continue
        if lead_in := read_lead_in(line.text):
            cases = [] if lead_in.cases else takewhile(lambda each: each.bullet, lines[count + 1 :])
            rules.append([line, *cases])
        elif any(
            (sentence := read_sentence(text, ())).condition
            and sentence.jump
            and sentence.jump.way == "escalate"
            for text in sentences_of(line.text)
        ):
            rules.append([line])
    return rules


def _has_title(lines: list[Line]) -> bool:
    if (
        len(lines) < 2
        or lines[0].number
        or lines[0].bullet
        or lines[0].verbatim
        or _TITLED.match(lines[0].text)
    ):
        return False
    if level := lines[0].heading:
        return all(line.heading > level for line in lines[1:] if line.heading)
    return shortened(lines[0].text, 80) == lines[0].text and not lines[0].text.endswith(tuple(".。"))


def _roles(lines: list[Line], outline: Outline) -> tuple[_Role, _Role] | None:
    """Predicates for step lines and group lines, chosen by the clearest step markers that the text has."""

    def is_title(line: Line) -> bool:
        named = line.is_plain and _TITLED.match(line.text) and not line.text.endswith(tuple(".。"))
        return bool(line.heading or named)

    if any(line.style == "step" for line in lines):
        return lambda line: line.style == "step", lambda line: is_title(line) or line.style in _OUTER
    numbered = [line for line in lines if line.style]
    # A lone “4. Procedure” is the title of the list under it.
    if len(numbered) > 1 or (numbered and not numbered[0].heading) or (numbered and len(lines) == 1):
        outer = {line for line in numbered if line.heading or line.style in _OUTER}
        inner = [line for line in numbered if line not in outer]
        margin = min((line.indent for line in inner), default=0)
        style = next((line.style for line in inner if line.indent == margin), "")
        # Numbers are often set flush right, so one space does not make a sub-step.
        steps = {
            line
            for line in inner
            if line.style == style and (line.indent <= margin + 1 or "." in line.number)
        }
        marks = [line for line in numbered if line in outer or line in steps]
        parents = {a for a, b in pairwise(marks) if a in outer and (b in steps or b.heading > a.heading > 0)}
        steps |= outer - parents
        return steps.__contains__, lambda line: is_title(line) or line in parents
    headings = [line for line in lines if line.heading]
    if len(headings) > 1 or (numbered and not any(line.bullet for line in lines)):
        outline.left_out.append(
            (headings[0].place, tr("no step is numbered, so the headings are joined in the order written."))
        )
        parents = {a for a, b in pairwise(headings) if b.heading > a.heading}
        return lambda line: bool(line.heading) and line not in parents, parents.__contains__
    bullets = [line for line in lines if line.bullet]
    if len(bullets) > 1:
        margin = min(line.indent for line in bullets)
        return lambda line: line.bullet and line.indent == margin, is_title
    return None


def _group(line: Line) -> Group:
    if titled := _TITLED.match(line.text):
        return Group(line, number_of(titled[2]).lower(), titled[1].lower() not in ("section", "part"))
    return Group(line, line.number)
