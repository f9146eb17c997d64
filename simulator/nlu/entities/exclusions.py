"""Negation and self-correction of values: the mentions that a message rules out, and those it settles on."""

import re
from dataclasses import dataclass
from itertools import pairwise

from designer.text.normalize import any_of
from simulator.nlu.entities.cues import Cues
from simulator.nlu.entities.span import CLAUSE_BREAK, Mention

_ARTICLES = r"(?: (?:the|a|an|my|on|at|for|in|any|that|this|of|from|with|by))* ?(?:[这那]?[个件只双])?的?$"
_FEW_WORDS = r"(?:[ '][\w']+){0,5}? ?$"
_NOT = r"(?:not|never|(?:do|does|did|is|are|was|wo|ca|would|could|have)n'?t|cannot|no longer)"
_BE = r"(?:'s|'re| is| are| was| were| would be| will be| seems| sounds| looks)"

# Words before a mention, and words after it, for each ground on which it may be ruled out.
_EXCEPT = re.compile(
    any_of(
        r"except(?:ing)?|(?:apart|aside) from|other than|besides|excluding|minus|save for|bar"
        r"|with the exception"
        r"|(?:any|every|all|nothing|whenever)\w*(?: \w+){0,3},? but|leav(?:e|ing) out",
        "除了?|除[去开掉]|不包括",
    )
    + _ARTICLES
)
_EXCEPT_AFTER = re.compile(r"除外|[以之]外| (?:excepted|excluded)")
_AS_WELL = re.compile(r"[^.;]*?(?:\b(?:too|also|as well)\b|也[要退想加得]|还[有要想])")
_NOT_THIS = re.compile(
    any_of(
        r"(?<!why )(?<!if )not|instead of|rather than|without|neither|nor|(?:is|was)n'?t(?: it)?(?<! it)"
        r"|(?:didn'?t|did not|never) (?:say|said|mean)|forget(?: about)?|scratch|rule out|skip|avoid"
        r"|(?:change|move|switch)\b.* from",
        r"(?<!是)不是|(?<!要)不要|(?<!用)不用|不想要?|不加|别[用选是]|不选|没说|不需要",
    )
    + _ARTICLES
)
_NOT_THIS_AFTER = re.compile(rf"{_BE} (?:wrong|a mistake|a typo|incorrect)|.?(?:不对|错了|[改换](?![签货]))")
_UNWANTED = re.compile(
    rf"(?:\b{_NOT} (?:really |even |think i )?(?:want|need|like|fancy|have|use|do|make|afford|keen"
    rf"|interested|a fan"
    rf"|into|pick|choose|go|take|pay|send|eat)(?: to \w+)?|\b(?:hate|dislike|allergic to|no more|hold the)"
    rf"|不喜欢|不[吃能会爱]用?|(?<!有)没有?|讨厌|[别不]放){_ARTICLES}"
)
_HEDGE_ZH = (
    "(?:我们?|都|也|是|就|可能|恐怕|肯定|真的?|[上中下]午|[早晚]上|的话|那[天个]|有点儿?|比较|实在|还|要|得"
    "|已经|好像| )*"
)
_UNSUITABLE = re.compile(
    r"(?: (?:morning|afternoon|evening|night|one|plan|option|really|just|probably|definitely|both|all))*"
    rf"(?:(?:{_BE}(?:n'?t| not| no\b)|(?: does| do| wo| would| will| ca| can| could)(?:n'?t| ?not)"
    rf"| not(?= \w))"
    r"(?! (?:a |be a )?(?:problem|bad|issue|bother|hurt|too|sure|\x00))(?! (?:the |a |on |at )?$)| no good"
    rf"|{_BE}?(?: (?:a bit|a little|way|far|really|very|pretty|quite|also|much|all|fully))* (?:too \w+|bad"
    r"|impossible|difficult|tough|tricky|hard|awkward|inconvenient|terrible|awful|a problem|a no|overkill"
    r"|(?:a|my) (?:busy|bad) day"
    r"|pricey|more than (?:i|we) need)\b"
    rf"|{_BE} (?:out|off|full|booked|taken|busy|packed)\b| clash| conflict)"
    rf"|{_HEDGE_ZH}(?:不太?(?:行|可以|方便|合适|成|好(?!意思)|够|考虑|喜欢|能)|不[要用]了|太.{{1,2}}了"
    rf"|太[早晚贵多少远大小]|算了|免了|够呛|悬)"
)
_FAULT = re.compile(
    r"(?:'s| is| are| was|n't| not| won't| will)+ (?:\w+ing\b|start|turn|load|print|connect|open)"
)
_CANNOT = (
    r"\b(?:can'?t|can ?not|couldn'?t|won'?t|will not|unable|(?:'m|im|'re|am|are) not|aren'?t|don'?t (?:think"
    r"|have time)"
    r"|not (?:free|available|around|possible|good|able)|no (?:time|way|good)|busy|unavailable|tied up"
    r"|booked up"
    r"|impossible)(?! (?:wait|sure|fussy|picky|certain|busy|working|doing|away))"
)
_CANNOT_ZH = (
    "(?<!有)没有?(?:空|时间)|没法|没办法|不方便|不在|(?<!能)不能|有事|有安排|很?忙|[来去到走赶]不[了及开上]"
    "|排满|满了"
)
# Being somewhere else rules a day out only in answer to “when?”. Otherwise it may be why a room is wanted.
_ELSEWHERE = (
    r"\b(?:away|out of (?:town|the \w+)|at (?:work|school)|(?<!not )working|(?:i|we) work|finish work"
    r"|on (?:holiday"
    r"|vacation|leave|call)"
    r"|(?:have|got)(?: an?| another)? (?:\w+ )?(?:meeting|plans|class|classes|work|exam|school|conflict"
    r"|shift)s?)\b"
)
_ELSEWHERE_ZH = "加班|出差|上班|开会|有个?[课会约]|上课|值班|考试"
_BUSY = {
    asked: (
        re.compile(rf"(?:{english}){_FEW_WORDS}|(?:{chinese})[在于]?$"),
        re.compile(
            rf"(?: (?:morning|afternoon|evening|night))?(?:[,?](?: no,?)?(?=[^,.]{{0,22}}(?:[,.;]|$)))? (?:i"
            rf"|we"
            rf"|im)\b[\w' ]{{0,12}}?"
            rf"(?:{english})(?! (?:\w+ )?(?:other|any|before|after|earlier|later))|{_HEDGE_ZH}(?:{chinese})"
        ),
    )
    for asked, english, chinese in (
        (False, _CANNOT, _CANNOT_ZH),
        (True, f"{_CANNOT}|{_ELSEWHERE}", f"{_CANNOT_ZH}|{_ELSEWHERE_ZH}"),
    )
}
# In answer to “when?”, a day in a clause that is negated is not the day.
_NEGATED = re.compile(
    rf"\b(?<!why )(?<!if )(?:{_NOT}|no chance)(?! (?:mind|care|know|matter|sure|certain|wait|fussy|picky"
    rf"|busy|working"
    r"|doing|away|a problem|you|we|i)\b)|(?<![特分个区])别.{0,3}$|(?<![想能])不[想能打].{0,4}$"
)
_ONLY = re.compile(
    any_of(r"just|only(?: (?:want|need|like|returning|to|return|send|back))*", "只[想要退]*") + _ARTICLES
)
_ONLY_THEN = re.compile(r"\b(?:until|till|til|unless|only)(?: \w+)? ?$")
_GIVE_UP = r"(?:return|send|cancel|exchang|swap|remov|refund|giv|delet|includ|go)\w*"
_KEPT = re.compile(
    rf"(?:\b(?:keep(?:ing)?|kept|h[oa][ln][dg](?:ing)? on ?to|leave|{_NOT} (?:\w+ ){{0,3}}{_GIVE_UP}"
    rf"(?: back)?"
    rf"|no need to {_GIVE_UP})(?: only| just)?|留[下着]?|保留|[不别][用想要]?(?:退|换|取消)){_ARTICLES}"
)
_KEPT_AFTER = re.compile(
    r"(?: (?:i|we)(?:'ll|'m|'d| will| am| would)?(?: (?:want|like|going) to| rather)? keep| (?:can "
    r"|will )?stays?"
    rf"|{_BE} (?:staying|a keeper)|(?:{_BE}| (?:i|we)(?:'m| am)?)? ?{_NOT} (?:\w+ ){{0,2}}{_GIVE_UP})"
    rf"|{_HEDGE_ZH}(?:自己|先|想|打算)*(?:留|保留|不[用想要]?(?:退|换|取消)|别(?:[退动]|取消))"
)
_LIKED = re.compile(
    rf"(?:(?<!n't )(?<!not )(?<!dont )(?<!'d )(?<!would )\b(?:like|love|happy with)|\bno (?:problem"
    rf"|issue)s? with"
    rf"|\bnothing wrong with|(?<!不)喜欢){_ARTICLES}"
)
_LIKED_AFTER = re.compile(
    rf"{_BE}(?: (?:just|all|really|totally|perfectly|absolutely))? (?:fine|ok|okay|good|great|perfect"
    rf"|alright|lovely|nice)"
    r"|(?: fits?| works?)\b(?! (?:badly|poorly))| (?:i|we)(?: like| love|'m happy| am happy)\b"
    rf"|{_HEDGE_ZH}[挺很蛮]?(?:没有?(?:问题|毛病|事)|好的?$|不错|合适|合身|可以$|喜欢|满意)"
)
_SETTLED = re.compile(
    any_of(
        r"so|then|(?:how|what) about|let'?s (?:say|do|try|go with|go for)|make (?:it|that)|prefer"
        r"|(?<!not )rather"
        r"|i'll (?:take|go with|say|give it)|i'd say|go with|just|only|(?:can|could) (?:do|make|come)",
        "那就?|就|还是|所以|改[成到为]?|换成?|只[能要有退]?",
    )
    + _ARTICLES
)
_SETTLED_AFTER = re.compile(
    rf",? (?:then|instead|please|it is|works|suits)\b|{_BE} (?:fine|good|great|better|best|ok|okay|perfect)"
    r"| i(?:'m| am) free|[吧就]|我?(?:可以|有空|方便|行|好了|比较好|更好)"
)
_REPAIR = re.compile(
    r"[^,.]{0,12}?\W*(?:(?:"
    + any_of(
        r"no|sorry|wait|oops|oh|i meant?|actually|rather|make (?:it|that)|scratch that|my bad",
        "不对|不是|哦|啊|[说打写]错了|我是说|应该|不|算了|还是",
    )
    + r")\W*)+(?:the |on |at |for |是)?"
)
_AND = re.compile(r",? ?(?:and|or|nor|&|/|[和跟与及]|或者?|还有) ?(?:(?:the|my|an?|on|at) )*")
_AT = re.compile(r" ?(?:morning |afternoon |evening )?(?:at |on |around |的)?")
_OWN_VERB = re.compile(r"'s| (?:is|was|does|goes|fits|works|can|stays)\b")
_LEADS_ON = re.compile(r"\b(?:on|at|do|make|for|the)\s*$")


@dataclass(frozen=True)
class Series:
    """Mentions that stand or fall together, as in “Monday or Tuesday”, with their own words on each side."""

    members: list[Mention]
    before: str
    after: str
    # The same, across the ends of clauses.
    all_before: str
    all_after: str

    @property
    def is_excepted(self) -> bool:
        return bool(_EXCEPT.search(self.all_before) or _EXCEPT_AFTER.match(self.after))


def ruled_out(text: str, mentions: list[Mention], cues: dict[str, Cues], asks_when: bool) -> list[Mention]:
    """The mentions in folded text that are negated, excepted or corrected."""
    every = _series(text, [mention for mention in mentions if mention.kind != "flag"])
    dropped: list[Mention] = []
    for series in every:
        rivals = [m for other in every if other is not series for m in other.members]
        is_out = _is_out(series, rivals, cues, asks_when)
        if series.is_excepted and not _AS_WELL.match(text, series.members[-1].end):
            # An exception to what is turned down is wanted: “I can't do any day but Friday”.
            is_out = not _turns_down_the_rest(text, series)
        dropped += series.members if is_out else []
    dropped += _besides_the_only(every, dropped, cues)
    for first, second in pairwise(mentions):
        alike = first.kind == second.kind or (first.is_numeric and second.is_numeric)
        if alike and first.owners.keys() == second.owners.keys() and second not in dropped:
            dropped += [first] if _REPAIR.fullmatch(text, first.end, second.start) else []
    return dropped


def is_settled_on(text: str, mention: Mention) -> bool:
    """Whether the words beside it make it the conclusion: “so Tuesday”, “Tuesday then”, “周二吧”."""
    before = text[max(0, mention.start - 30) : mention.start]
    return bool(_SETTLED.search(before) or _SETTLED_AFTER.match(text, mention.end))


def _besides_the_only(every: list[Series], dropped: list[Mention], cues: dict[str, Cues]) -> list[Mention]:
    """The list items that “just the mug” leaves out, whatever is said of them."""
    items = [s for s in every if any(cues[name].takes_several for name in s.members[0].owners)]
    live = [series for series in items if series.members[0] not in dropped]
    only = [series for series in live if _ONLY.search(series.before) or series.after == " only"]
    if len(only) != 1 or re.search(r"\bnot just the $", only[0].before) or _AS_WELL.match(only[0].all_after):
        return []
    owners = only[0].members[0].owners.keys()
    others = (series for series in live if series is not only[0] and not _AS_WELL.match(series.after))
    return [mention for series in others for mention in series.members if mention.owners.keys() & owners]


def _turns_down_the_rest(text: str, series: Series) -> bool:
    before = re.split(r"[,.;!?]", text[: series.members[0].start].rstrip(", "))[-1]
    after = text[series.members[-1].end :]
    in_english = re.search(rf"{_CANNOT}|\b(?:nothing|none|no day|keep\w*|{_NOT} (?:want|need|do))\b", before)
    is_content = series.members[0].kind == "option" and re.search(
        r"\b(?:is|are|was) (?:fine|ok|good)\b", before
    )
    return bool(in_english or is_content or re.match(rf"[^.;]*都(?:{_CANNOT_ZH}|不[行退]|留|没问题)", after))


def _is_out(series: Series, rivals: list[Mention], cues: dict[str, Cues], asks_when: bool) -> bool:
    first, before, after = series.members[0], series.before, series.after
    owners = [cues[name] for name in first.owners]
    is_given_up = any(owner.gives_up for owner in owners)
    is_item = any(owner.takes_several for owner in owners)
    if _NOT_THIS_AFTER.match(after) and not (is_item and is_given_up):
        return True
    # What is to be returned or reported is named by what is wrong with it.
    complains = is_given_up and re.search(r"(?:不想?要|不需要|不用).{0,2}$", before)
    if (_NOT_THIS.search(series.all_before) and not complains) or (is_item and before.endswith("no ")):
        return True
    has_rival = any(rival.owners.keys() & first.owners.keys() for rival in rivals)
    is_kept = _KEPT.search(before) or _KEPT_AFTER.match(after)
    if is_kept and (is_given_up or (has_rival and is_item)) and not any(o.asks_what_stays for o in owners):
        return True
    if is_given_up:
        return bool((is_item or has_rival) and (_LIKED.search(before) or _LIKED_AFTER.match(after)))
    if first.kind == "code":
        return False
    if first.kind in ("date", "time", "datetime"):
        if _ONLY_THEN.search(before):
            return False
        busy, busy_after = _BUSY[asks_when]
        if (
            (asks_when and _NEGATED.search(before))
            or busy.search(before)
            or busy_after.match(after or series.all_after)
        ):
            return True
    if first.is_numeric and not any(rival.is_numeric for rival in rivals):
        # “My $40 hasn't come” and “I don't have my $40” are still about $40.
        return bool(
            re.search(r"(?:can'?t|cannot) (?:do|make|afford) $|don'?t (?:want|need) $", before)
        ) or bool(re.match(rf"{_BE} (?:\w+ )?(?:too |not enough)|.?(?:太[多少贵]|不行|不够)", after))
    # “The printer isn't working” names the printer, unless something else is named in its place.
    is_a_fault = first.kind == "option" and not has_rival and _FAULT.match(after)
    return bool(_UNWANTED.search(before) or (_UNSUITABLE.match(after) and not is_a_fault))


def _series(text: str, mentions: list[Mention]) -> list[Series]:
    groups: list[list[Mention]] = []
    for place, mention in enumerate(mentions):
        if groups and _goes_on(text, groups[-1][-1], mentions[place:]):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    edges = [0, *(edge for group in groups for edge in (group[0].start, group[-1].end)), len(text)]
    gaps = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    sides = [_shared_out(gap, 0 < place < len(groups)) for place, gap in enumerate(gaps)]
    return [
        Series(
            group,
            sides[place][1][-80:],
            sides[place + 1][0],
            text[: group[0].start][-80:],
            _own(gaps, place + 1),
        )
        for place, group in enumerate(groups)
    ]


def _own(gaps: list[str], place: int) -> str:
    """A gap without the clause that leads on to the next series."""
    is_last = place == len(gaps) - 1
    return gaps[place] if is_last else gaps[place].removesuffix(CLAUSE_BREAK.split(gaps[place])[-1])


def _shared_out(gap: str, is_between: bool) -> tuple[str, str]:
    """The words of a gap that belong to the series before it, and those that belong to the one after it."""
    parts = CLAUSE_BREAK.split(gap)
    if len(parts) > 1 or not is_between:
        return parts[0], parts[-1]
    if verb := re.search(r"\band (?=\w)", gap):
        return gap[: verb.start()], gap[verb.end() :]
    is_busy = _BUSY[True][1].match(gap) and not _LEADS_ON.search(gap)
    is_trail = is_busy or any(words.match(gap) for words in (_UNSUITABLE, _KEPT_AFTER, _LIKED_AFTER))
    if is_trail and not (_NOT_THIS.search(gap) or re.fullmatch("留下?|保留|不退", gap)):
        return gap, ""
    return ("", gap) if is_trail or _NOT_THIS.search(gap) or _LEADS_ON.search(gap) else (gap, gap)


def _goes_on(text: str, last: Mention, ahead: list[Mention]) -> bool:
    mention, gap = ahead[0], text[last.end : ahead[0].start]
    if {last.kind, mention.kind} == {"date", "time"}:
        return _AT.fullmatch(gap) is not None
    if last.kind != mention.kind:
        return False
    if _AND.fullmatch(gap):
        return "and" not in gap or not _OWN_VERB.match(text, mention.end)
    if gap not in ("", ",", ", ", ", the "):
        return False
    # A comma alone sets two things against each other: “not Monday, Tuesday”.
    is_listed = (
        len(ahead) > 1 and _goes_on(text, mention, ahead[1:]) and not text.endswith("not ", 0, last.start)
    )
    return (
        is_listed or text.startswith("都", mention.end) or (not gap and text.endswith("除了", 0, last.start))
    )
