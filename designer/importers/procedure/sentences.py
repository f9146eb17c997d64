"""Parses one sentence of a procedure into a condition, an action and a jump."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Literal

from designer.importers.endings import HANDS_OVER, refuses
from designer.importers.procedure.lines import LETTER, NUMBER, PATH, narrowed, number_of, pattern
from designer.importers.procedure.speech import ends_of_spoken_sentences, masked

Way = Literal["step", "path", "title", "next", "previous", "same", "start", "end", "escalate"]


# These characters are words of their own, but also parts of longer ones, such as 申请, 规则 and 就近.
_ZE = r"(?<![规原准否细守法总通附])则"
_QING = r"(?<![申邀聘提报宴恳])请(?![假求示教])"
_JIU = r"(?<![成迁将造])就(?![近诊医餐业位绪地职读座寝此是])"
_BING = r"(?<![合吞兼一归])并(?![发行列购入])且?"
_RU = r"如(?![下何实期上图同此约数常意:：])"

_IF_WORDS = (
    r"(?:(?:only )?if(?: and only if)?|in (?:the )?(?:case|event)s?(?: of| that| where)?|provided(?: that)?"
    r"|(?:as|so) long as)\s+"
)
_ZH_IF = rf"(?:如果|假如|假设|倘若|如若|要是|万一|除非|若(?!干)是?|{_RU})(?:遇到|遇)?"
_BREAK = pattern(
    r"(?<=[。！？；])|(?<=[.!?;])(?<!e\.g\.)(?<!i\.e\.)(?<!etc\.)(?<!\bno\.)\s+|(?<=no\.)\s+(?=[a-z])"
    r"|[,，]\s*(?=(?:otherwise|else|(?:but |and )?if (?:not|no))\s*[,:]|(?:otherwise|else) (?!in |it )"
    rf"|(?:but|and) if\b|如果|若(?!干)|{_RU}[遇有需无未不仍])|(?=否则)"
)
# A title, and then a condition: “Test: if it fails, …”.
_TITLED_IF = pattern(rf"([^,，:：]{{1,40}}?)(?:[:：]| [-–—])\s*((?:{_IF_WORDS}|{_ZH_IF}).*[,，则].*)")
_MASKS = ("__", '_"', "_'", "_」", "_』")
_MOST_CASES = 8
_LONGEST_PARTED = 300
_AFTER_A_TITLE = pattern(r"(?:[:,](?![\d/])| [-–—] |--)\s*(?![且或并])")
_MARKS_A_CASE = pattern(rf"^(?:{_IF_WORDS}|{_ZH_IF})|[^,]{_ZE}")
_ONLY_A_STATE = pattern(r"^(?:not?\b|un|still\b|[未不没无仍已])")
_OTHERWISE = pattern(
    r"(?:otherwise|else|(?:but |and )?if not(?=\s*[,:]| go| then)|(?:in|for) all other cases|failing that)\b"
    r"[\s,:]*|(?:否则|不然|反之|其[他余]情况)(?:的话)?[\s,:]*"
)
_IF = pattern(
    rf"(?:but |and )?{_IF_WORDS}(?!(?:details|notes)\b)|(?=unless )|should (?=[^?]*$)"
    rf"|on (?=\w*(?:failure|error))|{_ZH_IF}|遇到?(?=.*,)|在(?=[^,]*情况下)"
)
# These state a condition, or only a time: “When the printer restarts, …”.
_WHEN = pattern(
    r"(?:when(?:ever)?|where|for|(?:up)?on)\s+(?=.*[,:])|(?:一旦|对于|凡是?|当(?![天日面场前即班地]))(?=.*,)"
    r"|(?=[^,]+(?:时|的|的话|者),)"
    r"|(?=after \w+ (?:\w+ )?(?:attempts|tries|failures),)"
)
_TROUBLE = pattern(
    r"\b(?:not|no|cannot|unable|still|fail\w*|errors?|wrong|missing|expired?|invalid|locked|persists?"
    r"|refus\w+|declin\w+|exceeds?|vip|attempts|tries)\b|n't\b|[不未没无仍]|失败|异常|错误|超[过时出]|过期|的话"
)
_ANSWER = pattern(r"(yes|no|是|否)\s*(?::|→|-+>|=>|[-–—] |,)\s*")
_THEN = pattern(rf",?\s*(?<!and )\bthen\b,?|,?{_ZE}|,?那么|:(?![\d/])|→|-+>|=>")
_COMMA = pattern(r",(?!\d|\s*or\b|[^,]{1,30}, or\b|或|且|并且)(?![^()]*\))")
_TRAILING_IF = pattern(
    r"(?<!check)(?<!\bsee)(?<!\bask)(?<!confirm)(?<!verify)(?<!\beven)[, ]\s*\(?"
    rf"(?:{_IF_WORDS}|(?:only )?when(?:ever)?\s+(?!done|finished|ready|complete)|where\s+"
    rf"|as (?=needed|required|necessary)|should (?=the|it|they|this)|(?=unless ))|\({_ZH_IF}"
)
# A case with no “if”: “Resolved → close the ticket”, “住户满意则关闭工单”.
_CASE = pattern(rf"([^,:]{{1,40}}?)\s*(?:(,?{_ZE})|:|→|-+>|=>)\s*(.+)")
_NO_CASE = pattern(
    r"(?:notes?|next(?: step)?|then|action|result|finally|tip|注意?|备注|说明|下一步|操作|结果)$"
    r"|say|ask|script|话术"
)
_ONLY_SOME = pattern(r"\b(?:unresolved|unsolved|persistent|remaining|complex)\b(?: \w+s\b)?|必要时")

_VERB = (
    r"(?:\b(?:go(?:es)?|proceeds?|continues?|skip|jump|moves?|returns?|loop|advance|revert|resume"
    r"|(?:start|begin|try) (?:again|over)|restart(?= (?:at|from|with))|pick up)"
    r"(?: (?:back|on|ahead|straight|directly))?(?: (?:to|with|at|from))?"
    r"|\b(?:repeat|re-?do|retry|re-?run|restart|start|begin)(?: the (?:process|procedure|steps|checks))?"
    r"(?: again)?(?: starting)? (?:from|at)|\b(?:back to|goto|repeat|re-?do|retry|re-?run|follow|see)"
    r"|(?:流程)?(?:重新|直接|再次?)?(?:重做|重试|重回|跳转|跳|转|返回|退回|回|进入|前往|继续|执行|重复|进行|按照?|参见)"
    r"(?:到|至|入|回|执行)?"
    r"|→|-+>)"
)
_GO = rf"(?:(?:\bthe (?:process|flow|procedure) )?{_VERB}|^)\s*"
_CLAUSE = (
    r"(?:^|(?<=[,:])|\b(?:and|then|must|should|please|only|always|immediately)\b"
    rf"|{_ZE}|{_BING}|{_JIU}|{_QING}|(?<![售稍])后|直接|立即|及时|应当?|需要?|必?须|(?<=时))\s*"
)
_WAYS: list[tuple[Way, re.Pattern[str]]] = [
    (
        "step",
        pattern(
            rf"(?:重新|再)?[从自]\s*(?:步骤|第)\s*({NUMBER})\s*(?:步骤?)?起?(?:重新|再次?|开始|继续|重[做来试复])"
        ),
    ),
    ("step", pattern(rf"\b(?:do|perform|try|run) step ({NUMBER}) again")),
    (
        "step",
        pattern(
            rf"{_GO}(?:steps?\s*#?|步骤\s*|第\s*(?={NUMBER}\s*(?:步|[-~至到]第?{NUMBER}步|[条项]\W*$)))"
            rf"({NUMBER})(?:\s*[步条项]骤?)?"
        ),
    ),
    ("step", pattern(rf"{_GO}(?:step |步骤\s*)\(?({LETTER})\b\)?")),
    ("path", pattern(rf"{_GO}{PATH}\s*({NUMBER}|[a-z]\b)")),
    (
        "step",
        pattern(
            rf"(?:\b(?:go|return|skip|proceed) (?:back )?to|转到|转至|回到|返回|跳到)\s*"
            rf"[#(]?({NUMBER})\W*$"
        ),
    ),
    (
        "next",
        pattern(
            rf"{_GO}(?:the next step|下一步)"
            r"|^(?:continue|proceed|carry on|skip(?: it| this(?: step)?)?|继续|跳过)\W*$"
        ),
    ),
    ("previous", pattern(rf"{_GO}(?:the (?:previous|last) step|上一步)")),
    ("same", pattern(rf"{_VERB}\s*(?:this step|本步骤?|此步骤?)\W*$")),
    ("start", pattern(rf"{_GO}(?:the (?:start|beginning|top|first step)|开头)\W*$")),
    ("start", pattern(r"\bstart (?:again|over)\W*$|从头再?(?:重新)?(?:开始|来)$|重新开始$")),
    ("escalate", pattern(rf"{_CLAUSE}(?!escalat(?:ion|ing|ed)|(?:connect|put|transferr)ing){HANDS_OVER}.*")),
    ("escalate", pattern(rf"{_CLAUSE}(?:升级|上报)\W*$")),
    (
        "end",
        pattern(
            rf"{_CLAUSE}(?:(?:go to (?:the )?end|end|stop|finish|done|hang up)(?: here)?"
            r"|(?:end|close|finish|terminate) (?:the )?"
            r"(?:call|chat|conversation|case|ticket|procedure|process)"
            r"|(?:流程|对话|通话)?(?:结束|终止)(?:本次)?(?:流程|对话|通话|会话|服务)?|挂机|挂断电话)\W*$"
        ),
    ),
]
_AGAIN = pattern(
    r"(?:(?:ask|try)(?: for it| them)? (?:again|once more)|re-?ask|retry|repeat(?: the question)?"
    r"|(?:重新|再次)询问|再[问试]一[次遍]|重试)(?:\s*\(.*\)|,? (?:up to|at most) \w+ times|,最多.{1,2}次)?$"
)
_UNTIL = pattern(r"\buntil .+|直[到至].+")
_AND_THEN = pattern(r"[\s,]*(?:(?:and|then|please|finally)\b|[并再后]|然后|之后|随后|最后)")
_HANDOVER = pattern(rf"(?!escalat(?:ion|ing|ed)){HANDS_OVER}")
_GO_TO_A_TITLE = pattern(rf"(?:\bthe (?:process|flow|procedure) )?{_VERB}\s*")
_QUOTED = pattern(r"(?:the )?(?:step |section |步骤)?[\"'「『【《\[]([^\"'」』】》\]]+)[\"'」』】》\]]")
_CALLED_A_STEP = pattern(r"\s*(?:step|section|步骤|环节)")
_NEGATION = pattern(r"(?:\bnot|n't|\bnever|\bno need to|不要|不得|不能|无需|无须|不必|不|无)\s*$")
_LOOSE_END = pattern(
    r"(?:[\s,，;；:：.。→]|\b(?:and|then|please|you must|you should|you)\b"
    rf"|然后|之后|(?<![售稍最前以])后|{_BING}|{_ZE}|{_JIU}|{_QING}|直接)+$"
)
_LOOSE_START = pattern(rf"(?:[\s,，:：]|then\b|则|{_JIU}|那么)*")
_CONDITION_END = pattern(r"(?:的?情况下|的话|(?<![目])的|(?<![小超及按准同暂临])时)$")
_COMES_BACK = pattern(r".*\bfirst\W*$")
MENTIONS_A_PLACE = pattern(rf"(?:\bstep|\bpath|步骤)\s*\d|第\s*{NUMBER}\s*步")
GOES_SOMEWHERE = pattern(r"(?:go|proceed|skip|jump) (?:back )?to\b|转到|转至|回到|跳到|跳转")

# “Escalate if:”, “If any of these apply, escalate:” and “以下情况转人工：” announce a list of cases.
_THESE = r"(?:(?:any|one|either) of )?(?:the following|these|the below)\b[^,:]{0,30}"
_LEAD_INS = [
    pattern(
        rf"(?P<do>[^:]+?),? (?:only )?(?:(?:if|when|whenever|where|in case of)(?: {_THESE})?"
        rf"|(?:in|for|under) {_THESE})\s*(?::|$)"
    ),
    pattern(rf"(?:if|when|in|for) {_THESE}, (?P<do>[^:]+)(?::|$)"),
    pattern(
        r"[^:,]{0,8}(?:以下|下列|如下)\w{0,3}?(?:情况|情形|条件|问题)"
        r"(?:之一)?[的时下]?,?(?P<do>[^:]+)(?::|$)"
    ),
    pattern(r"(?:when|reasons?|criteria) (?:to|for) (?P<do>[^:]+?)\??(?::|$)"),
    pattern(r"(?P<do>escalation) (?:criteria|triggers?|conditions?|rules?)\s*(?::|$)"),
    pattern(r"(?:何时|什么情况下?)(?P<do>[^:]+?)\??(?::|$)"),
    pattern(r"(?P<do>[^:,]+?)的?(?:条件|情形|情况|标准)(?:如下)?(?::|$)"),
]


@dataclass(frozen=True)
class Jump:
    way: Way
    target: str
    words: str


@dataclass(frozen=True)
class Sentence:
    # None when there is no condition, and empty for “otherwise”.
    condition: str | None
    action: str
    jump: Jump | None

    @property
    def settles(self) -> bool:
        """Whether it leads somewhere or turns the customer down."""
        return bool(self.jump) or refuses(self.action)


@dataclass(frozen=True)
class LeadIn:
    """What to do in any of several cases. With no `cases`, they are on the next lines."""

    does: Sentence
    cases: list[str]


def sentences_of(text: str) -> list[str]:
    plain = masked(text)
    breaks = [found.span() for found in _BREAK.finditer(text) if plain[found.start() - 1 :][:2] not in _MASKS]
    edges = sorted([(0, 0), *breaks, *((end, end) for end in ends_of_spoken_sentences(text))])
    spans = pairwise([*edges, (len(text), 0)])
    pieces = [text[start:end].strip() for (_, start), (end, _) in spans if re.search(r"\w", text[start:end])]
    titled = _TITLED_IF.fullmatch(pieces[0]) if pieces else None
    if titled and not _is_a_condition(titled[1]) and "_" not in plain[: titled.end(1)]:
        pieces[:1] = titled.groups()
    cases = [case for piece in pieces for case in _cases_in(piece)]
    return [part for case, after in pairwise([*cases, ""]) for part in _without_its_title(case, after)]


def _is_a_condition(words: str) -> bool:
    plain = narrowed(words)
    return bool(_IF.match(plain) or _OTHERWISE.match(plain) or _ANSWER.match(f"{plain}:"))


def _cases_in(text: str, most: int = _MOST_CASES) -> list[str]:
    """Parts “已解决则转第4步，未解决则转第3步” and “If paid go to step 4, if unpaid go to step 3”."""
    plain = masked(text)
    for comma in islice(_COMMA.finditer(plain), most if len(text) < _LONGEST_PARTED else 0):
        before, rest = text[: comma.start()], text[comma.end() :].strip()
        if _AND_THEN.match(plain, comma.end()):
            continue
        left, right = _doing((), None, before), _doing((), None, rest)
        is_marked = all(_MARKS_A_CASE.search(masked(each)) for each in (before, rest))
        are_two_ways = left.jump and left.action and right.jump and right.action
        if (is_marked and (left.jump or not _IF.match(plain) or "则" in before)) or are_two_ways:
            return [before, *_cases_in(rest, most - 1)]
    return [text]


def _without_its_title(text: str, after: str) -> list[str]:
    """Parts “回访用户：已解决则转第4步” into what is done and its first case."""
    plain = masked(text)
    if _IF.match(plain) or _OTHERWISE.match(plain) or _ANSWER.match(plain) or read_lead_in(text):
        return [text]
    for mark in islice(_AFTER_A_TITLE.finditer(plain), 3 if len(text) < _LONGEST_PARTED else 0):
        title, rest = text[: mark.start()], text[mark.end() :]
        if _doing((), None, title).settles or _MARKS_A_CASE.search(plain[: mark.start()]):
            break
        case, opening = read_sentence(rest, (), in_a_list=True), plain[mark.end() :]
        is_worded = _IF.match(opening) or _ANSWER.match(opening) or re.match(rf"[^,:]+{_ZE}", opening)
        is_one_of_two = mark[0][0] != "," and _are_cases(rest, after)
        if (is_worded and case.condition and (case.settles or "则" in rest)) or is_one_of_two:
            return [title, rest]
    return [text]


def read_sentences(texts: list[str], titles: Collection[str], in_a_list: bool) -> list[Sentence]:
    """Neighbours that each lead elsewhere are cases: “Paid, go to step 4; unpaid, go to step 2”."""
    sentences = [read_sentence(text, titles, in_a_list or count > 0) for count, text in enumerate(texts)]
    for count, pair in enumerate(pairwise(texts)):
        for place in (count, count + 1) if _are_cases(*pair) else ():
            if (each := sentences[place]).condition is None:
                sentences[place] = replace(each, condition=_condition(each.action), action="")
    return sentences


def _are_cases(one: str, other: str) -> bool:
    if not (MENTIONS_A_PLACE.search(one) or MENTIONS_A_PLACE.search(other)):
        return False
    pair = {text: read_sentence(text, ()) for text in (one, other)}
    for text, each in pair.items():
        is_a_deed = not 0 < len(each.action) <= 40 or _AND_THEN.match(narrowed(text), len(each.action))
        if not each.jump or (each.condition is None and is_a_deed):
            return False
    # After an “if” that leads away, “Refund it, go to step 5” is what everyone else does.
    is_the_rest = pair[one].condition is not None and pair[other].condition is None
    return not is_the_rest or bool(_ONLY_A_STATE.match(pair[other].action))


def read_lead_in(text: str, titles: Collection[str] = ()) -> LeadIn | None:
    plain = narrowed(text)
    for found in filter(None, (lead_in.match(plain) for lead_in in _LEAD_INS)):
        words = text[found.start("do") : found.end("do")]
        does = _doing(titles, None, re.sub("(?i)^escalation$", "escalate", words))
        if does.settles:
            rest = text[found.end() :]
            cases = re.split(r"[;；]" if re.search("[;；].", rest) else r"、|,? or (?=the |they |it )", rest)
            return LeadIn(does, [case for each in cases if (case := as_a_case(each))])
    return None


def as_a_case(text: str) -> str:
    """An item of a list of conditions, without the words that join it to the others."""
    joints = rf"^\s*(?:or |and |或者?)?(?:{_IF_WORDS}|when |[(（]\d[)）])?|[,;] (?:or|and)\s*$"
    return _condition(re.sub(joints, "", text, flags=re.IGNORECASE))


def read_sentence(text: str, titles: Collection[str], in_a_list: bool = False) -> Sentence:
    plain = masked(text)
    if (otherwise := _OTHERWISE.match(plain)) and _IF.match(plain, otherwise.end()):
        text, plain = text[otherwise.end() :], plain[otherwise.end() :]
    elif otherwise:
        return _doing(titles, "", text[otherwise.end() :])
    if answer := _ANSWER.match(plain):
        return _doing(titles, answer[1], text[answer.end() :])
    if opening := _IF.match(plain):
        rest = text[opening.end() :]
        return _conditional(titles, rest.replace(" be ", " is ", 1) if "hould" in opening[0] else rest)
    if opening := _WHEN.match(plain):
        timed = _conditional(titles, text[opening.end() :])
        is_exception = (timed.jump and timed.jump.way == "escalate") or refuses(timed.action)
        if is_exception or _TROUBLE.search(plain[: opening.end() + len(timed.condition or "") + 2]):
            return timed
    for late in list(_TRAILING_IF.finditer(plain))[:3]:
        if (early := _doing(titles, None, text[: late.start()])).settles:
            condition = text[late.end() :]
            if "(" in late[0]:
                condition = re.split("[)）]", condition)[0]
            return Sentence(_condition(condition), early.action, early.jump)
    if (case := _CASE.match(plain)) and not _NO_CASE.match(case[1]):
        then = _doing(titles, _condition(text[: case.end(1)]), text[case.start(3) :])
        if case[2] or (in_a_list and then.settles):
            return then
    whole = _doing(titles, None, text)
    if (
        whole.jump
        and whole.jump.way not in ("end", "escalate")
        and (until := _UNTIL.search(whole.jump.words))
    ):
        return replace(whole, condition=until[0])
    if whole.jump and _CONDITION_END.search(whole.action):
        return Sentence(
            _condition(whole.action) if whole.action != "必要时" else whole.action, "", whole.jump
        )
    if whole.jump and whole.jump.way == "escalate" and (some := _ONLY_SOME.search(whole.jump.words)):
        return Sentence(some[0], whole.action, whole.jump)
    return whole


def _conditional(titles: Collection[str], text: str) -> Sentence:
    """Reads what follows an “if”."""
    plain = masked(text)
    then, comma = _THEN.search(plain.rstrip(":")), _COMMA.search(plain)
    # In “If it fails, restart it, then test again”, the condition ends at the comma.
    if cut := comma if comma and then and comma.end() < then.start() and plain.isascii() else then or comma:
        return _doing(titles, _condition(text[: cut.start()]), text[cut.end() :])
    if glued := re.search(rf"{_JIU}|{_QING}|(?<=的话)", plain[1:]):
        return _doing(titles, _condition(text[: glued.start() + 1]), text[glued.start() + 1 :])
    rest = _doing(titles, None, text)
    if not rest.jump and not plain.endswith(":") and (handover := _HANDOVER.search(plain, 1)):
        rest = _jumping(None, text, handover.start(), "escalate", "")
    return Sentence(_condition(rest.action if rest.jump else text), "", rest.jump)


def _doing(titles: Collection[str], condition: str | None, text: str) -> Sentence:
    text = _trimmed(text)
    plain = masked(text)
    if _COMES_BACK.match(plain) or plain.endswith("?"):
        return Sentence(condition, text, None)
    if condition is not None and _AGAIN.match(plain):
        return Sentence(condition, "", Jump("same", "", text))
    named = _named_by_title(titles, plain)
    if not named and condition is not None and bare(plain) in titles:
        named = 0, bare(plain)
    for way, wording in _WAYS:
        if named and way in ("escalate", "end"):
            break
        found = wording.search(plain)
        if not found or _NEGATION.search(plain[: found.start()]):
            continue
        # A bare “Step 3” is a place to go only when it is all that is said.
        if MENTIONS_A_PLACE.match(plain) and found.end() < len(plain):
            continue
        target = number_of(found[1]).lower() if wording.groups else ""
        return _jumping(condition, text, found.start(), way, target)
    if named:
        return _jumping(condition, text, named[0], "title", named[1])
    return Sentence(condition, text, None)


def _jumping(condition: str | None, text: str, start: int, way: Way, target: str) -> Sentence:
    joint = r"(?i)^(?:(?:and|then|must|should|please|only|always)\s+|并且?|请|后|应当?|需要?|必?须)"
    words = re.sub(joint, "", _trimmed(text[start:]))
    before = text[:start]
    if loose := _LOOSE_END.search(before, max(len(before) - 40, 0)):
        before = before[: loose.start()]
    return Sentence(condition, before, Jump(way, target, words))


def _named_by_title(titles: Collection[str], plain: str) -> tuple[int, str] | None:
    """Where a jump to a step's title begins, and the title. “Go to Settings” is otherwise something to do."""
    for verb in _GO_TO_A_TITLE.finditer(plain):
        if _NEGATION.search(plain[max(verb.start() - 20, 0) : verb.start()]):
            continue
        quoted = _QUOTED.match(plain, verb.end())
        title = bare(quoted[1] if quoted else plain[verb.end() : verb.end() + 200])
        if title in titles and title != bare(plain):
            return verb.start(), title
        if quoted and _CALLED_A_STEP.match(plain, quoted.end()):
            alike = [each for each in titles if title in each]
            return verb.start(), alike[0] if len(alike) == 1 else title
    return None


def bare(title: str) -> str:
    """A title without the words that only say that it is one."""
    around = (
        r"^(?:the|step|section)\b|(?:\b(?:step|section|stage)\b|\b(?:below|above)\b|步骤|环节|阶段|流程|\W)+$"
    )
    return re.sub(r"\W", "", re.sub(around, "", narrowed(title[:200]).casefold()))


def _condition(text: str) -> str:
    text = _trimmed(text)
    return _CONDITION_END.sub("", text) or text


def _trimmed(text: str) -> str:
    start = _LOOSE_START.match(text)
    return text[start.end() if start else 0 :].rstrip(" \t,，;；:：.。→")
