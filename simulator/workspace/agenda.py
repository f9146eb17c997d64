"""Review's agenda as far as it is known, from checks that run in the background, and each item's fixes."""

from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from designer.checks import Fix, all_findings
from designer.i18n import sentences
from designer.model import Design
from simulator.batches.usual_batch import usual_batch
from simulator.explore.gaps import Exploration
from simulator.jobs import Report
from simulator.review import Verdict
from simulator.review.agenda import AgendaItem, Objection, agenda, first_in_view, known_faults
from simulator.review.evidence import Evidence
from simulator.review.faults import Faults
from simulator.review.losses import Losses, losses_in
from simulator.workspace.conversations import Conversations
from simulator.workspace.experiments import Experiment, Experiments
from simulator.workspace.feedback import Cause, Feedback
from simulator.workspace.gaps import Gaps
from simulator.workspace.review import Review

__all__ = ["Agenda", "AgendaItem", "Agendas", "Explanation", "first_in_view"]


@dataclass(frozen=True)
class Agenda:
    # The costliest first.
    items: list[AgendaItem]
    accepted: list[AgendaItem]
    # Each of these is None until its check has finished, and stays so if that failed.
    search: Exploration | None
    verdicts: list[Verdict] | None
    evidence: Evidence | None
    losses: Losses | None
    # The checks that are still running, and why any failed.
    running: list[Experiment[Any]]
    refusals: list[str]
    # By the key of an item's objection.
    causes: dict[str, Cause]

    @property
    def lost_otherwise(self) -> int:
        """The batch's unserved customers who are charged to no item."""
        if self.losses is None:
            return 0
        batch = self.losses.batch
        return batch.runs - batch.served.count - sum(item.customers for item in self.items + self.accepted)


@dataclass(frozen=True)
class Explanation:
    story: str
    # By a name that identifies each within this version of the design.
    fixes: dict[str, Fix]
    # What to do by hand, where no fix can be applied.
    advice: str
    can_be_played: bool


class Agendas:
    def __init__(
        self,
        experiments: Experiments,
        review: Review,
        gaps: Gaps,
        feedback: Feedback,
        conversations: Conversations,
    ) -> None:
        self._experiments, self._review, self._gaps = experiments, review, gaps
        self._feedback, self._conversations = feedback, conversations

    def so_far(self, design_id: str, design: Design) -> Agenda:
        """Starts whichever checks are out of date, and does not wait for them."""
        searching = self._gaps.current_search(design_id, design)
        asking = self._review.questions_job(design_id, design)
        playing = self._review.evidence_job(design_id, design)
        counting = self._losses_job(design_id, asking, playing)
        jobs: list[Experiment[Any]] = [searching, asking, playing, counting]
        # Before any result is read, so that one that arrives in between is not missed.
        running = [each for each in jobs if not each.job.done]
        search, verdicts, losses = searching.result, asking.result, counting.result
        causes = {cause.key: cause for cause in self._feedback.causes(design_id)}
        objections = [_objection(design, cause) for cause in causes.values()]
        gaps = search.gaps if search else []
        items = agenda(design, all_findings(design), gaps, verdicts or [], losses, objections)
        return Agenda(
            [item for item in items if not item.accepted],
            [item for item in items if item.accepted],
            search,
            verdicts,
            playing.result,
            losses,
            running,
            list(dict.fromkeys(each.job.refusal for each in jobs if each.job.refusal)),
            causes,
        )

    def _losses_job(
        self, design_id: str, asking: Experiment[list[Verdict]], playing: Experiment[Evidence]
    ) -> Experiment[Losses | None]:
        """Follows the evidence's job, and starts again whenever that does."""
        slot = self._experiments.slot(design_id, "losses", cast(type[Losses | None], Losses))
        latest = slot.latest
        if latest and latest.design is playing.design:
            return latest
        return slot.start(playing.design, partial(_losses, asking, playing))

    def explain(self, design: Design, known: Agenda, item: AgendaItem) -> Explanation:
        """Worked out only for the item that is open, since some fixes take a search."""
        gaps = [self._gaps.describe(design, known.search, gap) for gap in item.gaps if known.search]
        story = item.losses[0].example.narrative if item.losses else None
        own = [item.finding.fix] if item.finding and item.finding.fix else [gap.fix for gap in gaps]
        remedies = [r for r in story.remedies if not r.needs_a_target and not r.correction] if story else []
        fixes = {f"{item.key} {fix.label}": fix for fix in list(filter(None, own)) or remedies[:1]}
        if item.question and item.question.fix:
            fixes[f"question {item.question.id}"] = item.question.fix
        told = [line.text for line in story.sentences] if story else []
        advice = [*(gap.advice for gap in gaps), story.fix if story else None]
        return Explanation(
            sentences(*told) or next((gap.script for gap in gaps), ""),
            fixes,
            "" if fixes else next(filter(None, advice), ""),
            bool(story or gaps),
        )

    def play(self, design_id: str, known: Agenda, item: AgendaItem) -> str:
        """Stores the conversation that the item's story tells. Gives the id by which Play opens it."""
        if known.losses and item.losses:
            batch = known.losses.batch
            program, records = batch.program, batch.records(item.losses[0].example.run)
        else:
            assert known.search
            program, records = known.search.program, item.gaps[0].history.records
        return self._conversations.store_played(design_id, program.design, records, "review")


def _objection(design: Design, cause: Cause) -> Objection:
    faults, shown = Faults(design), []
    for complaint in cause.complaints:
        turn = complaint.turn
        shown.append(faults.of_turn(turn, complaint.conversation.history.state_at(turn[-1].step)))
    shared = tuple(fault for fault in shown[0] if all(fault in each for each in shown))
    counts = len(cause.complaints), cause.counts["thumbs_down"]
    return Objection(cause.key, cause.words(design), cause.decision.state, shared, *counts)


def _losses(
    asking: Experiment[list[Verdict]], playing: Experiment[Evidence], report: Report
) -> Losses | None:
    """None if no batch could be played. Otherwise the evidence has left it in the cache."""
    asking.job.wait()
    playing.job.wait()
    if not playing.result or not playing.result.runs:
        return None
    design = playing.design
    known = known_faults(design, all_findings(design), asking.result or [])
    return losses_in(usual_batch(design, report), known)
