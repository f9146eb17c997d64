"""Schema migrations of the design tables, oldest first."""

from sqlite_utils import Database, Migrations

from designer.store.deltas import VERSION_TEXTS

MIGRATIONS = Migrations("designer")


@MIGRATIONS()
def create_designs(db: Database) -> None:
    columns = {
        "id": str,
        "name": str,
        "version": int,
        "document": str,
        "changed_at": str,
        "deleted_at": str,
        "sample": str,
    }
    db.create_table("designs", columns, pk="id")
    db.create_table(
        "edits",
        {"design": str, "version": int, "actor": str, "at": str, "edits": str},
        pk=("design", "version"),
        foreign_keys=[("design", "designs", "id")],
    )
    db.create_table("canvases", {"id": str, "seq": int}, pk="id")


@MIGRATIONS()
def create_versions_and_patterns(db: Database) -> None:
    db.create_table(
        "versions",
        {
            "id": int,
            "design": str,
            "name": str,
            "at": str,
            "signed_by": str,
            "automatic": int,
            "document": str,
        },
        pk="id",
        foreign_keys=[("design", "designs", "id")],
    ).create_index(["design"])
    db.create_table("patterns", {"name": str, "at": str, "document": str}, pk="name")


@MIGRATIONS()
def create_clips_and_sources(db: Database) -> None:
    db.create_table("clips", {"id": str, "at": str, "document": str}, pk="id")
    db.table("edits").add_column("tab", str).add_column("canvas", str)


@MIGRATIONS()
def store_versions_as_deltas(db: Database) -> None:
    columns = {"hash": str, "series": str, "number": int, "delta": bytes}
    db.create_table("version_texts", columns, pk="hash").create_index(["series", "number"], unique=True)
    db.execute("alter table versions rename column document to text_hash")
    for version, design in db.execute("select id, design from versions order by id").fetchall():
        (text,) = db.execute("select text_hash from versions where id = ?", [version]).fetchone()
        key = VERSION_TEXTS.add(db, design, text)
        db.execute("update versions set text_hash = ? where id = ?", [key, version])


@MIGRATIONS()
def create_undo_steps(db: Database) -> None:
    db.create_table(
        "undo_steps",
        {"design": str, "author": str, "stack": str, "version": int, "edits": str},
        pk=("design", "author", "stack", "version"),
        foreign_keys=[("design", "designs", "id")],
    )
    db.table("edits").add_column("author", str)


@MIGRATIONS()
def record_evidence_at_sign_off(db: Database) -> None:
    db.execute("alter table versions add column evidence text not null default ''")
