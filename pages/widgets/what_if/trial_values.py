"""The values that the room is trying out. They are kept in the address, and never in the design."""

import re
from decimal import Decimal

import streamlit as st

from designer.analysis.labels import percent
from designer.analysis.references import references
from designer.edits import Place
from designer.edits.wordings import stored_wording, wording_by_label
from designer.i18n import commas, tr, trc
from designer.model import Design, Section
from designer.model.fields import LARGEST_AMOUNT
from designer.parameters import Parameter, parameters_of
from designer.values import Value, from_json, show, to_json
from pages.widgets.components.form import by_label
from pages.widgets.shell.session import literal

_PARAMETER = "trying"
_MOST_OUTAGES, _MOST_RULES, _MOST_PARTS = 3, 6, 4
# A tool that already fails more often than this would hardly change at a third.
_RARE, _A_THIRD = Decimal("0.2"), Decimal("0.33")
_LABELLED: tuple[Section, ...] = ("states", "variables", "capabilities", "goals", "constraints")


def read_trial_values(design: Design) -> dict[Place, Value]:
    """The values in the address, without any that do not fit a parameter of this design."""
    # A visit to another page empties the address.
    text = st.query_params.get(_PARAMETER) or st.session_state.get(_remembered(), "[]")
    st.session_state[_remembered()] = text
    try:
        written = {tuple(place): value for place, value in from_json(text)}
    except (ValueError, TypeError):
        return {}
    known = {parameter.place: parameter for parameter in parameters_of(design)}
    return {place: value for place, value in written.items() if place in known and _fits(known[place], value)}


def _remembered() -> str:
    return f"{_PARAMETER}-{st.query_params.get('design')}"


def _fits(parameter: Parameter, value: Value) -> bool:
    if type(value) is not type(parameter.value):
        return False
    return parameter.kind in ("rule", "wording", "switch") or bool(
        0 <= value <= (LARGEST_AMOUNT if parameter.kind == "seconds" else 1)
    )


def write_trial_values(trial_values: dict[Place, Value]) -> None:
    st.session_state[_remembered()] = text = to_json(list(trial_values.items()))
    if trial_values:
        st.query_params[_PARAMETER] = text
    else:
        st.query_params.pop(_PARAMETER, None)


def trial_value_fields(design: Design, trial_values: dict[Place, Value]) -> None:
    parameters = {to_json(parameter.place): parameter for parameter in parameters_of(design)}
    unused = by_label(
        {key: parameter.label for key, parameter in parameters.items() if parameter.place not in trial_values}
    )

    def add() -> None:
        picked, st.session_state["new-wish"] = st.session_state["new-wish"], None
        if picked in unused:
            parameter = parameters[unused[picked]]
            write_trial_values(read_trial_values(design) | {parameter.place: parameter.value})

    for place, value in trial_values.items():
        parameter = parameters[to_json(place)]
        _field(design, parameter, value)
        if parameter.kind == "rule" and (parts := _parts_using(design, place[-1])):
            st.caption(literal(tr("Used by: {parts}", parts=commas(f"“{part}”" for part in parts))))
    st.selectbox(
        tr("And what if we also change…") if trial_values else tr("What if we change…"),
        list(unused),
        None,
        key="new-wish",
        on_change=add,
        placeholder=tr("A tool's odds or delay, a rule, a persona, a wording"),
        filter_mode="contains",
    )


def _parts_using(design: Design, rule: str) -> list[str]:
    """The labels of the parts that use a rule, which explain it better than its short name."""
    named = re.compile(rf"\brules\.{re.escape(rule)}\b")  # not shown
    places = (each.place for each in references(design.document()) if named.search(each.text))
    parts = (place[1:] if place[0] == "flow" else place for place in places)
    labels = (
        design.label_of(section, part[1]) for part in parts for section in _LABELLED if part[0] == section
    )
    return list(dict.fromkeys(labels))[:_MOST_PARTS]


def suggested_trials(design: Design, trial_values: dict[Place, Value]) -> None:
    """Buttons for the usual questions: what if a tool fails often, and what if a rule were different."""
    parameters = parameters_of(design)
    rare = {
        parameter.place for parameter in parameters if parameter.kind == "share" and parameter.value <= _RARE
    }
    outages = {
        name: ("capabilities", name, "outcomes", key)
        for name, tool in design.capabilities.items()
        # An error that is tried again comes last and wins, since retries are what an outage defeats.
        for key, outcome in sorted(tool.outcomes.items(), key=lambda each: each[0] in tool.retry.outcomes)
        if outcome.kind == "error" and ("capabilities", name, "outcomes", key, "weight") in rare
    }
    rules = [
        parameter
        for parameter in parameters
        if parameter.kind == "rule" and not isinstance(parameter.value, str)
    ]

    def suggest(label: str, values: dict[Place, Value], hint: str | None = None) -> None:
        def add() -> None:
            write_trial_values(read_trial_values(design) | values)

        if next(iter(values)) not in trial_values:
            key = f"suggested-{to_json(list(values.items()))}"
            st.button(literal(label), key=key, help=hint, size="small", on_click=add)

    with st.container(horizontal=True, gap="xsmall"):
        for name, place in list(outages.items())[:_MOST_OUTAGES]:
            tool = design.label_of("capabilities", name)
            often = {(*place, "weight"): _A_THIRD}
            suggest(
                tr("“{tool}” fails a third of the time", tool=tool),
                often | {(*place, "lasts"): True},
                tr("An outage: in one conversation out of three, every try fails."),
            )
            retry = design.capabilities[name].retry
            if retry.waits and place[-1] in retry.outcomes:
                suggest(
                    tr("“{tool}” is flaky", tool=tool),
                    often | {(*place, "lasts"): False},
                    tr("One try out of three fails, and the next try may work."),
                )
        for parameter in rules[:_MOST_RULES]:
            rule = parameter.place[-1].replace("_", " ")
            label = tr("Change “{rule}” from {value}", rule=rule, value=show(parameter.value))
            suggest(label, {parameter.place: parameter.value})


def _is_share(parameter: Parameter) -> bool:
    return parameter.kind in ("share", "chance")


def _label(parameter: Parameter) -> str:
    if parameter.kind in ("wording", "switch"):
        return parameter.label
    now = percent(float(parameter.value)) if _is_share(parameter) else show(parameter.value)
    return tr("{setting} (now {value})", setting=parameter.label, value=now)


def _in_field(design: Design, parameter: Parameter, value: Value) -> Value:
    if parameter.kind == "wording":
        return wording_by_label(design, value)
    if _is_share(parameter):
        return round(value * 100)
    return float(value) if isinstance(value, Decimal) else value


def _field(design: Design, parameter: Parameter, value: Value) -> None:
    key, label, shown = (
        f"wish-{to_json([parameter.place, parameter.value])}",
        literal(_label(parameter)),
        _in_field(design, parameter, value),
    )

    def changed() -> None:
        typed, trial_values = st.session_state[key], read_trial_values(design)
        # A field that nobody touched can be reported as changed, and a slider holds a rounded value.
        if parameter.place not in trial_values or typed == _in_field(
            design, parameter, trial_values[parameter.place]
        ):
            return
        if isinstance(parameter.value, Decimal):
            typed = Decimal(f"{typed:.12g}") / (100 if _is_share(parameter) else 1)
        elif parameter.kind == "wording":
            typed = stored_wording(design, typed)
        write_trial_values(trial_values | {parameter.place: typed})

    def drop() -> None:
        write_trial_values(
            {place: each for place, each in read_trial_values(design).items() if place != parameter.place}
        )

    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        if _is_share(parameter):
            st.slider(label, 0, 100, shown, format="%d%%", key=key, on_change=changed)
        elif isinstance(value, bool):
            st.toggle(label, shown, key=key, on_change=changed, width="stretch")
        elif isinstance(value, Decimal):
            least, most = (0.0, float(LARGEST_AMOUNT)) if parameter.kind == "seconds" else (None, None)
            step = 0.05 if 0 < abs(parameter.value) < 1 else 1.0
            st.number_input(label, least, most, shown, step, "%g", key=key, on_change=changed)
        else:
            st.text_area(label, shown, height="content", key=key, on_change=changed)
        st.button(trc("take away", "Drop"), key=f"drop-{key}", type="tertiary", on_click=drop)
