"""The rarer parts of a scenario's form: overrides, live changes, memory, plans and handoffs."""

import streamlit as st

from designer.edits.wordings import stored_wording, wording_by_label
from designer.formats.form_values import read_typed, write_typed
from designer.i18n import tr, trc
from designer.model import Design
from designer.values import Document, Value
from pages.widgets.components.form import Form, translated
from pages.widgets.editor.forms.extras_forms import CHANNEL_LABELS
from pages.widgets.shell.session import literal
from pages.widgets.what_if.nested_fields import UNLABELLED, entries, pick, row, values
from simulator.scenarios.mismatch_text import SIGNALS
from simulator.workspace.scenarios import ScenarioResult


def _changeable(design: Design) -> dict[str, tuple[str, Value]]:
    """What a `change` line can edit, by its path, with its label and its value now."""
    found = {
        f"rules.{name}": (tr("Rule: {rule}", rule=name.replace("_", " ")), value)
        for name, value in design.rules.items()
    }
    for name, state in design.flow.states.items():
        if state.say:
            label = tr("Wording of {box}", box=design.label_of("states", name))
            found[f"flow.states.{name}.say"] = label, state.say
    for name, entry in design.knowledge.items():
        label = tr("Answer to {question}", question=next(iter(entry.questions), name))
        found[f"knowledge.{name}.answer"] = label, entry.answer
    return found


def change_fields(line: Form, name: str) -> None:
    known, held = _changeable(line.design), line.value("change") or {}
    with st.container(gap="xsmall"):
        for path, value in held.items():
            label, shown = literal(known[path][0] if path in known else path), write_typed(value)

            def stored(_: object, text: str, path: str = path) -> Value:
                text = stored_wording(line.design, text) if path.endswith(".say") else text
                return held | {path: read_typed(text, None if path.startswith("rules.") else "text")}

            st.text_input(
                tr("{setting} becomes", setting=label),
                wording_by_label(line.design, shown) if path.endswith(".say") else shown,
                **line.bind("change", stored, path),
            )
        labels = {path: label for path, (label, _) in known.items()}
        hint = tr("Change something else instead") if held else tr("Pick what changes")
        pick(
            line,
            "change",
            tr("{line}: what changes", line=name),
            labels,
            None,
            lambda path: {path: known[path][1]},
            "add",
            placeholder=hint,
            **UNLABELLED,
        )


def override_fields(line: Form, name: str) -> None:
    order = line.value("override") or {}
    ways = {"": tr("Sets values") if order.get("set") else tr("Skips the step")} | {
        state: tr("Goes to {box}", box=label) for state, label in line.labels("states").items()
    }
    pick(
        line,
        "override",
        tr("{line}: override", line=name),
        ways,
        order.get("to", ""),
        lambda to: {**order, "to": to},
        **UNLABELLED,
    )


def line_extras(line: Form, kind: str) -> None:
    if kind in ("text", "meaning"):
        with row():
            line.text("attachment", tr("With an attachment"), placeholder="photo.jpg")
            line.typed(
                "speech", tr("Speech confidence (0 to 1)"), "number", placeholder=trc("not spoken", "Typed")
            )
    elif kind == "come_back":
        line.flag("someone_else", tr("It is someone else who comes"))
    elif kind == "override":
        values(line.within("override"), "set", tr("Add a value to set"))


def setting_fields(form: Form) -> None:
    design = form.design
    form.one_of("channel", tr("Channel"), {"": tr("The design's usual one")} | translated(CHANNEL_LABELS))
    usual = {name: label for name, label in form.labels("variables").items() if design.variables[name].usual}
    for name in entries(form, "usual", usual, tr("Add a regular's earlier choices"), lambda _: []):
        kind = design.variables[name].type if name in usual else None
        form.within("usual").lines(
            name, literal(tr("Earlier choices of {variable}", variable=usual.get(name, name))), kind
        )
    planners = {
        name: label for name, label in form.labels("states").items() if design.flow.states[name].plans
    }
    for name in entries(form, "plans", planners, tr("Offer a plan, as a model would"), lambda _: []):
        form.within("plans").some_of(
            name, literal(tr("Plan for {box}", box=planners.get(name, name))), form.labels("capabilities")
        )


def extra_expectations(form: Form, _: Document, __: ScenarioResult) -> None:
    form.lines("handoff", tr("The handoff card says"))
    form.some_of(
        "plan",
        tr("The planner runs, in this order"),
        form.labels("capabilities"),
        placeholder=tr("Not checked"),
    )
    form.some_of("signals", tr("Signs of a poor reply"), translated(SIGNALS), placeholder=tr("Not checked"))
    form.typed("overrides", tr("Number of overrides"), "number", placeholder=tr("Not checked"))
    fits = {"": None, "yes": True, "no": False}
    words = {"": tr("Not checked"), "yes": tr("Every reply fits it"), "no": tr("Some reply does not fit it")}
    current = next(name for name, value in fits.items() if value is form.value("fits"))
    pick(form, "fits", tr("The channel"), words, current, fits.__getitem__)
