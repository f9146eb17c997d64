"""The sentences of a story that are looked up by a name. The rest stand where they are told."""

from designer.translation import later

# By the reason that the kernel gives for stopping, or for refusing a value.
FAULTS = {
    "no_start": later("The flow has no state to start at."),
    "no_target": later("The way on from {state} leads to {target}, which does not exist."),
    "no_event": later(
        "{state} names no event to wait for and has no time limit, so the user waited for ever."
    ),
    "no_return": later("{state} goes back to where the user was, but no arrow had said where that is."),
    "no_outcome": later("None of the outcomes of {tool} could happen."),
    "bad_write": later("{variable} could not be set to {value}: {why}."),
    "fault": later("At {state} the agent stopped, because {subject} cannot be worked out: {detail}."),
    "unknown_name": later(
        "At {state} the agent stopped, because it needs {subject}, which the design does not have."
    ),
    "misfit_type": later("that is another kind of value"),
    "misfit_option": later("that is not one of its options"),
    "misfit_pattern": later("that does not have its form"),
    "misfit_min": later("that is below its minimum"),
    "misfit_max": later("that is above its maximum"),
    "misfit_size": later("it has grown too large"),
    "misfit_length": later("that is too long"),
    "misfit_place": later("it has no such part"),
}
ADVICE = {
    "no_start": later("Draw a first box, and make it the start."),
    "no_return": later("On the arrow that leads to {state}, say where to come back to."),
    "no_outcome": later("Give {tool} an outcome with no condition."),
    "no_event": later("Give {state} an arrow for the event that revives it, and a time limit."),
    "bad_write": later("Correct the value that is written, or change what {variable} allows."),
    "unknown_name": later("Add {subject} to the design, or take it out of {state} and its arrows."),
    "fault": later("Correct {subject}."),
}
CAUSES = {
    "gap": later("A gap in the design."),
    "gap_by_tool": later("A gap in the design, exposed by a tool."),
    "asked_in_vain": later("The design's question got no usable answer, though it had a way out."),
    "design_fault": later("A fault in the design."),
    "design_leads_here": later("The design itself leads here."),
    "tool": later("A tool failed, and the design's answer still lost the goal."),
    "tool_then_ended": later("A tool failed, and the conversation did not get past it."),
    "tool_then_left": later("A tool failed, and the user then left."),
    "user": later("The user left."),
    "model": later("The model failed, and its offline stand-in did not save the goal."),
    "misread": later("Tableread misread a message, so this does not count against the design."),
    "misread_by_model": later("The model misread a message, so this does not count against the design."),
    "simulator": later("The stand-in customer broke down, so this does not count against the design."),
}
