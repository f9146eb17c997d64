"""Classifies an ask's question (consent, yes/no or open), to decide which replies take its plain arrow."""

import re
from typing import Literal

from designer.model.flow import State

# Only a yes; only a no; any ordinary reply but a no; or any ordinary reply, a no included.
Passes = Literal["yes", "no", "not_no", "any"]
QuestionKind = Literal["consent", "yes_or_no", "open"]

_AGREEMENT = {
    "affirm": re.compile(
        r"(yes|y|ok|okay|true)\s*($|[^\w\s])|(是|是的|对|对的|好|好的|同意|确认|肯定|可以|要|有)($|\W)"
    ),
    "deny": re.compile(
        r"(no|n|false)\s*($|[^\w\s])|(否|否定|不|不是|不对|不同意|不可以|不要|不用|没有|拒绝)($|\W)"
    ),
}
_TELLS_OF_A_YES = re.compile(  # not shown
    r"((if|on|the|user|customer|caller|they) )*"
    r"((says? )?yes( please)?|sure|go(es)? ahead|(agree|confirm|accept|approve|consent)(s|d|ed)?)\W*$"
    r"|(用户|客户|顾客)?已?(同意|确认|确定|接受|愿意)了?\W*$"
)

# An imported box may only tell staff what to ask, and “nothing” or “none” is then an answer like any other.
_TELLS_STAFF_TO_ASK = re.compile(
    r"(?!.*(permission|consent|confirm|agree|approv|同意|确认|授权))"
    r"((ask(?! (me|us|away)\b)|find out)\b|询问|问清)"
)

_HOLE = re.compile(r"\{[^{}]*\}")
_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|\.(?=\S))+[.!?。！？]*")
_CLAUSE_BREAK = re.compile(r"[,;:，；：—–]| - ")
_LEAD_IN = re.compile(r"^((so|and|then|now|well|but|also|just|please|first|finally) )+|^(请问|那么|那)")

_FINE = r"(ok|okay|all ?right|right|correct|fine|good|acceptable|convenient|accurate)"
_ACT = (  # not shown
    r"(go ahead|go on|proceed|continue|confirm|agree|accept|approve|submit|send|book|pay|charge|cancel"
    r"|delete|place|save|apply|transfer|refund|buy|renew|close|reserve|sign)"
)
# What an agent offers or reads back. Asking if anything else is OK asks for a fact.
_OFFER = (  # not shown
    r"(time|date|day|slot|price|offer|plan|amount|total|quote|fee|charge|cost|order|booking"
    r"|appointment|address|details|draft|summary|change|option|seat|room|table|refund|voucher|morning|afternoon|evening|above|x|\d\w*)s?"
)
_WORKS = r"(正常|成功|登[录陆]|上网|联网|连[上接通]|打[开印]|访问|开机|通电|[收看听搜找]到|启动|复现|重现)"
# Each pattern is for a clause of a question, in lower case, and the first that fits gives its kind.
_PATTERNS: tuple[tuple[QuestionKind, tuple[str, ...]], ...] = (  # not shown
    (
        "yes_or_no",
        (
            r"^(?!wh|how).*\b(anything|something) (else|more)\b",
            r"还(有|需要|要).*(其他|其它|别的|什么).*[吗么]",
            # These look like requests for consent, but ask about the state of things.
            rf"^(is|are|was|were) (the|your|their) (?!.*\b{_OFFER}\b).* (ok|okay|all ?right|fine|good)$",
            rf"^(does|do) (it|they|(the|your|their) (?!.*\b{_OFFER}\b).*) work$",
            r"^did (?!i |we ).*\b(work|ok|okay|all ?right|fine)$",
            rf"^{_ACT} (\w+ed|sent|paid|made|done)( (before|already|yet))?$",
            rf"^(?!.*([我帮给替]|为[您你]|是否(需?要|同意|确[认定]|继续)))"
            rf"(.*(能否|能不能|可以|能|是否)){_WORKS}(?!.*(什么|哪))",
            r"(信号|网络|画面|声音|效果|质量|状态|接触)(还?好|正常)吗",
            r"^(?!.*([您你我]|请问|现在|那么|以上|上述|信息))\w{2,}是否"
            r"(?!.*(要|同意|确[认定]|继续|接受|愿意|允许|授权|可以|正确|无误|合适|方便"
            r"|提交|支付|付款|扣|取消|退|删除|发送|办理))",
        ),
    ),
    (
        "open",
        (
            r"^((to|for|from|at|on|in|by|with) )?(what|which|who|whom|whose|when|where|why|how(?! about))\b",
            r"^(may|can|could|shall) (i|we) (please )?(have|get|take|know|ask|see) (your|a name|wh|how)",
            r"^(may|can|could) (i|we) (help|assist)( you)?( today)?$",
            r"^(can|could|would|will) you (please )?(tell|give|describe|explain|say|share|send|spell|let)\b",
            r"^(can|could|would|will) you (please )?confirm your (?!order$|booking$|payment$|purchase$)",
            r"^(would you (like|prefer)|do you (want|prefer|need)) (?!(me|us) to).* or (?!not\b)",
            r"(告诉我|告知|提供|描述|说说|说一下)(?!的).*[吗么]",
            r"什么.*(帮|效劳)",
            r"^(?!.*(是否|要不要|是不是|有没有)).*(什么|哪|谁|几|多少|多久|怎么(?!样)|如何|还是)[^吗么]*$",
        ),
    ),
    (
        "consent",
        (
            r"^(shall|should|may|can|could) (i|we)\b",
            r"^((do|would) you (still )?)?(want|like|wish) (me |us )?to\b",
            r"^((do|would) you (still )?(want|like)|want|how about|do (i|we) have your|would you mind)\b",
            r"^((are you|you're|you are) )?(sure|happy|ready|willing|ok|okay|fine|all set)\b",
            rf"^((do|can|could|will|would) you (please )?)?{_ACT}\b",
            r"^do you (consent|authori[sz]e|allow|give)\b",
            rf"^(is|are|was|would|will|does|do|did|have)\b.*\b{_FINE}( (with|for|by) you| then| so far)?$",
            rf"^(is|would) (it|that|this) (be )?{_FINE} (if|to|for)\b",
            r"^(does|do|would|will)\b.*\b(work|suit)( for)?( you)?$",
            rf"^((all|everything|that|sounds?|looks?) )*({_FINE}|agreed|deal|yes)( to .*)?$",
            r"(?<![重主只紧])要.*[吗么嘛]|要不要|需不需要|用不用|想.*[吗么]|愿不愿|可不可以|能不能|可否|能否",
            r"(确认|确定|同意|接受|愿意|继续|授权|允许|可以|[帮为给替][您你]).*[吗么吧]",
            r"([好行对成]|正确|无误|没错|没问题|合适|方便|这样)[吗么吧]$|^是[吗吧]$|对不对|好不好|行不行|怎么样$",
            r"是否(?!有|已|曾|还?在|[是为](?![您你])|属于|年?满|超过|知道|.*[过了])",
            r"^[^了过有]*(提交|支付|付款|扣款|取消|下单|预[订约]|删除|发送|办理|退款|转账|开通)[^了过]*[吗么]$",
            r"^(确认|确定|同意|继续)",
        ),
    ),
    (
        "yes_or_no",
        (
            r"^(any\w*|ever|(do|does|did|is|are|was|were|have|has|had|will|can)(n't)?)\b",
            r"^(could|should|would|must) (the|they|he|she|it|this|that|a|an|there)\b",
            r"^(?!.*\b(wh\w+|how|or)\b).* (received|paid|sent|found|resolved|solved|fixed|working|in stock"
            r"|available|valid|verified|approved|eligible|damaged|expired|connected|enabled|locked"
            r"|(switched|turned) o(n|ff)|plugged in)( (before|already|yet|now))?$",
            r"有没有|是不是|是否|(?P<verb>\w)[不没](?P=verb)|([有是在会能过了]|知道|^[您你]).*[吗么]$",
            r"[亮通响热冷漏坏疼痛]吗$|没有?$",
            r"^[^什哪谁几多怎]*已[^什哪谁几多怎]*$",
        ),
    ),
)
_KINDS = [(kind, re.compile("|".join(patterns))) for kind, patterns in _PATTERNS]
_BIDS_A_YES = re.compile(  # not shown
    r"\b(reply|say|type|answer|text|send)( with)? \W?(yes|y|ok)\b|^please confirm( (that|this|the)\b.*)?\W*$"
    r"|(回复|回答|输入)\W?(是|确认|同意|y)|请您?确认(以上.*|一下)?\W*$"
)
_OTHERWISE = re.compile(  # not shown
    r"otherwise|(?:something )?else|(?:any )?others?(?: reasons?)?|否则|其[他它](?:原因|情况|问题)?"
)


def agreement(label: str) -> str | None:
    """`affirm` for a label that is a yes, `deny` for one that is a no."""
    return next((intent for intent, word in _AGREEMENT.items() if word.match(label.strip().lower())), None)


def is_otherwise(label: str) -> bool:
    """Whether a label stands for every answer that the others do not name."""
    return _OTHERWISE.fullmatch(label.strip().lower()) is not None


def question_kind(words: str) -> QuestionKind:
    """Classifies a question: `consent` asks permission or confirms a read-back, `yes_or_no` asks a fact."""
    plain = _HOLE.sub("x", words[-1000:]).lower().replace("’", "'")
    kinds = [kind for sentence in _SENTENCE.findall(plain) if (kind := _kind_of(sentence.strip()))]
    if not kinds or kinds[-1] == "open":
        return "open"
    return "consent" if "consent" in kinds else "yes_or_no"


def _kind_of(sentence: str) -> QuestionKind | None:
    if _BIDS_A_YES.search(sentence):
        return "consent"
    if not re.search(r"[?？]|[吗么]\W*$|是否|要不要|^(shall|may) (i|we) ", sentence):
        return None
    clauses = [_LEAD_IN.sub("", clause.strip(" .!?。！？")) for clause in _CLAUSE_BREAK.split(sentence)]
    # "OK, ..." and "Sure, ..." only open the sentence.
    clauses = [
        clause for clause in clauses[:-1] if len(clause.split()) > 1 or not clause.isascii()
    ] + clauses[-1:]
    kinds = [next((kind for kind, shape in _KINDS if shape.search(clause)), None) for clause in clauses]
    if kinds[-1] != "open" and "consent" in kinds:
        return "consent"
    return next(filter(None, reversed(kinds)), "open")


def passes_on(state: State) -> Passes | None:
    """Which replies take an ask's plain arrow.

    None unless the ask collects nothing, and has one plain arrow or no arrows at all.
    """
    plain = [arrow for arrow in state.next if arrow.plain]
    if state.kind != "ask" or state.collect or (state.next and len(plain) != 1):
        return None
    label = plain[0].label.strip().lower() if plain else ""
    if agreement(label) == "affirm" or _TELLS_OF_A_YES.match(label):
        return "yes"
    if agreement(label) == "deny":
        return "no"
    kind = question_kind(state.say or state.label)
    if kind == "consent":
        # Beside an arrow that takes every yes, the plain one is the way for those who do not agree.
        return "any" if any("affirm" in arrow.event and not arrow.when for arrow in state.next) else "yes"
    return "any" if kind == "yes_or_no" or _TELLS_STAFF_TO_ASK.match(state.say.lower()) else "not_no"
