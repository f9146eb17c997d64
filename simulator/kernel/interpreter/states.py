"""Conversation states for the simulator: blank ones, and views for understanding and planning."""

from designer.analysis.planner import PlanRequest
from simulator.kernel.interpreter.program import Program
from simulator.kernel.lifecycle import blank_state
from simulator.kernel.plan import planning_problem
from simulator.kernel.state import ConversationState, Frame
from simulator.kernel.task_values import with_needed


def blank_moment(program: Program) -> ConversationState:
    return blank_state(program, f"{program.design.settings.today}T12:00:00")


def moment_at(program: Program, state: str) -> ConversationState:
    """A conversation that has only its initial values, and waits at this state for a message."""
    moment = blank_moment(program)
    moment.variables = {name: program.variables[name].initial for name in moment.variables}
    moment.state, moment.awaiting = state, "event" if program.nodes[state].kind == "wait" else "message"
    if task := program.nodes[state].task:
        moment.frames = (Frame(task, "request", state),)
        moment.done = tuple(sorted(with_needed(program, program.tasks[task].requires)))
    return moment


def as_when_asked(program: Program, moment: ConversationState) -> ConversationState:
    """The state for understanding a reply: an ask that is asking again lacks its values, as at first."""
    if not moment.asks_again:
        return moment
    blank = moment.copy()
    blank.variables.update(dict.fromkeys(program.nodes[moment.state].asks_for))
    return blank


def task_at(program: Program, moment: ConversationState) -> PlanRequest:
    problem = planning_problem(program, moment)
    return PlanRequest(program.design, list(problem.steps), problem.wanted, problem.known, problem.succeeded)
