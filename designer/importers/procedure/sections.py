"""The usual sections of a procedure that are not its steps: purpose, scope, and when to escalate."""

from dataclasses import dataclass, field, replace

from designer.importers.procedure.lines import Line, narrowed, pattern
from designer.importers.procedure.sentences import read_lead_in

_ASIDES = (  # not shown
    r"purpose|objectives?|scope|overview|introduction|background|summary|audience|applicability|definitions?"
    r"|glossary|roles|responsibilit(?:y|ies)|pre-?requisites?|before you (?:begin|start)|requirements"
    r"|(?:required )?tools(?: required| needed)?|references?|related \w+|see also|(?:table of )?contents"
    r"|(?:revision|version|change|document) (?:history|log|control)|appendix(?: \w)?|notes|tips"
    r"|symptoms|metrics"
    r"|目的|目标|(?:适用)?范围|概述|简介|背景|总则|附则|术语|定义|(?:岗位)?职责(?:分工)?|权责|前提条件|注意事项"
    r"|(?:相关|参考|引用|支持性?)(?:文件|资料|文档|记录|表单)|(?:修订|版本|变更)(?:记录|历史)|附[件录]|目录"
)
_ASIDE = pattern(rf"(?:{_ASIDES})(?:(?: and | & |[与和及、])(?:{_ASIDES}))?\s*(?::(?P<rest>.*))?")
_STEPS = pattern(
    r"(?:(?:the|detailed|resolution|troubleshooting) )?(?:procedures?|process|steps|instructions|workflow)"
    r"(?: steps)?:?|(?:工作|操作|处理|作业|办理|具体)?(?:流程|程序|步骤|内容):?"
)
ESCALATION = pattern(
    r"escalations?(?: (?:path|process|procedure|policy|steps|guidelines|matrix))?\b\s*(?::|$)"
    r"|(?:问题|工单|异常)?(?:升级|上报)(?:处理|流程|机制|路径|规则)\s*(?::|$)"
)


@dataclass
class Sections:
    body: list[Line] = field(default_factory=list)
    # Each is a title and the lines under it.
    escalations: list[list[Line]] = field(default_factory=list)


def sections_of(lines: list[Line]) -> Sections:
    """Lines that are in neither part are asides."""
    sections = Sections()
    # Where steps are called steps, no other numbered line can be mistaken for one.
    has_named_steps = any(line.style == "step" for line in lines)
    count = 0
    while count < len(lines):
        line, text = lines[count], narrowed(lines[count].text)
        last_number = next((each for each in reversed(sections.body[-200:]) if each.style), None)
        aside = _ASIDE.fullmatch(text) if not line.bullet and not has_named_steps else None
        is_under_a_step = line.heading and any(
            each.style == "step" and 0 < each.heading < line.heading for each in lines[count + 1 :][:200]
        )
        stands_apart = (line.heading and not line.style and not is_under_a_step) or (
            line.style != "step" and _is_a_chapter(line, lines)
        )
        if aside and (stands_apart or line.style or not (aside["rest"] or last_number)):
            count = _end_of(lines, count, last_number)
        elif stands_apart and (ESCALATION.match(text) or read_lead_in(line.text)):
            end = _end_of(lines, count, last_number)
            sections.escalations.append(lines[count:end])
            count = end
        else:
            is_title = (
                _STEPS.fullmatch(text) and not line.heading and not line.bullet and line.style != "step"
            )
            sections.body.append(replace(line, heading=2) if is_title and not has_named_steps else line)
            count += 1
    return sections


def with_cases_as_bullets(lines: list[Line]) -> list[Line]:
    """A numbered list under “Escalate if:” holds conditions, which must not be taken for steps."""
    changed, due = [], 0
    for line in lines:
        if due and line.number == str(due) and line.style != "step" and not line.heading:
            changed.append(replace(line, style="", number="", bullet=True, indent=line.indent + 2))
            due += 1
        else:
            changed.append(line)
            lead_in = None if line.verbatim else read_lead_in(line.text)
            due = int(bool(lead_in and not lead_in.cases))
    return changed


def _is_a_chapter(line: Line, lines: list[Line]) -> bool:
    """Whether it is numbered alongside a section such as “1. Purpose”."""
    if not line.style or not (ESCALATION.match(narrowed(line.text)) or read_lead_in(line.text)):
        return False
    return any(_are_peers(line, other) and _STEPS.fullmatch(narrowed(other.text)) for other in lines)


def _are_peers(one: Line, other: Line) -> bool:
    def rank(line: Line) -> tuple[str, int, int, int]:
        return line.style, line.number.count("."), line.heading, line.indent // 2

    return rank(one) == rank(other)


def _end_of(lines: list[Line], start: int, last_number: Line | None) -> int:
    title = lines[start]
    for count in range(start + 1, len(lines)):
        line, text = lines[count], narrowed(lines[count].text)
        if line.heading and (not title.heading or line.heading <= title.heading):
            return count
        if line.style == "step" or (not line.bullet and _STEPS.fullmatch(text)):
            return count
        if not title.heading and (_follows(line, title) or ESCALATION.match(text)):
            return count
        if last_number and _follows(line, last_number) and not _follows(line, lines[count - 1]):
            return count
    return len(lines)


def _follows(line: Line, before: Line) -> bool:
    numbers = [each.number.removesuffix(".0").rpartition(".")[2] for each in (before, line)]
    are_numbers = bool(line.style) and all(map(str.isdecimal, numbers))
    return are_numbers and _are_peers(line, before) and int(numbers[1]) == int(numbers[0]) + 1
