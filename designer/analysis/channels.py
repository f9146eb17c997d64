"""What each channel can show, and what in a reply does not fit it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from designer.i18n import tr, tr_noop, trn
from designer.model import Design
from designer.model.kinds import ChannelName

_TABLE = re.compile(r"^.*\|.*\|.*\n.*\|.*\|", re.MULTILINE)
_LINK = re.compile(r"https?://|\bwww\.\w")
# With any character outside the GSM 03.38 alphabet, the whole SMS is sent as UCS-2.
_BEYOND_GSM = re.compile(r"[^\n\f\r -_a-~£¥èéùìòÇØøÅåΔΦΓΛΩΠΨΣΘΞÆæßÉ¤¡ÄÖÑÜ§¿äöñüà€]")
_GSM_EXTENSION = "\f^{}\\[~]|€"
# The room in a lone message, and in each part of a longer one.
_GSM_ROOM, _UCS2_ROOM = (160, 153), (70, 67)


@dataclass(frozen=True)
class Channel:
    label: str
    max_length: int
    buttons: int
    tables: bool
    links: bool


CHANNELS: dict[ChannelName, Channel] = {
    "web": Channel(tr_noop("Web chat"), 2000, 10, tables=True, links=True),
    "sms": Channel(tr_noop("SMS"), _GSM_ROOM[0], 0, tables=False, links=True),
    "voice": Channel(tr_noop("Voice"), 300, 0, tables=False, links=False),
    # The template card with buttons. WeCom's text card holds more, but has only one button.
    "wecom": Channel(tr_noop("WeCom card"), 160, 6, tables=False, links=True),
}


@dataclass(frozen=True)
class SmsSize:
    # In GSM septets, or else in UTF-16 code units.
    length: int
    # What one message holds, in the same unit.
    room: int
    messages: int


def sms_size(text: str) -> SmsSize:
    if _BEYOND_GSM.search(text):
        (room, room_in_part), widths = _UCS2_ROOM, [1 + (ord(each) > 0xFFFF) for each in text]
    else:
        (room, room_in_part), widths = _GSM_ROOM, [1 + (each in _GSM_EXTENSION) for each in text]
    parts, used = 1, 0
    # A character that counts as two is never split between parts.
    for width in widths:
        parts, used = (parts + 1, width) if used + width > room_in_part else (parts, used + width)
    return SmsSize(sum(widths), room, parts if sum(widths) > room else 1)


def sms_size_words(text: str) -> str:
    size = sms_size(text)
    length = trn("{count} character", "{count} characters", size.length)
    if size.messages == 1:
        return length
    return tr("{length} in {count} messages", length=length, count=size.messages)


def channel_of(design: Design, name: ChannelName) -> Channel:
    """The channel's limits with the design's overrides, and its label ready to show."""
    own = design.channels[name].model_dump(exclude={"note"}) if name in design.channels else {}
    standard = replace(CHANNELS[name], label=tr(CHANNELS[name].label))
    return replace(standard, **{key: value for key, value in own.items() if value not in (None, "")})


def limit_violations(design: Design, name: ChannelName, text: str, options: Sequence[str] = ()) -> list[str]:
    """The channel's limits that a reply breaks. `options` need no buttons if the text names each of them."""
    channel, found = channel_of(design, name), []
    length, longest = len(text), channel.max_length
    if name == "sms":
        size = sms_size(text)
        length, longest = size.length, size.room if longest == CHANNELS[name].max_length else longest
    if length > longest:
        found.append(
            tr(
                "{count} characters, and {channel} takes {most}",
                count=length,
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
