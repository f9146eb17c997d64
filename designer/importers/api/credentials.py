"""Recognises keys and passwords, by a field's name or by their own shape."""

import re

from designer.text.normalize import name_as_words
from designer.values import MASK

# What a program signs in with. The agent's host supplies it, so it is no input of a tool.
_KEY_NAME = re.compile(  # not shown
    r"(^| )(authorization|auth|bearer|jwt|cookie|credentials?|secret|hmac"
    r"|(api|app|access|secret|private|subscription|auth|consumer|master|functions) ?key( id)?"
    r"|(app|client|api) ?secret|(api|access|auth|refresh|id|session|bearer|oauth|private|csrf|xsrf) ?token)$"
    r"|^(x )?token$|密钥|秘钥|令牌"
)
_KEY_HEADER = re.compile(r"token|(?<!idempotency )key$|sign(ature)?$|session|password")  # not shown
# What a person knows, and may be asked for.
_PERSONAL_SECRET = re.compile(  # not shown
    r"(^| )(password|passwd|pwd|passphrase|passcode|pin|otp|cvv|cvc|ssn|card number)( ?(\d|confirm\w*))?$"
    r"|密码$|口令$|验证码$"
)
_KEY = re.compile(
    r"\b(?:[srp]k[-_](?:live|test|proj|ant)[-_]|sk-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|whsec_|AKIA|AIza)"
    r"[\w-]{8,}|\beyJ[\w-]{8,}[\w.-]*|(?<=\b[Bb]earer )(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{8,}"
    r"|(?<=\bBasic )(?=[a-zA-Z]{0,200}[\d=])[\w+/=]{12,}|(?<=://)[^\s/@:]{1,200}:[^\s/@]{1,200}(?=@)"
    r"|(?:(?<=[kK]ey=)|(?<=[tT]oken=)|(?<=[sS]ecret=)|(?<=[pP]assword=))[\w.~%+/-]{4,}",
    re.ASCII,
)


def is_key(name: str, location: str = "") -> bool:
    words = name_as_words(name[:200]).lower()
    in_a_header = location in ("header", "cookie") and _KEY_HEADER.search(words)
    return bool(in_a_header or _KEY_NAME.search(words))


def is_secret(name: str) -> bool:
    return is_key(name) or bool(_PERSONAL_SECRET.search(name_as_words(name[:200]).lower()))


def without_keys(text: str) -> str:
    return _KEY.sub(MASK, text)
