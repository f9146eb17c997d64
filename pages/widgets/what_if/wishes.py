"""The values that the room is trying out. They are kept in the address, and never in the design."""

from decimal import Decimal

import streamlit as st

from designer.edits import Place
from designer.knobs import Knob, knobs_of
from designer.model import Design
from designer.model.fields import LARGEST_AMOUNT
from designer.translation import tr, trc
from designer.values import Value, from_json, show, to_json
from pages.widgets.forms.form import by_label
from pages.widgets.session import literal
from pages.widgets.what_if.figures import percent

_PARAMETER = "trying"
_MOST_SUGGESTED = 3


def read_wishes(design: Design) -> dict[Place, Value]:
    """Whatever the address holds that is no value of this design is left out."""
    # A visit to another page empties the address.
    text = st.query_params.get(_PARAMETER) or st.session_state.get(_remembered(), "[]")
    st.session_state[_remembered()] = text
    try:
        written = {tuple(place): value for place, value in from_json(text)}
    except (ValueError, TypeError):
        return {}
    known = {knob.place: knob for knob in knobs_of(design)}
    return {place: value for place, value in written.items() if place in known and _fits(known[place], value)}


def _remembered() -> str:
    return f"{_PARAMETER}-{st.query_params.get('design')}"


def _fits(knob: Knob, value: Value) -> bool:
    if type(value) is not type(knob.value):
        return False
    return knob.kind in ("rule", "wording") or bool(
        0 <= value <= (LARGEST_AMOUNT if knob.kind == "seconds" else 1)
    )


def write_wishes(wishes: dict[Place, Value]) -> None:
    st.session_state[_remembered()] = text = to_json(list(wishes.items()))
    if wishes:
        st.query_params[_PARAMETER] = text
    else:
        st.query_params.pop(_PARAMETER, None)


def wish_fields(design: Design, wishes: dict[Place, Value]) -> None:
    knobs = {to_json(knob.place): knob for knob in knobs_of(design)}
    unused = by_label({key: knob.label for key, knob in knobs.items() if knob.place not in wishes})

    def add() -> None:
        picked, st.session_state["new-wish"] = st.session_state["new-wish"], None
        if picked in unused:
            knob = knobs[unused[picked]]
            write_wishes(read_wishes(design) | {knob.place: knob.value})

    for place, value in wishes.items():
        _field(design, knobs[to_json(place)], value)
    st.selectbox(
        tr("And what if we also change…") if wishes else tr("What if we change…"),
        list(unused),
        None,
        key="new-wish",
        on_change=add,
        placeholder=tr("A tool's odds or delay, a rule, a persona, a wording"),
    )


def suggested_wishes(design: Design) -> None:
    """The question that every room asks, for the first few tools that can fail."""
    places = {knob.place for knob in knobs_of(design) if knob.kind == "share"}
    outages = {
        name: place
        for name, tool in design.capabilities.items()
        for key, outcome in tool.outcomes.items()
        if outcome.kind == "error" and (place := ("capabilities", name, "outcomes", key, "weight")) in places
    }
    for name, place in list(outages.items())[:_MOST_SUGGESTED]:
        label = literal(tr("“{tool}” fails a third of the time", tool=design.label_of("capabilities", name)))
        st.button(
            label, key=f"outage-{name}", size="small", on_click=write_wishes, args=[{place: Decimal("0.33")}]
        )


def _field(design: Design, knob: Knob, value: Value) -> None:
    key, is_share = f"wish-{to_json([knob.place, knob.value])}", knob.kind in ("share", "chance")

    def changed() -> None:
        typed = st.session_state[key]
        if isinstance(knob.value, Decimal):
            typed = Decimal(f"{typed:.12g}") / (100 if is_share else 1)
        write_wishes(read_wishes(design) | {knob.place: typed})

    def drop() -> None:
        write_wishes({place: each for place, each in read_wishes(design).items() if place != knob.place})

    now = percent(float(knob.value)) if is_share else show(knob.value)
    label = literal(
        knob.label if knob.kind == "wording" else tr("{setting} (now {value})", setting=knob.label, value=now)
    )
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        if is_share:
            st.slider(label, 0, 100, round(value * 100), format="%d%%", key=key, on_change=changed)
        elif isinstance(value, bool):
            st.toggle(label, value, key=key, on_change=changed, width="stretch")
        elif isinstance(value, Decimal):
            least, most = (0.0, float(LARGEST_AMOUNT)) if knob.kind == "seconds" else (None, None)
            step = 0.05 if 0 < abs(knob.value) < 1 else 1.0
            st.number_input(label, least, most, float(value), step, "%g", key=key, on_change=changed)
        else:
            st.text_area(label, value, height="content", key=key, on_change=changed)
        st.button(trc("take away", "Drop"), key=f"drop-{key}", type="tertiary", size="small", on_click=drop)
