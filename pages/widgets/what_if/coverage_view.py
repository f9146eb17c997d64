"""What the scenarios reach, drawn on the flow and the goal tree, and writing scenarios for the rest."""

import streamlit as st

from designer.model import Design
from pages.widgets.canvas import Mark, show_marked_diagram
from pages.widgets.feed import Item, feed
from pages.widgets.forms.form import Form
from pages.widgets.progress import result_of
from pages.widgets.session import guarded, workspace
from simulator.runs.coverage import Coverage, Kind, Target
from simulator.search.covering import Covering
from simulator.workspace.lab import Bench
from simulator.workspace.rehearsing import write_covering

_KINDS: dict[Kind, str] = {
    "state": "Boxes",
    "arrow": "Arrows",
    "outcome": "Tool outcomes",
    "goal": "Goals met",
}
_VIEWS = ["Flow", "Goal tree", "Not covered"]


def covering_bench(design_id: str) -> Bench[Covering]:
    return workspace().lab.bench(design_id, "covering", Covering)


def coverage_view(form: Form, coverage: Coverage) -> None:
    with st.container(key="coverage-head", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            view = st.segmented_control(
                "Coverage",
                _VIEWS,
                default="Flow",
                required=True,
                key="coverage",
                label_visibility="collapsed",
            )
            st.space("stretch")
            _write_button(form, coverage)
        feed("coverage-counts", "chips", _counts(coverage))
    with st.container(key="covered", gap=None):
        if view == "Not covered":
            with st.container(key="sheet-missing"):
                feed("missing", "facts", _missing(coverage))
        elif view == "Goal tree":
            show_marked_diagram(form.design, "goals", _goal_marks(coverage), {}, "", "")
        else:
            untaken = Mark("uncovered", "!", "No scenario takes this arrow.")
            links = {target.name: untaken for target in coverage.missing if target.kind == "arrow"}
            show_marked_diagram(form.design, "flow", _box_marks(form.design, coverage), links, "", "")


def _write_button(form: Form, coverage: Coverage) -> None:
    bench, editor = covering_bench(form.design_id), workspace().editor

    def write() -> None:
        if not bench.latest or bench.latest.job.done:
            bench.start(
                form.design, lambda report: write_covering(editor, form.design_id, form.design, report)
            )

    st.button(
        "Write scenarios for what is not covered",
        type="primary",
        icon=":material/auto_fix_high:",
        disabled=not coverage.missing or bool(bench.latest and not bench.latest.job.done),
        on_click=guarded(write),
    )


def covering_news(form: Form, coverage: Coverage | None) -> None:
    """The search's progress, and then what came of it, for as long as that is still so."""
    experiment = covering_bench(form.design_id).latest
    if experiment is None or (experiment.job.done and experiment.is_outdated(form.design, personas=False)):
        return
    covering = result_of(experiment, "Searching")
    if covering is None or coverage is None or covering.left != coverage.missing:
        return
    written, left = len(covering.scenarios), len(covering.left)
    news = [f"Wrote {written or 'no'} scenario{'' if written == 1 else 's'}."]
    if covering.unfinished:
        news.append(
            f"No sound ending was found for {covering.unfinished}, where only the boxes are expected."
        )
    if not left:
        news.append("Everything is covered.")
    elif covering.complete:
        news.append(f"The search found no way to the {left} left under “Not covered”.")
    else:
        news.append(f"The search was cut short, and found no way to the {left} left under “Not covered”.")
    with st.container(key="verdict-covering"):
        st.text(" ".join(news))


def _counts(coverage: Coverage) -> list[Item]:
    counts = {words: coverage.count(kind) for kind, words in _KINDS.items()}
    return [
        Item(f"{words}: {reached} of {total}", *(("good", "✓") if reached == total else ("", "!")))
        for words, (reached, total) in counts.items()
        if total
    ]


def _missing(coverage: Coverage) -> list[Item]:
    items = []
    for kind, words in _KINDS.items():
        if labels := [coverage.labels[target] for target in coverage.missing if target.kind == kind]:
            items += [Item("Goals never met" if kind == "goal" else words, "heading")]
            items += [Item(label, "within") for label in labels]
    return items or [Item("Everything is covered.", "good", "✓")]


def _box_marks(design: Design, coverage: Coverage) -> dict[str, Mark]:
    marks, missing = {}, coverage.missing
    for name, state in design.flow.states.items():
        tools = design.with_fallbacks(state.use) if state.kind == "call" else []
        untried = [coverage.labels[target] for target in missing if target.tool in tools]
        if Target("state", name) not in coverage.reached:
            marks[name] = Mark("uncovered", "! Not reached", "No scenario comes here.")
        elif untried:
            badge = f"! {len(untried)} outcome{'' if len(untried) == 1 else 's'} untried"
            marks[name] = Mark("part-covered", badge, "\n".join(["No scenario has:", *untried]))
        else:
            marks[name] = Mark("covered", "✓")
    return marks


def _goal_marks(coverage: Coverage) -> dict[str, Mark]:
    met, never = Mark("covered", "✓ Met"), Mark("uncovered", "! Never met", "No scenario meets this goal.")
    return {t.name: met if t in coverage.reached else never for t in coverage.labels if t.kind == "goal"}
