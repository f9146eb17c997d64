"""Everything that a person does in the app, as calls that need no Streamlit.

Each part of the `Workspace` is a class in a module of this package. A module's `__all__` also lists the
result types and limits that its calls use, so that a page need not import the engine behind them.
"""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from designer import store as designer_store
from designer.editor.clipboard import Clipboard
from designer.editor.editor import Editor
from designer.editor.pattern_library import Patterns
from simulator.conversation import store as simulator_store
from simulator.conversation.listing import ConversationListing
from simulator.conversation.verdict import Verdict
from simulator.jobs import Job
from simulator.server import guest_links
from simulator.server.app_files import DATA_DIR_VARIABLE
from simulator.workspace import guest_examples, result_store
from simulator.workspace.conversation_view import Conversation
from simulator.workspace.conversations import stored_verdict
from simulator.workspace.designs import Designs
from simulator.workspace.diagrams import Diagrams
from simulator.workspace.drafting import Drafting
from simulator.workspace.experiments import Experiments
from simulator.workspace.feedback import Feedback
from simulator.workspace.fixes import Fixes
from simulator.workspace.gaps import Gaps
from simulator.workspace.guests import Guests
from simulator.workspace.import_export import ImportExport
from simulator.workspace.model_choice import OFFLINE, ModelChoice
from simulator.workspace.pending_import import PendingImport
from simulator.workspace.play import Play
from simulator.workspace.previews import Previews
from simulator.workspace.review import Review
from simulator.workspace.rewording import Rewording
from simulator.workspace.samples import Sample
from simulator.workspace.scenarios import Scenarios
from simulator.workspace.tutorial import Tutorial
from simulator.workspace.versions import Versions

if TYPE_CHECKING:
    from simulator.workspace.agenda import Agendas
    from simulator.workspace.business import Business
    from simulator.workspace.dialogues import Dialogues
    from simulator.workspace.transcripts import TranscriptRuns
    from simulator.workspace.what_if import WhatIf

__all__ = ["Conversation", "Sample", "Workspace"]


class Workspace:
    """One user's access to the database, in parts. The app has one for each browser tab."""

    def __init__(self, folder: Path | None = None, actor: str = "room", author: str = "") -> None:
        """Workspaces with the same `author` share an undo history, so it survives a reload."""
        self.folder = (
            folder or Path(os.environ.get(DATA_DIR_VARIABLE) or user_data_path("tableread"))
        ).resolve()
        migrations = [
            designer_store.MIGRATIONS,
            simulator_store.MIGRATIONS,
            guest_links.MIGRATIONS,
            result_store.MIGRATIONS,
            guest_examples.MIGRATIONS,
        ]
        file = designer_store.DataFile(self.folder / "tableread.db", migrations)
        design_store = designer_store.DesignStore(file, actor, author)
        pattern_store = designer_store.PatternStore(file)
        self.editor = Editor(design_store, Clipboard(pattern_store))
        self.patterns = Patterns(design_store, pattern_store, self.editor)
        self.designs = Designs(design_store)
        self.diagrams = Diagrams()
        self.previews = Previews()
        version_store = designer_store.VersionStore(file)
        self.experiments = Experiments(self.folder, result_store.ResultStore(file))
        self.review = Review(version_store, self.experiments)
        self.versions = Versions(design_store, version_store, self.editor, self.review)
        self.model_choice = ModelChoice()
        conversation_store = simulator_store.ConversationStore(file)
        self.play = Play(design_store, conversation_store, self.editor, self.model_choice, actor)
        # Whoever holds a guest link must not be able to spend anyone's key.
        no_model = ModelChoice()
        no_model.choose(OFFLINE)
        self.guests = Guests(
            guest_links.InvitationStore(file),
            design_store,
            conversation_store,
            lambda guest: Play(design_store, conversation_store, self.editor, no_model, guest),
        )
        self.rewording = Rewording(self.designs, self.editor)
        self.feedback = Feedback(self.play, self.editor)
        self.import_export = ImportExport(file, self.designs, self.versions, self.play)
        self.drafting = Drafting(self.designs, self.editor, self.experiments, self.model_choice)
        self.fixes = Fixes(self.designs, self.editor, self.play)
        self.scenarios = Scenarios(self.experiments, self.editor)
        self.pending_import = PendingImport(
            self.designs, self.editor, self.scenarios, self.experiments, self.model_choice
        )
        self.gaps = Gaps(self.experiments)
        self.tutorial = Tutorial(self.designs, self.versions, self.play)
        self._conversation_store = conversation_store
        self._jobs: list[Job] = []

    @cached_property
    def agendas(self) -> "Agendas":
        from simulator.workspace.agenda import Agendas  # slow to import

        return Agendas(self.experiments, self.review, self.gaps, self.feedback, self.play)

    @cached_property
    def what_if(self) -> "WhatIf":
        from simulator.workspace.what_if import WhatIf  # SciPy is slow to import

        return WhatIf(
            self.designs, self.editor, self.experiments, self.scenarios, self.model_choice, self.play
        )

    @cached_property
    def business(self) -> "Business":
        from simulator.workspace.business import Business  # slow to import

        return Business(self.experiments)

    @cached_property
    def dialogues(self) -> "Dialogues":
        from simulator.workspace.dialogues import Dialogues  # slow to import

        return Dialogues(self.designs, self.editor, self.scenarios)

    @cached_property
    def transcripts(self) -> "TranscriptRuns":
        from simulator.workspace.transcripts import TranscriptRuns  # slow to import

        return TranscriptRuns(self.experiments, self.play)

    def verdict_on(self, listing: ConversationListing) -> Verdict:
        return stored_verdict(self._conversation_store, listing)

    @property
    def job(self) -> Job | None:
        """The latest background job, even a finished one, until `take_finished_jobs` has collected it."""
        return self._jobs[-1] if self._jobs else None

    def in_background(self, work: Callable[[], object]) -> None:
        """Jobs run one after another, in the order that they were given."""
        if self.job is None:
            self.play.spoken = []
        self._jobs.append(Job(work, after=self.job))

    def take_finished_jobs(self) -> list[Job]:
        finished = [job for job in self._jobs if job.done]
        self._jobs = [job for job in self._jobs if job not in finished]
        return finished
