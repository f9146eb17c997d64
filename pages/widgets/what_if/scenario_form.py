"""One scenario: whether it passes, what happens in it, and what it expects."""

import streamlit as st

from designer.edits import Draft
from designer.i18n import speaking, tr
from designer.model import Design
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import identity, remove_button
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import guarded, workspace
from pages.widgets.what_if.expect_form import expect_form
from pages.widgets.what_if.list_detail import keep_open
from pages.widgets.what_if.nested_fields import UNLABELLED, inner_form, small_button
from pages.widgets.what_if.script_form import script_form
from simulator.conversation.verdict import VERDICTS
from simulator.scenarios.mismatch import in_order
from simulator.scenarios.mismatch_text import in_words, step_to_open
from simulator.workspace.scenarios import ScenarioResult


def scenario_form(form: Form, name: str) -> None:
    part, result = form.part("scenarios", name), workspace().scenarios.run_one(form.design, name)
    inner = inner_form(form, *part.place)
    _heading(part, name)
    _verdict(form.design, result)
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="sheets"):
        with st.container(key="sheet-script", gap="xsmall"):
            script_form(inner, result)
        with st.container(key="sheet-expect", gap="xsmall"):
            expect_form(inner, result)
            with part.fold(tr("Note and id"), "identity"):
                identity(part, "scenarios", lambda new: keep_open("scenario", new))


def _heading(part: Form, name: str) -> None:
    def play() -> None:
        played, result = workspace().play.play_scenario(part.design_id, name)
        open_in_play(played, step_to_open(result))

    def copy(draft: Draft) -> None:
        with speaking(part.design.language):
            label = tr("{name} (copy)", name=part.design.label_of("scenarios", name))
        keep_open("scenario", draft.add("scenarios", **draft.need(part.place) | {"label": label}))

    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        part.text("label", tr("Name of the scenario"), placeholder=name, **UNLABELLED)
        st.button(tr("Open in Play"), icon=":material/forum:", on_click=guarded(play))
        small_button(tr("Copy"), "copy-scenario", part.change(copy), icon=":material/content_copy:")
        remove_button(part)
        st.button(
            tr("Back to coverage"), icon=":material/close:", on_click=keep_open, args=("scenario", None)
        )


def _verdict(design: Design, result: ScenarioResult) -> None:
    history, failures = result.history, in_order(result.unmet)
    ending = tr(
        "{ending}, at “{box}”.",
        ending=tr(VERDICTS[result.verdict].words),
        box=design.label_of("states", history.moment.state),
    )
    if not failures:
        look, items = "good", [Item(ending, "good", tr("✓ Passes"))]
    elif [failure.key for failure in failures] == ["nothing"]:
        advice = tr("Write what the user does, then press “Expect what happens now”.")
        look, items = "open", [Item(advice, "", tr("Expects nothing yet."))]
    else:
        first, *others = (in_words(design, result, failure) for failure in failures)
        before = history.state_at(max(min((failures[0].step or 0) - 1, len(history.steps)), 0))
        after = tr("after “{box}”", box=design.label_of("states", before)) if before else ""
        look, items = (
            "bad",
            [
                Item(after, "bad", tr("✕ Fails {where}", where=first.where)),
                Item(first.expected, lead=tr("Expected:")),
                Item(first.actual, lead=tr("Actual:")),
            ],
        )
        if others:
            rest = tuple(
                Item(
                    tr("{expected}; instead {actual}", expected=each.expected, actual=each.actual),
                    lead=tr("Expected:"),
                )
                for each in others
            )
            items.append(Item(tr("Other differences: {count}", count=len(rest)), "quiet", folded=rest))
    with st.container(key=f"verdict-{look}"):
        feed("verdict", "facts", items)
