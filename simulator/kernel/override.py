"""An operator's override: setting values, skipping the current state, or jumping to another."""

from simulator.kernel.context import Context
from simulator.kernel.definition import ArrowDefinition
from simulator.kernel.inputs import Override
from simulator.kernel.intake import is_filled
from simulator.kernel.lookups import still_to_collect
from simulator.kernel.marks import unmark
from simulator.kernel.reask import note_change
from simulator.kernel.routing import move_on, take, try_arrows
from simulator.kernel.tasks import jump_to
from simulator.kernel.trace import Overridden


def override(context: Context, order: Override, skip_along: ArrowDefinition | None) -> None:
    """The caller has validated the order, and found the arrow for a skip."""
    moment = context.moment
    context.log.append(Overridden(order.set, skipped=bool(skip_along or order.to)))
    wanted = still_to_collect(context.program, moment)
    note_change(
        context.program,
        moment,
        {name for name, value in order.set.items() if value != moment.variables[name] or name in wanted},
    )
    unmark(moment, {name for name, value in order.set.items() if value != moment.variables[name]})
    moment.variables.update(order.set)
    moment.drop_halves(order.set)
    moment.proposal = None
    if moment.call:
        moment.call.variables_before = moment.call.variables_before | order.set
    context.check_constraints()
    if skip_along or order.to:
        moment.call, moment.question, moment.reached = None, None, "success"
        if skip_along:
            take(context, skip_along)
        else:
            jump_to(context, order.to)
    elif moment.awaiting == "message" and is_filled(context):
        move_on(context, ["filled"], went_well=True)
    elif moment.awaiting == "event":
        try_arrows(context, [], went_well=False)
