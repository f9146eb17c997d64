"""The flow and the goal tree as boxes and links of known sizes, not yet placed."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from designer.analysis.labels import arrow_caption, duration
from designer.expressions.describe import describe
from designer.i18n import commas, speaking, tr, tr_noop, trc
from designer.layout.geometry import Point, Rect
from designer.layout.speech import WIDEST, quoted, said_at, secret_texts
from designer.layout.text_metrics import CAPTION_SIZE, LABEL_SIZE, LINE_HEIGHT, Lettering, letter, stacked
from designer.model import Design, Goal, Section, State
from designer.model.call_graph import return_targets
from designer.values import to_json

DiagramName = Literal["flow", "goals"]

# The box that arrows from anywhere leave.
ANYWHERE = "*anywhere*"

_NO_WORDS = Lettering((), 0, 0)
_LINE = CAPTION_SIZE * LINE_HEIGHT
_LAST_WORDS = {
    "return": tr_noop("↩ Goes back"),
    "success": tr_noop("✓ Success"),
    "handoff": tr_noop("→ To a person"),
    "abandoned": tr_noop("– User left"),
    "failure": tr_noop("✕ Failure"),
}


@dataclass(frozen=True)
class Box:
    id: str
    label: str
    # Its shape: a kind of state, `end <outcome>`, `anywhere`, `agent`, `card`, `stub`
    # or `goal <all|any|leaf|undefined>`.
    look: str
    title: Lettering
    caption: Lettering
    group: str = ""
    # For a task's card or a stub, the state that an arrow to it leads to.
    stands_for: str = ""
    # The task whose view it leads to, where "" is the overview.
    opens: str | None = None
    # What the agent says there, and how many lines of it the box quotes if it has the room.
    said: str = ""
    most_quoted: int = 3
    # Whether the quotation takes the place of the caption, which then only repeats what the shape tells.
    quotes_instead: bool = False
    # What its tooltip adds.
    about: str = ""

    def at(self, centre: Point) -> Rect:
        """At its full size."""
        return self._quoting(centre, self.most_quoted) if self.said else self._holding(centre, self.caption)

    def sizes_at(self, centre: Point) -> list[Rect]:
        """From the size that it has without a quotation, to the full one."""
        least = self._holding(centre, self.caption)
        wide = [self._quoting(centre, lines) for lines in range(1, self.most_quoted + 1)]
        return [least, *(size for rect in wide for size in (rect._replace(w=least.w), rect))]

    def words_in(self, rect: Rect) -> tuple[Lettering, Lettering]:
        """The quotation and the caption that it shows at that size."""
        spare = rect.h - self.title.h - self._beside_quotation.h - self._pill - 8
        quotation = quoted(self.said, min(rect.w - 24, WIDEST), min(int(spare / _LINE), self.most_quoted))
        return quotation, self._beside_quotation if quotation.lines else self.caption

    @property
    def _beside_quotation(self) -> Lettering:
        return _NO_WORDS if self.quotes_instead else self.caption

    @property
    def _pill(self) -> int:
        return 14 if self.look in ("goal all", "goal any", "agent", "card", "task") else 0  # not shown

    def _quoting(self, centre: Point, lines: int) -> Rect:
        least = self._holding(centre, self.caption)
        rect = self._holding(centre, stacked(quoted(self.said, WIDEST, lines), self._beside_quotation))
        return Rect(*centre, max(rect.w, least.w), max(rect.h, least.h))

    def _holding(self, centre: Point, words: Lettering) -> Rect:
        width = max(self.title.w, words.w, 70) + 36
        return Rect(*centre, width, max(self.title.h + words.h + 18 + self._pill, 46))


@dataclass(frozen=True)
class Link:
    id: str
    source: str
    target: str
    label: str = ""
    words: Lettering = _NO_WORDS
    # For a line of the overview that is no single arrow: `requires`, `runs` or `leaves`.
    look: str = ""


@dataclass(frozen=True)
class Diagram:
    name: DiagramName
    boxes: dict[str, Box]
    links: list[Link]
    start: str = ""
    # By group, the box that each sub-agent folds into.
    agents: dict[str, Box] = field(default_factory=dict)
    # From each return to where it comes back, and from the menu to each task that it starts. They are not
    # drawn, but a tidy-up keeps their order.
    returns: list[tuple[str, str]] = field(default_factory=list)
    # The task that it shows, if it is the view of one.
    task: str = ""

    def route_key(self, link_id: str) -> str:
        """An arrow between two tasks is in both their views, with a route in each."""
        return f"{self.task}*{link_id}" if self.task else link_id

    def members(self, group: str) -> list[str]:
        return [box.id for box in self.boxes.values() if box.group == group]


def folded_id(group: str) -> str:
    return f"*agent*{group}"


def diagram_of(design: Design, name: DiagramName) -> Diagram:
    with speaking(design.language):
        return _flow(design) if name == "flow" else _goals(design)


def box_of(box_id: str, label: str, look: str, caption: str, group: str = "") -> Box:
    return Box(
        box_id, label, look, letter(label, LABEL_SIZE, 180, 4), letter(caption, CAPTION_SIZE, 190, 3), group
    )


def _flow(design: Design) -> Diagram:
    boxes, secrets = {}, secret_texts(design)
    for name, state in design.flow.states.items():
        look = f"end {state.outcome}" if state.kind == "end" else state.kind
        caption = (
            trc("in a box", "Menu: any task can start")
            if design.is_menu(name)
            else _state_caption(design, state)
        )
        boxes[name] = box_of(name, state.label or name, look, caption, state.group)
        if said := said_at(design, state, secrets):
            instead = state.kind == "ask" and not design.is_menu(name)
            lines = 3 if instead or not caption else 2
            about = caption if instead and state.collect else ""
            boxes[name] = replace(
                boxes[name], said=said, most_quoted=lines, quotes_instead=instead, about=about
            )
        if state.kind == "task" and state.run in design.tasks:
            boxes[name] = replace(boxes[name], opens=state.run)
        if state.plans:
            wanted = listing(design, trc("in a box", "Plans for"), "variables", state.achieve)
            pool = listing(design, trc("in a box", "Picks from"), "capabilities", state.use)
            boxes[name] = replace(boxes[name], caption=stacked(wanted, pool))
    if boxes:
        boxes[ANYWHERE] = box_of(ANYWHERE, trc("in a box", "From anywhere"), "anywhere", "")
    links = []
    for source, arrow in design.flow.arrows():
        if arrow.to in boxes:
            back = " ↩" if arrow.return_to else ""
            words = letter(arrow_caption(design, source, arrow) + back, CAPTION_SIZE, 130, 3)
            links.append(Link(arrow.id, source or ANYWHERE, arrow.to, arrow.label, words))
    groups = {box.group for box in boxes.values()}
    agents = {name: _agent_box(design, name) for name in design.agents if name in groups}
    back_from = return_targets(design.flow)
    returns = [(name, back) for name in boxes for back in back_from.get(name, []) if back in boxes]
    return Diagram("flow", boxes, links, design.flow.first, agents, returns)


def _agent_box(design: Design, name: str) -> Box:
    agent = design.agents[name]
    box = box_of(folded_id(name), agent.label or name, "agent", trc("in a box", "Sub-agent"))
    inputs = listing(design, trc("in a box", "In"), "variables", agent.inputs)
    outputs = listing(design, trc("in a box", "Out"), "variables", agent.outputs)
    return replace(box, caption=stacked(box.caption, inputs, outputs))


def listing(design: Design, lead: str, section: Section, names: list[str]) -> Lettering:
    labels = [design.label_of(section, name) for name in names] or [trc("in a box", "nothing")]
    return letter(_led_by(lead, labels), CAPTION_SIZE, 230, 2)


def _led_by(lead: str, names: Iterable[str]) -> str:
    return trc("in a box", "{lead}: {names}", lead=lead, names=commas(names))


def _state_caption(design: Design, state: State) -> str:
    match state.kind:
        case "ask":
            lead = trc("in a box", "Asks")
            names = [design.label_of("variables", name) for name in state.collect]
        case "call":
            lead = trc("in a box", "Uses")
            names = [design.label_of("capabilities", name) for name in state.use]
        case "task":
            lead = trc("in a box", "Runs")
            names = [design.label_of("tasks", state.run) or trc("in a box", "nothing")]
        case "wait":
            lead, names = trc("in a box", "Waits for"), _awaited(state)
            if not names:
                return trc("in a box", "Waits, with no way on")
        case _:
            return tr(_LAST_WORDS.get(state.outcome if state.kind == "end" else state.kind, ""))
    return _led_by(lead, dict.fromkeys(names)) if names else lead


def _awaited(state: State) -> list[str]:
    names = [event for arrow in state.next for event in arrow.event if event != "timeout"]
    if not state.next or any(arrow.plain for arrow in state.next):
        names.append(trc("in a box", "any event"))
    if state.timeout is not None:
        names.append(trc("in a box", "at most {time}", time=duration(state.timeout)))
    return names


def _goals(design: Design) -> Diagram:
    boxes = {}
    for name, goal in design.goals.items():
        look = "all" if goal.all else "any" if goal.any else "undefined" if goal.undefined else "leaf"
        boxes[name] = box_of(name, goal.label or name, f"goal {look}", _goal_caption(design, goal))
    pairs = dict.fromkeys((name, child) for name, goal in design.goals.items() for child in goal.children)
    return Diagram("goals", boxes, [Link(to_json(pair), *pair) for pair in pairs if pair[1] in boxes])


def _goal_caption(design: Design, goal: Goal) -> str:
    if goal.undefined:
        return trc("in a box", "Not defined yet")
    if goal.success:
        return trc("in a box", "Met when {condition}", condition=describe(design, goal.success))
    return goal.failure and trc(
        "in a box", "Fails when {condition}", condition=describe(design, goal.failure)
    )
