"""A whole workshop as one file: the design with its versions, conversations and thumbs."""

import gzip
import io
import zlib
from secrets import token_hex
from typing import Any

from pydantic import BaseModel
from sqlite_utils import Database

from designer.errors import InputError
from designer.model import Design, Ending, validate
from designer.model.extras import ChannelName
from designer.store import DataFile, design_from_json
from designer.store.designs import insert_design, latest
from designer.translation import tr
from designer.values import Document, from_json, to_json
from simulator.codec import RECORD
from simulator.history import History, Record, Secrets
from simulator.kernel.happenings import Began
from simulator.store import behaviour_hash, read_record
from simulator.workspace.behaviours import behaviour_from
from simulator.workspace.masking import masked

ENDING = "tableread"
MAX_UNPACKED_BYTES = 200_000_000

_FORMAT = 1


class _Version(BaseModel):
    name: str
    at: str
    signed_by: str
    automatic: bool
    document: str


class _Thumb(BaseModel):
    entry: int
    actor: str
    at: str
    good: bool
    reason: str


class _Record(BaseModel):
    # Its place among all the workshop's records, by which memory finds the latest.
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
    document: str
    versions: list[_Version]
    behaviours: list[str]
    conversations: list[_Conversation]

    @property
    def design(self) -> Design:
        return design_from_json(self.document)


def pack(file: DataFile, design_id: str) -> bytes:
    """Secret values stay on this machine."""
    with file.reading() as db:
        db.execute("BEGIN")  # one view of the database, whatever is played meanwhile
        design, behaviours = latest(db, design_id).design, dict[str, int]()
        rows = list(db.query("select * from conversations where design = ? order by rowid", [design_id]))
        conversations = [_conversation(db, row, design, behaviours) for row in rows]
        versions = db.query("select * from versions where design = ? order by id", [design_id])
        workshop = Workshop(
            format=_FORMAT,
            document=to_json(design.document()),
            versions=[_Version(**row) for row in versions],
            behaviours=list(behaviours),
            conversations=conversations,
        )
    return gzip.compress(workshop.model_dump_json().encode(), mtime=0)


def _conversation(db: Database, row: Document, design: Design, behaviours: dict[str, int]) -> _Conversation:
    sql = """select records.rowid, document, record from records join behaviours on hash = behaviour
        where conversation = ? order by number"""
    stored = db.execute(sql, [row["id"]]).fetchall()
    programs = [behaviour_from(text).program for text in dict.fromkeys(text for _, text, _ in stored)]
    names = frozenset(n for n, v in design.variables.items() if v.secret).union(
        *(p.secrets for p in programs)
    )
    history = History([read_record(record) for *_, record in stored])
    secrets = Secrets(programs[-1], history, names) if names else None

    def public(data: Any) -> Any:
        return masked(data, secrets) if secrets else data

    log = [
        _Record(
            order=order,
            behaviour=behaviours.setdefault(text, len(behaviours)),
            record=to_json(public(from_json(record))),
        )
        for order, text, record in stored
    ]
    thumbs = [
        _Thumb(**public(each))
        for each in db.query("select * from thumbs where conversation = ?", [row["id"]])
    ]
    return _Conversation(**public(row), log=log, thumbs=thumbs)


def unpack(content: bytes) -> Workshop:
    """All of it is checked here, so that nothing that is restored can fail to open."""
    try:
        # Seeking unpacks without keeping anything.
        if gzip.GzipFile(fileobj=io.BytesIO(content)).seek(MAX_UNPACKED_BYTES + 1) > MAX_UNPACKED_BYTES:
            raise InputError(
                tr("Unpacked, the workshop is larger than {size} MB.", size=MAX_UNPACKED_BYTES // 1_000_000)
            )
        text = gzip.decompress(content)
        if (number := _Header.model_validate_json(text).format) != _FORMAT:
            raise InputError(
                tr(
                    "This Tableread reads workshop format {known}, not {number}; a newer one may read it.",
                    known=_FORMAT,
                    number=number,
                )
            )
        workshop = Workshop.model_validate_json(text)
        for document in (workshop.document, *workshop.behaviours, *(v.document for v in workshop.versions)):
            validate(from_json(document))
        for conversation in workshop.conversations:
            _check(conversation, len(workshop.behaviours))
    except InputError:
        raise
    except (OSError, EOFError, zlib.error):
        raise _damaged(tr("it cannot be unpacked")) from None
    except (ValueError, RecursionError):
        raise _damaged(tr("its content is not a workshop's")) from None
    return workshop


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
    hashes = list(map(behaviour_hash, workshop.behaviours))
    with file.writing() as db:
        # Not version 1, whose first edit would be kept as “At the start” once more.
        design_id = insert_design(db, design, version=2 if workshop.versions else 1)
        db.table("versions").insert_all(
            each.model_dump() | {"design": design_id} for each in workshop.versions
        )
        behaviours = zip(hashes, workshop.behaviours, strict=True)
        db.table("behaviours").insert_all(
            ({"hash": key, "document": text} for key, text in behaviours), ignore=True
        )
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
