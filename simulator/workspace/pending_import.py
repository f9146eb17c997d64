"""The import that one tab is previewing. It is read in the background, and stored only when accepted."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from secrets import token_hex
from typing import Literal

from designer.editor.editor import Editor
from designer.edits import difference
from designer.edits.flow import with_arrow_ids
from designer.errors import InputError
from designer.i18n import sentences, tr
from designer.importers import WHAT_IS_READ, is_design_file
from designer.importers.merge import counted, has_own_requests, kinds_in, suggested_name
from designer.importers.result import UnknownColumnsError
from designer.layout.initial_layout import placed
from designer.model import Design, validate
from simulator.drafting import draft_design
from simulator.jobs import Report
from simulator.workspace.designs import Designs
from simulator.workspace.drafting import wait_for_model
from simulator.workspace.experiments import Experiment, Experiments, ExperimentSlot
from simulator.workspace.import_reading import (
    SECTIONS,
    SHEET_KINDS,
    Choices,
    Header,
    ImportPreview,
    Kind,
    Source,
    preview_of,
    read_source,
)
from simulator.workspace.model_choice import ModelChoice
from simulator.workspace.scenarios import Scenarios

__all__ = ["WHAT_IS_READ", "Added", "PendingImport", "Proposal"]


@dataclass(frozen=True)
class Proposal:
    """A preview, with what a person has yet to decide."""

    preview: ImportPreview
    left_out: list[str] = field(default_factory=list)
    # Why it cannot be accepted as it is, and which choice would help if it is only a question.
    obstacle: str = ""
    asks: Literal["", "columns", "operations", "dates"] = ""
    # For an open design: what it can be added as, what that adds, and what else changes.
    kinds: Sequence[Kind] = ()
    adds: str = ""
    notes: list[str] = field(default_factory=list)
    # Suggested for the new task or table. None if there is nothing to name.
    name: str | None = None


@dataclass(frozen=True)
class Added:
    summary: str
    # The first new part.
    place: tuple[str, ...]
    warnings: list[str]


class PendingImport:
    def __init__(
        self,
        designs: Designs,
        editor: Editor,
        scenarios: Scenarios,
        experiments: Experiments,
        model_choice: ModelChoice,
    ) -> None:
        self._designs, self._editor, self._scenarios = designs, editor, scenarios
        self._experiments, self._model_choice = experiments, model_choice
        self._slot = self._new_slot()
        self._design_id = ""
        self._earlier: Proposal | None = None
        self.source = Source("", b"")
        # Whether a model is drafting it from a text.
        self.by_model = False

    @property
    def latest(self) -> Experiment[Proposal] | None:
        return self._slot.latest

    @property
    def shown(self) -> Proposal | None:
        """While a choice is being applied, the proposal from before it."""
        return (self.latest and self.latest.result) or self._earlier

    def aim_at(self, design_id: str) -> None:
        """The design to add to, or "" for a new one. What was read for another is dropped."""
        if design_id != self._design_id:
            self._design_id = design_id
            self.discard()

    def opens_at_once(self, filename: str, content: bytes) -> bool:
        """As a new design, a design file loses nothing, so it needs no preview."""
        return not self._design_id and is_design_file(filename, content)

    def read_file(self, filename: str, content: bytes) -> Experiment[Proposal]:
        return self._read(Source(filename, content), None)

    def read_text(self, text: str) -> Experiment[Proposal]:
        return self._read(Source("", text.encode(errors="replace")), None)

    def draft_with_model(self, text: str) -> Experiment[Proposal]:
        model, into = self._model_choice.required_model(), self._into()
        self.source, self._earlier, self.by_model = Source("", b""), None, True
        return self._start(
            partial(wait_for_model, lambda: _proposed(preview_of(draft_design(model, text)), into))
        )

    def choose_columns(self, columns: Mapping[str, Mapping[str, str]]) -> Experiment[Proposal]:
        choices = replace(self.source.choices, columns=columns)
        kind = "table" if self.shown and self.shown.preview.kind == "table" else self.source.kind
        return self._read(replace(self.source, choices=choices, kind=kind), self.shown)

    @property
    def operations(self) -> set[str]:
        """Those that are picked."""
        listed = self.shown.preview.operations if self.shown else []
        picked = self.source.choices.operations
        return {each.id for each in listed if each.chosen} if picked is None else set(picked)

    def choose_operations(self, ids: Collection[str], wanted: bool) -> Experiment[Proposal]:
        picked = self.operations | set(ids) if wanted else self.operations - set(ids)
        choices = replace(self.source.choices, operations=picked)
        return self._read(replace(self.source, choices=choices), self.shown)

    def choose_kind(self, kind: Kind) -> Experiment[Proposal]:
        shown, into = self.shown, self._into()
        if shown and not self.source.is_sheet:
            self._earlier, self.source = shown, replace(self.source, kind=kind)
            return self._start(lambda _: _proposed(replace(shown.preview, kind=kind), into))
        # A table's columns have types, where those of steps and phrases have roles.
        if shown and "table" in (kind, shown.preview.kind):
            return self._read(replace(self.source, kind=kind, choices=Choices()), None)
        return self._read(replace(self.source, kind=kind), shown)

    def choose_date_order(self, day_first: bool) -> Experiment[Proposal]:
        return self._read(replace(self.source, kind="table", day_first=day_first), self.shown)

    def add(self, preview: ImportPreview, name: str = "", phrases: Sequence[str] = ()) -> Added:
        """To the design as it is now, as one change, which one undo takes back."""
        stored = self._designs.open(self._design_id)
        before, section = stored.design, SECTIONS[preview.kind]
        after = with_arrow_ids(preview.added_to(before, name, phrases).design)
        edits = difference(before.document(), after.document())
        self._editor.change(stored.id, lambda latest: latest.apply(edits), saw=stored.version)
        self.discard()
        broken = [
            tr("The scenario “{name}” no longer passes.", name=before.label_of("scenarios", scenario))
            for scenario in (self._scenarios.broken_by(before, after) if before.scenarios else ())
        ]
        new = [part for part in after.section(section) if part not in before.section(section)]
        parts = counted(before, after)
        summary = tr("Added: {parts}.", parts=parts) if parts else tr("The design has all of it already.")
        return Added(summary, (section, *(new[-1:] if preview.kind == "task" else new[:1])), broken)

    def discard(self) -> None:
        self._slot.abandon()
        self._slot, self._earlier, self.source = self._new_slot(), None, Source("", b"")

    def _into(self) -> Design | None:
        return self._designs.open(self._design_id).design if self._design_id else None

    def _read(self, source: Source, earlier: Proposal | None) -> Experiment[Proposal]:
        into = self._into()
        self.source, self._earlier, self.by_model = source, earlier, False
        return self._start(lambda _: _proposal_for(source, into, earlier))

    def _start(self, work: Callable[[Report], Proposal]) -> Experiment[Proposal]:
        return self._slot.start(_nothing(), work)

    def _new_slot(self) -> ExperimentSlot[Proposal]:
        """Under a random id, since no design holds the import yet."""
        return self._experiments.slot(token_hex(6), "import", Proposal)


def _nothing() -> Design:
    return validate({"flow": {"states": {}}})


def _proposal_for(source: Source, into: Design | None, earlier: Proposal | None) -> Proposal:
    """An error that another choice could mend leaves the choices in view."""
    from designer.importers.sample_data.cells import AmbiguousDatesError

    kinds = SHEET_KINDS if into and source.is_sheet else ()
    empty = ImportPreview(_nothing(), [], kind=source.kind or "task")
    try:
        return _proposed(read_source(source, into), into, kinds)
    except UnknownColumnsError as question:
        return Proposal(replace(empty, headers=question.headers), [], str(question), "columns", kinds)
    except AmbiguousDatesError as question:
        return Proposal(replace(empty, kind="table"), [], str(question), "dates", kinds)
    except InputError as error:
        refused = tr("{file} was not imported.", file=source.filename) if source.filename else ""
        if not earlier and not kinds:
            raise InputError(sentences(refused, str(error))) from None
        was = earlier.preview if earlier else empty
        headers = [_with_roles(each, source.choices.roles_in(each.sheet)) for each in was.headers]
        return Proposal(replace(empty, headers=headers, operations=was.operations), [], str(error), "", kinds)


def _with_roles(header: Header, roles: Mapping[str, str]) -> Header:
    columns = [replace(column, role=roles.get(column.heading, column.role)) for column in header.columns]
    return replace(header, columns=columns)


def _proposed(preview: ImportPreview, into: Design | None, kinds: Sequence[Kind] = ()) -> Proposal:
    if preview.operations and not preview.design.capabilities:
        return Proposal(preview, [], tr("Tick the operations that the agent needs."), "operations")
    preview = replace(preview, design=placed(source := preview.design))
    if into is None:
        return Proposal(preview, preview.left_out)
    kinds = kinds or [kind for kind in kinds_in(source) if kind != "intents" or not preview.operations]
    try:
        merged = preview.added_to(into)
    except InputError as error:
        return Proposal(preview, [], str(error), "", kinds)
    name = None
    if preview.kind == "task" and not has_own_requests(source):
        name = suggested_name(into, source)
    elif preview.kind == "table" and len(source.tables) == 1:
        name = next(iter(source.tables)).replace("_", " ")
    left_out, notes = [*preview.left_out, *merged.left_out], merged.notes
    if preview.roles == {"intent", "say"}:
        notes.append(tr("To have these answered at any point, add them under Data › Knowledge instead."))
    return Proposal(preview, left_out, "", "", kinds, counted(into, merged.design), notes, name)
