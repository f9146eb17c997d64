"""Column headings of an imported table, and how cells are compared."""

import re
import unicodedata


def cell_key(text: str) -> str:
    """A cell normalised for comparison, ignoring case, width, spacing and “2” against “2.0”."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")
    return re.sub(r"^(?:step |第)?(\d+)(?:\.0+|步)?$", r"\1", plain)


def _either(headings: str) -> list[str]:
    return headings.split("|")


STEPS = {  # not shown
    "step": _either("steps|step id|step no|step number|id|state|node|from|步骤|节点|状态|步骤编号"),
    "label": _either("name|step name|title|description|名称|步骤名称|描述"),
    "next": _either("next step|next steps|next state|go to|to|then|下一步|下一步骤|跳转|去向"),
    "condition": _either("conditions|if|when|条件|分支条件"),
    "say": _either("what to say|says|agent says|say text|message|prompt|script|话术|说什么|回复"),
    "group": _either("phase|stage|section|阶段|分组"),
}
PHRASES = {  # not shown
    "phrase": _either(
        "phrases|example|examples|utterance|text|message|query|例句|说法|问法|用户说法|example phrase"
    ),
    "intent": _either("intents|intent name|label|category|意图|意图名称|类别"),
}
