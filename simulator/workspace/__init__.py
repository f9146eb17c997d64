"""Everything that a person does in the app, as calls that need no Streamlit."""

import os
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_data_path

from designer import store as designer_store
from simulator import invitations
from simulator import store as simulator_store
from simulator.jobs import Job
from simulator.resources import DATA_DIR_VARIABLE
from simulator.verdict import Verdict
from simulator.workspace import results
from simulator.workspace.clipboard import Clipboard
from simulator.workspace.conversation import Conversation
from simulator.workspace.editing import Editor
from simulator.workspace.feedback import Feedback
from simulator.workspace.guests import Guests
from simulator.workspace.lab import Lab
from simulator.workspace.library import Library
from simulator.workspace.models import OFFLINE, ModelDesk
from simulator.workspace.patterns import Patterns
from simulator.workspace.playing import Stage
from simulator.workspace.samples import Sample
from simulator.workspace.sharing import Sharing
from simulator.workspace.touring import Tour
from simulator.workspace.verdicts import stored_verdict
from simulator.workspace.versions import Versions

__all__ = ["Conversation", "Sample", "Workspace"]


class Workspace:
    """One actor's view of the database. The app has one for each browser tab."""

    def __init__(self, folder: Path | None = None, actor: str = "room", author: str = "") -> None:
        """Workspaces with the same `author` share their undo, which so outlasts each of them."""
        self.folder = (
            folder or Path(os.environ.get(DATA_DIR_VARIABLE) or user_data_path("tableread"))
        ).resolve()
        migrations = [
            designer_store.MIGRATIONS,
            simulator_store.MIGRATIONS,
            invitations.MIGRATIONS,
            results.MIGRATIONS,
        ]
        file = designer_store.DataFile(self.folder / "tableread.db", migrations)
        designs = designer_store.DesignStore(file, actor, author)
        fragments = designer_store.FragmentStore(file)
        self.editor = Editor(designs, Clipboard(fragments))
        self.patterns = Patterns(designs, fragments, self.editor)
        self.library = Library(designs)
        self.versions = Versions(designs, designer_store.VersionStore(file), self.editor)
        self.lab = Lab(self.folder, results.ResultStore(file))
        self.models = ModelDesk()
        conversations = simulator_store.ConversationStore(file)
        self.stage = Stage(designs, conversations, self.editor, self.models, actor)
        # Whoever holds a guest link must not be able to spend anyone's key.
        no_model = ModelDesk()
        no_model.choose(OFFLINE)
        self.guests = Guests(
            invitations.InvitationStore(file),
            conversations,
            lambda guest: Stage(designs, conversations, self.editor, no_model, guest),
        )
        self.feedback = Feedback(self.stage, self.editor)
        self.sharing = Sharing(file, self.library, self.versions, self.stage)
        self.tour = Tour(self.library, self.versions, self.stage)
        self._conversations = conversations
        self._jobs: list[Job] = []

    def verdict_on(self, heading: simulator_store.Heading) -> Verdict:
        return stored_verdict(self._conversations, heading)

    @property
    def job(self) -> Job | None:
        """The latest job, until it has been taken: one that has only just finished must not be missed."""
        return self._jobs[-1] if self._jobs else None

    def in_background(self, work: Callable[[], object]) -> None:
        """Jobs run one after another, in the order that they were given."""
        if self.job is None:
            self.stage.spoken = []
        self._jobs.append(Job(work, after=self.job))

    def take_finished_jobs(self) -> list[Job]:
        finished = [job for job in self._jobs if job.done]
        self._jobs = [job for job in self._jobs if job not in finished]
        return finished
