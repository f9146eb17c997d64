"""One item of the agenda: its line, and what opens under it."""

from functools import partial

import streamlit as st

from designer.edits.review import accept_finding, add_remark
from designer.i18n import commas, sentences, tr, tr_noop, trc, trn
from pages.widgets.components.fix_button import fix_row
from pages.widgets.components.form import Form
from pages.widgets.components.links import show_me
from pages.widgets.review.feedback import complaints
from pages.widgets.review.questions import runs_of
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import guarded, literal, workspace
from simulator.workspace.agenda import Agenda, AgendaItem

_SEVERITIES = {
    "error": ("red", tr_noop("Error")),
    "warning": ("orange", tr_noop("Warning")),
    "advice": ("gray", tr_noop("Advice")),
}


def item_line(item: AgendaItem) -> str:
    """Markdown that starts with what the item costs, or else with how serious it is."""
    colour, words = _SEVERITIES[item.severity]
    lead, tags = f":{colour}-badge[{tr(words)}]", []
    if item.customers:
        tags += [lead] if item.severity == "error" else []
        lead = f":red-badge[{trn('{count} customer', '{count:,} customers', item.customers)}]"
    elif item.objections and not item.finding and not item.gaps:
        lead = f":violet-badge[{tr('Feedback')}]"
    if item.harmed:
        tags.append(f":red-badge[{trn('✕ {count} harmed', '✕ {count:,} harmed', item.harmed)}]")
    if item.thumbs_down:
        tags.append(f":violet-badge[{tr('{name}: {count}', name=tr('Thumbs down'), count=item.thumbs_down)}]")
    return " ".join([lead, literal(item.title), *tags])


def item_body(form: Form, known: Agenda, item: AgendaItem) -> None:
    agendas, part = workspace().agendas, form.at(item.key)
    explained = agendas.explain(form.design, known, item)
    with st.container(gap="xsmall"):
        st.caption(literal(sentences(_why_no_cost(item, known), _sources(item))))
        if explained.story:
            st.text(explained.story)
        elif item.question:
            runs_of(form, item.question, part.key("runs"))
        for objection in item.objections:
            complaints(form, known.causes[objection.key])
        if explained.advice:
            st.text(explained.advice)
        for name, fix in explained.fixes.items():
            fix_row(form, fix, form.at(name).key("remedy"))
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            if explained.can_be_played:
                st.button(
                    tr("Play this"),
                    key=part.key("play"),
                    size="small",
                    icon=":material/play_arrow:",
                    on_click=guarded(lambda: open_in_play(agendas.play(form.design_id, known, item))),
                )
            if item.place:
                show_me(form.design_id, item.place)
            _question_button(form, known, item)
            if item.severity != "error":
                _accept_button(form, item)


def _why_no_cost(item: AgendaItem, known: Agenda) -> str:
    if item.customers or not known.losses:
        return ""
    if item.faults:
        return tr("No simulated customer was lost to this, but a real one could be.")
    return tr("Simulated customers cannot show what this costs.")


def _sources(item: AgendaItem) -> str:
    seen = {
        tr("reading the design"): item.finding,
        tr("trying every answer"): item.gaps,
        tr("the three questions"): item.question,
        tr("simulated customers"): item.losses,
        tr("feedback in Play"): item.objections,
    }
    return tr("Found by: {sources}.", sources=commas(name for name, found in seen.items() if found))


def _question_button(form: Form, known: Agenda, item: AgendaItem) -> None:
    if any(remark.label.startswith(item.title) for remark in form.design.review.remarks.values()):
        st.caption(tr("It is among the open questions."), width="content")
        return
    if item.key in known.causes:
        ask = guarded(partial(workspace().feedback.make_question, known.causes[item.key]))
    else:
        ask = form.change(partial(add_remark, kind="question", text=item.title, owner="", pin=_pin(item)))
    key = form.at(item.key).key("ask")
    st.button(tr("Make it an open question"), key=key, size="small", type="tertiary", on_click=ask)


def _pin(item: AgendaItem) -> dict[str, str]:
    match item.place:
        case ("flow", "states", state, *_):
            return {"state": state}
        case ("goals", goal, *_):
            return {"goal": goal}
    return {}


def _accept_button(form: Form, item: AgendaItem) -> None:
    key = form.at(item.key).key("reason")
    with (
        st.popover(trc("a finding", "Accept"), type="tertiary", size="small"),
        st.form(f"accept-{key}", border=False),
    ):
        st.text_input(tr("Why is this all right?"), key=key)
        record = form.change(lambda draft: accept_finding(draft, item.accepted_as, st.session_state[key]))
        st.form_submit_button(tr("Accept it"), on_click=record)
