"""Forms for intents, variables and tools."""

from decimal import Decimal

import streamlit as st

from designer.contracts.impact import broken_inputs
from designer.edits import Draft, id_for
from designer.edits.working import make_searcher
from designer.formats.typed import read_typed
from designer.model.vocabulary import OUTCOME_KINDS
from designer.values import show
from pages.widgets.capabilities.summary import breakage_words
from pages.widgets.forms.assignments import assignments
from pages.widgets.forms.conditions import condition
from pages.widgets.forms.form import Form, maker
from pages.widgets.forms.parts import adder, remove_button
from pages.widgets.session import literal

TYPES = {
    "text": "Text",
    "number": "A number",
    "money": "An amount of money",
    "boolean": "Yes or no",
    "choice": "One of some options",
    "date": "A date",
    "time": "A time",
    "datetime": "A date and time",
    "list": "A list",
    "record": "A record with fields",
}
LAYERS = {
    "perception": "Perception: finds out",
    "reasoning": "Reasoning: decides",
    "action": "Action: changes something",
    "metacognition": "Metacognition: watches itself",
}


def intent_fields(form: Form) -> None:
    form.lines("examples", "What users say", help="Five varied examples are enough to understand many more.")
    form.text("hidden_goal", "What they are really after")


def variable_fields(form: Form) -> None:
    variable = form.design.variables[form.place[-1]]
    form.one_of("type", "It holds", TYPES, "text")
    if variable.type in ("choice", "list"):
        form.lines("options", "Options", kind=None)
    form.text("prompt", "The question that asks for it")
    if variable.type != "choice":
        form.lines("examples", "Example answers", variable.type)
    with form.fold("Limits and more"):
        form.typed("initial", "Starts as", None if variable.type == "choice" else variable.type)
        if variable.type in ("number", "money", "date", "time", "datetime"):
            form.typed("min", "At least", variable.type)
            form.typed("max", "At most", variable.type)
        if variable.type in ("text", "list"):
            form.text(
                "pattern", "Pattern", placeholder=r"A-\d{4}", help="A regular expression for the whole value."
            )
        for option in dict.fromkeys(map(show, variable.options)):
            _synonyms(form, option)
        form.text("formula", "Worked out by a formula", placeholder="people * 2.5")
        form.flag("secret", "Secret: masked wherever it is shown")
        form.flag("keep", "Kept for the next conversation")
        form.flag("usual", "A regular is offered their usual choice")
        form.flag("confirm_change", "Ask before replacing it with another value")


def _synonyms(form: Form, option: str) -> None:
    known = form.value("synonyms") or {}

    def with_words(_: Draft, text: str) -> dict[str, list[str]] | None:
        words = known | {option: list(map(show, read_typed(text, "list") or []))}
        return {name: others for name, others in words.items() if others} or None

    label = f"Other words for {literal(option)}"
    st.text_input(label, ", ".join(known.get(option, [])), **form.bind("synonyms", with_words, option))


def add_outcome(draft: Draft, capability: str, label: str) -> str:
    """A tool with no outcomes always works, so its first outcome joins that one."""
    place = ("capabilities", capability, "outcomes")
    if not draft.get(place):
        draft.put((*place, "ok"), {"label": OUTCOME_KINDS["ok"][draft.design.language]})
    outcome = id_for(label, {*draft.get(place), *OUTCOME_KINDS})
    draft.put((*place, outcome), {"label": label})
    return outcome


def capability_fields(form: Form) -> None:
    outcome_list(form)
    if form.design.knowledge and not form.value("outcomes"):
        search = form.change(lambda draft: make_searcher(draft, form.place[-1]))
        st.button("Make it search the knowledge", key=form.key("search"), size="small", on_click=search)
    with form.fold("Inputs, retries and backup"):
        form.parts("inputs", "Needs these variables", "variables")
        for variable, states in broken_inputs(form.design).get(form.place[-1], {}).items():
            st.warning(literal(breakage_words(form.design, variable, states)))
        recovery_fields(form)
        form.one_of("layer", "Layer", LAYERS)
    model_fields(form)
    query = {"design": form.design_id, "select": form.place[-1]}
    st.page_link("pages/capabilities.py", label="Its contract", icon=":material/hub:", query_params=query)


def _outcome_labels(form: Form) -> dict[str, str]:
    outcomes = form.design.capabilities[form.place[-1]].outcomes
    return {key: outcome.label or form.design.event_label(key) for key, outcome in outcomes.items()}


def outcome_list(form: Form) -> None:
    name, labels = form.place[-1], _outcome_labels(form)
    outcomes = form.design.capabilities[name].outcomes
    total = sum(outcome.weight for outcome in outcomes.values() if not outcome.when)
    for key, outcome in outcomes.items():
        chance = "on a condition" if outcome.when else f"{outcome.weight / total if total else 0:.0%}"
        part = form.within("outcomes", key)
        fold = part.fold(f"{labels[key]} · {chance}", "outcome")
        if fold.open:
            with fold, st.container(gap="xsmall"):
                _outcome_fields(part)
    adder(
        form,
        "New outcome" if outcomes else "It always works. What else can happen?",
        "Timed out",
        lambda d, label: add_outcome(d, name, label),
    )


def recovery_fields(form: Form) -> None:
    retry = form.within("retry")
    retry.some_of("outcomes", "Try again after", _outcome_labels(form))
    retry.lines("waits", "Seconds to wait before each new try", "number")
    if retry.value("outcomes") and not retry.value("waits"):
        st.caption("There is one new try for each wait, so none yet.")
    others = {key: label for key, label in form.labels("capabilities").items() if key != form.place[-1]}
    form.one_of("fallback", "Backup after an error", {"": "None"} | others, make=maker("capabilities"))
    form.flag("background", "In the background: nobody waits for it")


def model_fields(form: Form) -> None:
    with form.fold("Played by a model"):
        about = "With a real model, it picks the outcome and gives the values. Without one, weights decide."
        form.paragraph(
            "prompt", "What the tool does", help=about, placeholder="Judge how urgent the complaint is"
        )
        form.parts("outputs", "Variables that it gives", "variables")


def _outcome_fields(form: Form) -> None:
    form.text("label", "Outcome")
    form.one_of(
        "kind", "It counts as", {kind: words["en"] for kind, words in reversed(OUTCOME_KINDS.items())}, "ok"
    )
    if form.value("kind") in ("error", "empty"):
        form.text("code", "The tool's error code", placeholder="HTTP 504")
        form.text("response", "The agreed response", placeholder="Wait, try again, then call a person")
    with st.container(horizontal=True, wrap=False):
        form.number("weight", "Weight", Decimal(1), help="Its chance, against the other outcomes' weights.")
        form.number("seconds", "Seconds", Decimal(0))
    assignments(form, "Gives")
    condition(form, "when", "Always happens if")
    remove_button(form, "Delete this outcome")
