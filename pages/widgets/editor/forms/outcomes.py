"""The form for a tool's outcomes."""

from decimal import Decimal

import streamlit as st

from designer.edits.outcomes import add_outcome
from designer.i18n import current_language, tr, trc
from designer.model.builtins import OUTCOME_KINDS
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder, remove_button
from pages.widgets.editor.forms.assignments import assignments
from pages.widgets.editor.forms.conditions import condition


def outcome_labels(form: Form) -> dict[str, str]:
    outcomes = form.design.capabilities[form.place[-1]].outcomes
    return {key: outcome.label or form.design.event_label(key) for key, outcome in outcomes.items()}


def outcome_list(form: Form, otherwise: str = "ok") -> None:
    """A new outcome whose name does not tell its kind counts as `otherwise`."""
    name, labels, kinds = form.place[-1], outcome_labels(form), _kinds(form)
    outcomes = form.design.capabilities[name].outcomes
    total = sum(outcome.weight for outcome in outcomes.values() if not outcome.when)
    for key, outcome in outcomes.items():
        chance = tr("on a condition") if outcome.when else f"{outcome.weight / total if total else 0:.0%}"
        kind = [] if labels[key] in OUTCOME_KINDS[outcome.kind].values() else [kinds[outcome.kind]]
        part = form.within("outcomes", key)
        fold = part.fold(" · ".join([labels[key], *kind, chance]), "outcome")
        if fold.open:
            with fold, st.container(gap="xsmall"):
                _outcome_fields(part)
    adder(
        form,
        tr("New outcome") if outcomes else tr("It always works. What else can happen?"),
        tr("Timed out"),
        lambda draft, label: add_outcome(draft, name, label, otherwise),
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
    with st.container(horizontal=True, wrap=False):
        form.number(
            "weight", tr("Weight"), Decimal(1), help=tr("Its chance, against the other outcomes' weights.")
        )
        form.number("seconds", tr("Seconds"), Decimal(0))
    if form.value("kind") == "error" or form.value("lasts"):
        form.flag(
            "lasts",
            tr("It lasts the whole conversation"),
            help=tr("An outage: every further try fails too. Otherwise each try has its own chance."),
        )
    assignments(form, trc("an outcome", "Gives"))
    condition(form, "when", tr("Always happens if"))
    remove_button(form, tr("Delete this outcome"))
