"""Rule-based recognition of the built-in intents: yes, no, forget it, I don't know, and small talk."""

import re
from dataclasses import dataclass

from designer.text.folding import fold
from designer.text.memo import memoised
from designer.text.negation import CORRECTION
from designer.text.normalize import any_of, clauses, one_slip_apart, spell_out, words
from simulator.kernel import BuiltInQuestion
from simulator.nlu.builtin_phrases import PHRASES

_BUILTIN = re.compile("|".join(f"({any_of(english, chinese)})" for _, english, chinese in PHRASES))
_PADDING = re.compile(
    any_of(
        r"i|am|is|it|that|this|the|a|to|for|me|you|your|so|very|much|lot|really|just|please|then|now|and|all"
        r"|again|there|help|well|actually|honestly|have|with|do|too|today|everything|many|afraid|anymore|yet"
        r"|anyway|think|be|will|would|let|us|one|sir|madam|mate|want|though|still|totally|wait|here",
        r"[我你您们的了吧呢哈那就这都也还先很太真是样]|请|麻烦|非常|完全"
        r"|觉得|实在|已经|暂时|一下|东西|提交|应该|好像|个|如此",
    )
)
_OPENING_ANSWER = re.compile("好的|是的|对的|没错|不用了|不对")
_NEGATED = re.compile(r"(?:\bnot\b.{0,12}|[不没别].{0,2}|\bif\b.*|如果.*)$")
# “可以吗” and “是不是” ask; they do not answer.
_ASKING = re.compile(
    r"([^不没了\W])[不没]\1|(?<![在人好])吗$|^(?:is|are|does|would|can|could) (?:it|that|this|i|we) "
)
_NOD = re.compile(r"\W*(?:嗯+哼?|uh[ -]?huh|mm+[ -]?hm+|mhm|👍|👌|✅)(?:[^\w]|[嗯呢呐])*")
_SHAKE = re.compile(r"\W*(?:uh[ -]uh|nuh[ -]uh|👎|❌)\W*")
_MISTYPED = {"yse": "yes", "yas": "yes", "yed": "yes", "ys": "yes", "ye": "yes", "oky": "ok", "okk": "ok"}
_OFTEN_MISTYPED = words(  # not shown
    "yeah okay sure nope correct confirm perfect thanks hello please forget cancel absolutely definitely know"
    " sounds great ahead everything nothing"
)
# These are also everyday words, so they count only when their clause says nothing else.
_ONLY_ALONE = re.compile(
    r"quit|exit|abort|stop|cancel|leave it|drop it|i am (?:out|leaving)|giv(?:e|ing) up|do not bother"
    r"|取消|结束|停止|退出|放弃|i (?:have )?forg\w+"
    r"|忘记?了|nothing|never|false|decline|refuse|reject|没有|有问题|可以|confirm|accept|approve"
    r"|got (?:it|that)|go on|do it|我想|我?要|有|是"
)
# Leaving a conversation and the business of a conversation share these verbs.
_ACTION = re.compile(any_of("cancel|stop", "取消|停止|结束|退出|放弃|(?<=不)[退订办约](?=了)"))
_KEEP = re.compile(any_of("(?<!not )keep (?:it|them|the|my)", "(?<!不)(?:留着|保留)"))
_CONDITION = re.compile(
    any_of(
        r"(?<!know )(?<!me )(?<!see )(?<!check )(?<!ask )(?<!wonder )(?<!wondering )(?<!out )(?<!even )"
        r"(?<!find )(?<!confirm )(?<!curious )(?<!sure )(?<!as )if"
        r"(?! (?:possible|you (?:can|could|would|will|please|like|must|insist|say so|do not mind)"
        r"|(?:that|it) is (?:ok|okay|alright|all right|possible)))"
        r"|(?:as|so) long as|provided(?= (?:that|it|you|i|there)\b)|providing|unless|assuming|on condition",
        r"如果(?!可以|方便)|(?<![主需只重])要是|假如|前提|除非|只要(?![\d一两三四五]).+[就都]|(?<!可以)"
        r"(?<!方便)(?<![你您说样])的话",
    )
)
# Whatever follows a “yes, but”, it is not a yes to just what was offered.
_RESERVATION = re.compile(
    r"^[^.!?]*[.!]? ?\b(?:but|except|although|however|apart from|only not)\b"
    r"(?! (?:of course|thanks|thank you)\b)"
    r"|^[^.!?]{0,12}(?:但是?|不过|可是|只是|除了)"
)
# “OK, what's the fee?” has not agreed yet. “Yes. What's the address?” has.
_WANTS_TO_KNOW_FIRST = re.compile(
    r"^(?:ok|okay|alright|right)\W+(?:so |and )?(?:what|how|when|why|who|which|is|are|does|do|will)\b"
    r"(?! (?:it|that|so|not)\b\W*$)"
    r"|\b(?:first (?:tell|let|i|can|show)|before (?:that|you|we|i))\b|\b"
    r"(?:tell me|know|check|see)\b.* first\b"
    r"|先(?:告诉|说说|说一下|让我|问|等)"
)
_PLAIN_YES = re.compile(r"\W*(?:ye[sap]|yup|correct|是|对|没错|确认)")
# After these questions, words that would confirm anything else turn the offer down.
_OFFERS_SOMETHING = re.compile(
    r"(?:would you like|do you (?:want|need)|care for) (?:an?|any|some|another|more)\b"
)
_JUST_THANKS = re.compile(
    r"(?:(?:ok|okay|great|perfect|cool|alright|好的?|行) ?)*"
    r"(?:thanks?(?: you| a lot)?(?: so much| very much)?|cheers|谢谢[你您]?|多谢)"
)
_ANYTHING_ELSE = re.compile(
    any_of(
        r"(?:any|some)thing (?:else|more|further)|any (?:other|more|further)|what else",
        "还有(?:什么|啥|别的|其[他它]|问题|需要)|还需要|还能帮|其[他它]的?(?:问题|需要|事)",
    )
)
_CLOSING = re.compile(
    any_of(
        r"(?:i am|we are) (?:all )?(?:good|fine|ok|okay|alright|all right|set|sorted|done|finished|through)"
        r"|(?:that|this) (?:is|was|will be|would be|should be) (?:about |pretty much )?"
        r"(?:it|all|enough|everything|the lot)"
        r"|that (?:will|should|would) do(?: it)?|that (?:covers|does) it|all (?:good|set|done|sorted)"
        r"|you have been (?:a )?(?:great|very|really|most|big) \w+|for (?:now|today)|(?:good ?)?bye",
        "就这样|就这些|就这么多|够了|可以了|好了|行了|没事了?|没问题了|都解决了|再见|拜拜",
    )
)
_ONE_MORE = re.compile(
    r"\b(?:(?:i have|i've got|there's|there is) )?(?:one|1) (?:more|other|last) (?:thing|question)\b"
    r"|\b(?:actually,? )?there is\W*$|^还有(?:一?[个件]事儿?|一?个问题)?(?=\W|$)|^有的"
)
_GO_ON = (
    r"(?:continue|carry on|go on|keep going|resume|finish(?: up)?|(?:go|get) back to)(?: with)?(?: it| that)?"
)
_GOES_ON = re.compile(any_of(rf"(?:let'?s )?{_GO_ON}", "继续|接着(?:来|办|弄)?"))
_STOPS = re.compile(
    any_of(
        rf"(?:don'?t|do not|no need to|not) (?:want to |need to )?{_GO_ON}|skip (?:it|that)|(?:good ?)?bye",
        "(?:不用?|别)(?:再)?继续了?|再见|拜拜",
    )
)
# “No, that's fine” declines, and so does “yes, wait, no”.
_STRONGEST_FIRST = ("quit", "dont_know", "deny", "affirm", "small_talk")


@dataclass(frozen=True)
class BuiltinReading:
    intent: str | None = None
    # The message says nothing else.
    whole: bool = False
    # It comes after other words, as in “my order is wrong”, so it may be no answer at all.
    buried: bool = False
    # The clauses that say something else, spelled out.
    rest: tuple[str, ...] = ()
    # A yes that hangs on a condition, which is no yes yet.
    conditional: bool = False


@memoised
def read_builtin(text: str, question: str = "") -> BuiltinReading:
    """The built-in intent of a message. `question` is the yes/no question being answered, if any."""
    if _NOD.fullmatch(text.lower()):
        return BuiltinReading("affirm", whole=True)
    if _SHAKE.fullmatch(text.lower()):
        return BuiltinReading("deny", whole=True)
    if _declines_more(text, fold(question)):
        return BuiltinReading("deny", whole=True)
    heard: list[str] = []
    rest: list[str] = []
    buried = True
    for clause in clauses(spell_out(text)):
        kinds, alone = _read_clause(clause)
        if not alone and len(words(clause)) <= 3:
            corrected = _read_clause(re.sub("[a-z]+", lambda word: _correct_spelling(word[0]), clause))
            kinds, alone = corrected if corrected[1] else (kinds, alone)
        if not alone:
            rest.append(clause)
            # Once an answer is given, the sentences that explain it do not change it.
            kinds = [kind for kind in kinds if kind != "small_talk" and not {"affirm", "deny"} & set(heard)]
        heard += kinds
        buried &= not (set(kinds) - {"small_talk"} and (alone or (len(rest) == 1 and _leads(clause))))
    if not heard and _ACTION.search(spell_out(question)) and _KEEP.search(spell_out(text)):
        return BuiltinReading("deny", whole=True)
    if heard == ["unsure"] and not rest:
        return BuiltinReading("dont_know", whole=True)
    if "quit" in heard:
        heard = _with_action_as_answer(heard, spell_out(text), spell_out(question))
    if "quit" in heard and any(map(CORRECTION.search, rest)) and not all(map(_is_padding, rest)):
        # “Never mind, make it two” goes on.
        heard = ["deny"]
    if "nothing_more" in heard and not _PLAIN_YES.match(spell_out(text)):
        heard.append("deny")
    intent = next((kind for kind in _STRONGEST_FIRST if kind in heard), None)
    if intent == "small_talk" and rest:
        intent = None
    if intent == "affirm" and _sets_a_condition(spell_out(text)):
        return BuiltinReading(rest=tuple(rest), conditional=True)
    return BuiltinReading(intent, bool(intent) and not rest, buried and bool(rest), tuple(rest))


def read_reply(text: str, question: BuiltInQuestion) -> BuiltinReading:
    """The built-in intent of a reply to “Shall we go on?” or “Is there anything else?”."""
    if question == "anything_else":
        return read_builtin(_ONE_MORE.sub("yes", fold(text)), "anything else?")  # not shown
    return read_builtin(_GOES_ON.sub("yes", _STOPS.sub("no", fold(text))), "shall we go on?")  # not shown


def _declines_more(text: str, question: str) -> bool:
    is_the_last = _ANYTHING_ELSE.search(question)
    if not is_the_last and not _OFFERS_SOMETHING.search(question):
        return False
    said = clauses(spell_out(text))
    if is_the_last and _JUST_THANKS.fullmatch(" ".join(said)):
        return True
    rest = [_CLOSING.sub(" ", clause) for clause in said]
    return rest != said and all(_is_padding(_BUILTIN.sub(" ", clause)) for clause in rest)


def whole_meaning(text: str) -> str | None:
    """The built-in intent of the text, if it says nothing else."""
    builtin = read_builtin(text)
    return builtin.intent if builtin.whole else None


@memoised
def idioms(text: str) -> str:
    """The set phrases in a message whose words do not mean what they do alone."""
    found = _BUILTIN.finditer(spell_out(text))
    return " ".join(m[0] for m in found if len(words(m[0])) > 1 and _kind(m) != "deny")


def _kind(match: re.Match[str]) -> str:
    return PHRASES[(match.lastindex or 1) - 1][0]


def _sets_a_condition(spelled: str) -> bool:
    """Whether a yes is hedged. A condition after the second clause belongs to some other request."""
    is_open = _RESERVATION.search(spelled) or _WANTS_TO_KNOW_FIRST.search(spelled)
    return any(map(_CONDITION.search, clauses(spelled)[:2])) or bool(is_open)


def _with_action_as_answer(heard: list[str], spelled: str, question: str) -> list[str]:
    """Reads “cancel it” as an answer, not as quitting, after a yes or if the question offers it."""
    leaving = [match[0] for match in _BUILTIN.finditer(spelled) if _kind(match) == "quit"]
    actions = [_ACTION.search(phrase) for phrase in leaving]
    if not all(actions):
        return heard
    is_offered = all(action and action[0] in question for action in actions)
    if any(phrase.startswith("不") for phrase in leaving):
        answer = "deny" if is_offered else "quit"
    else:
        confirms = _PLAIN_YES.match(spelled) and not re.search("stop|停止", spelled)
        answer = "affirm" if (is_offered or confirms) and "deny" not in heard else "quit"
    return [answer if kind == "quit" else kind for kind in heard]


def _read_clause(clause: str) -> tuple[list[str], bool]:
    """The kinds of phrase in a clause, and whether it holds nothing else."""
    clause = " ".join(clause.split())
    found = [(match, _kind(match)) for match in _BUILTIN.finditer(clause)]
    if _ASKING.search(clause):
        # Chinese is often typed without punctuation: “好的请问有车位吗” still begins with a yes.
        found = [
            (m, kind)
            for m, kind in found
            if kind == "small_talk" or _OPENING_ANSWER.fullmatch(clause[: m.end()])
        ]
        return [kind for _, kind in found], bool(found) and _is_padding(_BUILTIN.sub(" ", clause))
    if found and _is_padding(_BUILTIN.sub(" ", clause)):
        return [kind for _, kind in found], True
    for match, kind in found:
        before = clause[: match.start()]
        if kind in ("small_talk", "unsure") or _ONLY_ALONE.fullmatch(match[0]) or _NEGATED.search(before):
            continue
        plainly_said = len(words(match[0])) > 1 or (kind != "affirm" and len(match[0]) > 2)
        if plainly_said or _is_padding(_BUILTIN.sub(" ", before)):
            return [kind], False
    return [], False


def _leads(clause: str) -> bool:
    first = _BUILTIN.search(clause)
    return first is not None and _is_padding(clause[: first.start()])


def _is_padding(text: str) -> bool:
    return not words(_PADDING.sub(" ", text))


def _correct_spelling(word: str) -> str:
    word = re.sub(r"(.)\1\1+", r"\1", word)
    slips = (known for known in _OFTEN_MISTYPED if word[0] == known[0] and one_slip_apart(word, known))
    # A short word with a changed letter is usually another word: “year”, “note”.
    meant = (known for known in slips if len(known) > 5 or len(word) != len(known) or set(word) == set(known))
    return _MISTYPED.get(word) or (next(meant, word) if len(word) > 3 else word)
