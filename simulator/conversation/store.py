"""Stored conversations: an appended log of records, each with the version of the design that it ran on."""

from dataclasses import dataclass
from secrets import token_hex

from sqlite_utils import Database, Migrations

from designer.errors import InputError
from designer.i18n import tr
from designer.store import DataFile, UnreadableError, timestamp
from designer.store.deltas import TextTable
from simulator.conversation.codec import RECORD
from simulator.conversation.history import Record
from simulator.conversation.listing import GUEST_PREFIX, ConversationListing, Key, Thumb, Thumbs

MIGRATIONS = Migrations("simulator")
BEHAVIOURS = TextTable("behaviours")


@MIGRATIONS()
def create_conversations(db: Database) -> None:
    db.create_table("behaviours", {"hash": str, "document": str}, pk="hash")
    texts = ("id", "design", "user", "channel", "task", "origin", "parent", "title", "outcome", "changed_at")
    conversations = dict.fromkeys(texts, str) | {"records": int}
    db.create_table("conversations", conversations, pk="id", foreign_keys=[("design", "designs", "id")])
    db.table("conversations").create_index(["design", "changed_at"])
    db.create_table(
        "records",
        {"conversation": str, "number": int, "behaviour": str, "record": str},
        pk=("conversation", "number"),
        foreign_keys=[("conversation", "conversations", "id"), ("behaviour", "behaviours", "hash")],
    )
    db.create_table(
        "objections",
        {"conversation": str, "entry": int, "actor": str, "at": str},
        pk=("conversation", "entry"),
        foreign_keys=[("conversation", "conversations", "id")],
    )


@MIGRATIONS()
def turn_objections_into_thumbs(db: Database) -> None:
    db.execute("alter table objections rename to thumbs")
    db.execute("alter table thumbs add column good integer not null default 0")
    db.execute("alter table thumbs add column reason text not null default ''")


@MIGRATIONS()
def give_each_author_their_own_thumb(db: Database) -> None:
    db.execute("alter table thumbs rename to shared_thumbs")
    db.create_table(
        "thumbs",
        {"conversation": str, "entry": int, "actor": str, "at": str, "good": int, "reason": str},
        pk=("conversation", "entry", "actor"),
        foreign_keys=[("conversation", "conversations", "id")],
    )
    db.execute("insert into thumbs select conversation, entry, actor, at, good, reason from shared_thumbs")
    db.execute("drop table shared_thumbs")  # not shown


@MIGRATIONS()
def store_behaviours_as_deltas(db: Database) -> None:
    table = db.table("behaviours").add_column("series", str).add_column("number", int)
    table.add_column("delta", bytes).create_index(["series", "number"], unique=True)
    sql = "select behaviour, design from records join conversations on conversation = id"
    design_of = dict(db.execute(sql).fetchall())
    for (key,) in db.execute("select hash from behaviours order by rowid").fetchall():
        (text,) = db.execute("select document from behaviours where hash = ?", [key]).fetchone()
        BEHAVIOURS.fill(db, design_of.get(key, ""), key, text)
    db.execute("alter table behaviours drop column document")


@dataclass(frozen=True)
class Logged:
    record: Record
    # The design that it ran on, as JSON, without the parts that never affect a run.
    behaviour: str


class ConversationStore:
    def __init__(self, file: DataFile) -> None:
        self._file = file

    def create(self, listing: ConversationListing, log: list[Logged], title: str) -> str:
        conversation, channel = token_hex(6), log[0].record.moment.channel
        with self._file.writing() as db:
            db.table("conversations").insert(vars(listing) | {"id": conversation, "channel": channel})
            _append(db, listing.design, conversation, 0, log, title)
        return conversation

    def append(self, conversation: str, after: int, log: list[Logged], title: str) -> bool:
        """Does nothing unless the conversation still has exactly `after` records. Gives whether it had."""
        with self._file.writing() as db:
            if (listing := _listing(db, conversation)).records == after:
                _append(db, listing.design, conversation, after, log, title)
            return listing.records == after

    def listing(self, conversation: str) -> ConversationListing:
        with self._file.reading() as db:
            return _listing(db, conversation)

    def listings(self, design: str) -> list[ConversationListing]:
        sql = "select * from conversations where design = ? order by changed_at desc, rowid desc"
        with self._file.reading() as db:
            return [ConversationListing(**row) for row in db.query(sql, [design])]

    def guests_activity(self, design: str) -> tuple[float, ...]:
        """Totals that change with each guest's turn or thumb. Cheap enough to ask every second."""
        sql = """
            select total(records), count(entry), total(good) from conversations
            left join thumbs on conversation = id where design = ? and user like ?
        """
        with self._file.reading() as db:
            return tuple(db.execute(sql, [design, f"{GUEST_PREFIX}%"]).fetchone())

    def last_ending(self, design: str, key: Key) -> tuple[str, Record] | None:
        """The key's latest ending, with its conversation's id. It may be mid-log, if the user came back."""
        sql = """
            select id, record from conversations join records on conversation = id
            where design = ? and user = ? and channel = ? and task = ? and origin = 'live'
                and json_valid(record) and json_extract(record, '$.moment.outcome') != 'waiting'
            order by records.rowid desc limit 1
        """
        with self._file.reading() as db:
            row = db.execute(sql, [design, key.user, key.channel, key.task]).fetchone()
        return (row[0], read_record(row[1])) if row else None

    def log(self, conversation: str, skip: int) -> list[Logged]:
        sql = "select record, behaviour from records where conversation = ? and number >= ? order by number"
        with self._file.reading() as db:
            rows = db.execute(sql, [conversation, skip]).fetchall()
            documents = {key: BEHAVIOURS.get(db, key) for key in {key for _, key in rows}}
        return [Logged(read_record(record), documents[key]) for record, key in rows]

    def thumbs(self, conversation: str) -> Thumbs:
        sql = "select entry, actor, good, reason from thumbs where conversation = ? order by at, rowid"
        with self._file.reading() as db:
            rows = db.execute(sql, [conversation]).fetchall()
        return {(entry, actor): Thumb(bool(good), why) for entry, actor, good, why in rows}

    def set_thumb(self, conversation: str, entry: int, actor: str, thumb: Thumb | None) -> None:
        with self._file.writing() as db:
            sql = "delete from thumbs where conversation = ? and entry = ? and actor = ?"
            db.execute(sql, [conversation, entry, actor])
            if thumb:
                row = {"conversation": conversation, "entry": entry, "actor": actor, "at": timestamp()}
                db.table("thumbs").insert(row | vars(thumb))


def read_record(text: str) -> Record:
    try:
        return RECORD.read(text)
    except ValueError:
        raise UnreadableError(tr("This conversation cannot be read.")) from None


def _listing(db: Database, conversation: str) -> ConversationListing:
    for row in db.query("select * from conversations where id = ?", [conversation]):
        return ConversationListing(**row)
    raise InputError(tr("That conversation is not here."))


def _append(db: Database, design: str, conversation: str, after: int, log: list[Logged], title: str) -> None:
    texts = dict.fromkeys(logged.behaviour for logged in log)
    hashes = {text: BEHAVIOURS.add(db, design, text) for text in texts}
    # Plain SQL is faster, and the write lock is held meanwhile.
    rows = [
        (conversation, number, hashes[logged.behaviour], RECORD.write(logged.record))
        for number, logged in enumerate(log, after)
    ]
    db.conn.executemany(
        "insert into records (conversation, number, behaviour, record) values (?, ?, ?, ?)", rows
    )
    db.execute(
        "update conversations set title = ?, outcome = ?, changed_at = ?, records = ? where id = ?",
        [title, log[-1].record.moment.outcome, timestamp(), after + len(log), conversation],
    )
