"""The simulated figures, the conversations and the review."""

from designer.i18n import tr, trc
from simulator.conversation.verdict import VERDICTS


def phrases() -> dict[str, str]:
    return {
        # What if
        "about.what_if": tr(
            "{runs} conversations were simulated, with seed {seed}. Users act as the design's personas "
            "do, and each tool's outcome is drawn by its weight."
        ),
        "share": trc("report", "Share"),
        "interval": trc("report", "95% interval"),
        "goal_met": tr("Each goal by itself"),
        "by_persona": trc("report", "By persona: those that {winning}"),
        "what_goes_wrong": trc("report", "What goes wrong most"),
        "for_example": trc("report", "One example. "),
        "other_failures": tr("Conversations that went wrong in rarer ways: {count}."),
        "nothing_wrong": tr("Nothing went wrong in these conversations."),
        "ending": trc("how a conversation ends", "Outcome"),
        **{f"ending.{name}": tr(each.words) for name, each in VERDICTS.items()},
        # Conversations
        "about.stepping": tr("Or click a step, or press ← →"),
        "move.first": trc("report", "First"),
        "move.back": trc("report", "Back"),
        "move.next": trc("report", "Next"),
        "move.last": trc("report", "Last"),
        "scenario_passes": trc("report", "Scenario passes"),
        "scenario_fails": trc("report", "Scenario fails"),
        "scenarios_left_out": tr("Scenarios counted in the summary but not shown: {count}."),
        "steps_left_out": tr("… steps left out: {count} …"),
        "what_went_wrong": trc("report", "What went wrong"),
        "step": tr("Step {number}"),
        "cause": trc("report", "Cause:"),
        "fix": trc("report", "Fix:"),
        "agent": trc("report", "Agent"),
        "user": trc("report", "User"),
        "operator": trc("report", "Operator"),
        "resumes": trc("report", "comes back after {hours} h, and goes on"),
        "starts_again": trc("report", "comes back after {hours} h, to a new conversation"),
        "plan": trc("report", "Plan"),
        "plan_refused": trc("report", "Plan refused"),
        # Review
        "findings": trc("report", "Findings"),
        "no_findings": tr("Reading the design found nothing left to mend."),
        "accepted": trc("report", "Accepted findings"),
        "reason": trc("report", "Accepted because:"),
        "room_said": trc("report", "The team's answer:"),
        "severity.error": trc("report", "Error"),
        "severity.warning": trc("report", "Warning"),
        "severity.advice": trc("report", "Advice"),
        "three_questions": trc("report", "The three questions"),
        "unproven": tr("Not proven"),
        "risk_accepted": tr("Accepted"),
        "not_tried": trc("report", "Not tried"),
        "pitfalls": trc("report", "The twelve pitfalls"),
        "avoided": trc("report", "Avoided"),
        "at_risk": trc("report", "At risk"),
        "for_room": trc("report", "For the team"),
        "gaps": trc("report", "Gaps"),
        "about.gaps": tr(
            "A search tried users' answers and tools' outcomes for ways to get stuck, go round for ever"
            " or break a constraint."
        ),
        "searched_all": tr("Every answer was tried, in all {count} situations."),
        "searched_part": tr("The search stopped after {count} situations, so it may have missed some."),
        "gap.stuck": trc("report", "Stuck"),
        "gap.loop": trc("report", "Loop"),
        "gap.violation": trc("report", "Constraint broken"),
    }
