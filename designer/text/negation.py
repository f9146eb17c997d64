"""Negation scope and correction cues: what a message turns down, and what it takes back."""

import re

from designer.text.lexicon import content_stems
from designer.text.memo import memoised
from designer.text.normalize import any_of, clauses

_NEGATION = re.compile(any_of("not|no|never|without|none|nothing", "[不没别无未]"))
_REFUSAL = re.compile(
    any_of(
        r"(?:do|did|would) not (?:really |even |actually )?(?:want|need|wish|like|ask for)|no need|rather not"
        r"|not (?:asking|looking|here|calling|trying|interested|after)|no longer (?:want|need)|instead of"
        r"|rather than|never (?:asked|wanted)"
        r"|^(?:please )?(?:do not(?! (?:know|have|see|understand))|not|no)",
        r"(?<![要想用需是])(?:不想|不要|不用|不需要|不打算|不是要?)|无需|没[说想]要|没打算|^请?别(?![的人])"
        r"|^我?不(?=[退办买订换改查转])",
    )
)
_LACK = re.compile(r"(?:no|not) (?!need|asking|looking|interested|an? |the )")
_GIVES_UP = re.compile(r"\b(?:no longer (?:want|need) (?!to\b)|not (?:want|need) (?!to\b).*\bany ?more\b)")
_BARE_NO = re.compile(r"no (?:i|we|it|that|the|my|please|just|can|let|make|thanks?|you|one)\b")
_TURNS_BACK = re.compile(
    any_of(r"i (?:just |only )?(?:want|need|would)|just|because", "我要|我想|只想|只要|而是")
)

CORRECTION = re.compile(
    any_of(
        r"actually|instead|i meant?|make (?:it|that|this|the \w+)|change[ds]?|switch|rather|should be|i said"
        r"|second thoughts?|correction|my mistake|let'?s say|update",
        r"改[成为到一]|换[成为到]|应该是|我是说|说的是|说错|其实|而是|变成|还是|^那?就?[改换]",
    )
)


def refuses_likewise(refusal: str, example: str) -> bool:
    """Whether a normalised example turns down the same thing as the refusal does."""
    # “No card came” reports a lack, as any negative example may; “I don't want a card” is a choice.
    counterpart = example if _LACK.match(refusal) and _NEGATION.search(example) else ""
    counterpart += " ".join(split_refusal(clause)[1] for clause in clauses(example))
    subject = content_stems(refusal)
    return bool(counterpart.strip()) and (not subject or not subject.isdisjoint(content_stems(counterpart)))


def gives_up_a_thing(spelled: str) -> bool:
    """Whether it renounces a thing (“I don't want my order any more”), not an act (“…to cancel any more”)."""
    return _GIVES_UP.search(spelled) is not None


@memoised
def split_refusal(clause: str) -> tuple[str, str]:
    """What a normalised clause asks for, and what it turns down."""
    refusal = _REFUSAL.search(clause, 3 if _BARE_NO.match(clause) else 0)
    if not refusal:
        return clause, ""
    resumes = _TURNS_BACK.search(clause, refusal.end())
    end = resumes.start() if resumes else len(clause)
    return f"{clause[: refusal.start()]} {clause[end:]}".strip(), clause[refusal.start() : end]
