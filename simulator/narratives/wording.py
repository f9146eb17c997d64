"""Narrative sentences that are looked up by a code: faults, advice and causes."""

from designer.i18n import tr_noop

# By the reason that the kernel gives for stopping, or for refusing a value.
FAULTS = {
    "no_start": tr_noop("The flow has no state to start at."),
    "no_target": tr_noop("The way on from {state} leads to {target}, which does not exist."),
    "no_event": tr_noop(
        "{state} names no event to wait for and has no time limit, so the user waited for ever."
    ),
    "no_return": tr_noop("{state} goes back to where the user was, but no arrow had said where that is."),
    "no_outcome": tr_noop("None of the outcomes of {tool} could happen."),
    "bad_write": tr_noop("{variable} could not be set to {value}: {why}."),
    "fault": tr_noop("At {state} the agent stopped, because {subject} cannot be worked out: {detail}."),
    "unknown_name": tr_noop(
        "At {state} the agent stopped, because it needs {subject}, which the design does not have."
    ),
    "too_many_tasks": tr_noop("The agent stopped, because the task {task} was nested too deeply in others."),
    "empty_task": tr_noop("The task {task} has no box to start at."),
    "misfit_type": tr_noop("that is another kind of value"),
    "misfit_option": tr_noop("that is not one of its options"),
    "misfit_pattern": tr_noop("that does not have its form"),
    "misfit_min": tr_noop("that is below its minimum"),
    "misfit_max": tr_noop("that is above its maximum"),
    "misfit_size": tr_noop("it has grown too large"),
    "misfit_length": tr_noop("that is too long"),
    "misfit_place": tr_noop("it has no such part"),
}
ADVICE = {
    "no_start": tr_noop("Draw a first box, and make it the start."),
    "no_return": tr_noop("On the arrow that leads to {state}, say where to come back to."),
    "no_outcome": tr_noop("Give {tool} an outcome with no condition."),
    "no_event": tr_noop("Give {state} an arrow for the event that revives it, and a time limit."),
    "bad_write": tr_noop("Correct the value that is written, or change what {variable} allows."),
    "unknown_name": tr_noop("Add {subject} to the design, or take it out of {state} and its arrows."),
    "too_many_tasks": tr_noop("See that {task} does not require or run itself, directly or through others."),
    "too_many_rows": tr_noop("Let the tool match on more columns, so that it finds fewer rows."),
    "empty_task": tr_noop("Draw the first box of {task}."),
    "fault": tr_noop("Correct {subject}."),
}
CAUSES = {
    "gap": tr_noop("A gap in the design."),
    "gap_by_tool": tr_noop("A gap in the design, exposed by a tool."),
    "asked_in_vain": tr_noop("The design's question got no usable answer, though it had a way out."),
    "design_fault": tr_noop("A fault in the design."),
    "design_leads_here": tr_noop("The design itself leads here."),
    "tool": tr_noop("A tool failed, and the design's answer still lost the goal."),
    "tool_then_ended": tr_noop("A tool failed, and the conversation did not get past it."),
    "tool_then_left": tr_noop("A tool failed, and the user then left."),
    "user": tr_noop("The user left."),
    "dropped": tr_noop("The user chose to drop a task."),
    "declined": tr_noop("The user chose to say no, which is no fault of the design."),
    "chose": tr_noop("The customer chose not to go on, which is no fault of the design."),
    "harm": tr_noop("The design lets a tool do something other than what the customer asked for."),
    "correction_off": tr_noop("Corrections are switched off, so the agent went on from the old value."),
    "condition": tr_noop("The design finishes without the result that this customer needs."),
    "handed_over": tr_noop("The design leaves this request to a person."),
    "went_without": tr_noop("The design ends without doing what the customer came for."),
    "no_way_on": tr_noop("The design gave the customer no way to what they wanted."),
    "tool_or_wait": tr_noop("A tool failed or a wait ran out, and the conversation did not get past it."),
    "model": tr_noop("The model failed, and its offline stand-in did not save the goal."),
    "misread": tr_noop("Tableread misread a message, so this does not count against the design."),
    "misread_by_model": tr_noop("The model misread a message, so this does not count against the design."),
    "simulator": tr_noop("The stand-in customer broke down, so this does not count against the design."),
}
