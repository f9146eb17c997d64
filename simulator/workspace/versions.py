"""Naming, signing off and restoring versions of a design."""

from dataclasses import dataclass

from designer.diff import Change, changes_between, describe_changes
from designer.editor.editor import Editor
from designer.errors import InputError
from designer.i18n import speaking, tr
from designer.model import Design
from designer.store import DesignStore, StoredDesign, Version, VersionStore
from designer.store.versions import BEFORE_RESTORING, LONGEST_NAME, given_name
from simulator.conversation.codec import Codec
from simulator.review.evidence import Evidence
from simulator.workspace.review import Review

__all__ = ["LONGEST_NAME", "SignOff", "Version", "VersionComparison", "Versions"]

_EVIDENCE = Codec[Evidence](Evidence)


@dataclass(frozen=True)
class SignOff:
    version: Version
    # What has changed in the design since.
    changes: list[str]

    @property
    def evidence(self) -> Evidence | None:
        """The evidence that the signer was shown. None if it was not recorded."""
        try:
            return _EVIDENCE.read(self.version.evidence)
        except ValueError:
            return None


@dataclass(frozen=True)
class VersionComparison:
    """Two versions of a design. The changes always read from the earlier to the later."""

    now: StoredDesign
    kept: list[Version]
    chosen: Version
    # None stands for the design as it is now.
    other: Version | None
    before: Design
    after: Design
    changes: list[Change]

    @property
    def can_restore(self) -> bool:
        """Whether restoring the chosen version would change anything. The design keeps its name."""
        chosen = self.after if self.other and self.other.id < self.chosen.id else self.before
        return (
            chosen.model_copy(update={"name": self.now.design.name}).document() != self.now.design.document()
        )


class Versions:
    def __init__(self, designs: DesignStore, store: VersionStore, editor: Editor, review: Review) -> None:
        self._designs, self._store, self._editor, self._review = designs, store, editor, review

    def kept(self, design_id: str) -> list[Version]:
        """The newest first, with those that were kept automatically."""
        return self._store.listing(design_id)

    def named(self, design_id: str) -> list[Version]:
        """Those that people named, the newest first."""
        return [version for version in self.kept(design_id) if not version.automatic]

    def last_named(self, design_id: str) -> str:
        """When a version was last named or signed. Cheap enough to ask every second."""
        return self._store.last_named(design_id)

    def open(self, design_id: str, version_id: int) -> Design:
        return self._store.design_of(design_id, version_id)

    def compare(self, design_id: str, chosen_id: str = "", other_id: str = "") -> VersionComparison | None:
        """None while no version is kept. Unknown ids mean the newest version and the current design."""
        now, kept = self._designs.get(design_id), self.kept(design_id)
        if not kept:
            return None
        by_id = {str(version.id): version for version in kept}
        chosen, other = by_id.get(chosen_id, kept[0]), by_id.get(other_id)
        other = None if other == chosen else other
        before, after = self.open(design_id, chosen.id), now.design
        if other:
            after = self.open(design_id, other.id)
            before, after = (after, before) if other.id < chosen.id else (before, after)
        return VersionComparison(now, kept, chosen, other, before, after, changes_between(before, after))

    def name(self, design_id: str, name: str) -> None:
        self._store.keep(
            design_id, given_name(name, tr("Give the version a name, such as “After the workshop”."))
        )

    def sign(self, design_id: str, name: str, signer: str, seen: int | None = None) -> None:
        """`seen` is the version that the signer was shown. A later change refuses the signature."""
        name = given_name(name, tr("Give the version a name, such as “Ready to build”."))
        signer = given_name(signer, tr("Say who signs it off."))
        now = self._designs.get(design_id)
        running = self._review.evidence_job(design_id, now.design)
        running.job.wait()
        if running.result is None:
            raise InputError(running.job.refusal or "")
        evidence = _EVIDENCE.write(running.result)
        namesake = next((each for each in self.named(design_id) if each.name == name), None)
        unsigned = namesake and not namesake.signed_by and seen in (None, now.version)
        if namesake and unsigned and not _since(self.open(design_id, namesake.id), now.design):
            self._store.sign(namesake.id, signer, evidence)
        else:
            self._store.keep(design_id, name, signer, now.version if seen is None else seen, evidence)

    def sign_off(self, design_id: str) -> SignOff | None:
        """The latest sign-off, with the changes since."""
        signed = max((v for v in self.named(design_id) if v.signed_by), key=lambda v: v.at, default=None)
        if signed is None:
            return None
        return SignOff(signed, _since(self.open(design_id, signed.id), self._designs.get(design_id).design))

    def restore(self, design_id: str, version_id: int) -> None:
        """One step to undo. What it replaces is kept as a version too. The design keeps its name."""
        wanted = self.open(design_id, version_id)
        with speaking("en"):
            name = next(version.name for version in self.kept(design_id) if version.id == version_id)
        self._editor.replace(design_id, wanted, keep_as=BEFORE_RESTORING.format(name=name))


def _since(signed: Design, now: Design) -> list[str]:
    return describe_changes(signed, now.model_copy(update={"review": signed.review, "name": signed.name}))
