"""Previewing, trying and applying a fix, wherever it came from."""

from designer.checks import Fix
from designer.editor.editor import Editor, changed_by
from designer.edits import Draft
from designer.errors import InputError
from designer.i18n import tr
from designer.model import Design
from simulator.narratives import Correction
from simulator.review.fix_trials import Effect
from simulator.runner.compiled import compiled_design
from simulator.workspace.conversation_view import Conversation
from simulator.workspace.conversations import Conversations
from simulator.workspace.designs import Designs
from simulator.workspace.fix_trials import FixTrials, trials_on

__all__ = ["Effect", "Fixes"]


class Fixes:
    def __init__(self, designs: Designs, editor: Editor, conversations: Conversations) -> None:
        self._designs, self._editor, self._conversations = designs, editor, conversations

    @staticmethod
    def preview(design: Design, fix: Fix) -> Design:
        """The design as the fix would leave it. Nothing is saved."""
        return changed_by(fix.work, design)

    def trials(self, design_id: str, design: Design | None = None) -> FixTrials:
        """On the design as it was shown, or else as it is now."""
        return trials_on(self._conversations, design_id, design or self._designs.open(design_id).design)

    def harm_of_correction(
        self, seen: Conversation, meant: Correction, said_as: dict[str, str]
    ) -> Effect | None:
        """Waits for the trial. None if it does no harm, or if `Play.correct` will refuse it."""
        trial = self.trials(seen.listing.design).of_correction(seen, meant, said_as)
        effect = trial.wait()
        return effect if effect and effect.is_worse and not trial.job.refusal else None

    def apply(self, design_id: str, seen: Design, fix: Fix) -> int | None:
        """Gives the new version. It is refused unless the design is still as `seen`, as on a second click."""

        def work(draft: Draft) -> None:
            if compiled_design(draft.design) is not compiled_design(seen):
                raise InputError(tr("The design has just changed, so the fix was not applied. Look again."))
            fix.work(draft)

        self._editor.change(design_id, work)
        return self._designs.version_of(design_id)
