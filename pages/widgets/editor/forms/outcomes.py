"""The form for a tool's outcomes: a row for each, with its chance and its delay."""

from decimal import Decimal

import streamlit as st

from designer.edits import Draft
from designer.edits.outcomes import add_outcome, chances_of, set_chance, set_delay
from designer.i18n import current_language, tr, trc
from designer.model import Outcome
from designer.model.builtins import OUTCOME_KINDS
from designer.model.fields import LARGEST_AMOUNT
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder, remove_button
from pages.widgets.editor.forms.assignments import assignments
from pages.widgets.editor.forms.conditions import condition
from pages.widgets.shell.session import literal

_NUMBER_WIDTH = 62


def outcome_labels(form: Form) -> dict[str, str]:
    outcomes = form.design.capabilities[form.place[-1]].outcomes
    return {key: outcome.label or form.design.event_label(key) for key, outcome in outcomes.items()}


def outcome_list(form: Form) -> None:
    name = form.place[-1]
    outcomes = form.design.capabilities[name].outcomes
    with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="bottom"):
        st.markdown(f"**{tr('How it can turn out')}**", width="stretch")
        st.caption(tr("Chance %"), width=_NUMBER_WIDTH + 4, text_alignment="center")
        st.caption(tr("Seconds"), width=_NUMBER_WIDTH, text_alignment="center")
    for number, (key, outcome) in enumerate((outcomes or {"ok": Outcome()}).items()):
        with st.container(gap=None, key=f"outcome-row-{number}"):
            _row(form, key, outcome)
    adder(
        form,
        tr("What else can happen?"),
        tr("Timed out"),
        lambda draft, label: add_outcome(draft, name, label),
    )


def _row(form: Form, key: str, outcome: Outcome) -> None:
    """The style sheet lays the numbers over the right end of the fold's heading."""
    tool, part = form.place[-1], form.within("outcomes", key)
    label, outcomes = form.design.outcome_label(tool, key), form.design.capabilities[tool].outcomes
    kind = [] if label in OUTCOME_KINDS[outcome.kind].values() else [_kinds(form)[outcome.kind]]
    title = " · ".join([label, *kind, *([tr("on a condition")] if outcome.when else [])])
    if not outcomes:
        st.markdown(tr("It always works."))
    elif (fold := part.fold(title, "outcome")).open:
        with fold, st.container(gap="xsmall"):
            _outcome_fields(part)
    chances = chances_of(outcomes or {key: outcome})
    with st.container(
        horizontal=True, wrap=False, gap="xsmall", width="content", key=part.key("outcome-numbers")
    ):
        if key in chances:
            about, is_alone = tr("Chance of {outcome}, in per cent", outcome=literal(label)), len(chances) < 2
            _number(part, "chance", about, Decimal(f"{chances[key]:.4g}"), 100, disabled=is_alone)
        about = tr("Seconds that {outcome} takes", outcome=literal(label))
        _number(part, "seconds", about, outcome.seconds, LARGEST_AMOUNT)


def _number(
    part: Form, what: str, label: str, value: Decimal, most: Decimal | int, disabled: bool = False
) -> None:
    tool, outcome = part.place[1], part.place[-1]

    def save(draft: Draft, typed: float) -> None:
        (set_chance if what == "chance" else set_delay)(draft, tool, outcome, Decimal(f"{typed:.12g}"))

    st.number_input(
        label,
        0.0,
        float(most),
        float(value),
        1.0,
        "%g",
        label_visibility="collapsed",
        disabled=disabled,
        width=_NUMBER_WIDTH,
        **part.on_new(what, float(value), save),
    )


def _kinds(form: Form) -> dict[str, str]:
    return {kind: form.design.event_label(kind, None, current_language()) for kind in reversed(OUTCOME_KINDS)}


def _outcome_fields(form: Form) -> None:
    form.text("label", trc("of a tool", "Outcome"))
    form.one_of("kind", tr("It counts as"), _kinds(form), "ok")
    if form.value("kind") in ("error", "empty"):
        form.text("code", tr("The tool's error code"), placeholder="HTTP 504")
        form.text(
            "response", tr("The agreed response"), placeholder=tr("Wait, try again, then call a person")
        )
    if form.value("kind") == "error" or form.value("lasts"):
        form.flag(
            "lasts",
            tr("It lasts the whole conversation"),
            help=tr("An outage: every further try fails too. Otherwise each try has its own chance."),
        )
    assignments(form, trc("an outcome", "Gives"))
    condition(form, "when", tr("Always happens if"))
    remove_button(form, tr("Delete this outcome"))
