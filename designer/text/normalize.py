"""Text normalisation and tokenisation: width, case, contractions, fillers, words and clauses."""

import re

from designer.i18n import Language
from designer.text.folding import fold
from designer.text.memo import memoised, memoised_list

HAN = "\u3400-\u9fff"

_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_HAN = re.compile(f"[{HAN}]")
_CLAUSE_END = re.compile(r"[;!?\n]+|(?<!\d)[.,]+|[.,]+(?!\d)| - |\bbut\b|但是|不过|可是")
_FILLER = re.compile(
    r"\b(?:u+[hm]+|e+r+m*|h+m+|m{2,}|a+h+|o+h+|eh)\b|(?:^|(?<=,))\s*(?:you know|like|well|so)\s*,"
    r"|[嗯呃额唔哦噢](?<![金余名总差份限数全超定面]额)(?![度外])"
    r"|[啊呀哎唉嘛啦]|(?:那个|这个|就是说|就是)(?=[,. ]|那个|我)"
)
_CONTRACTIONS = [
    (re.compile(short), full)
    for short, full in (
        (r"\b(?:can'?t|cannot)\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\b(do|does|did|is|are|was|were|has|have|had|would|could|should|ai)n'?t\b", r"\1 not"),
        (r"\b(that|it|what|there|here|where|how|who)'s\b|\b(that|what)s\b", r"\1\2 is"),
        (r"\bi'?m\b", "i am"),
        (r"\blet'?s\b", "let us"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"'s\b", ""),
        (r"\bwanna\b", "want to"),
        (r"\bgonna\b", "going to"),
        (r"\bpl[sz]\b", "please"),
        (r"\bu\b", "you"),
        # Chinese as it is typed in chats.
        ("木有", "没有"),
        ("阔以|可以滴", "可以"),
        ("(?<=[是对好行要])[滴哒]", "的"),
        ("咋样", "怎么样"),
    )
]


@memoised
def spell_out(text: str) -> str:
    """Folded, with contractions written in full and without fillers."""
    spelled = fold(text)
    for short, full in _CONTRACTIONS:
        spelled = short.sub(full, spelled)
    return _FILLER.sub(" ", spelled).strip()


def words(text: str) -> list[str]:
    """Tokenises a text. Each Chinese character counts as a word."""
    return _WORD.findall(text)


@memoised_list
def clauses(text: str) -> list[str]:
    return [clause.strip() for clause in _CLAUSE_END.split(text) if _WORD.search(clause)]


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


@memoised_list
def sameness_keys(text: str) -> list[str]:
    """Keys for exact matching, strictest first. Two texts are the same message if they share one."""
    keys = [" ".join(fold(text).split()), " ".join(words(spell_out(text)))]
    return [key for key in keys if key]


@memoised
def name_as_words(name: str) -> str:
    """`check_in` and `checkIn` as `check in`."""
    return re.sub(r"[_\-.]+|(?<=[a-z])(?=[A-Z])", " ", name).strip()


def one_slip_apart(typed: str, meant: str) -> bool:
    """Whether the edit distance is 1: a letter added, dropped, changed, or swapped with its neighbour."""
    if typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    shared = min(len(typed), len(meant))
    at = next((place for place in range(shared) if typed[place] != meant[place]), shared)
    left, right = typed[at:], meant[at:]
    swapped = left[:2] == right[1::-1] and left[2:] == right[2:]
    return swapped or left[1:] in (right, right[1:]) or left == right[1:]


def any_of(english: str, chinese: str) -> str:
    """A regular expression for English alternatives, as whole words, and Chinese ones anywhere."""
    return rf"(?:(?<![a-z])(?:{english})(?![a-z])|{chinese})"


def language_of(text: str) -> Language:
    every = words(text.lower())
    return "zh" if 2 * sum(map(has_han, every)) > len(every) else "en"
