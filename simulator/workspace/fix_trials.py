"""A background queue of fix trials, whose results are cached until the design changes."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from functools import partial
from typing import cast

from designer.checks import Fix
from designer.i18n import current_language
from designer.model import Design
from designer.text.encoder import current_encoder
from simulator.jobs import Job, Progress
from simulator.narratives import Correction, StoryFix
from simulator.review.fix_trials import Baseline, Effect, Subject
from simulator.runner.compiled import compiled_design
from simulator.workspace.conversation_view import Conversation
from simulator.workspace.conversations import Conversations
from simulator.workspace.corrections import as_chosen, learn, message_at

_MOST_CONVERSATIONS, _MOST_DESIGNS = 20, 8
_PLACEHOLDER = "…"

_latest: OrderedDict[str, "FixTrials"] = OrderedDict()
_lock = threading.Lock()


class FixTrial:
    """One fix that is being tried, or has been."""

    def __init__(self, job: Job) -> None:
        self.job = job

    @property
    def effect(self) -> Effect | None:
        """None until it is known. A fix that could not be tried counts as harmful, with the reason."""
        if not self.job.done:
            return None
        return Effect((self.job.refusal,)) if self.job.refusal else cast(Effect, self.job.result)

    def wait(self, seconds: float | None = None) -> Effect | None:
        self.job.wait(seconds)
        return self.effect


class FixTrials:
    """The trials on one version of one design, shared by every tab."""

    def __init__(self, version: object, baseline: Baseline, progress: Progress) -> None:
        self.version, self._baseline, self.progress = version, baseline, progress
        self._tried: dict[Hashable, FixTrial] = {}
        self._last: Job | None = None

    def of(self, fix: Fix, key: Hashable, subject: Subject | None = None) -> FixTrial:
        """The fix's trial, queued on first use. `key` identifies the fix within this version."""
        with _lock:
            if (key := (key, current_language())) not in self._tried:
                self._last = Job(lambda: self._baseline.effect_of(fix, subject), after=self._last)
                self._tried[key] = FixTrial(self._last)
            return self._tried[key]

    def of_story(
        self,
        seen: Conversation,
        fix: StoryFix,
        target: str = "",
        everywhere: bool = False,
        ordinary: Sequence[str] = (),
    ) -> FixTrial:
        """With no target yet, the arrow is tried with a placeholder box, to see how many it would divert."""
        if fix.correction:
            return self.of_correction(seen, fix.correction)
        is_undecided = fix.needs_a_target and not target
        chosen = as_chosen(fix, _PLACEHOLDER if is_undecided else target, everywhere, ordinary)
        key = seen.listing.id, fix.label, target, everywhere, tuple(ordinary)
        return self.of(chosen, key, Subject(seen.history, fix.message, is_undecided))

    def of_correction(
        self, seen: Conversation, meant: Correction, said_as: dict[str, str] | None = None
    ) -> FixTrial:
        fix = Fix("", partial(learn, seen=seen, meant=meant, said_as=said_as or {}))
        subject = Subject(seen.history, message_at(seen, meant.record).text or "")
        return self.of(fix, (seen.listing.id, repr(meant), repr(said_as or {})), subject)


def trials_on(conversations: Conversations, design_id: str, design: Design) -> FixTrials:
    """The design's current trials. Guests' conversations are replayed, but do not invalidate the cache."""
    past = conversations.past(design_id)
    rooms = [(each.id, each.records) for each in past if not each.guest][:_MOST_CONVERSATIONS]
    version = compiled_design(design).text, design.scenarios, design.personas, current_encoder(), rooms
    with _lock:
        if (trials := _latest.get(design_id)) and trials.version == version:
            _latest.move_to_end(design_id)
            return trials
    played = [each for each in past if each.records > 1 and each.origin in ("live", "rewind", "replay")]
    # A conversation with a thumbs down is no example of what should stay as it is.
    recent = [
        seen.history for seen in conversations.open_all(played[:_MOST_CONVERSATIONS]) if not seen.objections
    ]
    progress = Progress()
    trials = FixTrials(version, Baseline(design, recent, report=progress.report), progress)
    with _lock:
        if earlier := _latest.pop(design_id, None):
            earlier.progress.cancelled = True
        _latest[design_id] = trials
        if len(_latest) > _MOST_DESIGNS:
            _latest.popitem(last=False)[1].progress.cancelled = True
    return trials
