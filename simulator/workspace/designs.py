"""Whole designs: making, opening, copying, deleting, uploading and downloading them."""

from itertools import chain, count
from pathlib import PurePath

from designer.edits import Draft
from designer.errors import InputError
from designer.formats import read_design, write_design
from designer.i18n import speaking, tr
from designer.layout.initial_layout import placed
from designer.model import Design, Language, validate
from designer.store import DesignStore, Listing, StoredDesign
from simulator.workspace.samples import Sample, gallery_in, shipped_samples
from simulator.workspace.thumbnails import Thumbnail, stored_thumbnail

__all__ = ["Designs", "Listing", "StoredDesign"]


class Designs:
    def __init__(self, store: DesignStore) -> None:
        self._store = store

    def open(self, design_id: str) -> StoredDesign:
        return self._store.get(design_id)

    def version_of(self, design_id: str) -> int | None:
        return self._store.version_of(design_id)

    def recent(self) -> list[Listing]:
        return [listing for listing in self._store.listing() if not listing.deleted_at]

    def deleted(self) -> list[Listing]:
        return [listing for listing in self._store.listing() if listing.deleted_at]

    def thumbnail(self, listing: Listing) -> Thumbnail:
        return stored_thumbnail(self._store, listing)

    def samples(self) -> list[Sample]:
        return shipped_samples()

    def gallery(self, language: Language) -> list[Sample]:
        """The samples to offer a reader of that language."""
        return gallery_in(language)

    def open_sample(self, sample: Sample) -> str:
        """Give the id of a copy to work on. An unedited copy is reused, so that demos do not pile them up."""
        untouched = (each.id for each in self.recent() if each.sample == sample.id and each.version == 1)
        return next(untouched, None) or self.add(sample.load(), sample=sample.id)

    def start_blank(self, name: str = "", language: Language = "en") -> str:
        return self.add(validate({"name": name.strip(), "language": language, "flow": {"states": {}}}))

    def upload(self, filename: str, content: bytes) -> str:
        try:
            design = read_design(content)
        except InputError as error:
            raise InputError(tr("{file} was not opened.", file=filename) + f"\n{error}") from None
        return self.add(design, design.name or PurePath(filename).stem)

    def download(self, design_id: str) -> str:
        return write_design(self.open(design_id).design)

    def copy(self, design_id: str) -> str:
        return self.add(self.open(design_id).design)

    def delete(self, design_id: str) -> None:
        self._store.set_deleted(design_id, True)

    def restore(self, design_id: str) -> None:
        self._store.set_deleted(design_id, False)

    def add(self, design: Design, name: str = "", sample: str | None = None) -> str:
        """Store a design under a name that no other has, with every arrow named and every box placed."""
        return self._store.create(self.with_a_free_name(placed(design), name), sample)

    def with_a_free_name(self, design: Design, name: str = "") -> Design:
        draft = Draft(design)
        with speaking(design.language):
            stem = name or design.name or tr("Untitled design")
        taken = {listing.name for listing in self.recent()}
        names = chain([stem], (f"{stem} ({number})" for number in count(2)))
        draft.put(("name",), next(free for free in names if free not in taken))
        return validate(draft.document)
