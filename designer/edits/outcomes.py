"""A tool's outcomes: adding one, with its kind guessed from its label, and setting chances and delays."""

import re
from collections.abc import Mapping
from decimal import Decimal

from designer.edits.draft import Draft, id_for
from designer.model import Outcome
from designer.model.builtins import OUTCOME_KINDS

# Only unambiguous words. A refusal, say, may be the tool working as it should.
_KIND_WORDS = {  # not shown
    "ok": r"\b(no|without|not an?) (error|fail)|(没有?|无|未)(异常|故障|错误|报错|超时)",
    "partial": r"\bpart(ly|ial)|部分",
    "empty": r"\b(not found|nothing found|no (results?|match(es)?|records?|such))\b"
    r"|[查找][不没]到|[未没]有?[查找]到|查无|不存在|(没有|无)(结果|记录)",
    "error": r"\b(timed? ?out|errors?|fail(s|ed|ure)?|is down|outage|unreachable|no response)\b"
    r"|超时|失败|出错|报错|故障|宕机|无响应|(系统|网络|服务)(异常|繁忙|错误)",
}
_ALL, _FINEST = Decimal(100), Decimal("0.0001")
_CHANCE_OF_A_NEW_ONE = Decimal(5)


def add_outcome(draft: Draft, capability: str, label: str) -> str:
    """Gives its id. It counts as a success unless its label plainly says otherwise."""
    place = _outcomes_place(draft, capability)
    has_chances = any("weight" in each for each in draft.get(place).values())
    outcome = id_for(label, {*draft.get(place), *OUTCOME_KINDS})
    kind = next((kind for kind, words in _KIND_WORDS.items() if re.search(words, label, re.I)), "ok")
    draft.put((*place, outcome), {"label": label} | ({} if kind == "ok" else {"kind": kind}))
    if has_chances:
        draft.put((*place, outcome, "weight"), Decimal(0))
        set_chance(draft, capability, outcome, _CHANCE_OF_A_NEW_ONE)
    return outcome


def chances_of(outcomes: Mapping[str, Outcome]) -> dict[str, Decimal]:
    """In per cent, for the outcomes that no condition decides."""
    weights = {key: outcome.weight for key, outcome in outcomes.items() if not outcome.when}
    return _scaled(weights, _ALL) if any(weights.values()) else weights


def set_chance(draft: Draft, capability: str, outcome: str, percent: Decimal) -> None:
    """The first success makes up the difference. Where it cannot, the others do, in proportion."""
    place = ("capabilities", capability, "outcomes")
    draft.need((*place, outcome))
    outcomes = {key: Outcome.model_validate(each) for key, each in draft.get(place).items()}
    chances = chances_of(outcomes)
    if outcome not in chances or len(chances) < 2:
        return
    usual = next((key for key in chances if outcomes[key].kind == "ok"), next(iter(chances)))
    others = {key: chance for key, chance in chances.items() if key not in (outcome, usual)}
    left = _ALL - percent - sum(others.values())
    if usual == outcome or left < 0:
        others, left = _scaled(others, _ALL - percent), Decimal(0)
    for key, chance in (others | {usual: left} | {outcome: percent}).items():
        draft.put((*place, key, "weight"), chance)


def set_delay(draft: Draft, capability: str, outcome: str, seconds: Decimal) -> None:
    draft.need(place := (*_outcomes_place(draft, capability), outcome))
    draft.put((*place, "seconds"), seconds or None)


def _outcomes_place(draft: Draft, capability: str) -> tuple[str, ...]:
    """A tool with no outcomes always succeeds, so that implicit outcome is written out first."""
    place = ("capabilities", capability, "outcomes")
    draft.need(place[:-1])
    if not draft.get(place):
        draft.put((*place, "ok"), {"label": draft.design.outcome_label(capability, "ok")})
    return place


def _scaled(shares: dict[str, Decimal], total: Decimal) -> dict[str, Decimal]:
    """Equal parts if all are nil."""
    shares = shares if any(shares.values()) else dict.fromkeys(shares, Decimal(1))
    exact = {key: share * total / sum(shares.values()) for key, share in shares.items()}
    return {key: Decimal(f"{share.quantize(_FINEST).normalize():f}") for key, share in exact.items()}
