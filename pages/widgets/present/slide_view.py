"""What the audience sees of one step: the phone and a caption, and on request the flow and the goal tree."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

import streamlit as st

from designer.i18n import tr
from designer.model import Design, GoalStatus
from designer.model.look import Look
from pages.widgets.components.canvas import Mark, show_diagram
from pages.widgets.components.labels import status_word
from pages.widgets.components.phone import phone_frame
from pages.widgets.play.live_diagram import ends_badly
from pages.widgets.shell.session import workspace
from simulator.conversation.verdict import STATUSES, VERDICTS, verdict_of
from simulator.kernel.trace import Took
from simulator.narratives import Narrative
from simulator.presentation.open_tasks import open_tasks
from simulator.presentation.slides import Slide, goals_after
from simulator.workspace import Conversation


@dataclass(frozen=True)
class Stage:
    look: Look
    # The words above the caption, where there are no workings.
    title: str
    shows_workings: bool
    has_a_caption: bool = True


def slide_view(
    stage: Stage,
    conversation: Conversation,
    slide: Slide,
    ended: bool,
    on_the_phone: Callable[[], None],
    caption: Callable[[], None],
) -> None:
    design, statuses = conversation.program_at(slide.record).design, goals_after(conversation.history, slide)
    has_met = ended and "met" in statuses.values()
    row = st.container(horizontal=True, wrap=False, vertical_alignment="center", key="show")
    with row, phone_frame(stage.look):
        on_the_phone()
    with row.container(key="show-workings" if stage.shows_workings else "show-story", gap="xsmall"):
        if not stage.shows_workings:
            look = "" if stage.has_a_caption else "alone"
            st.html(f'<p class="eyebrow {look}">{escape(stage.title)}</p>')
            caption()
            if has_met:
                st.container(key="show-ending").html(_goals_met(design, statuses))
            return
        caption()
        story = conversation.narrative() if ended else None
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            with st.container(key="show-flow"):
                _flow(conversation, design, slide)
            if story or has_met:
                st.container(key="show-ending").html(_story(story) if story else _goals_met(design, statuses))
            elif statuses:
                tree = _tree(design, statuses, design.root_goals, set())
                st.container(key="show-goals").html(_pane(tr("Goals"), tree))


def _pane(heading: str, inside: str) -> str:
    return f'<div class="pane" tabindex="0"><h2>{heading}</h2>{inside}</div>'


def verdict_caption(conversation: Conversation) -> tuple[str, str]:
    """Its look and its words."""
    verdict = verdict_of(conversation.program_at(-1), conversation.history.moment)
    if verdict == "waiting":
        return "", tr("The scenario stops here, with the conversation still open.")
    sign, words, look = VERDICTS[verdict]
    return look, f"{sign} {tr(words)}"


def _flow(conversation: Conversation, design: Design, slide: Slide) -> None:
    history = conversation.history
    so_far = [entry.happening for entry in history.entries[: slide.end]]
    marks = {step.state: Mark("visited", "✓") for step in history.steps[: slide.step]}
    here = history.state_at(slide.step)
    stopped = ends_badly(conversation, history.entries[slide.start : slide.end])
    marks[here] = Mark("stopped", "✕") if stopped else Mark("active", "●")
    # The design that a conversation ran on is kept without its layout.
    layout = workspace().designs.open(conversation.listing.design).design.layout
    drawn = design.model_copy(update={"layout": layout})
    lit = list({h.arrow: 0 for h in so_far if isinstance(h, Took)})
    # A slide may close with the start of a task that the next one shows.
    seen = slide.end if slide.end == len(history.entries) else slide.start + 1
    show_diagram(drawn, "flow", marks, lit, here, open_tasks(design, history, seen), spotlight=True)


def _tree(design: Design, statuses: dict[str, GoalStatus], names: list[str], listed: set[str]) -> str:
    """An outline, because a drawn tree would need the width of the screen. A shared goal is opened once."""

    def rows() -> Iterator[str]:
        for name in filter(statuses.__contains__, names):
            children = [] if name in listed else design.goals[name].children
            listed.add(name)
            below = _tree(design, statuses, children, listed)
            yield f"<li>{_goal(design, name, statuses[name])}{below}</li>"

    return f"<ul>{''.join(rows())}</ul>" if names else ""


def _story(story: Narrative) -> str:
    told = "".join(f"<p>{escape(sentence.text)}</p>" for sentence in story.sentences)
    closing = {tr("Cause:"): story.cause_text, tr("Fix:"): story.fix}
    told += "".join(f"<p><b>{lead}</b> {escape(text)}</p>" for lead, text in closing.items() if text)
    return _pane(tr("What went wrong"), told)


def _goals_met(design: Design, statuses: dict[str, GoalStatus]) -> str:
    """The active goals, met ones first, each with its KPI, which is a target and not a measurement."""
    in_play = [name for name, status in statuses.items() if status != "inactive"]
    met = [name for name in in_play if statuses[name] == "met"]
    rows = []
    for name in sorted(in_play, key=lambda name: (name not in met, name not in design.root_goals)):
        kpi = design.goals[name].kpi if name in met else ""
        rows.append(_goal(design, name, statuses[name], tr("Target: {kpi}", kpi=kpi) if kpi else ""))
    return _pane(tr("Goals met: {met} of {count}", met=len(met), count=len(in_play)), "".join(rows))


def _goal(design: Design, name: str, status: GoalStatus, note: str = "") -> str:
    (sign, _, look), word = STATUSES[status], status_word(design, name, status)
    return (
        f'<p class="goal {look}"><i role="img" aria-label="{word}" title="{word}">{sign}</i>'
        f"<span>{escape(design.label_of('goals', name))}<small>{escape(note)}</small></span></p>"
    )
