"""A yes or a no that repeats the number on offer, as in “$80 is fine”. The number is then no new value."""

import re

from designer.likeness.wording import fold
from simulator.kernel.happenings import Said
from simulator.kernel.moment import Moment
from simulator.kernel.program import Program
from simulator.kernel.run import Run
from simulator.language.mentions import Mention
from simulator.language.numerals import find_numbers, with_sign_and_currency
from simulator.language.stock import read_stock

_STAND_IN = "it"
_SENTENCE_END = re.compile(r"[!?;。]|\.(?!\d)")
_DATE_TIME_OR_CODE = re.compile(r"(?<![a-z\d])(?:[a-z]+-?|\d+[-:/])\d[a-z\d:/-]*")


def without_echo(text: str, program: Program, moment: Moment) -> str:
    """The message with “it” for that number, if it then says nothing but yes or no."""
    heard = _numbers_in(fold(text))
    if len(heard) != 1 or [heard[0].value] != [each.value for each in _on_offer(program, moment)]:
        return text
    before = re.sub(r"(?i)\bthe $", "", text[: heard[0].start])
    plain = before + _STAND_IN + text[heard[0].end :]
    stock = read_stock(plain)
    # “No, 7” may well correct something else to 7.
    agrees = stock.intent == "affirm" and set(stock.rest) <= {_STAND_IN}
    return plain if agrees or (stock.intent == "deny" and stock.whole) else text


def _on_offer(program: Program, moment: Moment) -> list[Mention]:
    """The numbers of the question's last sentence that has any. Earlier ones are background."""
    run = Run(program, moment)
    if run.node.say and not run.node.say.fault:
        run.say(run.node.say)
    question = fold(" ".join(said.text for said in run.log if isinstance(said, Said)))
    return next(filter(None, map(_numbers_in, reversed(_SENTENCE_END.split(question)))), [])


def _numbers_in(folded: str) -> list[Mention]:
    rest = _DATE_TIME_OR_CODE.sub(lambda found: "#" * len(found[0]), folded)
    return [each for each in with_sign_and_currency(find_numbers(rest), rest) if not each.faint]
