"""What each channel can show, and what in a reply does not fit it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from designer.i18n import tr, tr_noop, trn
from designer.model import Design
from designer.model.kinds import ChannelName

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
    "web": Channel(tr_noop("Web chat"), 2000, 10, tables=True, links=True),
    "sms": Channel(tr_noop("SMS"), 160, 0, tables=False, links=True),
    "voice": Channel(tr_noop("Voice"), 300, 0, tables=False, links=False),
    "wecom": Channel(tr_noop("WeCom card"), 512, 6, tables=False, links=True),
}


def _standard(name: ChannelName) -> Channel:
    return replace(CHANNELS[name], label=tr(CHANNELS[name].label))


def channel_of(design: Design, name: ChannelName) -> Channel:
    """The channel's limits with the design's overrides, and its label ready to show."""
    own = design.channels[name].model_dump(exclude={"note"}) if name in design.channels else {}
    return replace(_standard(name), **{key: value for key, value in own.items() if value not in (None, "")})


def limit_violations(design: Design, name: ChannelName, text: str, options: Sequence[str] = ()) -> list[str]:
    """The channel's limits that a reply breaks. `options` need no buttons if the text names each of them."""
    channel, found = channel_of(design, name), []
    longest = channel.max_length
    if name == "sms" and channel == _standard(name) and _BEYOND_GSM.search(text):
        longest = _WIDE_SMS
    if len(text) > longest:
        found.append(
            tr(
                "{count} characters, and {channel} takes {most}",
                count=len(text),
                channel=channel.label,
                most=longest,
            )
        )
    if len(options) > channel.buttons and not all(o.casefold() in text.casefold() for o in options):
        found.append(
            tr(
                "{count} buttons, and {channel} shows {most}",
                count=len(options),
                channel=channel.label,
                most=channel.buttons,
            )
            if channel.buttons
            else trn(
                "{count} button, and {channel} shows none",
                "{count} buttons, and {channel} shows none",
                len(options),
                channel=channel.label,
            )
        )
    if not channel.tables and _TABLE.search(text):
        found.append(tr("a table, which {channel} cannot show", channel=channel.label))
    if not channel.links and _LINK.search(text):
        found.append(tr("a link, which {channel} cannot show", channel=channel.label))
    return found
