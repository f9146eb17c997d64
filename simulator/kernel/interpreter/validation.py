"""Refusing inputs that cannot be applied, with errors that people can read."""

from designer.errors import InputError, did_you_mean
from designer.i18n import tr
from designer.model import Design
from designer.model.kinds import BAD_KINDS
from designer.model.value_checks import value_error
from designer.values import show
from simulator.kernel.inputs import MAX_MESSAGE_LENGTH, Override
from simulator.kernel.interpreter.program import Node, Program
from simulator.kernel.interpreter.routes import Route
from simulator.kernel.state import ConversationState

_FAILURE_EVENTS = frozenset(
    {"timeout", "gave_up", "no_match", "no_input", "deny", "quit", "error", "empty", "no_plan"}
)


def refuse_if_too_long(text: str) -> None:
    if len(text) > MAX_MESSAGE_LENGTH:
        raise InputError(
            tr(
                "The message has {count} characters; the most is {most}.",
                count=len(text),
                most=MAX_MESSAGE_LENGTH,
            )
        )


def validate_override(program: Program, moment: ConversationState, order: Override) -> None:
    if order.to and order.to not in program.nodes:
        raise InputError(
            tr("There is no state “{name}” to go to.", name=order.to) + did_you_mean(order.to, program.nodes)
        )
    for name, value in order.set.items():
        if name not in moment.variables:
            raise InputError(
                tr("There is no variable “{name}” to set.", name=name) + did_you_mean(name, moment.variables)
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
    """A state's guarded arrows that name no failure event."""
    outcomes = (design.capabilities[name].outcomes for name in design.with_fallbacks(node.state.use))
    bad = _FAILURE_EVENTS.union(key for each in outcomes for key, o in each.items() if o.kind in BAD_KINDS)
    return [route for route in node.guarded if bad.isdisjoint(route.events)]


def skip_route(program: Program, moment: ConversationState) -> Route:
    """The arrow that an operator's skip takes: the one for the state having gone well."""
    design, node = program.design, program.nodes[moment.state]
    good = untroubled_routes(design, node)
    holding = [route for route in good if route.when is None or route.when.holds(moment)]
    for route in (*holding, *node.plain, *good):
        return route
    raise InputError(
        tr(
            "“{box}” has no arrow to skip along. Name the state to go to.",
            box=design.label_of("states", node.id),
        )
    )
