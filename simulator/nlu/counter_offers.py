"""Counter-offer detection: “$80 is fine” accepts an offer of $80, and no other."""

import re
from typing import NamedTuple

from designer.text.folding import fold
from designer.values import show
from simulator.kernel import Context, ConversationState, Program
from simulator.kernel.trace import Said
from simulator.nlu.builtin_intents import read_builtin
from simulator.nlu.entities.numerals import find_numbers, with_sign_and_currency
from simulator.nlu.entities.span import Mention

_PRONOUN = "it"
_SENTENCE_END = re.compile(r"[!?;。]|\.(?!\d)")
_DATE_TIME_OR_CODE = re.compile(r"(?<![a-z\d])(?:[a-z]+-?|\d+[-:/])\d[a-z\d:/-]*")


class Reply(NamedTuple):
    # With “it” for the number on offer, if the message then says nothing but yes or no.
    text: str
    # It agrees to an amount that was not offered, which is no yes.
    is_a_counter_offer: bool = False


def against_the_offer(text: str, program: Program, moment: ConversationState) -> Reply:
    heard = _numbers_in(fold(text))
    question = question_put(program, moment) if len(heard) == 1 else ""
    # The last sentence with a number makes the offer. Earlier ones are background.
    offered = next(filter(None, map(_numbers_in, reversed(_SENTENCE_END.split(question)))), [])
    if len(offered) != 1:
        return Reply(text)
    [number], [offer] = heard, offered
    plain = re.sub(r"(?i)\bthe $", "", text[: number.start]) + _PRONOUN + text[number.end :]
    builtin = read_builtin(plain)
    # “No, 7” may well correct something else to 7.
    agrees = builtin.intent == "affirm" and set(builtin.rest) <= {_PRONOUN}
    if number.value == offer.value:
        return Reply(plain if agrees or (builtin.intent == "deny" and builtin.whole) else text)
    is_a_price = number.kind == "amount" or show(number.value) not in re.findall(r"\d+", question)
    return Reply(text, agrees and builtin.whole and offer.kind == "amount" and is_a_price)


def question_put(program: Program, moment: ConversationState) -> str:
    """What the state says, folded, with its values filled in."""
    context = Context(program, moment.copy())
    if context.node.say and not context.node.say.fault:
        context.say(context.node.say)
    return fold(" ".join(said.text for said in context.log if isinstance(said, Said)))


def _numbers_in(folded: str) -> list[Mention]:
    rest = _DATE_TIME_OR_CODE.sub(lambda found: "#" * len(found[0]), folded)
    return [each for each in with_sign_and_currency(find_numbers(rest), rest) if not each.faint]
