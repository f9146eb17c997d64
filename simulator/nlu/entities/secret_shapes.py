"""Recognising a secret by its shape, in a message that neither names it nor answers its question.

The patterns are for folded text. An exported project has a copy of this module, so it imports only modules
that are copied too.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from designer.model.value_checks import VariableLimits, value_error
from designer.text.folding import fold
from simulator.kernel import DIGITS, FEWEST_DIGITS, GAP, LONGEST_CODE

_DIGIT = f"(?:(?:double|triple) )?(?:{'|'.join(DIGITS)})"
DIGIT_RUN = f"{_DIGIT}(?:{GAP}{_DIGIT}){{{FEWEST_DIGITS - 1},}}"
_START, _END = r"(?<![a-z0-9])(?<![a-z0-9][-_/@])(?<![0-9][.:,])", r"(?![a-z0-9]|[-_/@][a-z0-9]|[.:,][0-9])"
_SIGN = "[-a-z0-9_@#$%&*!]"
CODES = [
    # However it is spelled or grouped.
    f"{_START}(?>{DIGIT_RUN}){_END}",
    # Beside another number, but not as one group of a longer one.
    rf"{_START}(?<![0-9]{{3}} )[0-9]{{{FEWEST_DIGITS},}}{_END}(?! [0-9]{{3}})",
    # Letters with digits.
    f"{_START}(?={_SIGN}*[0-9])(?={_SIGN}*[a-z])[a-z0-9]{_SIGN}*[a-z0-9]{_END}",
]
_LABELS = (  # not shown
    r"[$€£¥#]|(?<![a-z])(?:usd|eur|gbp|rmb|cny|orders?|invoice|receipt|ticket|booking|reservation|ref"
    r"|reference|case|tracking|parcel|flight|room|phone|mobile|zip|postcode|amount|total|price"
    r"|balance(?= is| was| of)|claim|claiming|compensation|limit|bill|billed|spent|lost"
    r"|(?:pay|paid|send|sent|transfer|transferred|withdraw|deposit|refund|charged?|costs?|owe)(?: me)?)"
    r"|订单|单号|编号|发票|快递|航班|房间|电话|手机|邮编|金额|余额(?=[是为])|价格|转账?|付款?|退款?|扣款?|花|充值|赔偿?"
)
_UNITS = (  # not shown
    r"[$€£¥%元块年月个件次天米斤]|[美欧日港]元|英镑|公[里斤]|积分|(?:yuan|yen|usd|eur|gbp|rmb|cny|people|km|kg"
    r"|(?:dollar|buck|euro|pound|cent|point|mile|item|unit|day|hour|minute)s?)(?![a-z])"
)
_FORMS = (  # not shown
    r"[1-9][0-9]?00+|[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]+\.[0-9]{1,2}"
    r"|(?:(?:19|20)[0-9]{2}[-/.])?[0-3]?[0-9][-/.][0-3]?[0-9](?:[-/.](?:19|20)?[0-9]{2})?"
    r"|[0-3]?[0-9],? (?:19|20)[0-9]{2}|[0-9]+(?:st|nd|rd|th|[ap]m|k|kg|km|[mg]b|usd|eur|gbp|rmb)"
)
_BEFORE_A_YEAR = (  # not shown
    r"in|since|from|until|year|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?: [0-9]{1,2}\w*,?)?"
)
# Matches an amount, a date, a reference or an email address, in text where two NULs enclose the code.
ORDINARY = (  # not shown
    rf"(?:{_LABELS})(?: ?(?:number|no\.?|id|号码?))?(?: ?(?:is|was|of|:|是|为|了))? ?\x00.+\x00"
    rf"|\x00.+\x00(?: (?:and|to|or) [0-9][0-9.,]*)? ?(?:{_UNITS})|\x00(?:{_FORMS})\x00|@[a-z0-9-]+\x00\.[a-z]"
    rf"|(?<![a-z])(?:{_BEFORE_A_YEAR}) \x00(?:19|20)[0-9]{{2}}\x00"
)
# For a secret that sets no limits of its own.
SHORTEST_CODE = 4
# How many characters on either side of a code may explain it.
NEAR = 40


def unnamed_codes(text: str, folded: str, secrets: Sequence[VariableLimits]) -> Iterator[tuple[int, int]]:
    """The spans of the codes in the text that would be a valid value of one of the secrets."""
    shaped = [each for each in secrets if each.type in ("text", "number") and not each.options]
    for code in (code for pattern in CODES if shaped for code in re.finditer(pattern, folded)):
        typed = text[code.start() : code.end()]
        could_be = len(typed) <= LONGEST_CODE and not is_ordinary(code, folded)
        if could_be and any(_fits(secret, each) for each in spellings_of(typed) for secret in shaped):
            yield code.span()


def is_ordinary(code: re.Match[str], folded: str) -> bool:
    return is_ordinary_at(folded, *code.span())


def is_ordinary_at(folded: str, start: int, end: int) -> bool:
    """Whether the span's form or the words around it make it an amount, a date or a reference."""
    before, after = folded[max(0, start - NEAR) : start], folded[end : end + NEAR]
    return bool(re.search(ORDINARY, f"{before}\0{folded[start:end]}\0{after}"))


def spellings_of(code: str) -> set[str]:
    """The forms in which a code may be stored: as typed, in either case, or as plain digits."""
    digits = re.sub(r"(double|triple) (\w+)", lambda m: f"{m[2]} " * (2 + (m[1] == "triple")), fold(code))
    for digit, pattern in enumerate(DIGITS):
        digits = re.sub(pattern, str(digit), digits)
    return {code, code.upper(), code.lower(), re.sub(GAP, "", digits)}


def _fits(secret: VariableLimits, code: str) -> bool:
    if secret.type == "number" and not code.isdecimal():
        return False
    is_limited = bool(secret.pattern) or secret.max is not None
    value = Decimal(code) if secret.type == "number" else code
    return (is_limited or len(code) >= SHORTEST_CODE) and not value_error(secret, value)
