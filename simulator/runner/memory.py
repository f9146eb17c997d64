"""What a new conversation starts with, from the last one that ended for the same user, channel and task."""

from designer.values import Value
from simulator.kernel import CHANNEL, USUAL, ConversationState, Program, carry_over, remembered


def starting_values(program: Program, channel: str, ended: ConversationState | None) -> dict[str, Value]:
    """The remembered values and the channel, less the defaults, which keeps saved scenarios short."""
    design = program.design
    given = remembered(program, carry_over(program, ended).moment) if ended else {}
    plain = {name: variable.initial for name, variable in design.variables.items()}
    plain |= {CHANNEL: design.settings.channel, USUAL: {}}
    return {name: value for name, value in (given | {CHANNEL: channel}).items() if value != plain[name]}
