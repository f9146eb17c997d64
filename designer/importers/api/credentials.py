"""Recognises keys and passwords, by a field's name or by their own shape."""

import re

from designer.text.normalize import name_as_words
from designer.values import MASK

_KEY_NAME = re.compile(  # not shown
    r"(^| )(authorization|bearer|jwt|cookie|credentials?|hmac|(app|client|api) ?secret"
    r"|(api|app|access|secret|private|subscription|auth|consumer|master|functions) ?key( id)?"
    r"|(api|access|auth|refresh|id|session|bearer|oauth|private|csrf|xsrf) ?token)$|密钥$|秘钥$|令牌$"
)
# In a request's body these names may be the subject of the call, and so are only kept secret.
_KEY_PARAMETER = re.compile(r"(x )?(token|auth|sign|sig|signature)$|(.* )?secret$")  # not shown
_KEY_HEADER = re.compile(r"token|auth\b|(?<!idempotency )key$|sign(ature)?$|session|password")  # not shown
_TELLS_OF_A_KEY = re.compile(  # not shown
    r"api.?key|access.?(key|token)|authenticat|credential|密钥|秘钥|鉴权", re.IGNORECASE
)
_SECRET_NAME = re.compile(  # not shown
    r"(^| )(password|passwd|pwd|passphrase|passcode|pin|otp|cvv|cvc|ssn|card number|secret|auth"
    r"|(?<!page )(?<!next )(?<!continuation )(?<!pagination )token)( ?(\d|code|hash|confirm\w*))?$"
    r"|密码$|口令$|验证码$"
)
_OF_SECRETS = re.compile(
    r"key|token|secret|auth|credential|pass|sign|[^\x00-\x7f]", re.IGNORECASE
)  # not shown
_KEY = re.compile(
    r"\b(?:[srp]k[-_](?:live|test|proj|ant)[-_]|sk-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|whsec_|AKIA|AIza)"
    r"[\w-]{6,}|\beyJ[\w-]{8,}[\w.-]*|(?<=\b[Bb]earer )(?=[\w.~+/=-]{0,200}\d)[\w.~+/=-]{6,}"
    r"|(?<=\bBasic )(?=[a-zA-Z]{0,200}[\d=])[\w+/=]{12,}|(?<=://)[^\s/@:]{1,200}:[^\s/@]{1,200}(?=@)"
    r"|(?:(?<=[kK]ey=)|(?<=[tT]oken=)|(?<=[sS]ecret=)|(?<=[pP]assword=))[\w.~%+/-]{4,}",
    re.ASCII,
)


def is_key(name: str, location: str, description: str) -> bool:
    words = _words(name)
    if location in ("header", "cookie") and _KEY_HEADER.search(words):
        return True
    if location in ("header", "cookie", "query") and _KEY_PARAMETER.match(words):
        return True
    is_described_so = words in ("key", "token", "appid", "ak") and _TELLS_OF_A_KEY.search(description)
    return bool(is_described_so or _KEY_NAME.search(words))


def is_secret(name: str) -> bool:
    return bool(_KEY_NAME.search(_words(name)) or _SECRET_NAME.search(_words(name)))


def is_only_a_name(name: str, description: str, example: object) -> bool:
    """Whether a “key” is the kind that things are looked up by: plain words, described as something else."""
    is_plain = isinstance(example, str) and re.fullmatch(r"[a-z]{1,12}(_[a-z]{1,12})+", example)
    return bool(is_plain and description and _words(name).endswith("key")) and not _OF_SECRETS.search(
        f"{description} {example}"
    )


def without_keys(text: str) -> str:
    return _KEY.sub(MASK, text)


def _words(name: str) -> str:
    return name_as_words(name[:200]).lower()
