"""One persona: who they are, how they behave, and what they know and prefer."""

from collections.abc import Callable
from decimal import Decimal

import streamlit as st

from designer.formats.form_values import read_typed, write_typed
from designer.i18n import tr, tr_noop, trc
from designer.model.builtins import ASK_EVENTS, BUILT_IN_INTENTS
from designer.model.scenarios import OTHER_REQUEST
from designer.values import Value
from pages.widgets.components.form import Form
from pages.widgets.components.labels import intent_labels
from pages.widgets.components.named_parts import remove_button
from pages.widgets.editor.forms.condition_fields import Subject
from pages.widgets.editor.forms.table_tool_form import table_labels
from pages.widgets.shell.session import literal, workspace
from pages.widgets.what_if.nested_fields import UNLABELLED, entries, inner_form, pick, row, value_field

_HABITS = {
    "quit": tr_noop("Says “forget it”"),
    "no_match": tr_noop("Is not understood"),
    "no_input": tr_noop("Stays silent"),
}
_RARER_HABITS = {"digress": tr_noop("Asks a side question"), "hold_on": tr_noop("Says “hold on”")}
_HABITS_OF_A_REQUEST = {
    "correct": tr_noop("Gives a wrong detail, then corrects it"),
    "volunteer": tr_noop("Gives the details unasked"),
}
_WAYS = {"always": tr_noop("Always"), "one_of": tr_noop("One of"), "between": tr_noop("Between")}


def persona_form(form: Form, name: str) -> None:
    persona, refusals = (
        inner_form(form, "personas", name),
        workspace().what_if.persona_refusals(form.design, name),
    )

    design = form.design

    def refusal(*place: str) -> None:
        # The container is always there, so that the fields below it keep their places.
        with st.container():
            if place in refusals:
                st.error(literal(refusals[place]), icon=":material/error:")

    with st.container(horizontal=True, wrap=False, gap="xsmall", key="sheets"):
        with st.container(key="sheet-who", gap="xsmall"):
            st.markdown(tr("**Who they are**"))
            persona.text("label", tr("Name"), placeholder=name)
            persona.paragraph("note", tr("Description"), help=tr("A model plays the customer from this."))
            persona.number(
                "weight", tr("How common they are"), 1, help=tr("At 2 they come twice as often as at 1.")
            )
            refusal("weight")
            if design.tasks or persona.value("wants"):
                _wants(persona)
            if persona.value("opens_with") or not (design.tasks or persona.value("wants")):
                openers = {"": tr("Whatever the agent asks for")} | intent_labels(design)
                persona.one_of("opens_with", tr("Opens with"), openers, placeholder=openers[""])
            refusal("wants")
            if design.tables or persona.value("row"):
                rows = {"": tr("No table")} | table_labels(design)
                persona.one_of(
                    "row",
                    tr("Is someone from"),
                    rows,
                    placeholder=rows[""],
                    help=tr("Each customer is one row of this table, and knows what is in it."),
                )
            refusal("row")
            remove_button(form.at("personas", name))
        with st.container(key="sheet-habits", gap="xsmall"):
            st.markdown(tr("**How they behave**"))
            for habit, words in _HABITS.items():
                _percent(persona.within("habits"), habit, tr("{habit} (% of turns)", habit=tr(words)))
            refusal("habits")
            _percent(persona.within("emotion"), "start", tr("Anger at the start (%)"))
            _percent(persona.within("emotion"), "per_miss", tr("More anger after each miss (%)"))
            # A number field that has a value cannot be emptied again.
            persona.typed(
                "patience", tr("Leaves after this many turns"), "number", placeholder=trc("leaves", "Never")
            )
            if (more := persona.fold(tr("More"), "more")).open:
                with more:
                    _more(persona)
            refusal("served_when")
        with st.container(key="sheet-facts", gap="xsmall"):
            st.markdown(tr("**What they know**"))
            _facts(persona, refusal)
            st.markdown(tr("**What they prefer**"))
            _preferences(persona)
            if (says := persona.fold(tr("How they put their request"), "says")).open:
                with says:
                    _openings(persona)


def _something_else() -> dict[str, str]:
    return {OTHER_REQUEST: tr("Something else")}


def _openings(persona: Form) -> None:
    design = persona.design
    own = {name: design.event_label(name) for name in design.intents if name not in BUILT_IN_INTENTS}
    labels = own | _something_else()
    wants = [design.tasks[n].intent if n in design.tasks else n for n in persona.value("wants") or []]
    wanted = [name for name in (*wants, persona.value("opens_with")) if name in labels]
    st.caption(tr("Sentences that real customers used. Without any, Tableread makes them up."))
    for intent in dict.fromkeys([*(wanted or own), *(persona.value("says") or {})]):
        persona.within("says").lines(intent, literal(labels.get(intent, intent)))


def _wants(persona: Form) -> None:
    design = persona.design
    persona.some_of(
        "wants",
        tr("Wants"),
        (persona.labels("tasks") if design.tasks else intent_labels(design)) | _something_else(),
        placeholder=tr("Any one task") if design.tasks else tr("Nothing in particular"),
        help=tr("They ask for each in turn."),
    )


def _more(persona: Form) -> None:
    for habit, words in _RARER_HABITS.items():
        _percent(persona.within("habits"), habit, tr("{habit} (% of turns)", habit=tr(words)))
    for habit, words in _HABITS_OF_A_REQUEST.items():
        _percent(persona.within("habits"), habit, tr("{habit} (% of requests)", habit=tr(words)))
    if not (persona.design.tasks or persona.value("wants")):
        _wants(persona)
    persona.flag(
        "eligible",
        tr("Asks only for what is allowed"),
        help=tr("They avoid what the design turns down, such as cancelling an order that has shipped."),
    )
    persona.text(
        "served_when",
        tr("Counts as served only when"),
        help=tr("A condition that must be true at the end."),
    )


def _percent(form: Form, field: str, label: str) -> None:
    bound = form.bind(field, lambda _, percent: Decimal(f"{percent or 0:.10g}") / 100 or None)
    st.number_input(label, 0.0, 100.0, float((form.value(field) or 0) * 100), 5.0, "%g", **bound)


def _facts(persona: Form, refusal: Callable[..., None]) -> None:
    design = persona.design
    asked = {name: label for name, label in persona.labels("variables").items() if name in design.collected}
    st.caption(
        tr("No box asks for a detail yet.")
        if not asked
        else tr("For anything else, they take a value from the tables, or its first example.")
        if design.tables
        else tr("For anything else, they give its first example, or make one up.")
    )
    for name in entries(
        persona,
        "facts",
        asked,
        tr("Add a fact"),
        lambda name: workspace().previews.example_value(design, name),
    ):
        with st.container(gap="xsmall"):
            with row():
                _fact(persona, name)
            refusal("facts", name)


def _fact(persona: Form, name: str) -> None:
    design, facts = persona.design, persona.value("facts")
    fact, variable, label = facts[name], design.variables.get(name), design.label_of("variables", name)
    kind = variable.type if variable else None
    way = next((way for way in ("one_of", "between") if isinstance(fact, dict) and way in fact), "always")
    held = [fact] if way == "always" else fact[way] if isinstance(fact[way], list) else [fact[way]]

    def stored(new: Value) -> Value:
        return facts | {name: new}

    def in_another_way(new: str) -> Value:
        known = [value for value in held if value is not None] or [
            workspace().previews.example_value(design, name)
        ]
        numbers = [value for value in known if isinstance(value, Decimal)] or [Decimal(1)]
        span = [min(numbers), max(*numbers, min(numbers) + 10)]
        return stored(known[0] if new == "always" else {new: known if new == "one_of" else span})

    ways = {
        key: tr(words)
        for key, words in _WAYS.items()
        if key != "between" or kind in ("number", "money") or key == way
    }
    pick(persona, "facts", literal(label), ways, way, in_another_way, f"way-{name}", width=150)
    if way == "always":
        subject = Subject(
            tr("{variable} is", variable=label), kind, tuple(variable.options) if variable else ()
        )
        with st.container(gap="xsmall"):
            value_field(persona, "facts", subject, fact, stored, name, labelled=False)
    elif way == "one_of":
        bound = persona.bind(
            "facts",
            lambda _, text: stored({way: [read_typed(t, kind) for t in text.splitlines() if t.strip()]}),
            f"options-{name}",
        )
        shown = "\n".join(map(write_typed, held))
        st.text_area(
            tr("{variable}: options", variable=literal(label)),
            shown,
            height="content",
            placeholder=tr("One on each line"),
            **bound,
            **UNLABELLED,
        )
    else:
        ends = [end if isinstance(end, Decimal) else Decimal(0) for end in [*held, None, None][:2]]
        for place in (0, 1):
            _end(persona, name, ends, place)


def _end(persona: Form, name: str, ends: list[Decimal], place: int) -> None:
    def moved(_: object, text: str) -> Value:
        span = [*ends[:place], read_typed(text, "number"), *ends[place + 1 :]]
        return persona.value("facts") | {name: {"between": span}}

    st.text_input(
        (trc("range", "From"), trc("range", "To"))[place],
        write_typed(ends[place]),
        **persona.bind("facts", moved, f"end{place}-{name}"),
    )


def _preferences(persona: Form) -> None:
    design, answers = persona.design, dict[str, str]()
    for state in (state for state in design.flow.states.values() if state.kind == "ask"):
        plain = [design.choice_label(arrow) for arrow in state.next if arrow.plain]
        answers |= {
            e: design.event_label(e) for arrow in state.next for e in arrow.event if e not in ASK_EVENTS
        }
        answers |= {label: label for label in plain if len(state.next) > 1 and not state.collect}
    answers = {name: design.event_label(name) for name in ("affirm", "deny")} | answers
    st.caption(tr("An answer at 2 comes twice as often as one at 1. Others go by their arrows."))
    for name in entries(persona, "prefers", answers, tr("Add an answer"), lambda _: Decimal(2)):
        label = answers.get(name) or intent_labels(design).get(name) or design.label_of("states", name)
        persona.within("prefers").number(name, literal(label), None)
