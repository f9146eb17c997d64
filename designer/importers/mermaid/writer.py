"""A design's flow as a Mermaid flowchart."""

import re
from collections.abc import Iterator
from itertools import count

from designer.analysis.labels import arrow_caption
from designer.errors import InputError
from designer.formats import read_design, write_design
from designer.i18n import speaking, tr, trc
from designer.importers.mermaid.labels import ANYWHERE, REAL_ID, START, TASK, TASK_START, spelled
from designer.importers.mermaid.reader import read_mermaid
from designer.model import Design

# In characters. Below this, the slow check of the sketch's file is skipped.
_SURELY_SMALL = 100_000
_PHRASES_SHOWN = 5
_SHAPES = {
    "step": '["{}"]',
    "ask": '[/"{}"/]',
    "call": '[["{}"]]',
    "wait": '{{{{"{}"}}}}',
    "task": '[("{}")]',
    "return": '>"{}"]',
    "end": '(["{}"])',
}
_PLAIN_ID = re.compile("[A-Za-z\u4e00-\u9fa5][A-Za-z0-9_\u4e00-\u9fa5]*")
# Mermaid finds these at the start of an id too, unless an ASCII letter, digit or underscore follows.
_KEYWORD = re.compile(
    r"(?:end|subgraph|graph|flowchart|style|linkStyle|classDef|class|click|call|href|default|direction"
    r"|interpolate|accTitle|accDescr|constructor|[vxo])\b",
    re.IGNORECASE | re.ASCII,
)


def write_mermaid(design: Design) -> str:
    """A file that could not be imported is never made."""
    text = _flowchart(design)
    try:
        sketch = read_mermaid(text).design
        # The sketch may outgrow a design file, since a question's label is also what it says.
        if len(text) > _SURELY_SMALL:
            read_design(write_design(sketch).encode())
    except InputError:
        raise InputError(
            tr(
                "This flow is too large for a Mermaid file that can be imported. "
                "Download its picture or the design file."
            )
        ) from None
    return text


def _flowchart(design: Design) -> str:
    flow = design.flow
    spare = (name for number in count(1) if (name := f"n{number}") not in flow.states)
    names = {state: state if _is_plain(state) else next(spare) for state in flow.states}
    lines = [f"{REAL_ID}{name}: {spelled(state)}" for state, name in names.items() if name != state]
    numbers = {task: number for number, task in enumerate(design.tasks, 1) if design.states_in(task)}
    lines += [f"{REAL_ID}{TASK}{number}: {spelled(task)}" for task, number in numbers.items()]
    lines += _boxes(design, names, numbers, spare)
    if flow.first in names:
        lines.append(f'{START}((" ")) --> {names[flow.first]}')
    elif not names:
        lines.append(f'{START}((" "))')
    if any(arrow.to in names for arrow in flow.anywhere):
        with speaking(design.language):
            everywhere = trc("mermaid", "From anywhere")
        lines.append(f'{ANYWHERE}("{everywhere}")')
    for source, arrow in flow.arrows():
        if arrow.to in names:
            caption = spelled(arrow_caption(design, source, arrow))
            start = f"{ANYWHERE} -.->" if source is None else f"{names[source]} -->"
            words = f'|"{caption}"|' if caption else ""
            lines.append(f"{start}{words} {names[arrow.to]}")
    with speaking(design.language):
        lines += _task_lines(design, names, numbers)
    # Mermaid shows entity codes in a title as they are written, so YAML's own escapes are used there.
    title = ["---", f'title: "{_yaml_escaped(design.name)}"', "---"] if design.name else []
    return "\n".join([*title, "flowchart TD", *(f"    {line}" for line in lines), ""])


def _is_plain(state: str) -> bool:
    return bool(_PLAIN_ID.fullmatch(state)) and not _KEYWORD.match(state) and not state.endswith("direction")


def _yaml_escaped(text: str) -> str:
    return re.sub(r'["\\<>&#%`\x00-\x1f\x7f-\x9f\u2028\u2029]', lambda match: f"\\u{ord(match[0]):04x}", text)


def _boxes(design: Design, names: dict[str, str], numbers: dict[str, int], spare: Iterator[str]) -> list[str]:
    groups: dict[str, list[str]] = {"": []}
    for name, state in design.flow.states.items():
        shape = _SHAPES[state.kind].format(spelled(state.label or name) or " ")
        groups.setdefault(state.group, []).append(names[name] + shape)
    lines = groups.pop("")
    for group, boxes in groups.items():
        name = f"{TASK}{numbers[group]}" if group in numbers else next(spare)
        title = spelled(design.label_of("tasks", group)) or " "
        lines += [f'subgraph {name}["{title}"]', *(f"    {box}" for box in boxes), "end"]
    return lines


def _task_lines(design: Design, names: dict[str, str], numbers: dict[str, int]) -> Iterator[str]:
    """What starts each task, what it requires, and which boxes run it."""
    menus = [names[state] for state in names if design.is_menu(state)]
    requires, runs = trc("on a line", "requires"), trc("on a line", "runs")
    for name, number in numbers.items():
        task, marker = design.tasks[name], f"{TASK_START}{number}"
        examples = design.intents[task.intent].examples if task.intent in design.intents else []
        phrases = spelled("\n".join(examples[:_PHRASES_SHOWN]) or design.event_label(task.intent))
        first = names.get(design.start_of(name)) or names[design.states_in(name)[0]]
        yield (f'{marker}("{phrases}")' if phrases else f'{marker}((" "))') + f" --> {first}"
        yield from (f"{menu} --> {marker}" for menu in menus if phrases)
        for required in filter(numbers.__contains__, task.requires):
            yield f'{TASK}{number} -->|"{requires}"| {TASK}{numbers[required]}'
    for name, state in design.flow.states.items():
        if state.kind == "task" and state.run in numbers:
            yield f'{names[name]} -->|"{runs}"| {TASK}{numbers[state.run]}'
