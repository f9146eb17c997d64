"""The users' turns in a file of transcripts: JSON Lines, JSON or CSV."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from designer.errors import InputError
from designer.formats.decoding import text_of
from designer.i18n import commas, tr, tr_noop
from designer.importers.columns import Layout, Role, table_in_text
from designer.model.error_messages import library_phrase

MAX_BYTES = 2 * 1024 * 1024
MAX_CONVERSATIONS, MAX_MESSAGES = 2000, 200

_CONVERSATION = (  # not shown
    "conversation conversationid convid dialogue dialogueid dialog dialogid session sessionid chatid callid "
    "ticketid threadid 会话 会话id 会话编号 对话 对话id 对话编号 工单号"
)
_SPEAKER = "speaker role from sender author who 角色 说话人 发言人 发送者 发送方"  # not shown
_TEXT = "text content message utterance value body 内容 消息 消息内容 文本 话语 对话内容"  # not shown
_TURNS = "turns messages conversation conversations dialogue dialog utterances 对话 消息 轮次"  # not shown
# These may as well number the messages, so they name a conversation only when nothing else does.
_ID = "id 编号"
_USERS = "user usr customer client human caller visitor guest u 用户 客户 顾客 访客 买家"  # not shown
_AGENTS = (  # not shown
    "agent assistant system sys bot operator wizard support staff gpt ai model tool function developer a "
    "客服 坐席 座席 机器人 助手 系统 人工 人工客服 商家 卖家"
)
_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".txt")


@dataclass(frozen=True)
class Transcript:
    name: str
    messages: tuple[str, ...]


@dataclass(frozen=True)
class Transcripts:
    conversations: list[Transcript]
    left_out: list[str]


@dataclass(frozen=True)
class _Turn:
    place: str
    conversation: str
    speaker: str
    text: str


def read_transcripts(filename: str, content: bytes) -> Transcripts:
    if PurePath(filename).suffix.lower() not in _SUFFIXES:
        raise InputError(
            tr(
                "“{filename}” is not a kind of file that holds transcripts. Use JSON Lines or CSV.",
                filename=filename,
            )
        )
    if len(content) > MAX_BYTES:
        raise InputError(
            tr("“{filename}” is larger than 2 MB. Split it, or take a sample.", filename=filename)
        )
    text = re.sub(r"(?m)^```.*$", "", text_of(content)) if content.strip() else ""
    if not text.strip():
        raise InputError(tr("“{filename}” is empty.", filename=filename))
    is_json = "json" in PurePath(filename).suffix.lower() or text.lstrip().startswith(("{", "["))
    return _gathered(list(_json_turns(text) if is_json else _table_turns(text)))


def _table_turns(text: str) -> Iterator[_Turn]:
    def any_of(names: str) -> str:
        return "|".join(" ?".join(name) for name in names.split())

    roles = {
        "conversation": Role(tr_noop("Conversation"), [any_of(_CONVERSATION), any_of(_ID)]),
        "speaker": Role(tr_noop("Speaker"), [any_of(_SPEAKER)]),
        "text": Role(tr_noop("Text"), [any_of(_TEXT)]),
    }
    table = table_in_text(text, [Layout(roles, [set(roles)])], {})
    conversation = ""
    for row in table.rows:
        # People leave a cell empty, or merge it, to mean “the same as above”.
        conversation = row["conversation"] or conversation
        yield _Turn(tr("Line {line}", line=row.line), conversation or "1", row["speaker"], row["text"])


def _json_values(text: str) -> Iterator[tuple[str, Any]]:
    decoder, line, at = json.JSONDecoder(strict=False), 1, 0
    while start := re.compile(r"[^\s,]").search(text, at):
        line += text.count("\n", at, start.start())
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            cause = (
                library_phrase(error.msg)
                if isinstance(error, json.JSONDecodeError)
                else tr("it is too deep or too long")
            )
            raise InputError(
                tr("Line {line}: this is not valid JSON ({cause}).", line=line, cause=cause)
            ) from None
        if isinstance(value, list) and not any(_field(item, _SPEAKER) for item in value if _is_bare(item)):
            yield from ((tr("Item {number}", number=number), item) for number, item in enumerate(value, 1))
        else:
            yield tr("Line {line}", line=line), value
        line += text.count("\n", start.start(), at)


def _is_bare(item: Any) -> bool:
    return _field(item, _CONVERSATION) is None


def _json_turns(text: str) -> Iterator[_Turn]:
    seen: Counter[str] = Counter()
    for place, value in _json_values(text):
        turns = value if isinstance(value, list) else _field(value, _TURNS, list)
        name = _field(value, f"{_CONVERSATION} {_ID}")
        if turns is None:
            if name is None:
                raise InputError(
                    tr("{place}: there is neither a list of “turns” nor a “conversation_id”.", place=place)
                )
            yield _json_turn(place, str(name), value)
            continue
        name = place if name is None else str(name)
        seen[name] += 1
        name += f" ({seen[name]})" if seen[name] > 1 else ""
        yield from (_json_turn(place, name, turn) for turn in turns)


def _json_turn(place: str, conversation: str, turn: Any) -> _Turn:
    speaker, text = _field(turn, _SPEAKER), _field(turn, _TEXT, (str, int, float, list))
    # A text may be null, as it is beside a picture or a tool call.
    has_text = text is not None or _has(turn, _TEXT)
    if speaker is None or (not has_text and _plain(str(speaker)) in _USERS.split()):
        raise InputError(
            tr("{place}: each turn needs a “speaker” or “role”, and a “text” or “content”.", place=place)
        )
    if isinstance(text, list):
        text = " ".join(part if isinstance(part, str) else str(_field(part, "text") or "") for part in text)
    return _Turn(
        place, _storable(conversation), _storable(str(speaker)), _storable("" if text is None else str(text))
    )


def _storable(text: str) -> str:
    """The text in NFC, without the lone surrogates that JSON allows and nothing can store."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def _field(record: Any, names: str, kinds: type | tuple[type, ...] = (str, int, float)) -> Any:
    if not isinstance(record, dict):
        return None
    fields = {_plain(key): value for key, value in record.items() if isinstance(value, kinds)}
    return next((fields[name] for name in names.split() if name in fields), None)


def _has(record: Any, names: str) -> bool:
    return isinstance(record, dict) and any(_plain(key) in names.split() for key in record)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name)).casefold()


def _gathered(turns: list[_Turn]) -> Transcripts:
    messages: dict[str, list[str]] = {}
    unknown_speakers: dict[str, list[_Turn]] = {}
    for turn in turns:
        # Spreadsheets write the id 12 as 12.0.
        said = messages.setdefault(re.sub(r"^(\d+)\.0$", r"\1", turn.conversation), [])
        speaker = _plain(turn.speaker).rstrip("0123456789")
        if speaker in _USERS.split():
            said += filter(None, [" ".join(turn.text.replace("\0", "").split())])
        elif speaker not in _AGENTS.split():
            unknown_speakers.setdefault(turn.speaker, []).append(turn)
    if len(messages) > MAX_CONVERSATIONS:
        raise InputError(
            tr(
                "There are {count:,} conversations; the most is {most:,}.",
                count=len(messages),
                most=MAX_CONVERSATIONS,
            )
        )
    if not any(messages.values()):
        found = commas(f"“{name[:30]}”" for name in list(unknown_speakers)[:5])
        others = tr(" The speakers include {found}.", found=found) if found else ""
        raise InputError(
            tr(
                "No message from a user was found.{others} Call the user “user”, “customer” or “用户”.",
                others=others,
            )
        )
    left_out = [
        tr(
            "{place}: “{name}” is not known as a user or an agent. Turns left out: {count}.",
            place=said[0].place,
            name=name[:30],
            count=len(said),
        )
        for name, said in unknown_speakers.items()
    ]
    for name, said in messages.items():
        if not said:
            left_out.append(tr("Conversation “{name}” has no message from a user.", name=name))
        elif len(said) > MAX_MESSAGES:
            left_out.append(
                tr("Conversation “{name}” was cut at {most} messages.", name=name, most=MAX_MESSAGES)
            )
    kept = [Transcript(name, tuple(said[:MAX_MESSAGES])) for name, said in messages.items() if said]
    return Transcripts(kept, left_out)
