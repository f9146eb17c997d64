"""An operator steps in: setting values, or skipping the step that waits."""

from designer.errors import InputError, did_you_mean
from designer.i18n import tr
from designer.model import Design
from designer.model.kinds import BAD_KINDS
from designer.model.value_checks import value_error
from designer.values import show
from simulator.kernel.ask import is_filled
from simulator.kernel.context import Context
from simulator.kernel.goals import still_to_collect
from simulator.kernel.inputs import Override
from simulator.kernel.program import Node, Route
from simulator.kernel.reask import note_change
from simulator.kernel.routing import move_on, take, try_arrows
from simulator.kernel.trace import Overridden

_TROUBLE = frozenset(
    {"timeout", "gave_up", "no_match", "no_input", "deny", "quit", "error", "empty", "no_plan"}
)


def override(context: Context, order: Override) -> None:
    moment, node = context.moment, context.node
    _refuse_what_cannot_be(context, order)
    route = _way_on(context, node) if order.skip and not order.to else None
    context.log.append(Overridden(order.set, skipped=bool(route or order.to)))
    wanted = still_to_collect(context.program, moment)
    note_change(
        context.program,
        moment,
        {name for name, value in order.set.items() if value != moment.variables[name] or name in wanted},
    )
    moment.variables.update(order.set)
    moment.drop_halves(order.set)
    moment.proposal = None
    if moment.call:
        moment.call.variables_before = moment.call.variables_before | order.set
    context.check_constraints()
    if route or order.to:
        moment.call, moment.awaiting, moment.entering = None, None, order.to
        moment.reached = "success"
        if route:
            take(context, route)
    elif moment.awaiting == "message" and is_filled(context):
        move_on(context, ["filled"], went_well=True)
    elif moment.awaiting == "event":
        try_arrows(context, [], went_well=False)


def _refuse_what_cannot_be(context: Context, order: Override) -> None:
    program = context.program
    if order.to and order.to not in program.nodes:
        raise InputError(
            tr("There is no state “{name}” to go to.", name=order.to) + did_you_mean(order.to, program.nodes)
        )
    for name, value in order.set.items():
        if name not in context.moment.variables:
            raise InputError(
                tr("There is no variable “{name}” to set.", name=name)
                + did_you_mean(name, context.moment.variables)
            )
        if value_error(program.design.variables[name], value):
            what = tr("that value") if name in program.secrets else f"“{show(value)[:80]}”"
            raise InputError(
                tr(
                    "“{variable}” cannot hold {what}.",
                    variable=program.design.label_of("variables", name),
                    what=what,
                )
            )


def untroubled_routes(design: Design, node: Node) -> list[Route]:
    """Those of the guarded arrows that wait for no bad news."""
    outcomes = (design.capabilities[name].outcomes for name in design.with_fallbacks(node.state.use))
    bad = _TROUBLE.union(key for each in outcomes for key, o in each.items() if o.kind in BAD_KINDS)
    return [route for route in node.guarded if bad.isdisjoint(route.events)]


def _way_on(context: Context, node: Node) -> Route:
    """The arrow for the step having gone well."""
    design = context.program.design
    good = untroubled_routes(design, node)
    holding = [route for route in good if route.when is None or route.when.holds(context.moment)]
    for route in (*holding, *node.plain, *good):
        return route
    raise InputError(
        tr(
            "“{box}” has no arrow to skip along. Name the state to go to.",
            box=design.label_of("states", node.id),
        )
    )
