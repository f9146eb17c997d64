"""Suggested messages and events, read from the current state's arrows and variables."""

from designer.model import Variable
from designer.model.builtins import BUILT_IN_INTENTS
from designer.values import show
from simulator.conversation.buttons import buttons_at
from simulator.kernel import ConversationState, Program, still_to_collect
from simulator.nlu import suggested_phrase

_MOST_SUGGESTIONS = 6
_YES_AND_NO = ("affirm", "deny")


def suggested_replies(program: Program, moment: ConversationState) -> list[str]:
    """Where the agent shows buttons, only the other messages that take an arrow."""
    design, node = program.design, program.nodes[moment.state]
    applying = [route for route in program.anywhere if route.when is None or route.when.holds(moment)]
    anywhere = [route for route in applying if moment.state not in route.skipped_in]
    own = node.guarded if node.state.kind == "ask" else []
    missing = still_to_collect(program, moment) if node.state.kind == "ask" else []
    values = _sample_answers(program, design.variables[missing[0]]) if missing else []

    def phrases(events: list[str]) -> list[str]:
        intents = (event for event in events if event in design.intents or event in BUILT_IN_INTENTS)
        return [phrase for intent in intents if (phrase := suggested_phrase(program, intent))]

    here = list(dict.fromkeys(values + phrases([event for route in own for event in route.arrow.event])))
    if not here and not node.offers and not node.state.collect and node.state.kind == "ask":
        # A question in a sketch names nothing yet, so the room gets the replies that most often break one.
        usual = [*_YES_AND_NO, "quit"]
        here = phrases([*usual, *design.intents] if moment.turns else [*design.intents, *usual])
        del here[_MOST_SUGGESTIONS:]
    if node.passes_on and node.asks_yes_or_no:
        here = list(dict.fromkeys(phrases(list(_YES_AND_NO)) + here))
    if moment.proposal:
        here = phrases(list(_YES_AND_NO)) + values
    if buttons_at(program, moment):
        here = [] if moment.question else phrases([event for route in own for event in route.arrow.event])
    escapes = phrases([event for route in anywhere for event in route.arrow.event])
    # The state's own replies may run over, up to twice as many.
    most = max(_MOST_SUGGESTIONS, min(len(here), 2 * _MOST_SUGGESTIONS))
    return list(dict.fromkeys(here + escapes))[:most]


def public_replies(program: Program, moment: ConversationState) -> list[str]:
    """The suggestions without what other people typed, for guests and an audience."""
    intents = program.design.intents.values()
    private = {show(each) for variable in program.design.variables.values() for each in variable.taught}
    private |= {message for intent in intents for message in intent.taught}
    private |= {intent.label for intent in intents if intent.is_named_after_a_message}
    return [reply for reply in suggested_replies(program, moment) if reply not in private]


def _sample_answers(program: Program, variable: Variable) -> list[str]:
    if variable.type == "boolean":
        return [phrase for intent in _YES_AND_NO if (phrase := suggested_phrase(program, intent))]
    return [show(value) for value in (variable.options or variable.examples)[:4]]


def outside_events(program: Program, moment: ConversationState) -> list[str]:
    """The events that the current wait state has arrows for."""
    named = (event for route in program.nodes[moment.state].guarded for event in route.arrow.event)
    return [event for event in dict.fromkeys(named) if event != "timeout"]
