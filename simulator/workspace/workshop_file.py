"""A whole workshop as one file: the design with its versions, conversations and thumbs."""

import gzip
import io
import zlib
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from secrets import token_hex
from typing import Any

from pydantic import BaseModel
from sqlite_utils import Database

from designer.errors import InputError, file_too_large
from designer.i18n import tr
from designer.model import Design, Ending, validate
from designer.model.kinds import ChannelName
from designer.store import DataFile, design_from_json
from designer.store.deltas import VERSION_TEXTS, delta, patched, size_of
from designer.store.designs import insert_design, latest
from designer.values import Document, from_json, to_json
from simulator.conversation.codec import RECORD
from simulator.conversation.history import History, Record, Secrets
from simulator.conversation.listing import guest_number
from simulator.conversation.record_masking import masked
from simulator.conversation.store import BEHAVIOURS, read_record
from simulator.conversation.titles import masked_title
from simulator.export.common.secret_placeholders import InitialPlaceholders
from simulator.kernel.trace import Began
from simulator.runner.compiled import compiled_from_json
from simulator.workspace.guest_examples import marked, marks_in, new_messages

ENDING = "tableread"
# As much as the app lets anyone upload.
MAX_PACKED_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
# All its versions of the design, each written out whole.
MAX_EXPANDED_BYTES = 2_000_000_000

_FORMAT = 2


class _Version(BaseModel):
    name: str
    at: str
    signed_by: str
    automatic: bool
    document: str
    evidence: str = ""


class _Thumb(BaseModel):
    entry: int
    actor: str
    at: str
    good: bool
    reason: str


class _Record(BaseModel):
    # Its position among all the workshop's records, which decides a user's latest conversation.
    order: int
    behaviour: int
    record: str


class _Conversation(BaseModel):
    id: str
    user: str
    channel: ChannelName
    task: str
    origin: str
    parent: str | None
    title: str
    outcome: Ending
    changed_at: str
    log: list[_Record]
    thumbs: list[_Thumb]


class _Header(BaseModel):
    format: int


class Workshop(_Header):
    """The file's content. Behaviours and versions are each a chain of deltas that starts at `document`."""

    document: str
    versions: list[_Version]
    behaviours: list[str]
    conversations: list[_Conversation]

    @property
    def design(self) -> Design:
        return design_from_json(self.document)

    def behaviour_texts(self) -> Iterator[str]:
        return _unchained(self.document, self.behaviours)

    def version_texts(self) -> Iterator[str]:
        return _unchained(self.document, (version.document for version in self.versions))


def _chained(base: str, texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        yield b64encode(delta(base, text)).decode()
        base = text


def _unchained(text: str, deltas: Iterable[str]) -> Iterator[str]:
    """One at a time, since together they may not fit in memory."""
    for each in deltas:
        yield (text := patched(text, b64decode(each)))


def _workshop(
    document: str,
    versions: list[Document],
    version_texts: Iterable[str],
    behaviours: Iterable[str],
    conversations: list[_Conversation],
) -> Workshop:
    return Workshop(
        format=_FORMAT,
        document=document,
        versions=[
            _Version.model_validate(version | {"document": change})
            for version, change in zip(versions, _chained(document, version_texts), strict=True)
        ],
        behaviours=list(_chained(document, behaviours)),
        conversations=conversations,
    )


def pack(file: DataFile, design_id: str) -> bytes:
    """Secret values stay on this machine. A file that could not be imported is never made."""
    with file.reading() as db:
        db.execute("BEGIN")  # one view of the database, whatever is played meanwhile
        design, behaviours = latest(db, design_id).design, dict[str, int]()
        rows = list(db.query("select * from conversations where design = ? order by rowid", [design_id]))
        conversations = [_conversation(db, row, design, behaviours) for row in rows]
        versions = list(db.query("select * from versions where design = ? order by id", [design_id]))
        public = InitialPlaceholders(design)
        workshop = _workshop(
            public.text(to_json(design.document())),
            versions,
            (public.text(VERSION_TEXTS.get(db, version["text_hash"])) for version in versions),
            (public.text(BEHAVIOURS.get(db, key)) for key in behaviours),
            conversations,
        )
    text = workshop.model_dump_json().encode()
    packed = gzip.compress(text, mtime=0)
    if len(packed) > MAX_PACKED_BYTES or len(text) > MAX_UNPACKED_BYTES or _expands_too_far(workshop):
        raise InputError(
            tr(
                "This workshop has grown too large for a file that can be imported. "
                "Download the design file, or copy the data folder to keep everything."
            )
        )
    return packed


def _expands_too_far(workshop: Workshop) -> bool:
    deltas = (*workshop.behaviours, *(version.document for version in workshop.versions))
    return sum(size_of(b64decode(each)) for each in deltas) > MAX_EXPANDED_BYTES


def _secret_names(design: Design) -> frozenset[str]:
    return frozenset(name for name, variable in design.variables.items() if variable.secret)


def _conversation(db: Database, row: Document, design: Design, behaviours: dict[str, int]) -> _Conversation:
    sql = "select rowid, behaviour, record from records where conversation = ? order by number"
    stored = db.execute(sql, [row["id"]]).fetchall()
    keys = list(dict.fromkeys(key for _, key, _ in stored))
    names = _secret_names(design).union(
        *(_secret_names(design_from_json(BEHAVIOURS.get(db, key))) for key in keys)
    )
    history = History([read_record(record) for *_, record in stored])
    secrets = (
        Secrets(compiled_from_json(BEHAVIOURS.get(db, keys[-1])).program, history, names) if names else None
    )

    def public(data: Any) -> Any:
        return masked(data, secrets) if secrets else data

    log = [
        _Record(
            order=order,
            behaviour=behaviours.setdefault(key, len(behaviours)),
            record=to_json(public(from_json(record))),
        )
        for order, key, record in stored
    ]
    thumbs = [
        _Thumb(**public(each))
        for each in db.query("select * from thumbs where conversation = ?", [row["id"]])
    ]
    if secrets:
        row = row | {"title": masked_title(row["title"], row["origin"], history, secrets)}
    return _Conversation(**row, log=log, thumbs=thumbs)


def unpack(content: bytes) -> Workshop:
    """Reads and validates a whole file, so that nothing that is restored can fail to open."""
    if len(content) > MAX_PACKED_BYTES:
        raise file_too_large(MAX_PACKED_BYTES)
    try:
        # Seeking unpacks without keeping anything.
        if gzip.GzipFile(fileobj=io.BytesIO(content)).seek(MAX_UNPACKED_BYTES + 1) > MAX_UNPACKED_BYTES:
            raise InputError(
                tr("Unpacked, the workshop is larger than {size} MB.", size=MAX_UNPACKED_BYTES // 1_000_000)
            )
        text = gzip.decompress(content)
        if (number := _Header.model_validate_json(text).format) not in (1, _FORMAT):
            raise InputError(
                tr(
                    "This Tableread reads workshop format {known}, not {number}; a newer one may read it.",
                    known=_FORMAT,
                    number=number,
                )
            )
        workshop = Workshop.model_validate_json(text)
        if number == 1:
            workshop = _from_whole_texts(workshop)
        if _expands_too_far(workshop):
            size = MAX_EXPANDED_BYTES // 1_000_000
            raise InputError(tr("Unpacked, the workshop is larger than {size} MB.", size=size))
        for document in chain([workshop.document], workshop.behaviour_texts(), workshop.version_texts()):
            validate(from_json(document))
        for conversation in workshop.conversations:
            _check(conversation, len(workshop.behaviours))
    except InputError:
        raise
    except (OSError, EOFError, zlib.error):
        raise _damaged(tr("it cannot be unpacked")) from None
    except (ValueError, RecursionError):
        raise _damaged(tr("its content is not a workshop's")) from None
    return _with_guests_examples_marked(workshop) if number == 1 else workshop


def _from_whole_texts(old: Workshop) -> Workshop:
    """Format 1 has each text whole, where format 2 has its delta."""
    versions, texts = [each.model_dump() for each in old.versions], [each.document for each in old.versions]
    return _workshop(old.document, versions, texts, old.behaviours, old.conversations)


def _with_guests_examples_marked(old: Workshop) -> Workshop:
    records, messages = defaultdict(list), set[str]()
    for logged in (logged for each in old.conversations if guest_number(each.user) for logged in each.log):
        records[logged.behaviour].append(logged.record)
    for number, behaviour in enumerate(old.behaviour_texts()):
        messages |= new_messages(records[number], behaviour) if number in records else set()
    if not (marks := marks_in(chain([old.document], old.version_texts()), messages)):
        return old
    return _workshop(
        marked(old.document, marks),
        [each.model_dump() for each in old.versions],
        (marked(text, marks) for text in old.version_texts()),
        old.behaviour_texts(),
        old.conversations,
    )


def _damaged(why: str) -> InputError:
    return InputError(tr("This is no workshop file, or it is damaged: {why}.", why=why))


def _check(conversation: _Conversation, behaviours: int) -> None:
    records: list[Record] = [RECORD.read(each.record) for each in conversation.log]
    entries = History(records).entries
    if not (
        any(isinstance(entry.happening, Began) for entry in entries)
        and all(0 <= each.behaviour < behaviours for each in conversation.log)
        and all(0 <= thumb.entry < len(entries) for thumb in conversation.thumbs)
    ):
        raise _damaged(tr("the conversation “{title}” is not whole", title=conversation.title))


def restore(file: DataFile, workshop: Workshop, design: Design) -> str:
    """Always as a new design, in one transaction. `design` is the workshop's, named and laid out."""
    ids = {conversation.id: token_hex(6) for conversation in workshop.conversations}
    with file.writing() as db:
        # Not version 1, whose first edit would be kept as “At the start” once more.
        design_id = insert_design(db, design, version=2 if workshop.versions else 1)
        for version, text in zip(workshop.versions, workshop.version_texts(), strict=True):
            place = {"design": design_id, "text_hash": VERSION_TEXTS.add(db, design_id, text)}
            db.table("versions").insert(version.model_dump(exclude={"document"}) | place)
        hashes = [BEHAVIOURS.add(db, design_id, text) for text in workshop.behaviour_texts()]
        records = []
        for each in workshop.conversations:
            own = {
                "id": ids[each.id],
                "design": design_id,
                "parent": ids.get(each.parent or ""),
                "records": len(each.log),
            }
            db.table("conversations").insert(each.model_dump(exclude={"log", "thumbs"}) | own)
            db.table("thumbs").insert_all(
                thumb.model_dump() | {"conversation": ids[each.id]} for thumb in each.thumbs
            )
            records += [
                (logged.order, ids[each.id], number, hashes[logged.behaviour], logged.record)
                for number, logged in enumerate(each.log)
            ]
        columns = ("conversation", "number", "behaviour", "record")
        db.table("records").insert_all(dict(zip(columns, row[1:], strict=True)) for row in sorted(records))
    return design_id
