"""Fields that are bound to places in a design."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from designer.checks.finding import Finding
from designer.edits import ClashError, Draft, Edit, Place, place_of, value_at
from designer.edits.details import names_in
from designer.edits.wordings import stored_wording, wording_by_label
from designer.formats.form_values import read_typed, write_typed
from designer.i18n import current_language, tr, trc
from designer.model import Design, Section
from designer.model.fields import LARGEST_AMOUNT
from designer.values import Document, Value, show, to_json
from pages.widgets.components.optional_entries import OptionalEntries
from pages.widgets.shell import unsaved
from pages.widgets.shell.session import guarded, literal, workspace
from pages.widgets.shell.syncing import version_shown

# Turns what a widget holds into the value to store. It may add what that value needs to the draft.
Convert = Callable[[Draft, Any], Value]
# Makes a part from a name that was typed into a drop-down, and gives its id.
Make = Callable[[Draft, str], str]
_Work = Callable[[Draft, Any], object]


def by_label(labels: Mapping[str, str], also: Iterable[str] = ()) -> dict[str, str]:
    """Ids by the labels that a drop-down shows. A label that two ids share gets the id after it."""
    options: dict[str, str] = {}
    for part_id, label in {**labels, **{name: name for name in also if name not in labels}}.items():
        options[f"{label} ({part_id})" if label in options else label] = part_id
    return options


def translated(labels: Mapping[str, str]) -> dict[str, str]:
    """Translates the labels of a drop-down's fixed options."""
    return {key: tr(label) for key, label in labels.items()}


@dataclass(frozen=True)
class Form:
    design_id: str
    design: Design
    document: Document
    findings: list[Finding]
    place: Place = ()
    holders: OptionalEntries | None = None
    # Where its rare fields go, if it is drawn in a fold.
    more_tab: DeltaGenerator | None = None

    def at(self, *place: str) -> "Form":
        return replace(self, place=place)

    def within(self, *keys: str) -> "Form":
        return self.at(*self.place, *keys)

    def part(self, section: Section, part_id: str) -> "Form":
        """The form of one part. Editing a field never recreates a part that was deleted."""
        return replace(self, place=place_of(section, part_id), holders=None)

    def made_on_demand(self, holders: OptionalEntries) -> "Form":
        """For a place that the design need not have until one of its fields is filled."""
        return replace(self, holders=holders)

    def value(self, field: str) -> Value:
        return value_at(self.document, (*self.place, field))

    def labels(self, section: Section) -> dict[str, str]:
        return {name: self.design.label_of(section, name) for name in self.design.section(section)}

    def key(self, name: str) -> str:
        return f"{name}-{zlib.crc32(to_json([self.design_id, self.place]).encode())}"

    def change(self, work: Callable[[Draft], object]) -> Callable[[], Any]:
        """A callback that changes the design, unless someone else has changed the same part meanwhile.

        It returns whether it saved. Streamlit's types would refuse a callback that declares `bool`.
        """
        saw = version_shown(self.design_id)

        def attempt() -> bool:
            saved = False

            def save() -> None:
                nonlocal saved
                self._commit(work, saw)
                saved = True

            guarded(save)()
            return saved

        return attempt

    def _commit(self, work: Callable[[Draft], object], saw: int | None) -> None:
        whole = partial(self.holders.around, self.place, work) if self.holders else work
        workspace().editor.change(self.design_id, whole, saw=saw)

    def _widget_options(self, name: str, value: Value, shown: object, work: _Work) -> dict[str, Any]:
        """`key` and `on_change`. The key changes with the value and the language, to redraw the widget."""
        field = f"field{zlib.crc32(to_json([self.design_id, self.place, name]).encode())}"
        key = f"{name}-{zlib.crc32(to_json([value, current_language()]).encode())}-{field}"

        def save(held: Any, saw: int | None) -> None:
            self._commit(lambda draft: work(draft, held), saw)

        changed = unsaved.on_change(self.design_id, field, key, shown, save, version_shown(self.design_id))
        return {"key": key, "on_change": changed}

    def on_new(self, name: str, shown: Value, work: _Work) -> dict[str, Any]:
        """The `key` and `on_change` of a widget that is not one field. `work` gets what it holds."""
        return self._widget_options(name, shown, shown, work)

    def saving(self, field: str, value: Callable[[Draft], Value]) -> Callable[[], None]:
        return self.change(lambda draft: self.store(draft, field, value(draft)))

    def store(self, draft: Draft, field: str, new: Value) -> None:
        """Replaces the value as it was shown, so that a newer one is not overwritten."""
        place, shown = (*self.place, field), self.value(field)
        new, theirs = None if new in ("", []) else new, draft.get(place)
        # A widget that nobody touched can be reported as changed.
        if to_json(new) == to_json(shown):
            return
        if theirs not in (shown, new):
            raise _clash(theirs)
        draft.apply([Edit(place, shown, new)])

    def bind(self, field: str, convert: Convert, widget: str = "", shown: object = ...) -> dict[str, Any]:
        """A field's `key` and `on_change`. Pass `shown` if converting the initial value would change it."""

        def work(draft: Draft, held: Any) -> None:
            self.store(draft, field, convert(draft, held))

        return self._widget_options(field + widget, self.value(field), shown, work)

    def text(self, field: str, label: str, **options: Any) -> None:
        st.text_input(
            label, self.value(field) or "", **self.bind(field, lambda _, text: text.strip()), **options
        )

    def paragraph(self, field: str, label: str, **options: Any) -> None:
        bound = self.bind(field, lambda _, text: text.strip())
        st.text_area(label, self.value(field) or "", height="content", **bound, **options)

    def wording(self, field: str, label: str, long: bool = False, **options: Any) -> None:
        """What the agent says, with variables by label."""
        shown = wording_by_label(self.design, self.value(field) or "")
        bound = self._on_wording(field, shown, lambda draft, text: stored_wording(draft.design, text.strip()))
        if long:
            st.text_area(label, shown, height="content", **bound, **options)
        else:
            st.text_input(label, shown, **bound, **options)

    def wordings(self, field: str, label: str) -> None:
        shown = "\n".join(wording_by_label(self.design, line) for line in self.value(field) or [])

        def stored(draft: Draft, text: str) -> list[str]:
            return [stored_wording(draft.design, line.strip()) for line in text.splitlines() if line.strip()]

        bound = self._on_wording(field, shown, stored)
        st.text_area(label, shown, height="content", placeholder=tr("One on each line"), **bound)

    def _on_wording(self, field: str, shown: str, convert: Convert) -> dict[str, Any]:
        """As `bind`, but the field is also redrawn when a label in it changes."""
        return self.on_new(field, shown, lambda draft, text: self.store(draft, field, convert(draft, text)))

    def typed(self, field: str, label: str, kind: str | None = None, **options: Any) -> None:
        bound = self.bind(field, lambda _, text: read_typed(text, kind))
        st.text_input(label, write_typed(self.value(field)), **bound, **options)

    def lines(self, field: str, label: str, kind: str | None = "text", **options: Any) -> None:
        bound = self.bind(
            field, lambda _, text: [read_typed(t, kind) for t in text.splitlines() if t.strip()]
        )
        shown = "\n".join(map(write_typed, self.value(field) or []))
        st.text_area(label, shown, height="content", placeholder=tr("One on each line"), **bound, **options)

    def number(self, field: str, label: str, default: Decimal | int | None, **options: Any) -> None:
        value = default if self.value(field) is None else self.value(field)
        shown = None if value is None else float(value)
        bound = self.bind(field, lambda _, n: None if n is None else Decimal(f"{n:.12g}"), shown=shown)
        usual: dict[str, Any] = {"min_value": 0.0, "max_value": float(LARGEST_AMOUNT), "step": 1.0}
        options = usual | {"format": "%g"} | options
        st.number_input(label, value=shown, **bound, **options)

    def flag(self, field: str, label: str, **options: Any) -> None:
        st.checkbox(label, bool(self.value(field)), **self.bind(field, lambda _, on: on or None), **options)

    def one_of(
        self,
        field: str,
        label: str,
        labels: Mapping[str, str],
        default: str = "",
        make: Make | None = None,
        **options: Any,
    ) -> None:
        current = self.value(field) or default
        ids = by_label(labels, also=[current] if current else [])
        index = list(ids.values()).index(current) if current in ids.values() else None
        shown = None if index is None else list(ids)[index]
        bound = self.bind(field, lambda draft, picked: _resolve(draft, ids, picked, make), shown=shown)
        options = {"placeholder": _hint(make)} | options
        st.selectbox(label, list(ids), index, accept_new_options=make is not None, **bound, **options)

    def some_of(
        self,
        field: str,
        label: str,
        labels: Mapping[str, str],
        make: Make | None = None,
        split: bool = False,
        then: Callable[[Draft], None] | None = None,
        **options: Any,
    ) -> None:
        """With `split`, several new names can be typed at once. `then` is done in the same edit."""
        current = self.value(field) or []
        ids = by_label(labels, also=current)
        shown = {part_id: text for text, part_id in ids.items()}

        def save(draft: Draft, picked: list[str]) -> None:
            names = [n for p in picked for n in (names_in(p) if split and p not in ids else [p])]
            resolved = (_resolve(draft, ids, name, make) for name in names)
            self.store(draft, field, list(dict.fromkeys(filter(None, resolved))))
            if then and picked != chosen:
                then(draft)

        bound = self._widget_options(field, self.value(field), ..., save)
        options = {"placeholder": _hint(make)} | options
        chosen = [shown[part_id] for part_id in dict.fromkeys(current)]
        st.multiselect(
            label,
            list(ids),
            chosen,
            accept_new_options=make is not None,
            select_all=False,
            wrap=True,
            **bound,
            **options,
        )

    def parts(self, field: str, label: str, section: Section, **options: Any) -> None:
        """Several parts of the design, any of which can be made on the spot."""
        self.some_of(field, label, self.labels(section), maker(section), section == "variables", **options)

    def fold(self, label: str, name: str = "", icon: str | None = None, expanded: bool = False) -> Any:
        """An expander that remembers whether it is open. Its `open` tells whether to draw its content."""
        key = self.key(f"fold-{name or label}")
        expanded = st.session_state.get(key, expanded)
        return st.expander(literal(label), expanded, key=key, icon=icon, on_change="rerun")

    def more(self) -> DeltaGenerator:
        """The place for the fields that are seldom needed."""
        return self.more_tab or self.fold(tr("More"), "more").container(gap="xsmall")

    def basics_and_more(self) -> list[DeltaGenerator]:
        """Two tabs, for a form that may itself be in a fold: no fold goes inside another."""
        tabs = st.tabs([tr("Basics"), tr("More")], key=self.key("basics-and-more"))
        return [tab.container(gap="xsmall") for tab in tabs]

    def problems(self) -> None:
        """Shows this place's findings, in one container, so that a new one redraws no field below."""
        with st.container(gap="xsmall"):
            for finding in self.findings:
                if finding.is_within(self.place):
                    alert = {"error": st.error, "warning": st.warning, "advice": st.info}[finding.severity]
                    alert(literal(finding.message))


def maker(section: Section) -> Make:
    return lambda draft, name: draft.find_or_add(section, name)


def _hint(make: Make | None) -> str:
    return tr("Pick, or type a new name") if make else trc("placeholder", "Pick")


def _clash(theirs: Value) -> ClashError:
    return ClashError(
        tr("Someone else removed this meanwhile, so yours was not saved.")
        if theirs is None
        else tr(
            "Someone else changed this to “{value}” meanwhile, so yours was not saved.",
            value=show(theirs)[:200],
        )
    )


def _resolve(draft: Draft, ids: dict[str, str], picked: str | None, make: Make | None) -> str | None:
    if picked in ids:
        return ids[picked]
    return make(draft, picked.strip()) if picked and picked.strip() and make else None
