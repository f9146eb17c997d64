"""Finding the faults in a design without running it."""

from designer.checks.finding import Finding
from designer.checks.references import broken_mentions, unknown_events, unknown_retries, unusable_variables
from designer.checks.structure import goal_cycles, unreachable_states, unused_arrows
from designer.model import Design

__all__ = ["Finding", "check_design"]

_CHECKS = (
    broken_mentions,
    unknown_events,
    unknown_retries,
    unusable_variables,
    goal_cycles,
    unreachable_states,
    unused_arrows,
)
_WORST_FIRST = ("error", "warning", "advice")


def check_design(design: Design) -> list[Finding]:
    findings = dict.fromkeys(finding for check in _CHECKS for finding in check(design))
    return sorted(findings, key=lambda finding: _WORST_FIRST.index(finding.severity))
