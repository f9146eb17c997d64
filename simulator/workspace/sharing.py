"""What comes into a workspace from other tools, and what goes out of it."""

from dataclasses import dataclass

from designer.formats import write_design
from designer.formats.imported import Imported
from designer.layout.placing import placed
from designer.model import Design, validate
from designer.store import DataFile
from designer.translation import sentences, speaking, tr
from simulator.export.formats import FORMATS, as_one_file
from simulator.export.initial_values import InitialStandIns
from simulator.workspace import archive
from simulator.workspace.library import Library
from simulator.workspace.playing import Stage
from simulator.workspace.versions import Versions

_MOST_CONVERSATIONS_REPORTED = 12


@dataclass(frozen=True)
class Arrival:
    """What an import would add. Nothing is stored until it is accepted."""

    design: Design
    left_out: list[str]
    workshop: archive.Workshop | None = None


class Sharing:
    def __init__(self, file: DataFile, library: Library, versions: Versions, stage: Stage) -> None:
        self._file, self._library, self._versions, self._stage = file, library, versions, stage

    def read_file(self, filename: str, content: bytes) -> Arrival:
        from designer.formats.importing import ending_of, import_file

        if ending_of(filename) == archive.ENDING:
            workshop = archive.unpack(content)
            return Arrival(placed(workshop.design), [], workshop)
        return arrival_of(import_file(filename, content))

    def read_text(self, text: str) -> Arrival:
        from designer.formats.importing import import_text

        return arrival_of(import_text(text))

    def accept(self, arrival: Arrival) -> str:
        if arrival.workshop:
            return archive.restore(
                self._file, arrival.workshop, self._library.with_a_free_name(arrival.design)
            )
        return self._library.add(arrival.design)

    def export(self, design_id: str, to: str) -> bytes:
        return as_one_file(FORMATS[to].make(self._library.open(design_id).design))

    def design_file(self, design_id: str) -> str:
        """To pass on, so with stand-ins for what its secrets start with."""
        design = self._library.open(design_id).design
        return write_design(validate(InitialStandIns(design).document(design.document())))

    def workshop(self, design_id: str) -> bytes:
        return archive.pack(self._file, design_id)

    def report(self, design_id: str) -> bytes:
        """With the latest conversations that the room had, and the sign-off."""
        from simulator.export.report import Shown, report_html

        design = self._library.open(design_id).design
        played = [each for each in self._stage.past(design_id) if each.title and each.origin != "scenario"]
        opened = self._stage.open_all(played[:_MOST_CONVERSATIONS_REPORTED])
        shown = [
            Shown(
                each.secrets.text(each.heading.title),
                each.program_at(-1),
                each.history,
                each.secrets,
                each.witnesses,
            )
            for each in opened
        ]
        return report_html(design, shown, self._sign_off_words(design_id, design)).encode()

    def _sign_off_words(self, design_id: str, design: Design) -> str:
        signed = self._versions.sign_off(design_id)
        if signed is None:
            return ""
        name, signer, day = signed.version.name, signed.version.signed_by, signed.version.at[:10]
        with speaking(design.language):
            return sentences(
                tr("{signer} signed off “{name}” on {day}.", signer=signer, name=name, day=day),
                *(line.text for line in (signed.evidence.lines if signed.evidence else [])),
                tr("The design has changed since.")
                if signed.changes
                else tr("The design has not changed since."),
            )


def arrival_of(imported: Imported) -> Arrival:
    return Arrival(placed(imported.design), imported.left_out)
