"""Estimating a prompt's size in tokens, to ask for enough context and to notice that a service cut it."""

import math

_SMALLEST_CONTEXT = 1000
# A service keeps a few tokens more or fewer than its context, or than half of it.
_SLACK = 5


def tokens_between(messages: list[dict[str, str]]) -> tuple[int, int]:
    """A low and a high estimate. Tokenizers differ most on Chinese."""
    text = "".join(message["content"] for message in messages)
    narrow = len(text.encode("ascii", "ignore"))
    wide = len(text) - narrow
    return narrow // 4 + wide // 2, narrow // 3 + wide * 3 // 2


def was_cut(messages: list[dict[str, str]], tokens_read: int, by_ollama: bool) -> bool:
    """Whether the service read fewer tokens than the prompt has.

    A low count is not enough, since some services leave cached tokens out. It must also be a round number,
    as a context size is, or come from Ollama, which also drops whole messages.
    """
    least, most = tokens_between(messages)
    if by_ollama and tokens_read < least * 0.6:
        return True
    if tokens_read < _SMALLEST_CONTEXT:
        return False
    off_a_power_of_two = abs(tokens_read - 2 ** round(math.log2(tokens_read)))
    if off_a_power_of_two <= _SLACK:
        # The less likely the count is by chance, the less the estimate has to show.
        return tokens_read < (most if by_ollama or not off_a_power_of_two else least)
    return tokens_read < least * 0.8 and any(tokens_read % unit <= _SLACK for unit in (1000, 1024))
