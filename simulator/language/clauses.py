"""The clause that a mention stands in."""

import re

from simulator.language.mentions import Mention

CLAUSE_BREAK = re.compile(
    r"[;!?\n()]|(?<!\d)[,.]|[,.](?!\d)| - |\b(?:but|so|however|though|although|because|while|whereas)\b"
    r"|\band(?= (?:i|we|also|is|are|do|does|what|how|can|will)\b)|但是?|不过|可是|所以|因为|另外|那就"
    r"|(?<=[\u3400-\u9fff]) +"
    r"(?=[\u3400-\u9fff])"
)


def clause_around(text: str, mention: Mention) -> tuple[str, str]:
    """The folded words of its clause before it, and those after it."""
    before, after = text[max(0, mention.start - 160) : mention.start], text[mention.end : mention.end + 160]
    return CLAUSE_BREAK.split(before)[-1], CLAUSE_BREAK.split(after)[0]
