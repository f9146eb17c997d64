"""Playing an uploaded file of real conversations against a design."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from designer.edits import Draft
from designer.errors import InputError
from designer.model import Design
from simulator.batches.real_customers import LONGEST_OPENING, MOST_OPENINGS, RealMix, real_mix, use_real_mix
from simulator.kernel import Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios.transcripts import (
    Played,
    Transcript,
    TranscriptRun,
    Transcripts,
    play_transcript,
    read_transcripts,
    try_transcripts,
)
from simulator.scenarios.transcripts.reader import (
    FIRST_SPEAKER,
    TranscriptChoices,
    UnclearTranscriptsError,
    transcripts_template,
)
from simulator.workspace.conversations import Conversations
from simulator.workspace.experiments import Experiment, Experiments, ExperimentSlot

__all__ = [
    "FIRST_SPEAKER",
    "LONGEST_OPENING",
    "MOST_OPENINGS",
    "Played",
    "RealMix",
    "TranscriptRun",
    "TranscriptRuns",
    "Upload",
]


@dataclass(frozen=True)
class Upload:
    """A file of transcripts, and how it was read."""

    filename: str
    content: bytes
    choices: TranscriptChoices
    transcripts: Transcripts
    # What a person has to settle before it can be played.
    question: str = ""


class TranscriptRuns:
    def __init__(self, experiments: Experiments, conversations: Conversations) -> None:
        self._experiments, self._conversations = experiments, conversations

    def upload(
        self,
        design_id: str,
        design: Design,
        filename: str,
        content: bytes,
        choices: TranscriptChoices | None = None,
    ) -> Experiment[TranscriptRun]:
        """Reads the file and plays it, both in the background."""
        work = partial(_read, filename, content, choices or TranscriptChoices())
        reading = self._upload_slot(design_id).start(design, lambda _: work(), wait=False)

        def read() -> Transcripts:
            reading.job.wait()
            if reading.result is None or reading.result.question:
                raise InputError(reading.result.question if reading.result else reading.job.refusal)
            return reading.result.transcripts

        return self._start(design_id, design, read)

    def last_upload(self, design_id: str) -> Upload | None:
        """None while it is being read, and if it cannot be."""
        latest = self._upload_slot(design_id).latest
        return latest.result if latest else None

    def read_again(self, design_id: str, design: Design, upload: Upload, choices: TranscriptChoices) -> None:
        self.upload(design_id, design, upload.filename, upload.content, choices)

    @staticmethod
    def template() -> bytes:
        return transcripts_template()

    def current_run(self, design_id: str, design: Design) -> Experiment[TranscriptRun] | None:
        """The run of the last upload, repeated if the design has changed since."""
        last = self._slot(design_id).latest
        if last and last.result and last.is_outdated(design, personas=False):
            same = [played.transcript for played in last.result.conversations]
            return self._start(design_id, design, partial(Transcripts, same, last.result.left_out))
        return last

    @staticmethod
    def mix_in(design: Design, run: TranscriptRun) -> RealMix:
        """The first requests, as they would become the design's customers."""
        return real_mix(design, [played.opening for played in run.conversations])

    @staticmethod
    def use_as_customers(draft: Draft, run: TranscriptRun) -> None:
        use_real_mix(draft, TranscriptRuns.mix_in(draft.design, run))

    @staticmethod
    def is_in_use(design: Design, run: TranscriptRun) -> bool:
        TranscriptRuns.use_as_customers(draft := Draft(design), run)
        return draft.document == design.document()

    def store_as_conversation(self, design_id: str, design: Design, transcript: Transcript) -> str:
        """Gives the id by which Play opens it."""
        program = Program(design)
        records = play_transcript(program, OfflineLanguage(program), transcript)
        return self._conversations.store_played(design_id, design, records, "what_if")

    def _start(
        self, design_id: str, design: Design, read: Callable[[], Transcripts]
    ) -> Experiment[TranscriptRun]:
        # It is called in the job, so that a refusal stays on the page.
        return self._slot(design_id).start(design, lambda report: try_transcripts(design, read(), report))

    def _slot(self, design_id: str) -> ExperimentSlot[TranscriptRun]:
        return self._experiments.slot(design_id, "transcripts", TranscriptRun)

    def _upload_slot(self, design_id: str) -> ExperimentSlot[Upload]:
        return self._experiments.slot(design_id, "transcripts-upload", Upload)


def _read(filename: str, content: bytes, choices: TranscriptChoices) -> Upload:
    try:
        return Upload(filename, content, choices, read_transcripts(filename, content, choices))
    except UnclearTranscriptsError as doubt:
        return Upload(filename, content, choices, Transcripts([], [], doubt.reading), str(doubt))
