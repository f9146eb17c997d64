"""How a sentence comes out of a keyboard: capitals, punctuation and typos."""

import re

from simulator.batches.wording.voice import Voice

# The share of messages with a typo. A pinyin keyboard offers whole words, and so lets fewer through.
_TYPO_SHARE, _CHINESE_TYPO_SHARE = 0.08, 0.04
_LOWER_CASE_SHARE = 0.35
# Private-use characters around text that must come out letter for letter.
_OPEN, _CLOSE = "\ue000", "\ue001"
_VERBATIM = re.compile(f"({_OPEN}[^{_CLOSE}]*{_CLOSE})")
_LONG_WORD = re.compile(r"(?<![\w'])[A-Za-z][a-z]{4,}(?![\w'])")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEXT_KEY = {row[at]: row[at - 1 if at else 1] for row in _KEY_ROWS for at in range(len(row))}
# What a pinyin keyboard offers for the same sound.
_SAME_SOUND = dict(
    zip("在再的订定那哪账么想要约退是到换帮需吧", "再在得定订哪那帐吗像药越腿事道还邦须把", strict=True)
)
# Without its comma, “no, Friday” would say the opposite, and two numbers would run together.
_SPARE_COMMA = re.compile(r"(?<!\bno)(?<!\d), |(?<=\d), (?=[a-z])")


def verbatim(text: str) -> str:
    """Marks a name, code or free text. With a typo in it, the customer would have given another value."""
    return f"{_OPEN}{text}{_CLOSE}"


def typed(draft: str, voice: Voice, keeps_case: bool = False) -> str:
    pieces = _VERBATIM.split(draft)
    if voice.chance(_CHINESE_TYPO_SHARE if voice.is_chinese else _TYPO_SHARE):
        at = max(range(0, len(pieces), 2), key=lambda each: len(pieces[each]))
        pieces[at] = (_with_a_wrong_character if voice.is_chinese else _with_a_typo)(pieces[at], voice)
    in_lower_case = not keeps_case and voice.chance(_LOWER_CASE_SHARE)
    is_hasty = in_lower_case and voice.chance(0.5)
    for at in range(0, len(pieces), 2):
        if is_hasty:
            is_between_values = 0 < at < len(pieces) - 1 and pieces[at] == ", "
            pieces[at] = pieces[at] if is_between_values else _hasty(pieces[at])
        elif not in_lower_case and not voice.is_chinese:
            start = r"(?:^|(?<=[.?!] ))[a-z]" if at == 0 else r"(?<=[.?!] )[a-z]"
            pieces[at] = re.sub(start, lambda letter: letter[0].upper(), pieces[at])
    text = "".join(pieces)
    if in_lower_case:
        text = text.rstrip("?？") if is_hasty else text
    elif text[-1:].isalnum() and voice.chance(0.15 if voice.is_chinese else 0.45):
        text += "。" if voice.is_chinese else "."
    text = text.replace(_OPEN, "").replace(_CLOSE, "")
    return text.lower() if in_lower_case and not voice.is_chinese else text


def _hasty(text: str) -> str:
    """“I'll” and “we're” keep their apostrophes, without which they are other words."""
    return re.sub(r"'(?!ll|re)", "", _SPARE_COMMA.sub(" ", text)).replace("，", " ")


def _with_a_typo(text: str, voice: Voice) -> str:
    if not (found := list(_LONG_WORD.finditer(text))):
        return text
    word = voice.pick(found)
    at = voice.pick(range(word.start() + 1, word.end() - 1))
    one, other = text[at], text[at + 1]
    return (
        text[:at]
        + voice.pick([other + one, other, one + one + other, _NEXT_KEY[one] + other])
        + text[at + 2 :]
    )


def _with_a_wrong_character(text: str, voice: Voice) -> str:
    """A message of a word or two is seen at a glance, so a slip in it gets mended."""
    places = [at for at, character in enumerate(text) if character in _SAME_SOUND]
    if not places or len(text) < 5:
        return text
    at = voice.pick(places)
    return text[:at] + _SAME_SOUND[text[at]] + text[at + 1 :]
