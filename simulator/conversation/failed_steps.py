"""Finding the steps where a conversation failed, and whether it recovered."""

from designer.model import Design
from designer.model.kinds import BAD_KINDS, GOOD_KINDS
from simulator.conversation.history import Step
from simulator.kernel.trace import Arrived, Attempted, Heard, Planned, Tried


def gave_up(step: Step) -> bool:
    """Whether the agent gave up after misses. An event, outcome or intent named `gave_up` does not count."""
    heard = step.all(Heard)
    return (
        bool(heard)
        and all("gave_up" not in each.events for each in heard)
        and not step.has(Arrived)
        and any(tried.events == ("gave_up",) for tried in step.all(Tried))
    )


def timed_out(step: Step) -> bool:
    return any(arrived.event == "timeout" for arrived in step.all(Arrived))


def tool_failed(step: Step, kinds: tuple[str, ...] = ("error",)) -> bool:
    """Whether the step's call came out badly after all its retries and backups."""
    calls = step.has(Attempted, Planned)
    return calls and any(set(kinds) & set(tried.events[-1:]) for tried in step.all(Tried))


def failed_attempts(step: Step, kinds: tuple[str, ...] = BAD_KINDS) -> list[Attempted]:
    """The last attempt of each tool that failed, unless a backup succeeded in its place."""
    last_tries = {each.capability: each for each in step.all(Attempted) if not each.background}
    backups = {each.backup_for: each for each in last_tries.values()}

    def was_rescued(attempt: Attempted) -> bool:
        seen = set()
        while attempt.capability in backups and attempt.capability not in seen:
            seen.add(attempt.capability)
            attempt = backups[attempt.capability]
        return attempt.result not in kinds

    return [each for each in last_tries.values() if each.result in kinds and not was_rescued(each)]


def unrecovered(steps: list[Step], kinds: tuple[str, ...]) -> list[Step]:
    """The failed calls that were neither repeated from their box nor succeeded later from another."""
    last_visits = {step.state: step for step in steps}
    went_well = {
        each.capability: step.number
        for step in steps
        for each in step.all(Attempted)
        if each.result in GOOD_KINDS
    }

    def recovered(step: Step) -> bool:
        failed = failed_attempts(step, kinds)
        return bool(failed) and all(went_well.get(each.capability, 0) > step.number for each in failed)

    failed = (step for step in last_visits.values() if tool_failed(step, kinds) and not recovered(step))
    return sorted(failed, key=lambda step: step.number)


def outages(design: Design, step: Step) -> list[Attempted]:
    """Errors of the tool itself: not a refused input, nor an outcome that a condition forces."""

    def follows_from_values(attempt: Attempted) -> bool:
        tool = design.capabilities.get(attempt.capability)
        outcome = tool.outcomes.get(attempt.outcome) if tool else None
        return bool(attempt.missing or (outcome and outcome.when))

    return [each for each in failed_attempts(step, ("error",)) if not follows_from_values(each)]


def moved_on(steps: list[Step], setback: Step) -> bool:
    """Whether the user has since answered two new questions. The first is mostly what to do about it."""
    known = {step.state for step in steps if step.number <= setback.number}
    answered = {step.state for step in steps if step.number > setback.number and step.has(Heard)}
    return len(answered - known) > 1
