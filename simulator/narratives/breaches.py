"""The fix for a broken constraint: a guard that is verified by replaying the conversation."""

from contextlib import suppress
from functools import lru_cache

from designer.checks import Fix
from designer.checks.guards import possible_guards
from designer.edits import Draft
from designer.edits.flow import with_arrow_ids
from designer.errors import InputError
from designer.i18n import current_language, tr
from designer.model import validate
from designer.model.scenarios import BREAKDOWNS
from simulator import kernel
from simulator.conversation.history import Entry, Record
from simulator.kernel import ConversationState, Program
from simulator.narratives.names import Names
from simulator.narratives.story import StoryFix


def offer_guard(names: Names, constraint: str, entry: Entry) -> list[StoryFix]:
    """The first guard that keeps the constraint on replay. `entry` is the violation. Empty if mended."""
    program, state = names.program, names.history.state_at(entry.step)
    condition, records = program.constraints.get(constraint), names.history.records[: entry.record + 1]
    if condition is None or condition.error or state not in program.nodes:
        return []
    guards = _guarded(program, state, constraint, current_language())
    if not guards or constraint not in _played_again(program, records).violations:
        return []
    for fix, guarded in guards:
        moment = _played_again(guarded, records)
        if constraint not in moment.violations and moment.outcome not in BREAKDOWNS:
            text = tr(
                "{fix}, so that {constraint} holds.",
                fix=fix.label,
                constraint=names.name("constraints", constraint),
            )
            return [StoryFix(text, fix.work, "guard", state)]
    return []


@lru_cache(maxsize=8)
def _guarded(program: Program, state: str, constraint: str, _language: str) -> list[tuple[Fix, Program]]:
    found = []
    for fix in possible_guards(program.design, state, constraint):
        with suppress(InputError):  # the edit would pass a limit on the design's size
            fix.work(draft := Draft(with_arrow_ids(program.design)))
            found.append((fix, Program(validate(draft.document))))
    return found


def _played_again(program: Program, records: list[Record]) -> ConversationState:
    """The state after replaying the recorded inputs, up to the first that does not fit."""
    engine = kernel.KernelEngine(program)
    moment = engine.start(records[0].given).moment
    with suppress(InputError):  # an override of something that has gone
        for answer in filter(None, (record.answer for record in records)):
            if not kernel.fits(program, moment, answer):
                break
            moment = engine.advance(moment, answer).moment
    return moment
