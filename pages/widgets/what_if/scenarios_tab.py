"""The Scenarios tab: every scenario with its result, and beside them the coverage or the one that is open."""

import streamlit as st

from designer.edits import Draft
from designer.i18n import tr
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import guarded, notify, workspace
from pages.widgets.shell.undo_buttons import undo_and_redo
from pages.widgets.what_if.coverage_view import coverage_view, covering_status
from pages.widgets.what_if.list_detail import keep_open, two_panes
from pages.widgets.what_if.scenario_form import scenario_form
from simulator.workspace.scenarios import Suite


def scenarios_tab(form: Form) -> None:
    design, scenarios = form.design, workspace().scenarios
    if not design.flow.states:
        st.info(
            tr("A scenario is a conversation that is kept as a test. Draw some boxes on the Flow page first.")
        )
        return
    asked_for = st.query_params.get("scenario", "")
    opened = asked_for if asked_for in design.scenarios else ""

    def run() -> None:
        if suite := scenarios.run_all(form.design_id, design).result:
            notify(tr("{score}.", score=_score(suite)), good=suite.passed == len(suite.results))

    def add(draft: Draft, label: str) -> None:
        keep_open("scenario", draft.add("scenarios", label))

    list_pane, detail_pane = two_panes()
    with list_pane:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            st.button(
                tr("Run all"),
                icon=":material/play_arrow:",
                disabled=not design.scenarios,
                on_click=guarded(run),
            )
            st.space("stretch")
            undo_and_redo(form.design_id)
        with st.container(gap="xsmall"):
            suite = result_of(scenarios.current_run(form.design_id, design), tr("Running"))
            if suite and suite.results:
                st.markdown(f"**{_score(suite)}**")
            covering_status(form, suite.coverage if suite and not opened else None)
        with st.container(key="roster-list", gap="xsmall"):
            _list(form, suite, opened)
        adder(form.at("scenarios"), tr("New scenario"), tr("Name it, and press Enter"), add)
    with detail_pane:
        if opened:
            scenario_form(form, opened)
        elif suite:
            coverage_view(form, suite.coverage)


def _score(suite: Suite) -> str:
    passed, total = suite.passed, len(suite.results)
    if failed := total - passed:
        return tr("{passed} of {total} pass, {failed} to look at", passed=passed, total=total, failed=failed)
    return tr("{passed} of {total} pass", passed=passed, total=total)


def _list(form: Form, suite: Suite | None, opened: str) -> None:
    if not form.design.scenarios:
        st.markdown(
            tr(
                "A scenario is a conversation that is kept as a test. There is none yet.\n\n"
                "Press **Write scenarios for what is not covered**, name one below, "
                "or press **Save as scenario** in Play."
            )
        )
        return
    results = suite.results if suite else {}
    items = []
    for name, label in form.labels("scenarios").items():
        look, sign = (
            ("quiet", "…") if name not in results else ("good", "✓") if results[name].passed else ("bad", "✕")
        )
        items.append(Item(label, look + (" current" if name == opened else ""), sign, name))
    items.sort(key=lambda item: "bad" not in item.look)
    feed("scenario-list", "menu", items, lambda name: keep_open("scenario", name))
