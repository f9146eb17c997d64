"""Conversation repair: detects requests to wait, to repeat, or to explain the question."""

import re
from dataclasses import dataclass

from designer.text.folding import fold
from designer.text.memo import memoised
from designer.text.normalize import spell_out

_A_WHILE = (
    r"(?:(?:just |for )*(?:a|one|1|two|2|five|a few|a couple(?: of)?|half a) (?:quick |little |more )?"
    r"(?:moments?|mo|seconds?|secs?|minutes?|mins?|bit|while|tick|jiffy))"
)
_FETCH = (
    r"(?:think|see|check|look|find|get|grab|fetch|ask|double check|verify|dig|pull|go|read"
    r"|have a (?:look|think))"
)
_IT = r"(?:that|this|it|(?:my|the|a|an|all|so many|these|those) [\w ]+?)"
# Each must be the whole of a clause, so “I had to wait a minute for the lift” is none.
_CLAUSES = {  # not shown
    "hold_on": (
        r"(?:(?:can|could|would|will) you )?(?:wait(?: wait)*|hold(?: on| up| it)?|hang (?:on|tight)"
        r"|stand by"
        rf"|bear with me|give (?:me|us)(?= )|gimme(?= ))(?: up)?(?: {_A_WHILE})?"
        r"(?: (?:while|i|let me|to|so) .*)?"
        rf"|(?:i need )?(?!two|2|five){_A_WHILE}(?: (?:while|let me|to) .*)?|moment|sec|brb|"
        r"(?:i will )?be right back"
        r"|hold that thought|give me (?:some )?time|i need (?:some|more) time"
        rf"|(?:let me|lemme|i (?:need|have) to|i will)(?: just| quickly| first)? {_FETCH}"
        r"(?: (?:about |for |up |on |with |at )?(?:it|that|this)(?: up| out| over)?"
        rf"| (?:with |for |at |and \w+ )?my \w+(?: \w+)?)?(?: first| quickly| real quick| {_A_WHILE})?"
        r"|(?:let me|lemme|i (?:need|have) to|i will)(?: just| quickly)? (?:go (?:and )?"
        r"(?:check|look|find|fetch|grab|ask)(?: \w+){1,5}"
        r"|(?:check|double check|find|look up) the (?:\w+ )?(?:number|code|postcode|spelling))"
        r"|(?:i am )?(?:still |just )?(?:checking|thinking|looking(?: it up| for it)?)",
        r"(?:你|您|请|麻烦|先)*(?:稍等|稍候|等等|等(?:我)?(?=一|下|会|几|两|片))(?:我)?"
        r"(?:一?下下?|一?会儿?|片刻|[一几两][分秒]钟?)?(?:我.{1,8})?"
        r"|(?:先?别急|慢着|且慢|马上回来|给我一?(?:点时间|分钟))"
        r"|(?:让|等|容)?我(?:先|去|得|来)*"
        r"(?:想想|看看|找找|查查|问问|翻翻|(?:想|看|找|查|问|翻|拿|确认|考虑|核对)一?下)"
        r"(?:我?(?:的)?(?:订单号?|单号|卡号?|手机|家人|证件|身份证))?",
    ),
    "repeat": (
        r"(?:(?:can|could|would|will) you )?(?:please )?(?:repeat"
        r"(?: (?:that|it|this|yourself|what you (?:just )?said"
        r"|the (?:last )?(?:question|options|part|bit|message)))?(?: again)?(?: for me)?"
        r"|(?:say|read|run|tell me|ask)(?: (?:that|it|this|them|those|the \w+))?"
        r"(?: (?:by|to|past) me| out| back)?"
        r" (?:again|one more time|once more))|come again|(?:i beg your )?pardon(?: me)?|(?:say )?what|huh"
        r"|again"
        r"|one more time|once more|what (?:was|did you(?: just)? (?:say|ask))(?: (?:that|the question|it))?"
        r"(?: again)?"
        r"|what (?:were|are) (?:the|my) \w+ again"
        r"|(?:i )?(?:did|could|can) not (?:quite )?(?:catch|hear|get)(?: (?:that|you|it|what you said))?"
        r"|i missed that",
        r"(?:你|您|请|麻烦|能不能|可以|能)*(?:再|重新?)(?:说|讲|念|问|发|来|重复)一?[遍次下](?:好?吗)?"
        r"|(?:你|您|请|麻烦|能不能|可以|能)*重复(?:一?[遍次下])?(?:刚才的\w{1,3})?吗?|我?(?:刚才?)?没"
        r"(?:听|看)(?:清楚?|到|见)"
        r"|[你您]?(?:刚才?|刚刚)?[你您]?[说问]的?是?(?:什么|啥)(?:来着)?|什么|啥",
    ),
    "why": (
        r"(?:(?:can|may) i ask |tell me )?(?:why(?: is that| though| so| exactly)?|how come|what for"
        r"|for what)"
        r"|(?:(?:can|may) i ask |tell me |i do not (?:see|understand|know) )?(?:why|how come) "
        r"(?:(?:do|would|are|must) )?you"
        r" (?:even |really )?(?:need|want|ask|asking|require|have to|collect)\b.*"
        r"|why (?:do|should|must|would) i (?:have to |need to )?"
        r"(?:tell|give|provide|share|say|answer|enter)\b.*"
        rf"|why (?:is|are|does) {_IT} (?:even )?(?:needed|necessary|required|matter|relevant|important)\b.*"
        rf"|what (?:do|would) you (?:need|want|use) (?:to know )?{_IT} for|what is (?:that|this|it) "
        r"(?:needed |used )?for"
        rf"|what (?:will|are|do) you (?:going to )?(?:do|doing) with {_IT}|why the \w+"
        r"|is (?:that|this|it) (?:really |even )?(?:necessary|needed|required|relevant|mandatory)"
        rf"|do you (?:really|actually|even) need {_IT}|do you need (?:to know )?(?:that|this)"
        r"|do i (?:really )?(?:have|need) to(?: (?:tell|give|say|answer|provide|share)\b.*)?"
        r"|what (?:does|has) (?:that|this|it) (?:got |have )?to do with .*",
        r"(?:为什么|为啥|为何|凭什么)|[你您]?们?(?:为什么|为啥|为何|凭什么|干嘛|干吗|怎么还)[你您]?们?还?"
        r"(?:需?要(?![我收扣等])|问|想知道|得[填给]|要我[填给提说告]).*"
        r"|[你您]?们?(?:需?要|问|填|知道).{1,8}(?:干什么|干啥|干吗|干|做什么|做啥|有什么用|有啥用)用?的?"
        r"|(?:这个?)?(?:是?(?:干|做)(?:什么|啥)用的?|有(?:什么|啥)用)|.{0,6}(?:必须|一定要|非得)"
        r"(?:填|给|说|提供).{0,6}吗|不[填说给](?:行|可以)(?:吗|不行)",
    ),
}
_LEAD = (
    r"(?:(?:ok|okay|yes|yeah|sure|right|so|and|but|sorry|please|just|actually|no|wait|hey|excuse me)\s+"
    r"|好的?|行|可以|对|那|不好意思|抱歉)*"
)
_TAIL = r"(?:\s+(?:please|thanks|though|then|there|ok|okay|anyway|exactly)|[吧呢哈了先]|好吗|谢谢)*"
_REPAIRS = {
    name: re.compile(rf"{_LEAD}(?:{english}|{chinese}){_TAIL}")
    for name, (english, chinese) in _CLAUSES.items()
}
_CLAUSE = re.compile(r"(?:[^,.;!?\n]|(?<=\d)[,.](?=\d))+")
# It is a yes, but without its filler it would read as “huh?”.
_UH_HUH = re.compile(r"(?i)\buh huh\W*$")
_LONGEST_CLAUSE = 120
# “Wait, why do you need that?” wants the reason.
_STRONGEST_FIRST = ("why", "repeat", "hold_on")


@dataclass(frozen=True)
class RepairRequest:
    intent: str
    # The message without the request, and the part of it that comes after.
    rest: str
    after: str


@memoised
def repair_request(text: str) -> RepairRequest | None:
    if _UH_HUH.search(text):
        return None
    found: list[str] = []
    rest, end = list(text), 0
    for clause in _CLAUSE.finditer(fold(text)):
        spelled = " ".join(spell_out(clause[0]).split())
        fitting = (name for name in _STRONGEST_FIRST if _REPAIRS[name].fullmatch(spelled))
        if len(spelled) <= _LONGEST_CLAUSE and (name := next(fitting, None)):
            found.append(name)
            rest[clause.start() : clause.end() + 1], end = " " * (len(clause[0]) + 1), clause.end() + 1
    if not found:
        return None
    return RepairRequest(
        min(found, key=_STRONGEST_FIRST.index), "".join(rest).strip(" .,…，。"), text[end:].strip()
    )
