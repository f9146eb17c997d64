"""A flow with tasks is drawn as several views: an overview with a card for each task, and one for each task.

Every state is in exactly one view, so it has one stored position.
"""

from collections.abc import Mapping
from dataclasses import replace

from designer.analysis.tasks import card_id
from designer.edits.tasks import goals_of
from designer.i18n import commas, speaking, trc
from designer.layout.diagrams import ANYWHERE, Box, Diagram, DiagramName, Link, box_of, diagram_of, listing
from designer.layout.speech import WIDEST, quoted
from designer.layout.text_metrics import CAPTION_SIZE, Lettering, letter, stacked
from designer.model import Design
from designer.model.memo import whatever_the_geometry
from designer.values import to_json

OVERVIEW = ""
# Beyond so many lines between tasks, their words would crowd the overview. The cards say the same.
_MOST_WORDED_LINES = 8
# Beyond so many tasks, the overview only fits a projector if its boxes are brief. Tooltips say the rest.
_MOST_FULL_CARDS = 6


def requirement_id(task: str, required: str) -> str:
    return to_json(["requires", task, required])


@whatever_the_geometry
def views_of(design: Design, name: DiagramName) -> Mapping[str, Diagram]:
    """By task, with the overview first. Without tasks, the overview is the whole diagram."""
    whole = diagram_of(design, name)
    if name == "goals" or not design.tasks:
        return {OVERVIEW: whole}
    with speaking(design.language):
        tasks = {task: _task_view(design, whole, task) for task in design.tasks}
        return {OVERVIEW: _overview(design, whole), **tasks}


def view_of(design: Design, name: DiagramName, task: str = OVERVIEW) -> Diagram:
    views = views_of(design, name)
    return views.get(task, views[OVERVIEW])


def _overview(design: Design, whole: Diagram) -> Diagram:
    shown = {name: card_id(home) if (home := design.task_of(name)) else name for name in whole.boxes}
    boxes = {name: box for name, box in whole.boxes.items() if shown[name] == name}
    boxes |= {card_id(task): _card(design, task) for task in design.tasks}
    if len(design.tasks) > _MOST_FULL_CARDS:
        boxes = {name: _brief(design, box) for name, box in boxes.items()}
    links: dict[str, Link] = {}

    def summarise(look: str, source: str, target: str, words: str, link_id: str = "") -> None:
        link_id = link_id or to_json([look, source, target])
        links[link_id] = Link(link_id, source, target, "", letter(words, CAPTION_SIZE, 130, 1), look)

    for link in whole.links:
        source, target = shown[link.source], shown[link.target]
        if source == link.source:
            links[link.id] = replace(link, target=target)
        elif source != target:
            summarise("leaves", source, target, "")
    for name, task in design.tasks.items():
        for required in filter(design.tasks.__contains__, task.requires):
            words = trc("on a line", "requires")
            summarise("requires", card_id(name), card_id(required), words, requirement_id(name, required))
    for name, box in whole.boxes.items():
        if box.opens:
            summarise("runs", shown[name], card_id(box.opens), trc("on a line", "runs"))
    worded = [link for link in links.values() if link.look in ("requires", "runs")]
    for link in worded if len(worded) > _MOST_WORDED_LINES else ():
        summarise(link.look, link.source, link.target, "", link.id)
    start = shown.get(whole.start, "")
    unseen = [(shown[one], shown[other]) for one, other in whole.returns if shown[one] != shown[other]]
    if menu := next(filter(design.is_menu, design.flow.states), None):
        unseen += [(menu, card_id(name)) for name, task in design.tasks.items() if task.intent]
    agents = {name: box for name, box in whole.agents.items() if name not in design.tasks}
    return Diagram("flow", boxes, list(links.values()), start, agents, unseen)


def _card(design: Design, name: str) -> Box:
    task, goals = design.tasks[name], goals_of(design, name)
    lines = [_what_starts(design, name)]
    if goals or task.intent:
        lines.append(listing(design, trc("in a box", "Goal"), "goals", goals))
    if task.requires:
        lines.append(listing(design, trc("in a box", "Requires"), "tasks", task.requires))
    box = box_of(card_id(name), design.label_of("tasks", name), "card", "")
    return replace(box, caption=stacked(*lines), stands_for=design.start_of(name), opens=name)


def _brief(design: Design, box: Box) -> Box:
    if box.look != "card":
        return replace(box, most_quoted=0)
    phrase = _first_phrase(design, box.opens or "")
    about = " ".join(box.caption.lines)
    return replace(box, caption=quoted(phrase, WIDEST, 1), about=about)


def _first_phrase(design: Design, task: str) -> str:
    intent = design.tasks[task].intent
    examples = design.intents[intent].examples if intent in design.intents else []
    return intent and next(iter(examples), design.event_label(intent))


def _what_starts(design: Design, name: str) -> Lettering:
    if design.tasks[name].intent:
        words = trc("in a box", "Starts on “{phrase}”", phrase=_first_phrase(design, name))
    elif any(name in task.requires for task in design.tasks.values()):
        words = trc("in a box", "Starts when a task requires it")
    elif runners := [
        each for each, state in design.flow.states.items() if state.kind == "task" and state.run == name
    ]:
        tasks = dict.fromkeys(filter(None, map(design.task_of, runners)))
        labels = commas(design.label_of("tasks", task) for task in tasks)
        words = trc("in a box", "Run by {tasks}", tasks=labels) if tasks else trc("in a box", "Run by a box")
    elif design.task_of(design.flow.first) == name:
        words = trc("in a box", "Starts the conversation")
    elif any(design.task_of(a.to) == name != design.task_of(at or "") for at, a in design.flow.arrows()):
        words = trc("in a box", "Starts by an arrow")
    else:
        words = trc("in a box", "Nothing starts it yet")
    return letter(words, CAPTION_SIZE, 230, 2)


def _task_view(design: Design, whole: Diagram, task: str) -> Diagram:
    """Its boxes, and a stub for the far end of each arrow that leaves it or comes into the middle of it."""
    inside = {name: replace(whole.boxes[name], group="") for name in design.states_in(task)}
    boxes, start, links = dict(inside), design.start_of(task), []

    def shown(name: str) -> str:
        if name in inside:
            return name
        stub = _stub(design, task, whole.boxes[name])
        return boxes.setdefault(stub.id, stub).id

    for link in whole.links:
        if link.source in inside or (link.target in inside and link.target != start):
            links.append(replace(link, source=shown(link.source), target=shown(link.target)))
    returns = [pair for pair in whole.returns if inside.keys() >= set(pair)]
    return Diagram("flow", boxes, links, start, {}, returns, task)


def _stub(design: Design, task: str, box: Box) -> Box:
    home = design.task_of(box.id)
    if home:
        where = trc("in a box", "In “{task}”", task=design.label_of("tasks", home))
    else:
        where = "" if box.id == ANYWHERE else trc("in a box", "Outside this task")
    return replace(box_of(f"*stub*{task}*{box.id}", box.label, "stub", where), stands_for=box.id, opens=home)
