"""What a step has the agent say: the words that it quotes, or what it tells staff to ask."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from designer.importers.procedure.lines import narrowed, pattern
from designer.model.consent import question_kind

_MOST_SENTENCES = 4

_QUOTE = pattern(r'"([^"]+)"|[「『]([^」』]+)[」』]' r"|(?<![a-z])'((?:[^']|(?<=\w)'(?=[a-z]))+)'(?![a-z])")
_SPEAKS = pattern(
    r"(?:\b(?:say(?:ing)?|ask|greet(?:ing)?|tell|answer|reply|respond|read|explain|inform|advise|script|thank"
    r"|apologi[sz]e|welcome|offer|confirm|(?:open|close|end) (?:the call )?with)\b"
    r"|说|问|告知|告诉|话术|回复|答复|播报|致歉|道歉|致谢|感谢|确认|[开结][场束][白语])(?P<between>[^\"'.]{0,60})$"
)
# Then the quote is a button, a command or a message on a screen.
_NAMES_A_THING = pattern(
    r"\b(?:if|whether|click|tap|press|select|choose|type|enter|run|open|shows?|sees?|error|status|subject)\b"
    r"|是否|点击|选择|输入|打开|显示|提示|状态"
)
_FORBIDS = pattern(r"(?:not|n't|never|不要|不得|禁止|勿) ?$")
_LEADS_UP = pattern(r"(?:.*[:,]|(?: (?:the )?(?:them|caller|customer|user|guest))?(?: with)?|[客用住]户)\s*")

_OPENS = (
    r"(?:^|[,:] ?|\b(?:and|then|must|should|please|always|first|politely|next) "
    r"|[并再先应需须]|然后|主动|礼貌)"
)
_CUSTOMER = r"(?:them|(?:the )?(?:caller|customer|user|guest|client|patient|member|employee|requester))"
_KEHU = r"(?:[客用住]户|顾客|客人|患者|业主|对方|来电[人者]|员工|申请人|旅客|会员)"
_COLLEAGUE = (
    r"(?! (?:an? |the |your |their )?(?:[\w-]+ )?(?:supervisor|manager|colleague|team|vendor|engineer"
    r"|technician|lead|tier|warehouse|courier|finance|security|yourself)\b(?!'s))"
)
_DETAIL = r"(?:name|number|id|address|e-?mail|details|date of birth|reference|postcode|code|pin|reason)s?\b"
_LEAVE = r"(?:permission|consent|agreement|authori[sz]ation|go-ahead)"
_ASKS = pattern(
    rf"{_OPENS}(?:(?:ask|[ie]nquire|find out){_COLLEAGUE}\b|(?:prompt|have) {_CUSTOMER} "
    rf"|(?:confirm|check|verify|clarify|agree)\b.*\bwith {_CUSTOMER}\b"
    rf"|(?:request|collect|get|obtain|take|gather|seek) (?:(?:[\w'-]+ ){{0,4}}(?:{_DETAIL}|{_LEAVE})"
    rf"(?!.*\b(?:from|in) (?!{_CUSTOMER}))|.*\bfrom {_CUSTOMER}\b|(?:that )?{_CUSTOMER}\b)"
    r"|(?:询问|问清|问明|追问|请问)(?!主管|经理|上级|同事|仓库|厂[家商])"
    rf"|(?:请|让|要求|问|征询){_KEHU}|请\w{{0,4}}(?:提供|出示|告知|描述)|索[要取]"
    rf"|[向与和跟同]{_KEHU}\w{{0,2}}(?:确认|核实|核对|了解|询问|索[要取]|收集)"
    rf"|(?:征得|征求|取得|获得|获取)(?!主管|经理|上级|领导)\w{{0,6}}(?:同意|授权|许可|意见)|确认{_KEHU}是否)"
)
_FOR_CONSENT = pattern(
    rf"(?<!have )(?<!has )\b{_LEAVE}\b(?! (?:code|number|form|letter|level|error))"
    r"|\bfor (?:their )?(?:approval|confirmation to)\b"
    r"|\b(?:to|they|customer|caller|user|guest|patient) (?:agrees?|accepts?|approve|authori[sz]e|consents)\b"
    r"|\b(?:happy|willing|ok|okay) (?:to|for|with)\b|\bgo ahead\b|\b(?:if|whether) (?:we|you) (?:may|can)\b"
    r"|\b(?:wants?|wish(?:es)?|would like) (?:us |you )?to (?:proceed|continue|pay|cancel|book)\b"
    r"|(?<![有已])(?:同意(?!书)|授权(?![码书])|许可(?!证))|愿意|是否(?:接受|继续|确认)"
)
_WANTS_A_REPLY = pattern(r"\?|\bplease (?:tell|give|provide|confirm|read|spell)\b|请您?(?:提供|告诉|问|确认)")


@dataclass(frozen=True)
class Speech:
    words: str
    asks: bool
    for_consent: bool


def speech_of(actions: list[str]) -> Speech | None:
    """None for a step that is done in silence."""
    quoted = [(action, action[start:end].strip()) for action in actions for start, end in _quotes(action)]
    if quoted:
        words = _joined([quote for _, quote in quoted])
        asks = any(_WANTS_A_REPLY.search(narrowed(quote)) or _asks(action) for action, quote in quoted)
        is_told_to = any(_FOR_CONSENT.search(masked(action)) for action, _ in quoted)
        return Speech(words, asks, asks and (is_told_to or question_kind(words) == "consent"))
    asking = list(islice(filter(_asks, actions), _MOST_SENTENCES))
    return Speech(_joined(asking), True, any(map(_FOR_CONSENT.search, asking))) if asking else None


def masked(text: str) -> str:
    """Narrowed, with the words to say blanked out, since they are no instruction. Places are kept."""
    plain = narrowed(text)
    for start, end in _quotes(text):
        plain = plain[:start] + "_" * (end - start) + plain[end:]
    return plain


def ends_of_spoken_sentences(text: str) -> list[int]:
    """The places after each quote whose own full stop also ends the sentence around it."""
    return [
        end + 1
        for _, end in _quotes(text)
        if text[end - 1] in ".?!。？！" and re.match(r" +[A-Z]| *[\u4e00-\u9fff]", text[end + 1 :])
    ]


def _asks(action: str) -> bool:
    return action.endswith(("?", "？")) or bool(_ASKS.search(masked(action)[:300]))


def _quotes(text: str) -> Iterator[tuple[int, int]]:
    plain = narrowed(text)
    for quote in _QUOTE.finditer(plain):
        is_a_sentence = quote[0][-2] in ".?!"
        verb = _SPEAKS.search(plain, max(quote.start() - 80, 0), quote.start())
        if verb and not _NAMES_A_THING.search(verb["between"]):
            is_spoken = is_a_sentence or bool(_LEADS_UP.fullmatch(verb["between"]))
            is_spoken &= not _FORBIDS.search(plain[: verb.start()][-9:])
        else:
            is_spoken = is_a_sentence and quote[0] == plain
        if is_spoken:
            yield quote.start() + 1, quote.end() - 1


def _joined(sentences: list[str]) -> str:
    text = ""
    for sentence in sentences:
        is_chinese = text[-1:] > "\u2e80"
        if text and text[-1] not in ".?!。？！":
            text += "。" if is_chinese else "."
        text += (" " if text and not is_chinese else "") + sentence[:1].upper() + sentence[1:]
    return text
