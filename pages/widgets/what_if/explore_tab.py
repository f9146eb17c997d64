"""The Explore tab: the gaps that trying every input finds. Review shows it too."""

from functools import partial

import streamlit as st

from designer.edits.review import add_remark
from designer.i18n import tr, tr_noop
from pages.widgets.components.cards import Badge, folded_cards
from pages.widgets.components.fix_button import fix_row, last_fix
from pages.widgets.components.form import Form
from pages.widgets.components.links import show_me
from pages.widgets.shell.open_in_play import show_in_play
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import guarded, literal, workspace
from simulator.explore.describe import verdict
from simulator.workspace.gaps import Exploration, Gap

_UNFOLDED = 4
_BADGES = {
    "stuck": Badge("red", "block", tr_noop("Stuck")),
    "loop": Badge("orange", "sync", tr_noop("Loop")),
    "violation": Badge("violet", "gavel", tr_noop("Constraint")),
}


def explore_tab(form: Form) -> None:
    if not form.design.flow.states:
        st.info(tr("Draw a flow first. Every answer is then tried against it."))
        return
    gaps = workspace().gaps
    search = gaps.current_search(form.design_id, form.design)

    def start(further: bool = False) -> None:
        gaps.start_search(form.design_id, form.design, further)

    with st.container(gap="xsmall"):
        last_fix(form)
        found = result_of(search, tr("Trying every answer"), again=start)
        if found is None:
            return
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            (st.warning if not found.complete else st.markdown if found.gaps else st.success)(
                literal(verdict(found))
            )
            if gaps.can_search_further(found):
                st.button(tr("Search further"), on_click=start, args=[True])
        for gap in found.gaps[:_UNFOLDED]:
            _card(form, found, gap)
        folded_cards(form, "more-gaps", found.gaps[_UNFOLDED:], partial(_card, form, found))


def _card(form: Form, found: Exploration, gap: Gap) -> None:
    design, key = found.program.design, form.at(gap.kind, gap.state, gap.event or "").key("gap")
    described = workspace().gaps.describe(form.design, found, gap)
    title = described.title
    with st.container(border=True, gap="xsmall", key=key):
        with st.container(horizontal=True, wrap=False):
            st.markdown(_BADGES[gap.kind].markdown, width="content")
            st.text(title, width="stretch")
        st.caption(literal(described.script))
        if described.advice is not None:
            st.text(described.advice)
        with fix_row(form, described.fix, key):
            play = partial(show_in_play, form.design_id, design, gap.history.records, "what_if")
            st.button(
                tr("Play this"),
                key=f"play-{key}",
                size="small",
                icon=":material/play_arrow:",
                on_click=guarded(play),
            )
            show_me(form.design_id, ("flow", "states", gap.state))
            if any(remark.label == title for remark in form.design.review.remarks.values()):
                st.caption(tr("It is among Review's open questions."), width="content")
            else:
                ask = form.change(
                    lambda draft: add_remark(draft, "question", title, "", {"state": gap.state})
                )
                st.button(
                    tr("Make it an open question"),
                    key=f"ask-{key}",
                    size="small",
                    type="tertiary",
                    on_click=ask,
                )
