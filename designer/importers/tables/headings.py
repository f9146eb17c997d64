"""The columns of a table of steps and of one of phrases, with the headings that they go by."""

from designer.i18n import tr_noop
from designer.importers.columns import Layout, Role

_STEP = "(?:step|state|node|box|screen|block)"  # not shown
_AGENT = "(?:the )?(?:(?:chat|voice) ?)?(?:bot|agent|assistant|system|ivr|ai|va|we|operator|rep)"  # not shown
_USER = "(?:the )?(?:user|customer|caller|client|patient|guest)(?: ?s)?"  # not shown
_WORDS = (  # not shown
    "(?:says?|asks?|message|prompt|script|response|reply|text|utterance|question|wording|line|copy|dialog(?:ue)?"
    "|output|speech|answer|word|announcement)s?"
)
_ZH_STEP = "(?:步[骤驟]|[节節][点點]|[状狀][态態]|[环環][节節]|流程)"
_ZH_AGENT = "(?:[机機]器人|客服|系[统統]|[坐座]席|助手|bot|ai|ivr|[标標][准準]|参考|回[复覆]|播[报報])"
_ZH_USER = "(?:用[户戶]|客[户戶]|[顾顧]客)"
_ZH_WORDS = (
    "(?:[话話][术術]|回[复覆]|回答|[应應]答|答案|播[报報]|提示[语語]|文案|台[词詞]|(?:怎么|如何)?[说說]|说什么|提[问問])"
    "(?:[内內]容)?"
)
_OUTCOME = (  # not shown
    "(?:yes|no|y|n|true|false|ok|success(?:ful)?|fail(?:ure|ed|s)?|error|timeout"
    "|no (?:match|input)|else|otherwise)"
)
_DESCRIPTION = f"(?:{_STEP} )?description|{_ZH_STEP}?(?:描述|[说說]明)"  # not shown

_SAY = Role(  # not shown
    tr_noop("What the agent says"),
    [
        f"(?:what )?(?:does |should )?{_AGENT}(?: s| should| will)? {_WORDS}(?: text| {_WORDS})?|what to say"
        f"|say(?:s| text)?|{_ZH_AGENT}*[话話][术術](?:[内內]容)?|{_ZH_AGENT}+{_ZH_WORDS}|说什么",
        f"(?:script|prompt|wording|response|reply|tts)s?(?: text)?|{_ZH_WORDS}",
        f"{_WORDS}(?: text| to {_USER})?|{_AGENT}|{_ZH_AGENT}|content|[内內]容",
    ],
    worded=True,
    last_resort=f"(?!{_USER}|{_ZH_USER}).*(?:says|script|wording|prompt|[话話][术術]|播[报報]).*",
)

STEPS = Layout(  # not shown
    {
        "step": Role(
            tr_noop("Step number"),
            [
                f"{_STEP} ?(?:id|no|nr|num|number|code|ref)|{_ZH_STEP}(?:[编編序]?[号號]|id)"
                f"|(?:from|current|source)(?: {_STEP})?|当前{_ZH_STEP}",
                "id|number|nr|num|seq|sequence|ref|s n|sl no|[序编編][号號]",
                f"{_STEP}s?|{_ZH_STEP}",
            ],
        ),
        "name": Role(
            tr_noop("Step name"),
            [
                f"{_STEP} (?:name|title|label)|{_ZH_STEP}名[称稱]?",
                "name|title|名[称稱]|[标標][题題]",
                f"(?:(?:from|current|source) )?{_STEP}s?|from|(?:当前)?{_ZH_STEP}",
                f"(?:{_AGENT} )?(?:action|activity|task)|what happens|[动動]作|操作",
                _DESCRIPTION,
            ],
            worded=True,
        ),
        "say": _SAY,
        "next": Role(
            tr_noop("Next step"),
            [
                f"next(?: ?{_STEP}s?)?(?: id| no| number)?|下一(?:步|[个個]?{_ZH_STEP})(?:[编編][号號]|id)?",
                f"(?:then )?(?:go(?:es)?|jump|leads?|route) ?to(?: {_STEP})?"
                f"|(?:to|target|following)(?: {_STEP})?"
                f"|then|destination|transitions?|routing|next action|what next"
                f"|(?:跳[转轉]|流[转轉]|[转轉])[到至]?{_ZH_STEP}?|去向|(?:后续|目标){_ZH_STEP}",
            ],
        ),
        "condition": Role(
            tr_noop("Condition"),
            [
                "(?:branch |transition )?conditions?|if|when|(?:分支|跳[转轉]|判[断斷]|流转|触发)?[条條]件",
                f"(?:if |expected )?{_USER} (?:{_WORDS}|input|intent|choice)"
                "|(?:branch|option|choice|decision)s?"
                f"|trigger|expected (?:answer|input|reply)|分支"
                f"|{_ZH_USER}(?:{_ZH_WORDS}|意[图圖]|[输輸]入|[选選][择擇]|意向)",
                f"intent|意[图圖]|{_USER}|{_ZH_USER}",
            ],
        ),
        "branch": Role(
            tr_noop("Next, if so"),
            [
                f"(?:(?:next|go to)(?: {_STEP})? )?(?:(?:if|on|when) )?{_OUTCOME}"
                f"(?: (?:then )?(?:go ?to|next|path|branch)(?: {_STEP})?)?"
                "|(?:下一步|跳转)?(?:如果|若)?(?:是|否|成功|失[败敗]|超[时時]|否[则則]|肯定|否定)(?:回[答复])?[时则]?(?:跳?转[到至]?|下一步|分支)?",
                f"(?:(?:next|go to)(?: {_STEP})? )?if (?!{_USER} {_WORDS}$).+",
            ],
            several=True,
        ),
        "group": Role(
            tr_noop("Group"),
            [
                "groups?|分[组組]",
                "phase|stage|section|(?:sub ?)?flow|scenario|process|topic|journey|use case|module"
                "|(?:call|request|case|service) (?:type|reason)|service"
                "|[阶階]段|[场場]景|模[块塊]|[业業][务務](?:[类類]型)?",
            ],
        ),
        "type": Role(tr_noop("Kind of step"), [f"(?:{_STEP} )?(?:type|kind)|{_ZH_STEP}?[类類]型"]),
        "speaker": Role(tr_noop("Speaker"), ["speaker|who|actor|role|角色|[说說][话話]人|[发發]言人"]),
        "note": Role(
            tr_noop("Note"),
            [f"(?:{_STEP} )?(?:note|comment|remark|detail)s?|[备備][注註]"],
            several=True,
            last_resort=_DESCRIPTION,
        ),
    },
    [{key, way} for key in ("step", "name") for way in ("next", "branch")],
)
_STEPS_IN_ORDER = Layout(STEPS.roles, [{"step", "say"}, {"name", "say"}, {"step", "name"}])

_PHRASE = "(?:phrase|example|utterance|sample|expression|variation|paraphrase)s?"  # not shown
PHRASES = Layout(  # not shown
    {
        "phrase": Role(
            tr_noop("Example phrase"),
            [
                f"(?:(?:training|example|sample|{_USER}) )*{_PHRASE}(?: text)?(?: ?\\d+)?"
                f"|(?:what )?{_USER} (?:says?|input|message|query|question)s?|text|message|quer(?:y|ies)"
                "|sentences?"
                f"|{_ZH_USER}?(?:例句|示例|[说說]法|[问問]法|[语語]料|表述|[问問]句|文本"
                "|(?:相似|扩展)[问問][法题]?)\\d*"
                f"|{_ZH_USER}(?:[说說]|[输輸]入|问题)",
            ],
            last_resort="[标標][准準][问問][题題法]?|questions?",
            several=True,
            worded=True,
        ),
        "intent": Role(
            tr_noop("Intent"),
            [
                "intents?(?: display)?(?: name| label)?|意[图圖](?:名[称稱]?)?",
                "display name|label(?: text| name)?|[标標][签籤]",
                "category|class|tag|topic|intent id|[类類][别別]|分[类類]|[标標][准準][问問]",
            ],
        ),
        "say": _SAY,
    },
    [{"phrase", "intent"}],
)
_QUESTIONS = Layout(  # not shown
    {
        **PHRASES.roles,
        "intent": Role(tr_noop("Intent"), ["questions?|faqs?|q|(?:[标標][准準])?[问問][题題]?"]),
        "say": Role(_SAY.label, ["answers?|responses?|reply|a|(?:[标標][准準])?(?:答案?|回答|回[复覆])"]),
    },
    [{"intent", "say"}],
)
# Each column, or each sheet, is an intent.
BARE_PHRASES = Layout({"phrase": PHRASES.roles["phrase"]}, [{"phrase"}], takes_all=True)

# The first that a header completes is taken.
LAYOUTS = (STEPS, PHRASES, _QUESTIONS, _STEPS_IN_ORDER, BARE_PHRASES)
