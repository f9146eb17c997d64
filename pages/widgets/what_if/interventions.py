"""The parts of a scenario's form for a working agent: overrides, live changes, memory and plans."""

import streamlit as st

from designer.formats.typed import read_typed, write_typed
from designer.model import Design
from designer.values import Document, Value
from pages.widgets.forms.form import Form
from pages.widgets.forms.working_forms import CHANNEL_LABELS
from pages.widgets.session import literal
from pages.widgets.what_if.inner_fields import UNLABELLED, entries, pick, row, values
from simulator.runs import ScenarioResult

SIGNALS = {"repeated": "The user repeats themselves", "wanted_a_person": "The user asks for a person"}


def changeable(design: Design) -> dict[str, tuple[str, Value]]:
    """What a `change` line can edit, by its path, with its label and its value now."""
    found = {
        f"rules.{name}": (f"Rule: {name.replace('_', ' ')}", value) for name, value in design.rules.items()
    }
    for name, state in design.flow.states.items():
        if state.say:
            found[f"flow.states.{name}.say"] = f"Wording of {design.label_of('states', name)}", state.say
    for name, entry in design.knowledge.items():
        found[f"knowledge.{name}.answer"] = f"Answer to {next(iter(entry.questions), name)}", entry.answer
    return found


def change_fields(line: Form, name: str) -> None:
    known, held = changeable(line.design), line.value("change") or {}
    with st.container(gap="xsmall"):
        for path, value in held.items():
            label = literal(known[path][0] if path in known else path)

            def stored(_: object, text: str, path: str = path) -> Value:
                return held | {path: read_typed(text, None if path.startswith("rules.") else "text")}

            st.text_input(f"{label} becomes", write_typed(value), **line.bind("change", stored, path))
        labels = {path: label for path, (label, _) in known.items()}
        hint = "Change something else instead" if held else "Pick what changes"
        pick(
            line,
            "change",
            f"{name}: what changes",
            labels,
            None,
            lambda path: {path: known[path][1]},
            "add",
            placeholder=hint,
            **UNLABELLED,
        )


def override_fields(line: Form, name: str) -> None:
    order = line.value("override") or {}
    ways = {"": "Sets values" if order.get("set") else "Skips the step"} | {
        state: f"Goes to {label}" for state, label in line.labels("states").items()
    }
    pick(
        line,
        "override",
        f"{name}: override",
        ways,
        order.get("to", ""),
        lambda to: {**order, "to": to},
        **UNLABELLED,
    )


def line_extras(line: Form, kind: str) -> None:
    if kind in ("text", "meaning"):
        with row():
            line.text("attachment", "With an attachment", placeholder="photo.jpg")
            line.typed("speech", "Speech confidence (0 to 1)", "number", placeholder="Typed")
    elif kind == "come_back":
        line.flag("someone_else", "It is someone else who comes")
    elif kind == "override":
        values(line.within("override"), "set", "Add a value to set")


def setting_fields(form: Form) -> None:
    design = form.design
    form.one_of("channel", "Channel", {"": "The design's usual one"} | CHANNEL_LABELS)
    usual = {name: label for name, label in form.labels("variables").items() if design.variables[name].usual}
    for name in entries(form, "usual", usual, "Add a regular's earlier choices", lambda _: []):
        kind = design.variables[name].type if name in usual else None
        form.within("usual").lines(name, literal(f"Earlier choices of {usual.get(name, name)}"), kind)
    planners = {
        name: label for name, label in form.labels("states").items() if design.flow.states[name].plans
    }
    for name in entries(form, "plans", planners, "Offer a plan, as a model would", lambda _: []):
        form.within("plans").some_of(
            name, literal(f"Plan for {planners.get(name, name)}"), form.labels("capabilities")
        )


def working_expectations(form: Form, _: Document, __: ScenarioResult) -> None:
    form.lines("handoff", "The handoff card says")
    form.some_of(
        "plan", "The planner runs, in this order", form.labels("capabilities"), placeholder="Not checked"
    )
    form.some_of("signals", "Signs of a poor reply", SIGNALS, placeholder="Not checked")
    form.typed("overrides", "Number of overrides", "number", placeholder="Not checked")
    fits = {"": None, "yes": True, "no": False}
    words = {"": "Not checked", "yes": "Every reply fits it", "no": "Some reply does not fit it"}
    current = next(name for name, value in fits.items() if value is form.value("fits"))
    pick(form, "fits", "The channel", words, current, fits.__getitem__)
