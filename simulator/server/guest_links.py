"""Stored guest links, and the guests who joined through them."""

import secrets
from dataclasses import dataclass

from sqlite_utils import Database, Migrations

from designer.errors import InputError
from designer.i18n import tr
from designer.store import DataFile
from simulator.conversation.listing import guest_number

MIGRATIONS = Migrations("invitations")
MOST_GUESTS = 500


@MIGRATIONS()
def create_invitations(db: Database) -> None:
    db.create_table(
        "invitations", {"design": str, "token": str}, pk="design", foreign_keys=[("design", "designs", "id")]
    )
    db.create_table(
        "guests",
        {"token": str, "phone": str, "design": str, "number": int, "conversation": str},
        pk=("token", "phone"),
        foreign_keys=[("design", "designs", "id")],
    )


@dataclass(frozen=True)
class Seat:
    design: str
    number: int
    # The only conversation that this guest can reach. Empty until it has begun.
    conversation: str


class InvitationStore:
    def __init__(self, file: DataFile) -> None:
        self._file = file

    def token_of(self, design: str) -> str | None:
        with self._file.reading() as db:
            row = db.execute("select token from invitations where design = ?", [design]).fetchone()
        return row[0] if row else None

    def invite(self, design: str) -> None:
        with self._file.writing() as db:
            db.execute("insert or ignore into invitations values (?, ?)", [design, secrets.token_hex(12)])

    def withdraw(self, design: str) -> None:
        with self._file.writing() as db:
            db.execute("delete from invitations where design = ?", [design])

    def seat(self, token: str, phone: str) -> Seat:
        """`phone` is a secret that the guest's browser keeps."""
        with self._file.reading() as db:
            if seat := _existing_seat(db, token, phone):
                return seat
        with self._file.writing() as db:
            if seat := _existing_seat(db, token, phone):
                return seat
            design = _invited_to(db, token)
            if db.table("guests").count_where("token = ?", [token]) >= MOST_GUESTS:
                raise InputError(
                    tr("This link has had {count} guests, and takes no more.", count=MOST_GUESTS)
                )
            seat = Seat(design, _last_number(db, design) + 1, "")
            db.table("guests").insert({"token": token, "phone": phone} | vars(seat))
            return seat

    def move(self, token: str, phone: str, conversation: str) -> None:
        with self._file.writing() as db:
            db.table("guests").update((token, phone), {"conversation": conversation})

    def latest_number(self, design: str) -> int:
        with self._file.reading() as db:
            sql = "select coalesce(max(number), 0) from guests where design = ?"
            return int(db.execute(sql, [design]).fetchone()[0])


def _last_number(db: Database, design: str) -> int:
    """The highest guest number in use. Imported guests count, or a newcomer would inherit their memory."""
    seated = db.execute("select number from guests where design = ?", [design]).fetchall()
    users = db.execute("select distinct user from conversations where design = ?", [design]).fetchall()
    return max([0, *(number for (number,) in seated), *(guest_number(user) or 0 for (user,) in users)])


def _invited_to(db: Database, token: str) -> str:
    sql = "select design from invitations join designs on id = design where token = ? and deleted_at is null"
    for (design,) in db.execute(sql, [token]):
        return str(design)
    raise InputError(tr("This link is closed. Ask for a new one."))


def _existing_seat(db: Database, token: str, phone: str) -> Seat | None:
    design = _invited_to(db, token)
    sql = "select number, conversation from guests where token = ? and phone = ?"
    return next((Seat(design, *row) for row in db.execute(sql, [token, phone])), None)
