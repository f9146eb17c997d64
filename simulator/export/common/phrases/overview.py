"""Punctuation, the sections, the summary and the diagrams."""

from designer.i18n import tr, trc


def phrases() -> dict[str, str]:
    return {
        # Punctuation
        "comma": trc("between items", ", "),
        "semicolon": trc("between clauses", "; "),
        "colon": trc("after a label", ": "),
        "dash": " — ",
        "stop": trc("after a sentence", ". "),
        "aside": tr(" ({text})"),
        # Sections and sheets
        "report": trc("report", "Design report"),
        "untitled": trc("report", "Untitled design"),
        "summary": trc("report", "Summary"),
        "charter": trc("report", "Charter"),
        "diagrams": trc("report", "Diagrams"),
        "open_questions": trc("report", "Open questions"),
        "decisions": trc("report", "Decisions"),
        "review": trc("report", "Review"),
        "what_if": trc("report", "What if"),
        "conversations": trc("report", "Conversations"),
        "schema": trc("report", "Schema"),
        "contracts": trc("report", "Contracts"),
        "states": trc("report", "States"),
        "requirements": trc("report", "Requirements"),
        "trace_gaps": trc("in the trace", "Gaps"),
        "scenarios": trc("report", "Scenarios"),
        "outcomes": trc("report", "Outcomes"),
        "variables": trc("report", "Variables"),
        "none_recorded": trc("report", "None recorded."),
        # Summary and charter
        "not_signed": tr("No sign-off is recorded in this report."),
        "of_simulated": trc("report", "of simulated conversations {winning}"),
        "winning": trc("report", "meet their top goals"),
        "no_figures": trc("report", "no simulated figures"),
        "scenarios_pass": trc("report", "scripted scenarios pass"),
        "no_scenarios": trc("report", "no scenarios yet"),
        "size": trc("report", "Size"),
        "commonest_trouble": trc("report", "Commonest trouble"),
        "of_all": trc("report", "{share} of conversations"),
        "first_to_mend": trc("report", "First to mend"),
        "no_good_answer": trc("report", "No good answer yet"),
        "only_a_design": tr(
            "This is the design of a conversational agent. Its tools and users are simulated, so every "
            "figure rests on the designers' own estimates."
        ),
        "charter.value": trc("report", "What it is worth"),
        "charter.worst_loss": trc("report", "The worst it can cost"),
        "charter.human_decides": trc("report", "What a person decides"),
        "not_said": trc("report", "Not written yet."),
        "constraint": trc("report", "Must always hold"),
        # Diagrams
        "flow": trc("report", "Flow"),
        "goals": trc("report", "Goal tree"),
        "capabilities": trc("report", "Capability map"),
        "no_flow": tr("The flow has no states yet."),
        "no_goals": trc("report", "No goals yet."),
        "no_capabilities": trc("report", "No capabilities yet."),
        "about.flow": tr(
            "Each box is a state. Blue ones ask the user, purple ones use a tool, dashed amber ones "
            "wait, and those with a double edge end the conversation."
        ),
        "about.goals": tr("What counts as success. AND needs every goal under it, and OR needs one."),
        "about.capabilities": tr(
            "What the agent must be able to do, and where. A dashed arrow leads to a backup."
        ),
        "full_size": trc("report", "Show at full size"),
        "start": trc("report", "▶ Start"),
        "anywhere": trc("report", "From anywhere"),
        "reminder": trc("report", "The reminder"),
        "gate.all": trc("report", "AND"),
        "gate.any": trc("report", "OR"),
        "map.goals": trc("report", "GOALS"),
        "map.capabilities": trc("report", "NEED CAPABILITIES"),
        "map.states": trc("report", "USED IN STATES"),
        "layer.perception": trc("report", "Perception: finds out"),
        "layer.reasoning": trc("report", "Reasoning: decides"),
        "layer.action": trc("report", "Action: changes something"),
        "layer.metacognition": trc("report", "Metacognition: watches itself"),
        "layer.none": trc("report", "No layer yet"),
    }
