"""One simulated customer on both sides of a comparison, from the step where the two diverge."""

from functools import partial

import streamlit as st

from designer.i18n import tr, trc, trn
from pages.widgets.components.feed import Item, feed
from pages.widgets.shell.open_in_play import show_in_play
from pages.widgets.shell.session import guarded
from pages.widgets.what_if.figures import time_words
from simulator.conversation.history import History, Secrets, Step
from simulator.conversation.verdict import VERDICTS, verdict_of
from simulator.kernel import Program
from simulator.kernel import trace as h
from simulator.narratives.names import labelled
from simulator.workspace.what_if import Comparison, Pair

_STEPS_SHOWN = 5


def pair_buttons(design_id: str, found: Comparison) -> None:
    if found.pairs and st.button(
        tr("See one customer on both sides"), icon=":material/compare:", size="small"
    ):
        st.dialog(tr("One customer, on both sides"), width="large")(_pairs)(design_id, found)


def _pairs(design_id: str, found: Comparison) -> None:
    pair = found.pairs[0]
    if len(found.pairs) > 1:
        names = {_name(found, each): each for each in found.pairs}
        pair = names[
            st.segmented_control(
                tr("Which customer"),
                list(names),
                default=next(iter(names)),
                required=True,
                label_visibility="collapsed",
            )
        ]
    st.markdown(tr("The two conversations part at **step {step}**.", step=pair.step))
    sides = {
        "before": (trc("comparison", "Before"), found.before, pair.before),
        "after": (trc("comparison", "After"), found.after, pair.after),
    }
    for column, (name, (title, program, history)) in zip(
        st.columns(2, border=True), sides.items(), strict=True
    ):
        with column:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.markdown(f"**{title}**", width="stretch")
                step = min(pair.step, len(history.steps))
                play = partial(_open, design_id, program, history, step)
                st.button(tr("Open in Play"), key=f"pair-{name}", size="small", on_click=play)
            feed(f"side-{name}", "facts", _items(program, history, pair))


def _name(found: Comparison, pair: Pair) -> str:
    verdicts = verdict_of(found.before, pair.before.moment), verdict_of(found.after, pair.after.moment)
    words = " → ".join(tr(VERDICTS[each].words) for each in dict.fromkeys(verdicts))
    return labelled(tr("Customer {number}", number=pair.run + 1), words)


def _open(design_id: str, program: Program, history: History, step: int) -> None:
    guarded(show_in_play)(design_id, program.design, history.records, "what_if", step)
    st.rerun()


def _items(program: Program, history: History, pair: Pair) -> list[Item]:
    secrets, items = Secrets(program, history), []
    for step in history.steps[pair.step - 1 :][:_STEPS_SHOWN]:
        items.append(Item(program.design.label_of("states", step.state), "heading", str(step.number)))
        items += [Item(secrets.text(text), "within", lead) for lead, text in _lines(program, step)]
    if (more := len(history.steps) - pair.step + 1 - _STEPS_SHOWN) > 0:
        items.append(Item(trn("… and {count} more step", "… and {count} more steps", more), "quiet"))
    sign, words, look = VERDICTS[verdict_of(program, history.moment)]
    return [*items, Item(tr(words), f"heading {look}", sign)]


def _lines(program: Program, step: Step) -> list[tuple[str, str]]:
    design, lines = program.design, []
    for happening in (entry.happening for entry in step.entries):
        match happening:
            case h.Said(text=text) if text:
                lines.append((tr("Agent:"), text))
            case h.Heard(text=text):
                lines.append((tr("User:"), text or tr("(silence)")))
            case h.Attempted(capability=tool, outcome=outcome, seconds=seconds):
                gave = tr(
                    "{tool} gave “{outcome}”",
                    tool=design.label_of("capabilities", tool),
                    outcome=design.outcome_label(tool, outcome),
                )
                lines.append((tr("Tool:"), f"{gave} ({time_words(seconds)})" if seconds else gave))
            case h.Arrived(event=event):
                lines.append((tr("Event:"), design.event_label(event)))
            case h.Violated(constraint=name):
                lines.append((tr("Broken:"), design.label_of("constraints", name)))
    return lines
