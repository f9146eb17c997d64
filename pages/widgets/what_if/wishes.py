"""The values that the room is trying out. They are kept in the address, and never in the design."""

import re
from decimal import Decimal

import streamlit as st

from designer.captions import percent
from designer.edits import Place
from designer.knobs import Knob, knobs_of
from designer.mentions import mentions
from designer.model import Design, Section
from designer.model.fields import LARGEST_AMOUNT
from designer.translation import commas, tr, trc
from designer.values import Value, from_json, show, to_json
from pages.widgets.forms.form import by_label
from pages.widgets.session import literal

_PARAMETER = "trying"
_MOST_OUTAGES, _MOST_RULES, _MOST_PARTS = 3, 6, 4
# A tool that already fails more often than this would hardly change at a third.
_RARE, _A_THIRD = Decimal("0.2"), Decimal("0.33")
_LABELLED: tuple[Section, ...] = ("states", "variables", "capabilities", "goals", "constraints")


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
    return knob.kind in ("rule", "wording", "switch") or bool(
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
        knob = knobs[to_json(place)]
        _field(design, knob, value)
        if knob.kind == "rule" and (parts := _parts_using(design, place[-1])):
            st.caption(literal(tr("Used by: {parts}", parts=commas(f"“{part}”" for part in parts))))
    st.selectbox(
        tr("And what if we also change…") if wishes else tr("What if we change…"),
        list(unused),
        None,
        key="new-wish",
        on_change=add,
        placeholder=tr("A tool's odds or delay, a rule, a persona, a wording"),
        filter_mode="contains",
    )


def _parts_using(design: Design, rule: str) -> list[str]:
    """A rule has only a short name, and their labels say what it is for."""
    named = re.compile(rf"\brules\.{re.escape(rule)}\b")  # not shown
    places = (each.place for each in mentions(design.document()) if named.search(each.text))
    parts = (place[1:] if place[0] == "flow" else place for place in places)
    labels = (
        design.label_of(section, part[1]) for part in parts for section in _LABELLED if part[0] == section
    )
    return list(dict.fromkeys(labels))[:_MOST_PARTS]


def suggested_wishes(design: Design, wishes: dict[Place, Value]) -> None:
    """The questions that every room asks: what if a tool fails often, and what if a rule were different."""
    knobs = knobs_of(design)
    rare = {knob.place for knob in knobs if knob.kind == "share" and knob.value <= _RARE}
    outages = {
        name: ("capabilities", name, "outcomes", key)
        for name, tool in design.capabilities.items()
        # An error that is tried again comes last and wins, since retries are what an outage defeats.
        for key, outcome in sorted(tool.outcomes.items(), key=lambda each: each[0] in tool.retry.outcomes)
        if outcome.kind == "error" and ("capabilities", name, "outcomes", key, "weight") in rare
    }
    rules = [knob for knob in knobs if knob.kind == "rule" and not isinstance(knob.value, str)]

    def suggest(label: str, values: dict[Place, Value], hint: str | None = None) -> None:
        def add() -> None:
            write_wishes(read_wishes(design) | values)

        if next(iter(values)) not in wishes:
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
        for knob in rules[:_MOST_RULES]:
            rule = knob.place[-1].replace("_", " ")
            label = tr("Change “{rule}” from {value}", rule=rule, value=show(knob.value))
            suggest(label, {knob.place: knob.value})


def _is_share(knob: Knob) -> bool:
    return knob.kind in ("share", "chance")


def _label(knob: Knob) -> str:
    if knob.kind in ("wording", "switch"):
        return knob.label
    now = percent(float(knob.value)) if _is_share(knob) else show(knob.value)
    return tr("{setting} (now {value})", setting=knob.label, value=now)


def _in_field(knob: Knob, value: Value) -> Value:
    if _is_share(knob):
        return round(value * 100)
    return float(value) if isinstance(value, Decimal) else value


def _field(design: Design, knob: Knob, value: Value) -> None:
    key, label, shown = (
        f"wish-{to_json([knob.place, knob.value])}",
        literal(_label(knob)),
        _in_field(knob, value),
    )

    def changed() -> None:
        typed, wishes = st.session_state[key], read_wishes(design)
        # A field that nobody touched can be reported as changed, and a slider holds a rounded value.
        if knob.place not in wishes or typed == _in_field(knob, wishes[knob.place]):
            return
        if isinstance(knob.value, Decimal):
            typed = Decimal(f"{typed:.12g}") / (100 if _is_share(knob) else 1)
        write_wishes(wishes | {knob.place: typed})

    def drop() -> None:
        write_wishes({place: each for place, each in read_wishes(design).items() if place != knob.place})

    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        if _is_share(knob):
            st.slider(label, 0, 100, shown, format="%d%%", key=key, on_change=changed)
        elif isinstance(value, bool):
            st.toggle(label, shown, key=key, on_change=changed, width="stretch")
        elif isinstance(value, Decimal):
            least, most = (0.0, float(LARGEST_AMOUNT)) if knob.kind == "seconds" else (None, None)
            step = 0.05 if 0 < abs(knob.value) < 1 else 1.0
            st.number_input(label, least, most, shown, step, "%g", key=key, on_change=changed)
        else:
            st.text_area(label, shown, height="content", key=key, on_change=changed)
        st.button(trc("take away", "Drop"), key=f"drop-{key}", type="tertiary", on_click=drop)
