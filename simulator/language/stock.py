"""The stock replies that every design understands: yes, no, forget it, I don't know, and small talk."""

import re
from dataclasses import dataclass

from simulator.language.wording import any_of, clauses, one_slip_apart, spell_out, words

_GOOD = (
    "right|correct|fine|good|great|perfect|ok|okay|alright|all right|acceptable|true|accurate|excellent"
    "|wonderful|awesome|fantastic|lovely|brilliant|cool|nice|super|terrific|ideal|fair|reasonable|spot on"
)
_VERY = "(?:(?:all|very|quite|really|just|absolutely|exactly|totally|pretty|about|so|entirely|also) )*"
_THAT = "(?:that|this|it|everything|all|those|these|they|details|one)"
_GOOD_ZH = "对|好|行|可以|正确|合适|同意|接受|满意|愿意|确认|需要|要|是|成|用|想"

# Where two phrases begin at the same place, the earlier line wins.
_PHRASES = [
    (
        "dont_know",
        r"(?:do|would) not (?:really |even |actually )?(?:know|remember|recall)|no (?:idea|clue)|dunno|idk"
        r"|not (?:really |quite |too |so |entirely )?(?:sure|certain)|unsure|who knows|beats me|hard to say"
        r"|(?:can|could) not (?:remember|recall|say|tell|decide)|not (?:got )?a clue|have not decided"
        r"|i (?:have )?(?:forgot|forget|forgotten)|do not have (?:a clue|any idea)",
        r"不(?:太|是很|大|怎么)?(?:知道|清楚|确定|记得|晓得|了解)|记不[清得住]|想不起来?|忘记?了|说不[好准清]"
        r"|不好说|没想好|没印象|拿不准",
    ),
    ("unsure", r"maybe|perhaps|possibly", r"也许|可能|或许"),
    (
        "quit",
        r"forget (?:about )?(?:it|this|that|the whole thing)|never ?mind|nvm|give up|giving up|do not bother"
        r"|leave (?:it|me alone)|drop it|i am (?:out|leaving|done with this)|quit|exit|abort|stop|cancel"
        r"|end (?:the|this) (?:chat|conversation|call)|do not want to (?:continue|go on|do this)",
        r"算了|不(?:想|用)?(?:办|弄|搞|买|订|聊|问|继续|申请|办理|退|约)了|放弃|退出|取消|结束|停止|拉倒|下次再说"
        r"|改天再说",
    ),
    (
        "affirm",
        r"no (?:problem|problems|worries|objections?|doubt|changes?)|not a problem|why not|not bad"
        r"|(?:do|would) not mind|(?:can|could) not agree more|nothing (?:is )?wrong|nothing to change",
        r"没(?:有|啥|什么)?(?:问题|意见|异议|毛病)|没有?错|不错|不介意|不反对|为什么不|无误",
    ),
    (
        "deny",
        rf"(?:not|never) {_VERY}(?:{_GOOD}|it|what i \w+|now|yet|today|really|quite|at all|exactly|interested"
        r"|necessary|needed|happy|for me|for now|(?:at )?(?:this|the) (?:time|moment|point)|right now)"
        r"|(?:absolutely|definitely|certainly|of course|probably|rather|better|afraid|guess|maybe) not"
        r"|(?:do|does|will|would|can) not (?:work|do|suit|agree|accept|think so|sound \w+|confirm|like)"
        r"|(?:do not|no longer) (?:want|need)|^(?:i|it|we|that) (?:do|did|does|am|is|have|will) not$"
        r"|no (?:way|need|good|deal|more)|no+|nope|na[hwy]|^n$|negative|never$|wrong|incorrect|false"
        r"|disagree|decline|refuse|reject|unacceptable|i (?:will )?pass|nothing(?: else| more)?|please do not$"
        rf"|{_THAT} (?:is|was|will be|would be|should be) (?:all|everything)(?! (?:{_GOOD}))"
        r"|all (?:\w+ ){0,2}i need(?:ed)?|i am (?:all set|done)|too (?:low|high|little|much|expensive)",
        rf"(?:当然|肯定|绝对)?不(?:太|是很|怎么|大|能|可以|想)?(?:{_GOOD_ZH}|必|了)(?!意思)|没有|还没|没必要|^[不否别没]$"
        r"|否定|拒绝|[搞弄说写记]?错了|有误|有问题|免了|先不|暂时不|不可能|没门|太[少低贵高多]了|^别",
    ),
    (
        "affirm",
        r"y+e+s+|yea+h*|ye+p|yup|ya|yah|aye|^y$|^k+$|o+k+(?:ay|ey|ie)?|sure(?: thing)?|of course|certainly"
        r"|definitely|absolutely|exactly|precisely|indeed|affirmative|agreed?|accept(?:ed)?|confirm(?:ed)?"
        r"|approved?|go (?:ahead|for it|on)|proceed|(?:please|let us) do|do it|by all means|you bet|gladly"
        rf"|(?:sounds?|looks?|seems?) (?:{_VERY}(?:{_GOOD})|like a plan)|works? for me|suits me|got (?:it|that)"
        rf"|{_THAT} (?:is|are|was|would be|will be|should be) {_VERY}(?:{_GOOD}|it|the one|what i \w+)"
        rf"|{_THAT} (?:(?:will|would|should) (?:work|do)|works)|you are {_VERY}(?:right|correct)"
        r"|i (?:think|guess|suppose|believe) so|i (?:will|would) (?:take it|love (?:to|that)|like that)"
        rf"|^(?:i|it|we) (?:do|did|am|is|have|would|will)$|i am {_VERY}(?:fine|happy|ok|okay|good) with"
        rf"|^{_VERY}(?:{_GOOD}|deal)(?! (?:morning|afternoon|evening|day|night|bye|to meet))",
        r"是的|是这样|就这样|就这么[办定]|就是这|就[它他]|当然|确认|确定|同意|接受|正确|愿意|可以|成交|没关系|必须的"
        r"|[太挺很]好|太棒|好[的滴哒嘞吧了]|对[的对]|说得对|[都全]对|[也还就都]行|行[的吧]|要得|要的|妥了?|听你的"
        r"|^(?:那|那就)?(?:[好对是行成中要有恩]+|需要|继续|提交)(?=$|[吧的呢哈 ]|谢|麻烦|请|我|就|没)",
    ),
    (
        "small_talk",
        r"hel+o+|hi+|he+y+|hiya|howdy|greetings|yo|good (?:morning|afternoon|evening|day|night)|^morning"
        r"|thanks?(?: you)?|thx|ty|cheers|appreciated?|how are you(?: doing)?|how is it going|what is up"
        r"|nice to meet you|(?:good ?)?bye|see you|have a (?:nice|good|great) \w+|(?:ha){2,}|lol|sorry"
        r"|(?:are you|anyone|anybody) there|(?:one|just a|wait a|give me a) (?:moment|second|sec|minute)"
        r"|hold on|hang on|let me (?:think|see|check)",
        r"[你您]们?好|[早晚]上好|[上中下]午好|早安|晚安|^早$|哈[喽罗啰]|嗨|^喂|在吗|在不在|有人吗|谢谢|多谢|感谢|谢了"
        r"|辛苦了?|再见|拜拜|哈哈+|不好意思|对不起|抱歉|稍等|等一?[下等]|我想想|我看看",
    ),
]
_STOCK = re.compile("|".join(f"({any_of(english, chinese)})" for _, english, chinese in _PHRASES))
_PADDING = re.compile(
    any_of(
        r"i|am|is|it|that|this|the|a|to|for|me|you|your|so|very|much|lot|really|just|please|then|now|and|all"
        r"|again|there|help|well|actually|honestly|have|with|do|too|today|everything|many|afraid|anymore|yet"
        r"|anyway|think|be|will|would|let|us|one|sir|madam|mate|want|though|still|totally",
        r"[我你您们的了吧呢哈那就这都也还先很太真是]|请|麻烦|非常|完全|觉得|实在|已经|暂时|一下|东西",
    )
)
# “可以吗” and “是不是” ask; they do not answer.
_ASKING = re.compile(r"(.)[不没]\1|(?<![在人好])吗$|^(?:is|are|does|would|can|could) (?:it|that|this|i|we) ")
_NOD = re.compile(r"\W*(?:嗯+哼?|uh[ -]?huh|mm+[ -]?hm+|mhm|👍|👌|✅)(?:[^\w]|[嗯呢])*")
_SHAKE = re.compile(r"\W*(?:uh[ -]uh|nuh[ -]uh|👎|❌)\W*")
_MISTYPED = {"yse": "yes", "yas": "yes", "yed": "yes", "ys": "yes", "ye": "yes", "oky": "ok", "okk": "ok"}
_OFTEN_MISTYPED = (
    "yeah",
    "okay",
    "sure",
    "nope",
    "correct",
    "confirm",
    "perfect",
    "thanks",
    "hello",
    "please",
)
_OFTEN_MISTYPED += ("forget", "cancel", "absolutely", "definitely", "know")
# These are also everyday words, so they count only when their clause says nothing else.
_ONLY_ALONE = re.compile(
    r"quit|exit|abort|stop|cancel|leave it|drop it|i am (?:out|leaving)|取消|结束|停止|退出|放弃|i (?:have )?forg\w+"
    r"|忘记?了|nothing|never|false|decline|refuse|reject|没有|有问题|可以|确认|确定|接受|confirm|accept|approve"
    r"|got (?:it|that)|go on|do it"
)
_STRONGEST_FIRST = ("quit", "dont_know", "deny", "affirm", "small_talk")


@dataclass(frozen=True)
class StockReading:
    intent: str | None = None
    # The message says nothing else.
    whole: bool = False
    # The clauses that say something else, spelled out.
    rest: tuple[str, ...] = ()


def read_stock(text: str) -> StockReading:
    if _NOD.fullmatch(text.lower()) or _SHAKE.fullmatch(text.lower()):
        return StockReading("affirm" if _NOD.fullmatch(text.lower()) else "deny", whole=True)
    heard: list[str] = []
    rest: list[str] = []
    for clause in clauses(spell_out(text)):
        kinds, alone = _read_clause(clause)
        if not alone and len(words(clause)) <= 3:
            mended = _read_clause(re.sub("[a-z]+", lambda word: _mend(word[0]), clause))
            kinds, alone = mended if mended[1] else (kinds, alone)
        if not alone:
            rest.append(clause)
            # Once an answer is given, the sentences that explain it do not change it.
            kinds = [kind for kind in kinds if kind != "small_talk" and not {"affirm", "deny"} & set(heard)]
        heard += kinds
    if heard == ["unsure"] and not rest:
        return StockReading("dont_know", whole=True)
    answers = [kind for kind in heard if kind in ("affirm", "deny")]
    if answers and ("quit" not in heard or rest):
        # “No, that's fine” declines, and so does “yes, wait, no”.
        return StockReading("deny" if "deny" in answers else "affirm", not rest, tuple(rest))
    intent = next((kind for kind in _STRONGEST_FIRST if kind in heard), None)
    if intent == "small_talk" and rest:
        intent = None
    return StockReading(intent, bool(intent) and not rest, tuple(rest))


def _read_clause(clause: str) -> tuple[list[str], bool]:
    """The kinds of phrase in a clause, and whether it holds nothing else."""
    clause = " ".join(clause.split())
    found = [(match, _PHRASES[(match.lastindex or 1) - 1][0]) for match in _STOCK.finditer(clause)]
    if _ASKING.search(clause) and not _ASKING.search(clause[:2]) and not clause.startswith(("不不", "没没")):
        found = [(match, kind) for match, kind in found if kind == "small_talk"]
        return [kind for _, kind in found], bool(found) and _is_padding(_STOCK.sub(" ", clause))
    if found and _is_padding(_STOCK.sub(" ", clause)):
        return [kind for _, kind in found], True
    for match, kind in found:
        leads = _is_padding(_STOCK.sub(" ", clause[: match.start()]))
        plainly_said = kind != "affirm" and len(match[0]) > 2 and kind != "quit"
        if kind not in ("small_talk", "unsure") and not _ONLY_ALONE.fullmatch(match[0]):
            negated = re.search(r"(?:\bnot|[不没别]).{0,12}$", clause[: match.start()])
            if (leads or plainly_said or " " in match[0]) and not negated:
                return [kind], False
    return [], False


def _is_padding(text: str) -> bool:
    return not words(_PADDING.sub(" ", text))


def _mend(word: str) -> str:
    word = re.sub(r"(.)\1\1+", r"\1", word)
    slips = (known for known in _OFTEN_MISTYPED if word[0] == known[0] and one_slip_apart(word, known))
    # A short word with a changed letter is usually another word: “year”, “note”.
    meant = (known for known in slips if len(known) > 5 or len(word) != len(known) or set(word) == set(known))
    return _MISTYPED.get(word) or (next(meant, word) if len(word) > 3 else word)
