"""What the scenarios reach, drawn on the flow and the goal tree, and writing scenarios for the rest."""

import streamlit as st

from designer.i18n import sentences, tr, tr_noop, trn
from designer.model import Design
from pages.widgets.components.canvas import Mark, show_marked_diagram
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import guarded, workspace
from pages.widgets.what_if.figures import switch
from simulator.workspace.scenarios import Coverage, Kind, Target

_KINDS: dict[Kind, str] = {
    "state": tr_noop("Boxes"),
    "arrow": tr_noop("Arrows"),
    "outcome": tr_noop("Tool outcomes"),
    "goal": tr_noop("Goals met"),
}
_FLOW, _GOAL_TREE, _NOT_COVERED = tr_noop("Flow"), tr_noop("Goal tree"), tr_noop("Not covered")


def coverage_view(form: Form, coverage: Coverage) -> None:
    with st.container(key="coverage-head", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            view = switch(tr("Coverage"), [_FLOW, _GOAL_TREE, _NOT_COVERED], "coverage")
            st.space("stretch")
            _write_button(form, coverage)
        feed("coverage-counts", "chips", _counts(coverage))
    with st.container(key="covered", gap=None):
        if view == _NOT_COVERED:
            with st.container(key="sheet-missing"):
                feed("missing", "facts", _missing(coverage))
        elif view == _GOAL_TREE:
            show_marked_diagram(form.design, "goals", _goal_marks(coverage), {}, "", "")
        else:
            untaken = Mark("uncovered", "!", tr("No scenario takes this arrow."))
            links = {target.name: untaken for target in coverage.missing if target.kind == "arrow"}
            show_marked_diagram(form.design, "flow", _box_marks(form.design, coverage), links, "", "")


def _write_button(form: Form, coverage: Coverage) -> None:
    scenarios = workspace().scenarios
    latest = scenarios.latest_covering(form.design_id)
    st.button(
        tr("Write scenarios for what is not covered"),
        type="primary",
        icon=":material/auto_fix_high:",
        disabled=not coverage.missing or bool(latest and not latest.job.done),
        on_click=guarded(scenarios.start_covering),
        args=(form.design_id, form.design),
    )


def covering_status(form: Form, coverage: Coverage | None) -> None:
    """The progress of generating scenarios, and then the result, for as long as it still holds."""
    experiment = workspace().scenarios.latest_covering(form.design_id)
    if experiment is None or (experiment.job.done and experiment.is_outdated(form.design, personas=False)):
        return
    covering = result_of(experiment, tr("Searching"))
    if covering is None or coverage is None or covering.left != coverage.missing:
        return
    written, left = len(covering.scenarios), len(covering.left)
    news = [
        trn("Wrote {count} scenario.", "Wrote {count} scenarios.", written)
        if written
        else tr("Wrote no scenarios.")
    ]
    if covering.unfinished:
        news.append(
            tr(
                "No sound ending was found for {count}, where only the boxes are expected.",
                count=covering.unfinished,
            )
        )
    if not left:
        news.append(tr("Everything is covered."))
    elif covering.complete:
        news.append(tr("The search found no way to the {count} left under “Not covered”.", count=left))
    else:
        news.append(
            tr(
                "The search was cut short, and found no way to the {count} left under “Not covered”.",
                count=left,
            )
        )
    with st.container(key="verdict-covering"):
        st.text(sentences(*news))


def _counts(coverage: Coverage) -> list[Item]:
    counts = {words: coverage.count(kind) for kind, words in _KINDS.items()}
    return [
        Item(
            tr("{kind}: {reached} of {total}", kind=tr(words), reached=reached, total=total),
            *(("good", "✓") if reached == total else ("", "!")),
        )
        for words, (reached, total) in counts.items()
        if total
    ]


def _missing(coverage: Coverage) -> list[Item]:
    items = []
    for kind, words in _KINDS.items():
        if labels := [coverage.labels[target] for target in coverage.missing if target.kind == kind]:
            items += [Item(tr("Goals never met") if kind == "goal" else tr(words), "heading")]
            items += [Item(label, "within") for label in labels]
    return items or [Item(tr("Everything is covered."), "good", "✓")]


def _box_marks(design: Design, coverage: Coverage) -> dict[str, Mark]:
    marks, missing = {}, coverage.missing
    for name, state in design.flow.states.items():
        tools = design.with_fallbacks(state.use) if state.kind == "call" else []
        untried = [coverage.labels[target] for target in missing if target.tool in tools]
        if Target("state", name) not in coverage.reached:
            marks[name] = Mark("uncovered", tr("! Not reached"), tr("No scenario comes here."))
        elif untried:
            badge = trn("! {count} outcome untried", "! {count} outcomes untried", len(untried))
            marks[name] = Mark("part-covered", badge, "\n".join([tr("No scenario has:"), *untried]))
        else:
            marks[name] = Mark("covered", "✓")
    return marks


def _goal_marks(coverage: Coverage) -> dict[str, Mark]:
    met, never = (
        Mark("covered", tr("✓ Met")),
        Mark("uncovered", tr("! Never met"), tr("No scenario meets this goal.")),
    )
    return {t.name: met if t in coverage.reached else never for t in coverage.labels if t.kind == "goal"}
