"""Converts a `Chart` to a design that can be played at once."""

from collections import Counter

from designer.edits.draft import given, id_for, sketched_state
from designer.errors import InputError
from designer.expressions import escape
from designer.i18n import speaking, tr, trc
from designer.importers.charts.chart import Chart, quoted, too_many_boxes
from designer.importers.charts.ends import ends_of
from designer.importers.charts.opening import opening_of
from designer.importers.procedure.speech import speech_of
from designer.model import Design, Language, validate
from designer.model.builtins import BUILT_IN_EVENTS, TASK_EVENTS
from designer.model.flow import MAX_STATES
from designer.text.normalize import language_of
from designer.values import Document


def sketch_of(chart: Chart) -> Design:
    if not chart.boxes:
        raise InputError(tr("The diagram has no boxes."))
    if len(chart.boxes) > MAX_STATES:
        raise too_many_boxes()
    language, titles = chart.language or _language(chart), _group_titles(chart)
    titles |= _task_ids(chart, titles)
    states = _states(chart, language, titles)
    for number, arrow in enumerate(chart.arrows, 1):
        drawn = given(id=f"a{number}", to=arrow.target, label=arrow.label, note=arrow.note, event=arrow.event)
        if chart.boxes[arrow.source].runs and (endings := _task_endings(arrow.label)):
            drawn = given(id=drawn["id"], to=arrow.target, event=endings)
        if arrow.weight != 1:
            drawn["weight"] = arrow.weight
        states[arrow.source].setdefault("next", []).append(drawn)
    intents, anywhere = _from_anywhere(chart)
    flow = given(start=chart.start, states=states, anywhere=anywhere)
    tasks = _tasks(chart, titles, intents)
    about = given(name=chart.name, note=chart.note, language=language)
    return validate(about | given(intents=intents, capabilities=chart.tools, tasks=tasks, flow=flow))


def _states(chart: Chart, language: Language, titles: dict[str, str]) -> dict[str, Document]:
    with speaking(language):
        greeting = trc("menu", "How can I help?")
        unnamed = {
            "start": trc("box", "Start"),
            "end": trc("box", "End"),
            "decision": trc("box", "Decision"),
            "step": trc("shape", "Step"),
        }
    (opening, has_words), ends = opening_of(chart), ends_of(chart)
    states: dict[str, Document] = {}
    for name, box in chart.boxes.items():
        label = box.label or unnamed[box.role]
        state = sketched_state(label, first=box.is_menu or name == opening)
        if box.runs:
            state = {"label": label, "kind": "task", "run": titles[box.runs]}
        elif box.behaviour:
            state = {"label": label} | box.behaviour
        elif name == opening and not has_words:
            state["say"] = greeting
        elif "kind" not in state and name not in ends and (speech := speech_of([label])) and speech.asks:
            state |= {"kind": "ask", "say": escape(speech.words)}
        elif name in ends and "kind" not in state:
            state |= {"kind": "end"} | ({} if ends[name] == "success" else {"outcome": ends[name]})
        states[name] = state | given(group=titles.get(box.group), note=box.note)
    return states


def _task_ids(chart: Chart, titles: dict[str, str]) -> dict[str, str]:
    """By group. A task keeps its id unless another group has it."""
    ids: dict[str, str] = {}
    for group, task in chart.tasks.items():
        taken = {*ids.values(), *(title for other, title in titles.items() if other not in chart.tasks)}
        ids[group] = task.id if task.id and task.id not in taken else id_for(titles[group], taken)
    return ids


def _task_endings(label: str) -> list[str]:
    """The events that the words on an arrow from a `task` box name, if they name nothing else."""
    events = {words: event for event, names in TASK_EVENTS.items() for words in names.values()}
    parts = label.split(" / ")
    return [events[part] for part in parts] if events.keys() >= set(parts) else []


def _tasks(chart: Chart, ids: dict[str, str], intents: Document) -> Document:
    """Each task's phrases are added to the `intents`."""
    tasks = {}
    for group, task in chart.tasks.items():
        label, intent = chart.groups[group].label, ""
        if task.phrases:
            intent = id_for(ids[group], {*intents, *BUILT_IN_EVENTS})
            intents[intent] = {"label": label, "examples": task.phrases}
        start = task.start if task.start in chart.boxes and chart.boxes[task.start].group == group else ""
        requires = [ids[each] for each in dict.fromkeys(task.requires)]
        tasks[ids[group]] = given(label=label, intent=intent, requires=requires, start=start)
    return tasks


def _from_anywhere(chart: Chart) -> tuple[Document, list[Document]]:
    """The arrows from anywhere, each with an intent made from its label: a plain one would always fire."""
    events = {words: event for event, names in BUILT_IN_EVENTS.items() for words in names.values()}
    taken = set(BUILT_IN_EVENTS)
    intents: Document = {}
    arrows = []
    for number, arrow in enumerate(chart.anywhere, len(chart.arrows) + 1):
        words = arrow.label or chart.boxes[arrow.target].label or arrow.target
        if words not in events:
            events[words] = id_for(words, taken)
            taken.add(events[words])
            intents[events[words]] = {"label": words, "examples": [words]}
        arrows.append(given(id=f"a{number}", to=arrow.target, label=arrow.label, event=events[words]))
    return intents, arrows


def _group_titles(chart: Chart) -> dict[str, str]:
    """A unique title for each group. A design's groups are identified by title, and do not nest."""
    titles: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for name in dict.fromkeys(box.group for box in chart.boxes.values() if box.group):
        label = chart.groups[name].label
        uses[label] += 1
        titles[name] = label if uses[label] == 1 else f"{label} ({uses[label]})"
        if chart.groups[name].parent:
            chart.lose(tr("Groups do not nest, so these stand on their own"), quoted(label))
    for name, group in chart.groups.items():
        if name not in titles and name not in chart.boxes:
            chart.lose(tr("Groups and lanes with no box of their own were left out"), quoted(group.label))
    return titles


def _language(chart: Chart) -> Language:
    text = " ".join([*(box.label for box in chart.boxes.values()), *(arrow.label for arrow in chart.arrows)])
    return language_of(text)
