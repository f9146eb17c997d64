"""What each channel can show, and what in a reply does not fit it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from designer.model import Design
from designer.model.extras import ChannelName

_TABLE = re.compile(r"^.*\|.*\|.*\n.*\|.*\|", re.MULTILINE)
_LINK = re.compile(r"https?://|\bwww\.\w")
# Outside this alphabet an SMS is sent as UCS-2, and holds 70 characters in place of 160.
_BEYOND_GSM = re.compile(r"[^\n\r -_a-~£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà€]")
_WIDE_SMS = 70


@dataclass(frozen=True)
class Channel:
    label: str
    max_length: int
    buttons: int
    tables: bool
    links: bool


CHANNELS: dict[ChannelName, Channel] = {
    "web": Channel("Web chat", 2000, 10, tables=True, links=True),
    "sms": Channel("SMS", 160, 0, tables=False, links=True),
    "voice": Channel("Voice", 300, 0, tables=False, links=False),
    "wecom": Channel("WeCom card", 512, 6, tables=False, links=True),
}


def channel_of(design: Design, name: ChannelName) -> Channel:
    own = design.channels[name].model_dump(exclude={"note"}) if name in design.channels else {}
    return Channel(
        **vars(CHANNELS[name]) | {key: value for key, value in own.items() if value not in (None, "")}
    )


def misfits(design: Design, name: ChannelName, text: str, options: Sequence[str] = ()) -> list[str]:
    """`options` are the labels on offer. They need no buttons if the text itself names each of them."""
    channel, found = channel_of(design, name), []
    longest = channel.max_length
    if name == "sms" and channel == CHANNELS[name] and _BEYOND_GSM.search(text):
        longest = _WIDE_SMS
    if len(text) > longest:
        found.append(f"{len(text)} characters, and {channel.label} takes {longest}")
    if len(options) > channel.buttons and not all(o.casefold() in text.casefold() for o in options):
        found.append(f"{len(options)} buttons, and {channel.label} shows {channel.buttons or 'none'}")
    if not channel.tables and _TABLE.search(text):
        found.append(f"a table, which {channel.label} cannot show")
    if not channel.links and _LINK.search(text):
        found.append(f"a link, which {channel.label} cannot show")
    return found
