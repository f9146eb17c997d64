"""What a guest typed and release 0.1 made an example is hidden from other guests after an upgrade."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from simulator.conversation.suggested_replies import public_replies, suggested_replies
from simulator.workspace import Workspace
from tests.building import ROOT

RELEASE = ROOT / "tests" / "releases" / "0.1"
TAPPED = "my order arrived broken"
PRIVATE = "This is Mei Lin on 555 0134, and I would like your manager to ring me back before noon today"
BY_THE_ROOM = "the room wrote this"


def taught(document, ask):
    """As release 0.1 applied “Add an arrow for messages like…”, and as the room added an example by hand."""
    design = json.loads(document)
    design["intents"]["ring_back"] = {"label": f"{PRIVATE[:40]}…", "examples": [PRIVATE, BY_THE_ROOM]}
    design["flow"]["states"][ask]["next"].insert(0, {"id": "a900", "to": ask, "event": ["ring_back"]})
    return json.dumps(design)


def marks(design):
    return {name: intent.taught for name, intent in design.intents.items() if intent.taught}


def old_folder(tmp_path, typed):
    """A copy of the release's database in which its one guest typed this. Gives the guest's design."""
    shutil.copy(RELEASE / "tableread.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "tableread.db")) as db, db:
        [(conversation, design_id)] = db.execute(
            "select id, design from conversations where user = 'Guest 1'"
        )
        sql = "update records set record = replace(record, ?, ?) where conversation = ?"
        db.execute(sql, [TAPPED, typed, conversation])
        [(document,)] = db.execute("select document from designs where id = ?", [design_id])
        document = taught(document, "greet")
        db.execute("update designs set document = ? where id = ?", [document, design_id])
        db.execute("insert into designs values ('copy', 'Copy', 1, ?, '2026', null, null)", [document])
        db.execute("insert into patterns values ('Ring back', '2026', ?)", [document])
        db.execute(
            "insert into versions values (99, ?, 'Signed', '2026', 'Wei', 0, ?)", [design_id, document]
        )
    return design_id


def test_a_database_gets_the_mark_in_the_design_its_versions_copies_and_patterns(tmp_path):
    design_id = old_folder(tmp_path, PRIVATE)
    workspace = Workspace(tmp_path)
    with closing(sqlite3.connect(tmp_path / "tableread.db")) as db:
        [(pattern,)] = db.execute("select document from patterns where name = 'Ring back'")
    assert json.loads(pattern)["intents"]["ring_back"]["taught"] == [PRIVATE]
    designs = [workspace.designs.open(each).design for each in (design_id, "copy")]
    for design in [*designs, workspace.versions.open(design_id, 99)]:
        assert marks(design) == {"ring_back": [PRIVATE]}
    assert workspace.versions.sign_off(design_id).changes == []

    seen = workspace.guests.admit(workspace.guests.token_of(design_id), "another phone").conversation()
    shown = public_replies(seen.current.program, seen.history.moment)
    assert TAPPED in shown
    assert not any("Mei Lin" in reply for reply in shown)


def test_what_no_guest_typed_stays_a_button(tmp_path):
    design_id = old_folder(tmp_path, TAPPED)
    workspace = Workspace(tmp_path)
    seen = workspace.play.open(workspace.play.start(design_id))
    program, moment = seen.current.program, seen.history.moment
    assert marks(program.design) == {}
    assert public_replies(program, moment) == suggested_replies(program, moment)
    assert any("Mei Lin" in reply for reply in public_replies(program, moment))


def test_a_damaged_record_does_not_stop_the_upgrade(tmp_path):
    design_id = old_folder(tmp_path, PRIVATE)
    with closing(sqlite3.connect(tmp_path / "tableread.db")) as db, db:
        db.execute("update records set record = '{' where number = 0")
    assert marks(Workspace(tmp_path).designs.open(design_id).design) == {"ring_back": [PRIVATE]}


@pytest.mark.parametrize(("user", "expected"), [("Guest 2", {"ring_back": [PRIVATE]}), ("Wei", {})])
def test_a_workshop_file_gets_the_mark_for_what_a_guest_typed(workspace, user, expected):
    old = json.loads(gzip.decompress((RELEASE / "workshop.tableread").read_bytes()))
    conversation = next(each for each in old["conversations"] if each["title"] == "just looking around")
    conversation["user"] = user
    for logged in conversation["log"]:
        logged["record"] = logged["record"].replace("just looking around", PRIVATE)
    for holder in (old, old["versions"][-1]):
        holder["document"] = taught(holder["document"], "hello")

    arrival = workspace.import_export.read_file("old.tableread", gzip.compress(json.dumps(old).encode()))
    design_id = workspace.import_export.accept(arrival)
    versions = [workspace.versions.open(design_id, each.id) for each in workspace.versions.kept(design_id)]
    [changed] = [each for each in versions if "ring_back" in each.intents]
    assert marks(workspace.designs.open(design_id).design) == marks(changed) == expected
    assert len(workspace.play.past(design_id)) == len(old["conversations"])
