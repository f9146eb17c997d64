"""The shapes that a table of transcripts can have, and the names of their columns."""

from designer.i18n import tr_noop
from designer.importers.columns import Layout, Role

CONVERSATION = Role(  # not shown
    tr_noop("Conversation"),
    [
        "(conversation|conv|dialog(ue)?|session)( ?(id|number|name|key|uuid))?|(会话|會話)(id|编号|号|标识)?"
        "|(对话|對話)(id|编号)",
        "(chat|call|ticket|thread|case|interaction|contact|transcript) ?(id|number)|(通话|工单)(id|编号|号)",
        "chat|call|ticket|thread|对话|(user|customer|visitor) ?id|(用户|客户|访客)(id|编号)",
        # These may as well number the messages.
        "id|编号",
    ],
)
SPEAKER = Role(  # not shown
    tr_noop("Speaker"),
    [
        "speaker|role|角色|说话[人方]|发言[人者方]",
        "(speaker|author|sender|from|participant|actor|user) ?(role|type)|message (author )?role"
        "|(发送[者方人]|用户)(类型|角色)|身份",
        "from|sender|author|who|party|participant|actor|(sent|said) by|direction|发送[者方人]|消息方向",
        "(speaker|author|sender|from) ?(name|id)",
    ],
)
_TEXT = Role(  # not shown
    tr_noop("What was said"),
    [
        "text|content|message|utterance|what was said|内容|內容|文本|话语"
        "|(消息|对话|聊天|发言|会话|说话)内容",
        "(message|msg|content|text|utterance|chat) ?(text|content|body|parts)|消息|訊息",
        "msg|value|body|said|says|transcript(ion)?|sentence",
    ],
)
_CHAT = Role(  # not shown
    tr_noop("Whole conversation"),
    [
        "(full |chat |call )?transcript|whole conversation|(chat|conversation) (log|history)"
        "|(聊天|对话|会话)记录|整段对话"
    ],
    worded=True,
)
_SAYS = (
    "(s )?(says|said|words|message|text|input|utterance|question|query|reply|response|answer)"  # not shown
)
_SAYS_ZH = "说的?话?|消息|发言|输入|问题|提问|回复|回答|话术"
_USER = "user|customer|human|caller|client|visitor"  # not shown
_BOT = "agent|bot|assistant|system|ai|chatbot|operator"  # not shown
_CUSTOMER_SAYS = f"({_USER}) {_SAYS}|(用户|客户|顾客|访客)({_SAYS_ZH})"
_CUSTOMER = Role(  # not shown
    tr_noop("Customer's words"),
    [_CUSTOMER_SAYS, "question|query|prompt|input|message|问题|提问|问", f"{_USER}|用户|客户|顾客|访客"],
    worded=True,
)
_AGENT = Role(  # not shown
    tr_noop("Agent's words"),
    [
        f"({_BOT}) {_SAYS}|(客服|机器人|坐席|系统|智能体)({_SAYS_ZH})",
        "answer|reply|response|completion|output|回答|回复|答案|答",
        f"{_BOT}|客服|机器人|坐席|助手|系统",
    ],
)

LAYOUTS = (
    Layout({"conversation": CONVERSATION, "speaker": SPEAKER, "text": _TEXT}, [{"speaker", "text"}]),
    Layout({"conversation": CONVERSATION, "chat": _CHAT}, [{"chat"}]),
    Layout({"conversation": CONVERSATION, "customer": _CUSTOMER, "agent": _AGENT}, [{"customer", "agent"}]),
    # On its own, a column called “Customer” holds names.
    Layout(
        {"conversation": CONVERSATION, "customer": Role(_CUSTOMER.label, [_CUSTOMER_SAYS])}, [{"customer"}]
    ),
)
