"""What comes into a workspace from other tools, and what goes out of it."""

from designer.formats import write_design
from designer.i18n import sentences, speaking, tr
from designer.layout.initial_layout import placed
from designer.model import Design, validate
from designer.store import DataFile
from simulator.export.common.secret_placeholders import InitialPlaceholders
from simulator.export.formats import FORMATS, as_one_file
from simulator.workspace import workshop_file
from simulator.workspace.designs import Designs
from simulator.workspace.import_reading import ImportPreview, Source, read_source
from simulator.workspace.play import Play
from simulator.workspace.versions import Versions

_MOST_CONVERSATIONS_REPORTED = 12


class ImportExport:
    def __init__(self, file: DataFile, designs: Designs, versions: Versions, play: Play) -> None:
        self._file, self._designs, self._versions, self._play = file, designs, versions, play

    @staticmethod
    def read_file(filename: str, content: bytes) -> ImportPreview:
        return read_source(Source(filename, content))

    @staticmethod
    def template() -> bytes:
        """A workbook of steps and phrases to fill in."""
        from designer.importers.tables import template

        return template()

    def accept(self, preview: ImportPreview) -> str:
        if preview.workshop:
            return workshop_file.restore(
                self._file, preview.workshop, self._designs.with_a_free_name(placed(preview.design))
            )
        return self._designs.add(preview.design)

    @staticmethod
    def file_type(to: str) -> tuple[str, str]:
        """The file ending and the media type of an export format."""
        return FORMATS[to].ending, FORMATS[to].media_type

    def export(self, design_id: str, to: str) -> bytes:
        return as_one_file(FORMATS[to].make(self._designs.open(design_id).design))

    def design_file(self, design_id: str) -> str:
        """The design as YAML, with placeholders for its secrets' initial values."""
        design = self._designs.open(design_id).design
        return write_design(validate(InitialPlaceholders(design).document(design.document())))

    def workshop(self, design_id: str) -> bytes:
        return workshop_file.pack(self._file, design_id)

    def report(self, design_id: str) -> bytes:
        """The HTML report, with the latest conversations and the sign-off."""
        from simulator.export.report import Shown, report_html

        design = self._designs.open(design_id).design
        played = [each for each in self._play.past(design_id) if each.title and each.origin != "scenario"]
        opened = self._play.open_all(played[:_MOST_CONVERSATIONS_REPORTED])
        shown = [
            Shown(
                each.secrets.text(each.listing.title),
                each.program_at(-1),
                each.history,
                each.secrets,
                each.evidence,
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
