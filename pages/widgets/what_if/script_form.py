"""What happens in a scenario: its lines, with the agent's replies between them."""

from decimal import Decimal

import streamlit as st

from designer.edits import Draft
from designer.i18n import commas, speaking, tr, tr_noop
from designer.model import Design
from designer.values import Document, shortened
from pages.widgets.components.form import Form, translated
from pages.widgets.components.labels import intent_labels
from pages.widgets.components.named_parts import adder
from pages.widgets.what_if.nested_fields import UNLABELLED, pick, row, small_button, values
from pages.widgets.what_if.scenario_extras_form import change_fields, line_extras, override_fields
from pages.widgets.what_if.set_up_form import set_up_form
from simulator import kernel
from simulator.conversation.history import History
from simulator.kernel import ConversationState
from simulator.kernel.trace import Said
from simulator.workspace.scenarios import ScenarioResult

_KINDS = {
    "text": tr_noop("User types"),
    "meaning": tr_noop("User means"),
    "silence": tr_noop("User is silent"),
    "choose": tr_noop("Choice is"),
    "wait": tr_noop("Seconds pass"),
    "event": tr_noop("Event comes"),
    "leave": tr_noop("User leaves"),
    "come_back": tr_noop("Back in hours"),
    "operator": tr_noop("Operator says"),
    "override": tr_noop("Override"),
    "change": tr_noop("Design changes"),
}
_LONGEST_REPLY = 240


def script_form(form: Form, result: ScenarioResult) -> None:
    script: list[Document] = form.value("script") or []
    turns = _turns(result.history)
    for place in (place for place, line in enumerate(script) if "change" in line and place < len(turns)):
        turns.insert(place + 1, ("", turns[place][1]))
    set_up_form(form)
    # In a container of their own, so that the field under them keeps its place and the focus.
    with st.container(gap="xsmall"):
        for place in range(len(script) + 1):
            reply, moment = turns[place] if place < len(turns) else ("", None)
            if reply:
                st.text(tr("Agent: {text}", text=shortened(reply, _LONGEST_REPLY)))
            if place < len(script):
                _line(form, script, place, moment)

    def typed(draft: Draft, text: str) -> None:
        draft.put((*form.place, "script"), [*(draft.get((*form.place, "script")) or []), {"user": text}])

    def with_another(kind: str) -> list[Document]:
        return [*script, _new_line(form.design, kind, result.history.moment)]

    with row():
        adder(form, tr("The user types next"), tr("Type it, and press Enter"), typed)
        others = {kind: tr(words) for kind, words in _KINDS.items() if kind != "text"}
        pick(
            form,
            "script",
            tr("Or something else"),
            others,
            None,
            with_another,
            "add",
            width=170,
        )


def _turns(history: History) -> list[tuple[str, ConversationState | None]]:
    """Before each script line, and after the last: what the agent said, and the conversation state."""
    turns: list[tuple[str, ConversationState | None]] = []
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


def _on_offer(design: Design, kind: str, moment: ConversationState | None) -> dict[str, str]:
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


def _new_line(design: Design, kind: str, moment: ConversationState | None, words: str = "") -> Document:
    state = design.flow.states.get(moment.state) if moment else None
    first = next(iter(_on_offer(design, kind, moment)), "")
    with speaking(design.language):
        any_event = tr("it happens")
    lines: dict[str, Document] = {
        "text": {"user": words},
        "meaning": {"user": {"text": words} if words else {}},
        "choose": {"choose": first},
        "wait": {"wait": (state and state.timeout) or Decimal(60)},
        "event": {"event": first or any_event},
        "come_back": {"come_back": Decimal(1)},
        "operator": {"operator": words},
        "override": {"override": {}},
        "change": {"change": {}},
    }
    return lines.get(kind, {kind: True})


def _line(form: Form, script: list[Document], place: int, moment: ConversationState | None) -> None:
    design, line, inner = form.design, script[place], form.within("script", str(place))
    kind, name, user = _kind_of(line), tr("Line {number}", number=place + 1), line.get("user")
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
            tr("{line}: kind", line=name),
            translated(_KINDS),
            kind,
            lambda new: becomes(_new_line(design, new, moment, words)),
            f"kind{place}",
            width=150,
            **UNLABELLED,
        )
        if kind == "text":
            bound = form.bind(
                "script", lambda _, text: becomes(line | {"user": text.strip()}), f"text{place}"
            )
            st.text_input(tr("{line}: text", line=name), words, **bound, **UNLABELLED)
        elif kind == "meaning":
            given = commas(design.label_of("variables", each) for each in line["user"].get("values", {}))
            intents = {
                "": tr("Gives: {details}", details=given) if given else tr("Nothing the agent knows")
            } | _meanings(design, moment)
            inner.within("user").one_of("intent", tr("{line}: meaning", line=name), intents, **UNLABELLED)
        elif kind in ("choose", "event"):
            offers = _on_offer(design, kind, moment)
            if kind == "choose" and line[kind] in design.flow.states:
                offers.setdefault(line[kind], design.label_of("states", line[kind]))
            pick(
                inner,
                kind,
                tr("{line}: which", line=name),
                offers,
                line[kind] or None,
                str,
                accept_new_options=True,
                **UNLABELLED,
            )
        elif kind in ("wait", "come_back"):
            label = tr("{line}: seconds", line=name) if kind == "wait" else tr("{line}: hours", line=name)
            inner.number(kind, label, None, **UNLABELLED)
        elif kind == "operator":
            bound = form.bind("script", lambda _, text: becomes({kind: text.strip()}), f"text{place}")
            st.text_input(tr("{line}: text", line=name), line[kind], **bound, **UNLABELLED)
        elif kind == "override":
            override_fields(inner, name)
        elif kind == "change":
            change_fields(inner, name)
        else:
            st.space("stretch")
        key = inner.key("more")
        more = st.toggle(tr("More"), key=key)
    if more:
        with st.container(border=True, gap="xsmall"):
            _details(inner, kind)
            line_extras(inner, kind)
            _line_buttons(form, script, place, key)


def _meanings(design: Design, moment: ConversationState | None) -> dict[str, str]:
    state = design.flow.states.get(moment.state) if moment else None
    plain = [design.choice_label(arrow) for arrow in state.next if arrow.plain] if state else []
    return intent_labels(design) | {label: label for label in plain if len(plain) > 1}


def _details(line: Form, kind: str) -> None:
    if kind == "event":
        values(line, "set", tr("Add a value that comes with it"))
    elif kind == "meaning":
        meaning = line.within("user")
        values(meaning, "values", tr("Add a detail that the user gives"), line.design.collected)
        values(meaning, "unsure", tr("Add a doubtful detail, to be read back"), line.design.collected)
        with row():
            meaning.text("text", tr("In these words"))
            meaning.some_of("also", tr("Also means"), intent_labels(line.design))
        with row():
            meaning.typed("emotion", tr("Anger (0 to 1)"), "number", placeholder=tr("As before"))
            meaning.number("confidence", tr("Confidence (0 to 1)"), 1, max_value=1.0, step=0.1)


def _line_buttons(form: Form, script: list[Document], place: int, unfolded: str) -> None:
    def button(label: str, lines: list[Document], possible: bool = True) -> None:
        save = form.saving("script", lambda _: lines)

        def move() -> None:
            # Otherwise the line that takes this one's place would be unfolded.
            st.session_state[unfolded] = False
            save()

        small_button(tr(label), form.key(f"{label}{place}"), move, disabled=not possible)

    line, rest = script[place], [*script[:place], *script[place + 1 :]]
    with st.container(horizontal=True):
        button(tr_noop("Move up"), [*rest[: place - 1], line, *rest[place - 1 :]], place > 0)
        button(tr_noop("Move down"), [*rest[: place + 1], line, *rest[place + 1 :]], place < len(rest))
        button(tr_noop("Repeat"), [*script[:place], line, *script[place:]])
        button(tr_noop("Remove line"), rest)
