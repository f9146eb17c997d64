"""Migration: release 0.1 made guests' messages into examples without the `taught` mark that hides them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress

from sqlite_utils import Database, Migrations

from designer.model.data import label_from
from designer.store import UnreadableError, design_from_json
from designer.store.deltas import VERSION_TEXTS
from designer.values import from_json, to_json
from simulator.conversation.listing import guest_number
from simulator.conversation.store import BEHAVIOURS, read_record
from simulator.kernel.trace import Heard

MIGRATIONS = Migrations("guest_examples")

# For each intent's id, the guests' messages that it has as examples or is named after.
Marks = dict[str, set[str]]


def new_messages(records: Iterable[str], behaviour: str) -> set[str]:
    """The messages in the records that were not yet examples. A suggested reply that was tapped is one."""
    intents = design_from_json(behaviour).intents.values()
    written = {_plain(text) for intent in intents for text in (intent.label, *intent.examples)}
    typed = set()
    for record in records:
        with suppress(UnreadableError):
            typed |= {each.text for each in read_record(record).happenings if isinstance(each, Heard)}
    return {text for text in typed if text and _plain(text) not in written}


def marks_in(documents: Iterable[str], messages: set[str]) -> Marks:
    plain, by_label = set(map(_plain, messages)), {label_from(each): each for each in sorted(messages)}
    marks: Marks = defaultdict(set)
    for document in documents if messages else ():
        for name, intent in design_from_json(document).intents.items():
            found = {example for example in intent.examples if _plain(example) in plain}
            if intent.label in by_label and intent.label not in map(label_from, found):
                found.add(by_label[intent.label])
            if found:
                marks[name] |= found
    return marks


def marked(document: str, marks: Marks) -> str:
    """The design's JSON with the marks added, or the same text if none applies."""
    changes = {}
    for name, intent in design_from_json(document).intents.items() if marks else ():
        new = sorted(marks.get(name, set()) - set(intent.taught))
        if new := [each for each in new if each in intent.examples or label_from(each) == intent.label]:
            changes[name] = [*intent.taught, *new]
    if not changes:
        return document
    data = from_json(document)
    for name, taught in changes.items():
        data["intents"][name]["taught"] = taught
    return to_json(data)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


@MIGRATIONS()
def mark_what_guests_typed(db: Database) -> None:
    """Marks go by intent id in every design and pattern, since a copy has no conversations of its own."""
    marks: Marks = defaultdict(set)
    for design, messages in _typed_by_guests(db).items():
        for document in _documents(db, design):
            with suppress(UnreadableError):
                for name, found in marks_in([document], messages).items():
                    marks[name] |= found
    if not marks:
        return
    for design, document in db.execute("select id, document from designs").fetchall():
        with suppress(UnreadableError):
            db.table("designs").update(design, {"document": marked(document, marks)})
    for name, document in db.execute("select name, document from patterns").fetchall():
        with suppress(UnreadableError):
            db.table("patterns").update(name, {"document": marked(document, marks)})
    # An earlier version may be restored.
    for version, design, key in db.execute("select id, design, text_hash from versions").fetchall():
        with suppress(UnreadableError):
            key = VERSION_TEXTS.add(db, design, marked(VERSION_TEXTS.get(db, key), marks))
            db.execute("update versions set text_hash = ? where id = ?", [key, version])


def _typed_by_guests(db: Database) -> dict[str, set[str]]:
    """Guests' new messages by design id. Unreadable records are skipped, so that the database opens."""
    records, messages = defaultdict(list), defaultdict[str, set[str]](set)
    sql = "select design, user, behaviour, record from records join conversations on conversation = id"
    for design, user, behaviour, record in db.execute(sql):
        if guest_number(user):
            records[design, behaviour].append(record)
    for (design, behaviour), played in records.items():
        with suppress(UnreadableError):
            messages[design] |= new_messages(played, BEHAVIOURS.get(db, behaviour))
    return messages


def _documents(db: Database, design: str) -> Iterator[str]:
    yield from (text for (text,) in db.execute("select document from designs where id = ?", [design]))
    for (key,) in db.execute("select text_hash from versions where design = ?", [design]).fetchall():
        with suppress(UnreadableError):
            yield VERSION_TEXTS.get(db, key)
