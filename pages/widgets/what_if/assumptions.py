"""What a figure rests on: a notice of the untouched defaults, with every assumption folded under it."""

from decimal import Decimal

import streamlit as st

from designer.edits import Draft
from designer.edits.measured import mark_measured
from designer.errors import InputError
from designer.i18n import tr, trn
from designer.parameters import Parameter, set_among
from pages.widgets.components.form import Form
from pages.widgets.shell.session import literal
from simulator.batches.assumptions import BASES, Assumption, Basis, Batch, assumptions_of, notice_of

_SHOWN_AT_FIRST = 8
_LOOKS: dict[Basis, tuple[str, str]] = {
    "default": ("orange", "radio_button_unchecked"),
    "guess": ("blue", "edit"),
    "measured": ("green", "check"),
}


def assumptions_notice(form: Form, batch: Batch | None = None, key: str = "assumptions") -> None:
    """`key` tells apart two on one page."""
    try:
        found = assumptions_of(form.design, batch)
    except InputError:
        return  # a persona has been broken since the batch, which its own tab says
    if not found:
        return
    form = form.at(key)
    title = notice_of(found) or trn(
        "This rests on {count} assumption, which someone has set.",
        "This rests on {count} assumptions, all of which someone has set.",
        len(found),
    )
    if (fold := form.fold(title, key, icon=":material/foundation:")).open:
        with fold, st.container(gap="xsmall"):
            st.caption(
                tr(
                    "A default is what nobody has set, a guess is what someone has, and a measured value "
                    "comes from real data. The likeliest to matter come first."
                )
            )
            shows_all = len(found) <= _SHOWN_AT_FIRST + 2 or st.session_state.get(form.key("all"))
            for each in found if shows_all else found[:_SHOWN_AT_FIRST]:
                _row(form.within(each.place), each)
            if len(found) > _SHOWN_AT_FIRST + 2:
                st.toggle(tr("Show all {count}", count=len(found)), key=form.key("all"))


def basis_badge(basis: Basis) -> str:
    """As Markdown."""
    colour, icon = _LOOKS[basis]
    return f":{colour}-badge[:material/{icon}: {tr(BASES[basis])}]"


def _row(form: Form, assumption: Assumption) -> None:
    label = assumption.label[:1].upper() + assumption.label[1:]
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.markdown(basis_badge(assumption.basis), width=104)
        st.markdown(f"**{literal(label)}**  \n{literal(assumption.value)}", width="stretch")
        with (editor := st.popover(tr("Change"), key=form.key("change"), on_change="rerun")):
            if editor.open:
                _editor(form, assumption)


def _editor(form: Form, assumption: Assumption) -> None:
    for parameter in assumption.parameters:
        _number(form, assumption, parameter)
    if assumption.topic == "soundness":
        st.caption(tr("To let it break down, give the tool an outcome for that in the editor."))
    elif not assumption.parameters and assumption.topic not in ("mix", "wording"):
        st.caption(tr("Set this under Customers."))
    elif not assumption.parameters:
        st.caption(tr("Set this under Customers, or take it there from real conversations."))
    if assumption.can_be_measured:
        is_measured = assumption.basis == "measured"
        st.checkbox(
            tr("Measured from real data"),
            is_measured,
            help=tr("The mark goes when the value is changed."),
            **form.on_new(
                "measured", is_measured, lambda draft, on: mark_measured(draft, assumption.place, on)
            ),
        )


def _number(form: Form, assumption: Assumption, parameter: Parameter) -> None:
    is_percent = parameter.kind in ("share", "chance")
    scale, label = 100 if is_percent else 1, literal(parameter.label[:1].upper() + parameter.label[1:])
    shown = float(round(parameter.value * scale, 2))

    def store(draft: Draft, typed: float) -> None:
        set_among(draft, assumption.parameters, parameter, Decimal(f"{typed:.10g}") / scale)

    st.number_input(
        f"{label} (%)"
        if is_percent
        else tr("{label} (seconds)", label=label)
        if parameter.kind == "seconds"
        else label,
        0.0,
        100.0 if is_percent else None,
        shown,
        5.0 if is_percent else 1.0,
        "%g",
        **form.within(*parameter.place).on_new("value", shown, store),
    )
