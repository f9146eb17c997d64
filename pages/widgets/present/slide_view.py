"""What the audience sees of one slide: its caption, the chat, the flow and the goal tree."""

from collections.abc import Callable, Iterator
from html import escape

import streamlit as st

from designer.i18n import tr
from designer.model import Design, GoalStatus
from pages.widgets.components.canvas import Mark, show_diagram
from pages.widgets.components.chat_bubbles import bubbles
from pages.widgets.components.feed import feed
from pages.widgets.components.labels import status_word
from pages.widgets.play.live_diagram import ends_badly
from pages.widgets.shell.session import workspace
from simulator.conversation.verdict import STATUSES, VERDICTS, verdict_of
from simulator.kernel.trace import Took
from simulator.narratives import Narrative
from simulator.presentation.open_tasks import open_tasks
from simulator.presentation.slides import Slide, goals_after
from simulator.workspace import Conversation

# What two lines hold on a projector. In UTF-8 a wide character counts for more, as it does on the screen.
_MOST_CAPTION_BYTES = 200


def is_long(caption: str) -> bool:
    return len(caption.encode()) > _MOST_CAPTION_BYTES


def slide_view(
    conversation: Conversation,
    slide: Slide,
    caption: str,
    ended: bool,
    under_the_chat: Callable[[], None] = lambda: None,
) -> None:
    history, design = conversation.history, conversation.program_at(slide.record).design
    statuses = goals_after(history, slide)
    story = conversation.narrative() if ended else None
    look, caption = _verdict(conversation) if ended else ("", caption)
    look += " long" if is_long(caption) else ""
    st.html(f'<p class="show-caption {look}" role="status"><span>{escape(caption)}</span></p>')
    with st.container(horizontal=True, wrap=False, gap="small", key="show"):
        with st.container(key="show-talk", gap="xsmall"):
            items = [item for _, item in bubbles(conversation, slide.end)]
            feed("chat", "chat", items, latest=f"{conversation.listing.id}:{slide.end}")
            under_the_chat()
        with st.container(key="show-flow"):
            _flow(conversation, design, slide)
        if story or (ended and "met" in statuses.values()):
            with st.container(key="show-ending"):
                st.html(_story(story) if story else _goals_met(design, statuses))
        elif statuses:
            with st.container(key="show-goals"):
                st.html(_pane(tr("Goals"), _tree(design, statuses, design.root_goals, set())))


def _pane(heading: str, inside: str) -> str:
    return f'<div class="pane" tabindex="0"><h2>{heading}</h2>{inside}</div>'


def _verdict(conversation: Conversation) -> tuple[str, str]:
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
    show_diagram(drawn, "flow", marks, lit, here, open_tasks(design, history, seen))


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
