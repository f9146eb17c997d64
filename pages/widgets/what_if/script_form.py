"""What happens in a scenario: its lines, with the agent's replies between them, and how it is set up."""

from decimal import Decimal

import streamlit as st

from designer.edits import Draft
from designer.model import Design
from designer.values import Document, Value
from pages.widgets.forms.form import Form
from pages.widgets.forms.parts import adder
from pages.widgets.session import literal
from pages.widgets.what_if.inner_fields import (
    UNLABELLED,
    entries,
    intent_labels,
    pick,
    replacing,
    row,
    small_button,
    values,
)
from pages.widgets.what_if.interventions import change_fields, line_extras, override_fields, setting_fields
from simulator import kernel
from simulator.history import History
from simulator.kernel import Moment
from simulator.kernel.happenings import Said
from simulator.runs import ScenarioResult

_KINDS = {
    "text": "User types",
    "meaning": "User means",
    "silence": "User is silent",
    "choose": "Choice is",
    "wait": "Seconds pass",
    "event": "Event comes",
    "leave": "User leaves",
    "come_back": "Back in hours",
    "operator": "Operator says",
    "override": "Override",
    "change": "Design changes",
}
_LONGEST_REPLY = 240


def script_form(form: Form, result: ScenarioResult) -> None:
    script: list[Document] = form.value("script") or []
    turns = _turns(result.history)
    for place in (place for place, line in enumerate(script) if "change" in line and place < len(turns)):
        turns.insert(place + 1, ("", turns[place][1]))
    _set_up(form)
    # In a container of their own, so that the field under them keeps its place and the focus.
    with st.container(gap="xsmall"):
        for place in range(len(script) + 1):
            reply, moment = turns[place] if place < len(turns) else ("", None)
            if reply:
                st.text(f"Agent: {reply if len(reply) <= _LONGEST_REPLY else reply[:_LONGEST_REPLY] + '…'}")
            if place < len(script):
                _line(form, script, place, moment)

    def typed(draft: Draft, text: str) -> None:
        draft.put((*form.place, "script"), [*(draft.get((*form.place, "script")) or []), {"user": text}])

    def with_another(kind: str) -> list[Document]:
        return [*script, _fresh(form.design, kind, result.history.moment)]

    with row():
        adder(form, "The user types next", "Type it, and press Enter", typed)
        others = {kind: words for kind, words in _KINDS.items() if kind != "text"}
        pick(
            form,
            "script",
            "Or something else",
            others,
            None,
            with_another,
            "add",
            placeholder="Pick",
            width=170,
        )


def _turns(history: History) -> list[tuple[str, Moment | None]]:
    """Before each line that was played, and after the last: what the agent said, and where it stood."""
    turns: list[tuple[str, Moment | None]] = []
    for record in history.records:
        earlier = (
            turns.pop()[0]
            if isinstance(record.answer, kernel.ToolResult | kernel.NoOutcome | kernel.Plan)
            else ""
        )
        said = [each.text for each in record.happenings if isinstance(each, Said)]
        turns.append((" ".join(filter(None, [earlier, *said])), record.moment))
    return turns


def _kind_of(line: Document) -> str:
    if "user" in line:
        return "text" if isinstance(line["user"], str) else "meaning"
    return next(kind for kind in _KINDS if line.get(kind) is not None and line[kind] is not False)


def _on_offer(design: Design, kind: str, moment: Moment | None) -> dict[str, str]:
    """The choices or the events of the whole design, with those first that fit where the line stands."""
    here, offers = moment.state if moment else "", dict[str, str]()
    for _, state in sorted(design.flow.states.items(), key=lambda each: each[0] != here):
        plain = [design.choice_label(arrow) for arrow in state.next if arrow.plain]
        if kind == "choose" and len(plain) > 1:
            offers |= {label: label for label in plain}
        elif kind == "event" and state.kind == "wait":
            offers |= {
                e: design.event_label(e) for arrow in state.next for e in arrow.event if e != "timeout"
            }
    return offers


def _fresh(design: Design, kind: str, moment: Moment | None, words: str = "") -> Document:
    state = design.flow.states.get(moment.state) if moment else None
    first = next(iter(_on_offer(design, kind, moment)), "")
    lines: dict[str, Document] = {
        "text": {"user": words},
        "meaning": {"user": {"text": words} if words else {}},
        "choose": {"choose": first},
        "wait": {"wait": (state and state.timeout) or Decimal(60)},
        "event": {"event": first or "it happens"},
        "come_back": {"come_back": Decimal(1)},
        "operator": {"operator": words},
        "override": {"override": {}},
        "change": {"change": {}},
    }
    return lines.get(kind, {kind: True})


def _line(form: Form, script: list[Document], place: int, moment: Moment | None) -> None:
    design, line, inner = form.design, script[place], form.within("script", str(place))
    kind, name, user = _kind_of(line), f"Line {place + 1}", line.get("user")
    words = (user.get("text") if isinstance(user, dict) else user) or ""

    def becomes(new: Document) -> list[Document]:
        return [
            *script[:place],
            {key: line[key] for key in ("label", "note") if key in line} | new,
            *script[place + 1 :],
        ]

    with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="center"):
        st.markdown(f"**{place + 1}**", width=20)
        pick(
            form,
            "script",
            f"{name}: kind",
            _KINDS,
            kind,
            lambda new: becomes(_fresh(design, new, moment, words)),
            f"kind{place}",
            width=150,
            **UNLABELLED,
        )
        if kind == "text":
            bound = form.bind(
                "script", lambda _, text: becomes(line | {"user": text.strip()}), f"text{place}"
            )
            st.text_input(f"{name}: text", words, **bound, **UNLABELLED)
        elif kind == "meaning":
            given = ", ".join(design.label_of("variables", each) for each in line["user"].get("values", {}))
            intents = {"": f"Gives: {given}" if given else "Nothing the agent knows"} | _meanings(
                design, moment
            )
            inner.within("user").one_of("intent", f"{name}: meaning", intents, **UNLABELLED)
        elif kind in ("choose", "event"):
            offers = _on_offer(design, kind, moment)
            if kind == "choose" and line[kind] in design.flow.states:
                offers.setdefault(line[kind], design.label_of("states", line[kind]))
            pick(
                inner,
                kind,
                f"{name}: which",
                offers,
                line[kind] or None,
                str,
                accept_new_options=True,
                **UNLABELLED,
            )
        elif kind in ("wait", "come_back"):
            inner.number(kind, f"{name}: {'seconds' if kind == 'wait' else 'hours'}", None, **UNLABELLED)
        elif kind == "operator":
            bound = form.bind("script", lambda _, text: becomes({kind: text.strip()}), f"text{place}")
            st.text_input(f"{name}: text", line[kind], **bound, **UNLABELLED)
        elif kind == "override":
            override_fields(inner, name)
        elif kind == "change":
            change_fields(inner, name)
        else:
            st.space("stretch")
        key = inner.key("more")
        more = st.toggle("More", key=key)
    if more:
        with st.container(border=True, gap="xsmall"):
            _details(inner, kind)
            line_extras(inner, kind)
            _moves(form, script, place, key)


def _meanings(design: Design, moment: Moment | None) -> dict[str, str]:
    state = design.flow.states.get(moment.state) if moment else None
    plain = [design.choice_label(arrow) for arrow in state.next if arrow.plain] if state else []
    return intent_labels(design) | {label: label for label in plain if len(plain) > 1}


def _details(line: Form, kind: str) -> None:
    if kind == "event":
        values(line, "set", "Add a value that comes with it")
    elif kind == "meaning":
        meaning = line.within("user")
        values(meaning, "values", "Add a detail that the user gives", line.design.collected)
        with row():
            meaning.text("text", "In these words")
            meaning.some_of("also", "Also means", intent_labels(line.design))
        with row():
            meaning.typed("emotion", "Anger (0 to 1)", "number", placeholder="As before")
            meaning.number("confidence", "Confidence (0 to 1)", 1, max_value=1.0, step=0.1)


def _moves(form: Form, script: list[Document], place: int, unfolded: str) -> None:
    def button(label: str, lines: list[Document], possible: bool = True) -> None:
        save = form.saving("script", lambda _: lines)

        def move() -> None:
            # Otherwise the line that takes this one's place would be unfolded.
            st.session_state[unfolded] = False
            save()

        small_button(label, form.key(f"{label}{place}"), move, disabled=not possible)

    line, rest = script[place], [*script[:place], *script[place + 1 :]]
    with st.container(horizontal=True):
        button("Move up", [*rest[: place - 1], line, *rest[place - 1 :]], place > 0)
        button("Move down", [*rest[: place + 1], line, *rest[place + 1 :]], place < len(rest))
        button("Repeat", [*script[:place], line, *script[place:]])
        button("Remove line", rest)


def _set_up(form: Form) -> None:
    design, given, force = form.design, form.value("given") or {}, form.value("force") or {}
    names = [
        *(design.label_of("capabilities", n) for n in force),
        *(design.label_of("variables", n) for n in given),
    ]
    fold = form.fold(f"Tool outcomes and starting values{': ' * bool(names)}{', '.join(names)}", "set-up")
    if not fold.open:
        return

    def first_attempt(tool: str) -> list[Value]:
        return [{"outcome": next(iter(_outcomes(design, tool)))}]

    with fold, st.container(gap="xsmall"):
        st.caption("A tool that is not fixed here gives its likeliest outcome.")
        for tool in entries(
            form, "force", form.labels("capabilities"), "Fix a tool's outcome", first_attempt
        ):
            with st.container(border=True, gap="xsmall"):
                _attempts(form.within("force"), tool)
        values(form, "given", "Add a starting value")
        setting_fields(form)


def _outcomes(design: Design, tool: str) -> dict[str, str]:
    outcomes = design.capabilities[tool].outcomes if tool in design.capabilities else {}
    labels = {name: outcome.label or design.event_label(name) for name, outcome in outcomes.items()}
    return labels or {"ok": design.event_label("ok")}


def _attempts(force: Form, tool: str) -> None:
    attempts: list[Document] = force.value(tool) or []
    label = literal(force.design.label_of("capabilities", tool))
    for place, attempt in enumerate(attempts):
        inner = force.within(tool, str(place))
        with row():
            inner.one_of("outcome", f"{label}, attempt {place + 1}", _outcomes(force.design, tool))
            with_values = st.toggle("Values", bool(attempt.get("set")), key=inner.key("values"))
            small_button(
                "Repeat", inner.key("repeat"), replacing(force, tool, attempts, place, attempt, attempt)
            )
            if len(attempts) > 1:
                small_button("Drop", inner.key("drop"), replacing(force, tool, attempts, place))
        if with_values:
            values(inner, "set", "Add a value that it returns")
