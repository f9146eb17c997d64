"""The inputs of the business case: the common ones in view, and the rest folded."""

from functools import partial

import streamlit as st

from designer.edits import Draft
from designer.i18n import tr
from pages.widgets.components.form import Form
from pages.widgets.shell.session import literal, workspace
from pages.widgets.what_if.assumptions import basis_badge
from simulator.workspace.business import BusinessCase, Input, Number

_COMMON = ("conversations", "minutes", "hourly_cost", "harm_cost", "build_cost", "running_cost")
_OF_THE_MODEL = ("input_price", "output_price", "input_tokens", "output_tokens")
_CURRENCIES = ("USD", "CNY", "EUR", "GBP", "HKD", "TWD", "SGD", "JPY", "KRW", "INR", "CAD", "AUD", "CHF")


def business_inputs(form: Form, case: BusinessCase | None) -> None:
    """There is no case until the batch has been played."""
    inputs = case.inputs if case else workspace().business.inputs(form.design)
    common = [inputs[name] for name in _COMMON]
    for each in common:
        _field(form, each, "value", f"{_label(each)} {basis_badge(each.basis)}")
    if case is None:
        return
    if (fold := form.fold(tr("Ranges and currency"), "case-ranges")).open:
        with fold, st.container(gap="xsmall"):
            for each in common:
                _with_range(form, each, ["low", "high"])
            form.at("business").one_of(
                "currency",
                tr("Currency"),
                {code: code for code in _CURRENCIES},
                case.units.currency,
                make=lambda _, code: code.upper(),
                placeholder="",
                help=tr("Sums that you have typed are not converted."),
            )
    if (fold := form.fold(tr("Mix of requests"), "case-mix")).open:
        with fold, st.container(gap="xsmall"):
            _mix(form, case)
    if (fold := form.fold(tr("Model prices"), "case-model")).open:
        with fold, st.container(gap="xsmall"):
            st.caption(
                tr(
                    "A conversation makes about {calls} model calls. For an agent with no model, set both "
                    "prices to 0.",
                    calls=case.figures["model_calls"].text,
                )
            )
            for name in _OF_THE_MODEL:
                _with_range(form, case.inputs[name], ["low", "value", "high"])


def _mix(form: Form, case: BusinessCase) -> None:
    requests = [each for each in case.requests if each.name]
    if not requests:
        st.caption(tr("These customers come for no particular request, so there is no mix to set."))
        return
    st.caption(tr("Requests that you leave alone divide the rest as the simulated customers do."))
    for each in requests:
        _with_range(form, each.share, ["low", "value", "high"])


def _label(of: Input) -> str:
    unit = {"money": of.units.symbol, "share": "%"}.get(of.unit)
    return literal(f"{of.label} ({unit})" if unit else of.label)


def _with_range(form: Form, of: Input, numbers: list[Number]) -> None:
    st.markdown(f"**{_label(of)}** {basis_badge(of.basis)}")
    names = {"low": tr("At least"), "value": tr("Most likely"), "high": tr("At most")}
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        for which in numbers:
            _field(form, of, which, names[which])
    is_measured = of.basis == "measured"

    def mark(draft: Draft, on: bool) -> None:
        workspace().business.mark(draft, of, on)

    bound = form.at(*of.place).on_new("measured", is_measured, mark)
    st.checkbox(tr("Measured from real data"), is_measured, **bound)


def _field(form: Form, of: Input, which: Number, label: str) -> None:
    business = workspace().business
    shown = business.as_typed(form.design, of, which)
    st.text_input(label, shown, **form.at(*of.place).on_new(which, shown, partial(_type_in, of, which)))


def _type_in(of: Input, which: Number, draft: Draft, text: str) -> None:
    workspace().business.type_in(draft, of, which, text)
