"""Lint rules: static checks that find faults in a design, most with a fix.

To add a check, write a function from a `Design` to `Finding`s and list it in `_CHECKS`.
"""

from designer.checks import (
    agents,
    confirmations,
    dataflow,
    dates,
    goals,
    intents,
    loops,
    parallel,
    personas,
    plans,
    references,
    replies,
    requirements,
    shadowed_arrows,
    structure,
    tables,
    tasks,
    types,
    unhandled_events,
    wording,
)
from designer.checks.finding import Finding, Fix
from designer.model import Design

__all__ = ["Finding", "Fix", "all_findings", "check_design", "is_accepted"]

# Within one severity, findings keep this order: what would stop a conversation comes first.
_CHECKS = (
    references.broken_references,
    references.unknown_events,
    references.unknown_retries,
    references.unusable_variables,
    tables.incomplete_operations,
    tables.unknown_columns,
    tables.unmatchable_cells,
    tasks.unstartable_tasks,
    tasks.boxes_with_no_task,
    tasks.requirement_cycles,
    structure.goal_cycles,
    types.type_mismatches,
    dates.miswritten_dates,
    plans.forbidden_tools,
    plans.ordering_cycles,
    plans.impossible_plans,
    unhandled_events.unhandled_outcomes,
    unhandled_events.no_otherwise,
    unhandled_events.dead_states,
    loops.flow_cycles,
    tables.unfilled_sources,
    requirements.unearned_successes,
    requirements.unprotected_tools,
    requirements.ways_in_midway,
    confirmations.unconfirmed_actions,
    plans.calls_out_of_order,
    structure.unreachable_states,
    structure.unused_arrows,
    shadowed_arrows.hidden_arrows,
    intents.unused_intents,
    tasks.shared_intents,
    dataflow.reads_too_early,
    parallel.parallel_clashes,
    agents.undeclared_accesses,
    agents.empty_agents,
    personas.unknown_facts,
    replies.missing_answers,
    replies.idle_memory,
    goals.incomplete_goals,
    goals.unserved_goals,
    replies.unfit_replies,
    wording.unhelpful_error_lines,
    dataflow.unused_variables,
    wording.vague_capabilities,
)
_WORST_FIRST = ("error", "warning", "advice")


def all_findings(design: Design) -> list[Finding]:
    findings = dict.fromkeys(finding for check in _CHECKS for finding in check(design))
    return sorted(findings, key=lambda finding: _WORST_FIRST.index(finding.severity))


def is_accepted(design: Design, finding: Finding) -> bool:
    """Whether the team has waived the finding. An error cannot be waived."""
    return finding.severity != "error" and finding.key in design.review.accepted


def check_design(design: Design) -> list[Finding]:
    """The findings that the team has not accepted."""
    return [finding for finding in all_findings(design) if not is_accepted(design, finding)]
