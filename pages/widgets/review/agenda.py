"""The agenda: a line for each item, the costliest first, of which one is open."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import cast

import streamlit as st

from designer.i18n import sentences, tr, trn
from pages.widgets.components.fix_button import last_fix
from pages.widgets.components.form import Form
from pages.widgets.review.item import item_body, item_line
from pages.widgets.review.search import search_status
from pages.widgets.shell.session import literal
from pages.widgets.shell.syncing import follow
from simulator.workspace.agenda import Agenda, AgendaItem, first_in_view

_IN_VIEW, _MOST_FOLDED = 6, 40
_STYLE = (Path(__file__).parent / "agenda.css").read_text(encoding="utf-8")


@dataclass
class _View:
    """What one tab shows. The order is held while checks run, and while someone works on an item."""

    order: list[str] = field(default_factory=list)
    opened: str = ""
    by_hand: bool = False

    def arrange(self, known: Agenda, feedback_first: bool) -> list[AgendaItem]:
        ranked = [item.key for item in known.items]
        if not known.running and self.opened and self.opened not in ranked:
            self.by_hand = False
        if known.running or self.by_hand:
            self.order = list(dict.fromkeys([*self.order, *ranked]))
        else:
            asked_for = [item.key for item in known.items if feedback_first and item.objections]
            self.order, self.opened = ranked, next(iter([*asked_for, *ranked]), "")
        place = {key: number for number, key in enumerate(self.order)}
        return sorted(known.items, key=lambda item: place[item.key])

    def toggle(self, key: str, widget: str) -> None:
        if st.session_state[widget] != (self.opened == key):
            self.opened, self.by_hand = key if st.session_state[widget] else "", True

    def release(self) -> None:
        self.by_hand = False


def agenda(form: Form, known: Agenda, feedback_first: bool) -> None:
    view = cast(_View, st.session_state.setdefault(form.key("agenda"), _View()))
    items = view.arrange(known, feedback_first)
    for each in known.running:
        follow(partial(getattr, each.job, "done"), False)
    st.html(f"<style>{_STYLE}</style>")
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="agenda-head"):
        st.markdown(f"**{tr('Agenda')}**", width="content")
        st.caption(_status(known), width="stretch")
        if not known.running and [item.key for item in items] != [item.key for item in known.items]:
            st.button(tr("Rank by cost"), size="small", icon=":material/sort:", on_click=view.release)
    with st.container(gap="xsmall", key="agenda"):
        # In one container, so that a new notice moves no item to another place in the page's tree.
        with st.container(gap="xsmall"):
            last_fix(form)
            for refusal in known.refusals:
                st.error(literal(refusal))
            if not items and not known.running:
                _nothing_left(known)
        _lines(form, known, items, view)
        _accepted(form, known.accepted)
        if known.search and form.design.flow.states:
            search_status(form, known.search)


def _status(known: Agenda) -> str:
    if known.running:
        return ":material/hourglass_top: " + tr("Trying every answer, and counting what each item costs…")
    if not known.losses:
        return tr("No customers could be simulated, so the worst comes first.")
    if not known.items:
        return ""
    return tr("Ranked by how many of {runs:,} simulated customers each costs.", runs=known.losses.batch.runs)


def _nothing_left(known: Agenda) -> None:
    is_proven = known.search and known.search.complete and known.evidence and not known.evidence.concerns
    if is_proven and not known.refusals:
        st.success(tr("Nothing is left to look at."))
    else:
        st.info(tr("Nothing is on the agenda, but not everything is checked. See the figures at sign-off."))


def _lines(form: Form, known: Agenda, items: list[AgendaItem], view: _View) -> None:
    def line(item: AgendaItem) -> None:
        part, is_open = form.at(item.key), item.key == view.opened
        st.session_state[widget := part.key("item")] = is_open
        label, toggled = item_line(item), partial(view.toggle, item.key, widget)
        with st.expander(label, is_open, key=widget, on_change=toggled):
            if is_open:
                item_body(form, known, item)

    first = first_in_view(items, _IN_VIEW)
    keys = {item.key for item in first}
    rest = [item for item in items if item.key not in keys]
    with st.container(gap=None, key="items"):
        for item in first:
            line(item)
        wanted = form.key("all-items")
        shows_all = st.session_state.get(wanted) or any(item.key == view.opened for item in rest)
        for item in rest[:_MOST_FOLDED] if shows_all else ():
            line(item)
    if rest and not shows_all:
        more = partial(st.session_state.__setitem__, wanted, True)
        words = tr("{count} more", count=len(rest))
        st.button(words, key="more-items", type="tertiary", icon=":material/expand_more:", on_click=more)
    elif len(rest) > _MOST_FOLDED:
        st.caption(tr("{count} more will show as these are settled.", count=len(rest) - _MOST_FOLDED))
    if count := known.lost_otherwise:
        told = trn(
            "{count} more customer is not served, mostly through a tool, a misreading or their own choice.",
            "{count:,} more customers are not served, mostly through tools, misreadings or their own choice.",
            count,
        )
        st.caption(sentences(told, tr("What if has the details.")))


def _accepted(form: Form, accepted: list[AgendaItem]) -> None:
    reasons = form.at("review", "accepted")
    if accepted and (fold := form.fold(tr("{count} accepted", count=len(accepted)), "accepted")).open:
        with fold:
            for item in accepted:
                with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                    cost = trn("It costs {count} customer.", "It costs {count:,} customers.", item.customers)
                    title = sentences(item.title, cost if item.customers else "")
                    st.text(f"{title}\n{tr('Accepted: {reason}', reason=item.accepted)}", width="stretch")
                    st.button(
                        tr("Reopen"),
                        key=form.at(item.key).key("reopen"),
                        size="small",
                        on_click=reasons.saving(item.accepted_as, lambda _: None),
                    )
