"""Which side of a conversation a speaker's name stands for."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

_AGENT = re.compile(  # not shown
    r"^a$|\b(agent|assistant|system|sys|(chat|ro)?bot|operator|wizard|support|service|staff|advis[eo]r|rep"
    r"|representative|admin|gpt|ai|model|tool|function|developer|outbound|outgoing)\b"
    r"|客服|[坐座]席|机器人|機器人|助[手理]|系[统統]|人工|商家|卖家|经理|顾问"
)
_CUSTOMER = re.compile(  # not shown
    r"^(u|(end ?)?user|usr|customer|client|human|caller|visitor|guest|patient|buyer|inbound|incoming)\b"
    r"|^(用[户戶]|客[户戶人]|[顾顧]客|[访訪]客|买家|患者)"
)


@lru_cache(1024)
def side_of(speaker: str) -> Literal["customer", "agent"] | None:
    words = re.sub(r"[\W_\d]+", " ", unicodedata.normalize("NFKC", speaker[:80])).casefold().strip()
    return "agent" if _AGENT.search(words) else "customer" if _CUSTOMER.search(words) else None
