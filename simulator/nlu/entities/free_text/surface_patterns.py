"""Word lists and regular expressions for addresses, Chinese names and a value's context, in folded text."""

import re

from designer.text.lexicon import FUNCTION_WORDS, QUESTION_WORDS
from designer.text.normalize import HAN, any_of

_STREETS = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|boulevard|blvd|court|ct|place|pl|square|sq|close"
    "|terrace"
    "|crescent|parkway|pkwy|highway|hwy|circle|plaza|row|gardens|grove|walk|trail|loop|alley|broadway"
    "|expressway"
)
STREET_WORD = re.compile(_STREETS)
UNIT_WORD = re.compile("flat|apt|apartment|suite|ste|unit|floor|room|building|block|box|#.*")
STREET = re.compile(rf"\b\d+[a-z]?,? (?:[\w'.-]+ ){{0,4}}(?:{_STREETS})\b")
PART_OF_ADDRESS_ZH = re.compile(
    "小区|花园|大厦|公寓|广场|中心|单元|大道|胡同|宿舍|前台|门口|学院|大学"
    "|[省市区县镇乡村路街巷弄号栋幢座楼层室组院园苑站场]"
)
STREET_ZH = re.compile(
    r"(?:[路街巷弄道]|胡同|小区|花园|大厦|公寓).{0,6}\d|\d+(?:号[院楼]|[栋幢室]|单元)|[镇乡].{1,5}村"
)
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢"
    "姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常"
    "汤康易乔赖文施洪辛柯庄温傅萧章鲁葛伍俞聂邢齐梅涂殷樊颜倪牛安翟岳耿申关兰焦左柳甘祝包宁尚符舒阮纪童凌"
    "毕单季裴霍成苗谷盛曲翁冉骆蓝路游靳欧管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古吉缪简车项连芦麦褚"
    "娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟"
)
NAME_ZH = re.compile(f"(?:欧阳|司马|上官|诸葛|东方|皇甫|司徒|令狐|慕容|[{_SURNAMES}])[{HAN}]{{1,2}}")

# Stop words (“glue”), which do not start or end a value.
_CARRYING = """
not no nor never yeah yep yup nope sure alright fine um uh er hmm oh ah sorry oops wait maybe perhaps
probably definitely preferably ideally currently instead rather only still again already yet even ever
always usually near around inside within outside towards toward through via until till under over between
before after during without except because since while though although whether either both each every other
another such same else up out off down back away all more most much many few lot bit anything everything
nothing somewhere anywhere someone somebody anyone whatever whose whom ones kind sort type style stuff
things wanted wants needed needs needing likes liked prefer preferred love enjoy hope hoping think thinking
guess suppose mean meant say said says see look looking find finding search searching check checking try
trying show use using put send sent take taking bring give book booking reserve getting goes went gone come
coming leave leaving depart departing arrive arriving travel traveling travelling fly flying head heading
headed stay staying live living lives located based situated visit visiting called named name call speaking
watch eat eating interested plan planning start starting change work works sounds sound seems great good
best perfect play listen hear bought ordered told gave made paid lost right correct wrong cheers pls plz im
ive id dont cant wont thats its lets done having makes round hiya heya howdy greetings
"""
GLUE = frozenset([*FUNCTION_WORDS, *QUESTION_WORDS, *_CARRYING.split()])
_CARRYING_ZH = """
我们 你们 您好 你好 他们 咱们 我家 这个 那个 这边 那边 这里 那里 这儿 那儿 就是 还是 不是 可以 可能 应该
需要 想要 麻烦 谢谢 一下 一个 一张 帮忙 看看 请问 什么 怎么 哪里 哪儿 多少 为什么 现在 目前 已经 然后
还有 而且 或者 但是 不过 因为 所以 其实 不对 不好意思 对不起 抱歉 改成 改为 换成 出发 过去 过来 回去 上车
下车 打算 准备 计划 名字 姓名 叫做 住在 送到 寄到 寄给 转给 就行 好了 好的 是的 没有 不要 不用 不想 知道
附近 左右 大概 觉得 喜欢 本人 自己 一点 一些 有没有 能不能 我要 我想 叫 姓 从 到 去 回 往 飞 来 住 找
写 填 用 买 订 看 吃 说 改 换 送 寄 拿 取 收 走 坐 约 挂 转 查 选 点 嗯 哦 噢 额 呃 哈 呗 哟
喔 哎 唉 不 没 别 很 太 挺 得 着 过 行 跟 或 及 为 被 让 会 先 才 又 只 些 咱 俺 谁 啥 家 人
由 至 离
"""
GLUE_ZH = frozenset([*FUNCTION_WORDS, *QUESTION_WORDS, *_CARRYING_ZH.split()])
_DESCRIBING = """
nice cheap decent quiet interesting affordable fancy quick popular reliable local comfortable different
better other lovely cozy cosy suitable available particular special expensive moderate nearby usual normal
regular free private personal secret confidential urgent important obvious irrelevant complicated ridiculous
delicious tasty amazing awesome excellent cool proper convenient clean safe fast next last previous first
cheapest
"""
DESCRIBING = frozenset(_DESCRIBING.split())
PARTICLES = frozenset(
    ["de", "del", "della", "la", "le", "du", "da", "di", "van", "von", "der", "bin", "al", "upon"]
)
# They end titles such as “Wake up”.
ADVERBS = frozenset(["up", "off", "out", "down"])
ALSO_NAMES = frozenset(["will", "may", "hope", "love", "best"])
# What is left of a reply without these is the plain answer: “um, it's the blue one, thanks”.
AROUND_AN_ANSWER = re.compile(
    r"(?:(?:um+|uh+|er+|oh|well|ok|okay|yes|yeah|sure|so|just|probably|maybe|i think|it'?s|it is|that'?s|my"
    r"|an?)[\s,.!]+"
    r"|[嗯哦呃额]\W*|好的\W+|那?就是?|是|应该是)*"
    r"(?P<answer>.+?)(?:\W+(?:please|thanks|thank you|i think|i guess|谢谢)|[吧啊呀哈呢]|就行|就可以)*\W*",
    re.DOTALL,
)
JOINERS = frozenset(["of", "and", "the", "&", "a", "的", "与", "和"])

_THE = r"(?: (?:the|a|an|some))?"
_GO = r"(?:go(?:ing)?|head(?:ing|ed)?|travell?(?:ing)?|fly(?:ing)?|mov(?:e|ing)|get(?:ting)?)"
# What the words just before a candidate do to it.
LEADS = {  # not shown
    name: re.compile(rf"{any_of(english, chinese)}[\s\"'《「]*$")
    for name, english, chinese in (
        (
            "naming",
            r"name(?: is|'s| was| would be| will be| should be|s)?:?|called|named|(?:call|name) (?:me|it)"
            r"|go by|under|titled",
            "叫做?|姓|叫我|(?:名字|姓名|名称)[是叫:]?|署名",
        ),
        ("self", r"i'?m|i am|this is|speaking (?:to|with)", "我是|这里?是|本人"),
        ("it_is", r"it'?s|it is|that'?s|that is|(?:would|will|should|'d|'ll) be", "就是|应该是|^是|^就"),
        ("is", r"is|are|was|be|(?<=\w):|(?<=\w) -", "[是为:]"),
        ("in", rf"(?<!interested )(?:in|near|around|inside|within|close to|area of|city of){_THE}", "[在住]"),
        ("at", rf"at{_THE}", "位于"),
        ("from", rf"(?:from|out of|leav(?:e|ing)|depart(?:ing)?|start(?:ing)? (?:in|at)){_THE}", "[从由自]"),
        (
            "to",
            rf"(?:(?<!close )to|towards?|into|arriv\w+ (?:in|at)|land\w* (?:in|at)|reach|visit(?:ing)?"
            rf"|(?:bound|head\w*|leav\w+) for){_THE}|(?<=\w) ?(?:->|→)",
            f"[去到回飞往至]|(?<=[{HAN}]) ?[-~→>]+",
        ),
        ("going", rf"{_GO}(?: back| over| out| down| up)? to{_THE}", "[想要得][去到回]|前往|[送寄]到"),
        ("for", rf"for{_THE}", "[给找约挂]"),
        ("with", r"with|by|starring|featuring|ask for", "[跟和与]"),
        ("of", rf"of{_THE}", "的"),
        (
            "wish",
            r"(?:like|want|prefer|try|about|need|take|have|watch|see|hear|listen to|play|book|find|eat"
            r"(?:ing)?|love|enjoy|fancy|choose|pick"
            r"|go (?:for|with)|look(?:ing)? for|interested in|mood for|serv\w+|make (?:it|that)|say"
            rf"|use){_THE}",
            "[要看吃点买选写填用订听]|喜欢|来[个份点]",
        ),
        ("a", "a|an|some|any", "[个份张些]"),
        ("the", "the", "[这那]个?"),
        ("my", "my|our|your|his|her|their", "[我你您他她]们?的?"),
        (
            "verb",
            r"(?:want|need|like|have|how|able|trying|plan|wish|love|hope|got|ready|me|going|used) to"
            r"|i|we|you|they|can|could|will|would|should|must|please|just|don'?t|didn'?t|let me|let'?s|'ll",
            "[想能会先再]|可以|帮我|怎么",
        ),
        (
            "refused",
            r"(?:not|instead of|rather than|except|anything but|isn'?t|wasn'?t|hate|no"
            rf"|(?:don'?t|do not|never) (?:want|like|need|mean|say|said|live)(?: to \w+)?)"
            rf"(?: (?:in|to|from|for|at))?{_THE}",
            "不[是去要叫在从到想]+|除了|别[去写送寄]到?",
        ),
        (
            "correcting",
            r"(?:i meant?|i said|should (?:be|say|have said)|make (?:it|that)|"
            r"(?:change|switch|correct)\b.{0,30} to"
            rf"|actually,?|(?:sorry|oops|no|wait|rather),?)(?: (?:it'?s|it is|to|from|in|for))?{_THE}",
            "[改换][成为到去]|应该是|我是说|说的是|而是|其实是|(?:不对|错了),?是?",
        ),
        (
            "paying",
            r"pay|give|owe|send|my (?:friend|brother|sister|son|daughter|mum|mom|dad|colleague)",
            "付给?",
        ),
        ("degree", "so|very|too|really|quite|pretty|bit", "[很太挺真好]"),
        ("honorific", r"(?:mr|mrs|ms|miss|dr|doctor|prof)\.?", "[老小]"),
    )
}
# What the words just after it do.
TRAILS = {  # not shown
    name: re.compile(rf"[\s\"'》」]*{any_of(english, chinese)}")
    for name, english, chinese in (
        (
            "onward",
            r"to(?! (?:be|the \w+ing|meet|see|get|eat|watch)\b)|->|→",
            f"[到至去飞往回]|[-~→>]+ ?[{HAN}]",
        ),
        ("departs", r"is where i (?:start|leave)", "出发|上车|起飞|过[去来]|走|始发"),
        ("speaking", "here|speaking", "本人|收|先生|女士|小姐|医生|大夫|老师|师傅"),
        ("sort", "kind|type|style|sort|genre|cuisine|food|ones?|stuff|area", "[类型]|那种|这边|那边|附近|的"),
        (
            "suits",
            r"please|thanks|instead|(?:is|would be|will be|sounds) (?:fine|good|great|ok|okay|nice|perfect)"
            r"|works",
            "就?(?:行|可以|好)|[吧呢哈]",
        ),
        ("is", "is|are|was|were|has|have|isn'?t|doesn'?t", "[是很太有]"),
        ("object", "my|your|the|a|an|me|it|you|this|that|them", "[了过着我你]|一下"),
        ("refused", r"is (?:wrong|no good|not)|(?:does|wo)n'?t work", "不[对行是去]|错了"),
    )
}
# “Can you find me one in Leeds?” and “How about Leeds?” answer. These ask.
INQUIRY = re.compile(
    r"^\W*(?:(?:and|but|so|ok|wait|sorry|um|well|first),? )*"
    r"(?:(?:what|how)(?! about)|when|where|why|who|which|do|does|did|is|are|will|was|should)\b.*\w"
    r"|什么|怎么(?!样)|为啥|多少|多久|几点|哪[里儿些个]|有没有|是不是|(?<![行好以])吗"
)
