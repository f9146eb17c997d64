"""The regular expressions for the built-in intents. Each entry is a kind, then English, then Chinese."""

_GOOD = (  # not shown
    "right|correct|fine|good|great|perfect|ok|okay|alright|all right|acceptable|true|accurate|excellent"
    "|wonderful|awesome|fantastic|lovely|brilliant|cool|nice|super|terrific|ideal|fair|reasonable|spot on"
)
_VERY = "(?:(?:all|very|quite|really|just|absolutely|exactly|totally|pretty|about|so|entirely|also) )*"
_THAT = "(?:that|this|it|everything|all|those|these|they|details|one)"
_GOOD_ZH = "对|好|行|可以|正确|合适|同意|接受|满意|愿意|确认|需要|要|是|成|用|想|中(?![午间文国心])|ok"

# Where two phrases begin at the same place, the earlier line wins.
PHRASES = [
    (
        "dont_know",
        r"(?:do|would) not (?:really |even |actually )?(?:know|remember|recall)|no (?:idea|clue)|dunno|idk"
        r"|not (?:really |quite |too |so |entirely )?(?:sure|certain)|unsure|who knows|beats me|hard to say"
        r"|(?:can|could) not (?:remember|recall|say|tell|decide)|not (?:got )?a clue|have not decided"
        r"|i (?:have )?(?:forgot|forget|forgotten)|do not have (?:a clue|any idea)",
        r"不(?:太|是很|大|怎么)?(?:知道|清楚|确定|记得|晓得|了解)|记不[清得住]|想不起来?|忘记?了|说不[好准清]"
        r"|不好说|没想好|没印象|拿不准|说不上来|(?:哪|哪里|哪儿|怎么|咋|谁|鬼)(?:知道|晓得|记得)",
    ),
    ("unsure", r"(?:maybe|perhaps)(?! later| not| another| next)|possibly", r"也许|可能|或许"),
    (
        "quit",
        r"forget (?:about )?(?:it|this|that|the whole thing)|never ?mind|nvm|give up|giving up|do not bother"
        r"|leave (?:it|me alone)|drop it|i am (?:out|leaving|done with this)|quit|exit|abort|stop|cancel"
        r"|end (?:the|this) (?:chat|conversation|call)|do not want to (?:continue|go on|do this)",
        r"(?<![计打结核预])算了|不(?:想|用)?(?:办|弄|搞|订|聊|问|继续|申请|办理|退|约|玩|整)了"
        r"|放弃|退出|取消|结束|停止|拉倒|下次再说|改天再说",
    ),
    (
        "affirm",
        r"no (?:problem|problems|worries|objections?|doubt|changes?)|not a problem|why not|not bad"
        r"|(?:do|would) not mind|(?:can|could) not agree more|nothing (?:is )?wrong|nothing to change",
        r"没(?:有|啥|什么)?(?:问题|意见|异议|毛病)|没有?错|不错|不介意|不反对|不用[改换]|为什么不|无误"
        r"|不是不(?:行|可以)|[也倒]不是不(?:行|可以)",
    ),
    (
        "deny",
        r"(?:^|(?<=wait )|(?<=please )|(?<=no )|(?<=actually )|(?<=just )|(?<=you ))do not"
        r"(?! (?:worry|forget|have|see|understand|get|care|think|need|want|like|be|tell me|even|seem)\b)"
        r"(?: (?:cancel|stop|quit|abort|exit))?|let us not|hold off|(?:not|never) (?:to )?(?:cancel|stop)"
        r"|do not (?:want|need|wish) (?:you )?to (?:cancel|stop)",
        r"(?:请|先|暂时?|还是)*(?:别|不[要用想必]?|不需要)(?:给我|帮我|急着)?(?:取消|停止|结束|退出|放弃)",
    ),
    (
        "nothing_more",
        rf"{_THAT} (?:is|was|will be|would be|should be) (?:all|everything)(?! (?:{_GOOD}))"
        r"|nothing(?: else| more)?|all (?:\w+ ){0,2}i need(?:ed)?|i am (?:all set|done)",
        r"没有?(?:(?:别的|其他的?)(?:事儿?|问题)?|事)?了|就这些",
    ),
    (
        "deny",
        rf"(?:not|never) {_VERY}(?:{_GOOD}|it|what i \w+|now|yet|today|really|quite|at all|exactly|interested"
        r"|necessary|needed|happy|enough|for me|for now|(?:at )?(?:this|the) (?:time|moment|point)|right now)"
        r"|(?:can|will) not$|changed my mind"
        r"|(?:absolutely|definitely|certainly|of course|probably|rather|better|afraid|guess|maybe) not"
        r"|(?:absolutely|definitely|certainly|sure|of course) (?:do|did|will|can) not(?! mind)"
        r"|(?:do|does|will|would|can) not (?:work|do|suit|agree|accept|think so|confirm|like)"
        r"|(?:do|does|can) not (?:sound|look|seem|be) (?:right|good|correct)|^do not$|not a chance"
        r"|by no means|never said|(?:maybe|perhaps) (?:later|another time|next time)"
        r"|(?:do not|no longer) (?:want|need)|^(?:i|it|we|that) (?:do|did|does|am|is|have|will) not$"
        r"|no (?:way|need|good|deal|more)|no+|nope|na[hwy]|^n$|negative|never$|wrong|incorrect|false"
        r"|disagree|decline|refuse|reject|unacceptable|i (?:will )?pass"
        r"|please do not$|not so fast|too (?:low|high|little|much|expensive)",
        rf"(?:当然|肯定|绝对)?不(?:太|是很|怎么|大|能|可以|想)?(?:{_GOOD_ZH}|必|了)(?!意思)"
        r"|^错$|大错特错|反对|不怎么样|没兴趣|不感兴趣|不考虑|没说过"
        r"|并?没有|还没|没(?:同意|答应|确认)|(?:哪|哪能|哪儿|怎么|咋)(?:行|可以|成)(?=$|[呢这])|再看看|没必要"
        r"|^(?:不+|[否别没])[呢哈吧]?$"
        r"|否定|拒绝|[搞弄说写记]?错了|有误|有问题|免了|不可能|没门|太[少低贵高多]了"
        r"|^(?:请|先|暂时?|还是)*(?:别|不(?=提交|办|订|买|改|换|退|去))"
        r"|[先暂]时?不$|不够|不符|再[想考][想虑]",
    ),
    (
        "affirm",
        r"y+e+s+|yea+h*|ye+p|yup|ya|yah|aye|^y$|^k+$|o+k+(?:ay|ey|ie)?|sure(?: thing)?|of course|certainly"
        r"|definitely|absolutely|exactly|precisely|indeed|affirmative|agreed?|accept(?:ed)?|confirm(?:ed)?"
        r"|approved?|go (?:ahead|for it|on)|proceed|(?:please|let us) do(?! not)"
        r"|do it|by all means|you bet|gladly"
        rf"|(?:sounds?|looks?|seems?) (?:{_VERY}(?:{_GOOD})|like a plan)"
        r"|^(?:please|works|totally|roger|alrighty|i am in)$|lgtm|count me in|let us go$"
        r"|^(?:please )?(?:book|send|submit|order) it$|works? for me|suits me|got (?:it|that)"
        rf"|{_THAT} (?:is|are|was|would be|will be|should be) {_VERY}(?:{_GOOD}|it|the one|what i \w+)"
        rf"|{_THAT} (?:(?:will|would|should) (?:work|do)|works)|you are {_VERY}(?:right|correct)"
        r"|i (?:think|guess|suppose|believe) so|i guess$"
        r"|i (?:will|would) (?:take (?:it|that$|(?:the|that|your) (?:offer|deal))|love (?:to|that)|like that)"
        rf"|^(?:i|it|we) (?:do|did|am|is|have|would|will)$|i am {_VERY}(?:fine|happy|ok|okay|good) with"
        rf"|^{_VERY}(?:{_GOOD}|deal)"
        r"(?! (?:morning|afternoon|evening|day|night|bye|to meet|now|luck|question|grief))",
        r"^可以 (?=\w)|是的|是这样|就这样|就这么[办定]|就是这|就[它他]|当然|确认"
        r"|确定|同意|接受|正确|愿意|可以|成交|没关系|必须的"
        r"|[太挺很]好|太棒|好[的滴哒嘞吧了]|对+[的对]|说得对|[都全]对"
        r"|[也还就都]行|行[的吧]|要得|要的|妥了?|听你的"
        r"|^欧[了克]|^得[嘞咧]|就?[按照][你您]说的[来办做]?|^[赶抓]紧的?(?=吧|$)"
        r"|确实|的确|肯定的|正是|赞成|^支持$|^可$|对头|(?:非常|很|完全)对|[按照]这[个样]?[来办]|^是这个$"
        r"|(?:那就|请)(?:提交|继续|办|订)|(?:提交|继续|办|订|来|走)吧"
        r"|^(?:那|那就|我)?(?:[好对是行成中要有恩想]+|需要|继续|提交)"
        r"(?=$|[吧的呢哈 ]|谢|麻烦|请|我|就|没|你|您)",
    ),
    (
        "small_talk",
        r"hel+o+|hi+|he+y+|hiya|howdy|greetings|yo|good (?:morning|afternoon|evening|day|night)|^morning"
        r"|thanks?(?: you)?|thx|ty|cheers|appreciated?|how are you(?: doing)?|how is it going|what is up"
        r"|nice to meet you|(?:good ?)?bye|see you|have a (?:nice|good|great) \w+|(?:ha){2,}|lol|sorry"
        r"|(?:are you|anyone|anybody) there|if you do not mind|i am (?:all )?(?:good|fine)(?! (?:with|to))"
        r"|^wait$|hold on|hang on|let me (?:think|see)",
        r"[你您]们?好|[早晚]上好|[上中下]午好|早安|晚安|^早$|哈[喽罗啰]"
        r"|嗨|^喂|在吗|在不在|有人吗|谢谢|多谢|感谢|谢了"
        r"|辛苦了?|再见|拜拜|哈哈+|不好意思|对不起|抱歉|稍等|等一?[下等]|我想想",
    ),
]
