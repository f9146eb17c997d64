"""Multiple selection from a list's options: “all of them” and “everything except the shirt”."""

import re

from designer.model import Variable
from designer.text.normalize import any_of
from designer.values import Value
from simulator.nlu.entities.options import find_options
from simulator.nlu.entities.span import Mention

EVERYTHING = re.compile(
    any_of(
        r"(?<!that's )(?<!thats )(?<!that is )(?<!be )(?<!for )(?:everything(?: else)?|all(?: of)? (?:them"
        r"|it|those|these"
        r"|(?:the |my )?(?:items|things|others|rest|above))|(?:them|it) all|all (?:two|three|four|five|\d)"
        r"|both(?: of them)?"
        r"|(?:^|(?<=return )|(?<=want )|(?<=take ))all(?=\W*$|,? (?:but|except|apart|other|please))"
        r"|the (?:whole |entire )(?:lot|order|thing)|the lot|every (?:item|one)|the rest|the other (?:two"
        r"|three|ones|items)"
        r"|the others)",
        r"全部|全都|所有|整单|其[他它余]|剩下的|别的都|[两三四][个件样]都|全[退要选]|都(?=[退要选换来加]"
        r"|取消)",
    )
)
_HOW_MANY = {"both|two|2|两": 2, "three|3|三": 3, "four|4|四": 4, "five|5": 5}
_LEAVES_OUT = re.compile(
    any_of(
        r"except|apart|aside|other than|but|besides|excluding|minus|keep\w*|not|without|the rest|others?"
        r"|else",
        "除|留|不退|不要|其[他它余]|剩下|别的",
    )
)


def find_everything(text: str, name: str) -> list[Mention]:
    """The mentions of “all of them” in folded text."""
    return [Mention(*match.span(), "all", None, {name: None}) for match in EVERYTHING.finditer(text)]


def leaves_something_out(text: str) -> bool:
    """Whether folded text that speaks of everything makes an exception."""
    return _LEAVES_OUT.search(text) is not None


def count_in(typed: str) -> int | None:
    """How many “both” or “all three” speaks of."""
    return next((count for words, count in _HOW_MANY.items() if re.search(words, typed)), None)


def all_but(text: str, every: Mention, left_out: list[Value], on_offer: list[Value]) -> list[Value]:
    """The options that are not left out.

    Empty if unclear, as in “both” of three or “all but the blue one”.
    """
    chosen = [option for option in on_offer if option not in left_out]
    count = count_in(text[every.start : every.end]) or len(chosen)
    return chosen if count == len(chosen) and (left_out or not leaves_something_out(text)) else []


def options_on_offer(name: str, variable: Variable, question: str) -> list[Value]:
    """The options that the question lists, or all of them if it lists none."""
    listed = [mention.value for mention in find_options(question, name, variable, asked=False)]
    return [option for option in variable.options if option in listed] or list(variable.options)
