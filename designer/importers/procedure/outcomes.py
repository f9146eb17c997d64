"""Finishing touches to a procedure's boxes, so that playing them ends as the text means."""

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal

from designer.importers.procedure.lines import pattern
from designer.model.consent import passes_on, question_kind
from designer.model.flow import EndOutcome, State
from designer.values import Document

# Beside the weight of 1 that other arrows have. At even odds, a few “escalate if”s hand nearly everyone over.
EXCEPTION_WEIGHT = Decimal("0.2")

_ASKS_WHETHER = pattern(
    r"\b(?:ask|check|confirm|find out|see|verify|determine)\b(?: \w+){0,3} (?:if|whether)\b|是否|有没有|能否"
)
_ASKS_FOR_A_VALUE = pattern(
    r"\b(?:wh(?:at|ich|o|om|ose|en|ere|y)|how|or|your|name|number|please)\b|什么|哪|谁|几|多少|多久|怎|如何|还是|[您你]"
)
_ASKS_CONSENT = pattern(
    r"\b(?:agrees?|consents?|(?<!have )(?<!has )permission|happy to|willing to|go ahead|proceed)\b"
    r"|(?<![有已])(?:同意|授权)|愿意|接受"
)
_OFFERS = pattern(r"[您你我要]|确认|确定|继续|提交|支付|扣款|取消|办理|正确|无误")


def end_ways(
    states: dict[str, Document], outcomes: Mapping[str, EndOutcome], order: Mapping[str, int]
) -> Iterator[str]:
    """Ends the way after each refusal or handover as such. Gives the boxes cut off from a shared way.

    `order` has each box's step. A refusal that leads back, or to a further choice, is not the last word.
    """
    ways_in = Counter(arrow["to"] for state in states.values() for arrow in state.get("next", []))
    for first, outcome in outcomes.items():
        box = first
        while len(arrows := states[box].get("next", [])) == 1:
            target = arrows[0]["to"]
            if ways_in[target] > 1 or order[target] <= order[box]:
                break
            box, ways_in[target] = target, 2
        if len(arrows) > 1 or states[box].get("outcome", "success") != "success":
            continue
        if arrows:
            target = arrows[0]["to"]
            if order[target] <= order[box] and states[target].get("kind") != "end":
                continue
            if states[target].get("outcome", "success") != "success":
                continue
            if states[target].get("kind") != "end":
                yield box
        if states[box].get("kind") != "ask":
            states[box].pop("next", None)
            states[box] |= {"kind": "end", "outcome": outcome}


def weigh_exceptions(states: dict[str, Document]) -> None:
    """A box's arrows to a handover or a failure together get the weight of an exception."""
    for state in states.values():
        arrows = state.get("next", [])
        exceptions = [arrow for arrow in arrows if _ends_badly(states, arrow["to"])]
        for arrow in exceptions if len(exceptions) < len(arrows) else []:
            arrow["weight"] = max(round(EXCEPTION_WEIGHT / len(exceptions), 2), Decimal("0.01"))


def _ends_badly(states: dict[str, Document], box: str) -> bool:
    for _ in states:
        if len(arrows := states[box].get("next", [])) != 1:
            break
        box = arrows[0]["to"]
    return bool(states[box].get("outcome", "success") != "success")


def answers_that_go_on(question: str) -> tuple[str, ...]:
    """The answers that need arrows of their own, where one plain arrow would take the wrong ones.

    A procedure's questions are written for staff, so “Paper in the tray?” and “Ask whether…” ask for a fact.
    """
    kind = question_kind(question)
    is_closed = _ASKS_WHETHER.search(question) or (
        question.endswith(("?", "？")) and not _ASKS_FOR_A_VALUE.search(question)
    )
    if kind == "consent":
        is_a_fact = _ASKS_WHETHER.search(question) and not question.isascii() and not _OFFERS.search(question)
        return ("yes", "no") if is_a_fact and not _ASKS_CONSENT.search(question) else ()
    if is_closed and _ASKS_CONSENT.search(question):
        return ("yes",)
    takes_any = passes_on(State(kind="ask", say=question)) == "any"
    return ("yes", "no") if is_closed and not takes_any else ()
