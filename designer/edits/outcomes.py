"""Adding an outcome to a tool, with its kind guessed from its label."""

import re

from designer.edits.draft import Draft, id_for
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
_PLAINLY_WORKED = re.compile(  # not shown
    r"^(?!.*(\b(no|not|never)\b|n't|[不未没无]))"
    r".*(\b(ok|success(ful)?|found|approved|done|paid|sent)\b|成功|正常|通过|[找查]到)",
    re.I,
)


def add_outcome(draft: Draft, capability: str, label: str, otherwise: str = "ok") -> str:
    """Gives its id. A tool with no outcomes always succeeds, so that implicit outcome is added first."""
    place = ("capabilities", capability, "outcomes")
    if not draft.get(place):
        draft.put((*place, "ok"), {"label": draft.design.outcome_label(capability, "ok")})
    outcome = id_for(label, {*draft.get(place), *OUTCOME_KINDS})
    unclear = "ok" if _PLAINLY_WORKED.search(label) else otherwise
    kind = next((kind for kind, words in _KIND_WORDS.items() if re.search(words, label, re.I)), unclear)
    draft.put((*place, outcome), {"label": label} | ({} if kind == "ok" else {"kind": kind}))
    return outcome
