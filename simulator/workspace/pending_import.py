"""The import that one tab is previewing. It is read in the background, and stored only when accepted."""

from collections.abc import Callable
from functools import partial
from secrets import token_hex

from designer.errors import InputError
from designer.i18n import sentences, tr
from designer.importers import DESIGN_ENDINGS, ENDINGS, ending_of
from designer.model import validate
from simulator.drafting import draft_design
from simulator.jobs import Report
from simulator.workspace import workshop_file
from simulator.workspace.drafting import wait_for_model
from simulator.workspace.experiments import Experiment, Experiments, ExperimentSlot
from simulator.workspace.import_export import ImportExport, ImportPreview, preview_of
from simulator.workspace.model_choice import ModelChoice

FILE_ENDINGS = [*ENDINGS, workshop_file.ENDING]


class PendingImport:
    def __init__(
        self, import_export: ImportExport, experiments: Experiments, model_choice: ModelChoice
    ) -> None:
        self._import_export, self._experiments, self._model_choice = import_export, experiments, model_choice
        self._slot = self._new_slot()
        # Whether a model is drafting it from a text.
        self.by_model = False

    @property
    def latest(self) -> Experiment[ImportPreview] | None:
        return self._slot.latest

    @staticmethod
    def is_design_file(filename: str) -> bool:
        """A design file loses nothing, so it is opened at once, without a preview."""
        return ending_of(filename) in DESIGN_ENDINGS

    def read_file(self, filename: str, content: bytes) -> Experiment[ImportPreview]:
        def read(_: Report) -> ImportPreview:
            try:
                return self._import_export.read_file(filename, content)
            except InputError as error:
                raise InputError(
                    sentences(tr("{file} was not imported.", file=filename), str(error))
                ) from None

        return self._start(read)

    def read_text(self, text: str) -> Experiment[ImportPreview]:
        return self._start(lambda _: self._import_export.read_text(text))

    def draft_with_model(self, text: str) -> Experiment[ImportPreview]:
        model = self._model_choice.required_model()
        return self._start(
            partial(wait_for_model, lambda: preview_of(draft_design(model, text))), by_model=True
        )

    def discard(self) -> None:
        self._slot.abandon()
        self._slot = self._new_slot()

    def _start(
        self, work: Callable[[Report], ImportPreview], by_model: bool = False
    ) -> Experiment[ImportPreview]:
        self.by_model = by_model
        return self._slot.start(validate({"flow": {"states": {}}}), work)

    def _new_slot(self) -> ExperimentSlot[ImportPreview]:
        """Under a random id, since no design holds the import yet."""
        return self._experiments.slot(token_hex(6), "import", ImportPreview)
