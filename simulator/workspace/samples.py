"""The sample designs, and the gallery that lists them in a reader's language."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from designer.formats import load_design, read_design
from designer.i18n import Language, tr
from designer.model import Design
from simulator.server.app_files import SAMPLES_FOLDER

# From the first lesson to the largest design. Any other file follows, by name.
_ORDER = (
    "dispute_first_draft",
    "clinic",
    "dispute",
    "permit_zh",
    "sign_up",
    "meeting_room",
    "ticket_triage",
    "order_tracking",
    "cross_border_return",
    "retail",
)
_NAME_AND_NOTE = re.compile(r"^(?:name|note):.*\n(?:(?: .*)?\n)*", re.MULTILINE)


@dataclass(frozen=True)
class Sample:
    id: str
    name: str
    note: str
    path: Path

    def load(self) -> Design:
        return load_design(self.path)

    @property
    def thumbnail_path(self) -> Path:
        return self.path.parent / "thumbnails" / f"{self.id}.svg"

    @property
    def thumbnail(self) -> str:
        """Drawn beforehand, since laying out every sample takes seconds. Empty if it has none."""
        return self.thumbnail_path.read_text(encoding="utf-8") if self.thumbnail_path.exists() else ""

    @property
    def line(self) -> str:
        """The first sentence of its note, in the reader's language."""
        return re.split(r"\.\s|\.$|。", tr(self.note))[0]


@cache
def shipped_samples() -> list[Sample]:
    places = {stem: place for place, stem in enumerate(_ORDER)}
    paths = sorted(SAMPLES_FOLDER.glob("*.yaml"), key=lambda path: (places.get(path.stem, len(places)), path))
    return [_listed(path) for path in paths]


def _listed(path: Path) -> Sample:
    """Only the name and the note are parsed, or the home page would wait for every sample in full."""
    lines = _NAME_AND_NOTE.findall(path.read_text(encoding="utf-8"))
    heading = read_design("".join([*lines, "flow: {states: {}}\n"]).encode())
    return Sample(path.stem, heading.name or path.stem, heading.note, path)


def gallery_in(language: Language) -> list[Sample]:
    """A sample that also comes in Chinese is offered once, in the reader's language."""
    samples = {sample.id: sample for sample in shipped_samples()}
    twins = {name: samples[f"{name}_zh"] for name in samples if f"{name}_zh" in samples}
    originals = [sample for sample in samples.values() if sample not in twins.values()]
    return [twins.get(sample.id, sample) if language == "zh" else sample for sample in originals]
