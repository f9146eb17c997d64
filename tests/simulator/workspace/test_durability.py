import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress

import pytest
from sqlite_utils import Database

from designer.errors import InputError
from designer.i18n import speaking
from simulator.kernel.trace import Heard
from simulator.workspace import Workspace
from tests.building import HELP_DESK, ROOT, talk

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits and user ids")
# With -B, or a full disk would leave half-written bytecode behind.
MISHAP = [sys.executable, "-B", "-m", "tests.simulator.workspace.process_faults"]
PAGE = 4096


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "tableread.db")) as connection, connection:
        return connection.execute(statement).fetchall()


def survives(*mishap):
    done = subprocess.run([*MISHAP, *mishap], cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
@posix_only
def test_a_kill_during_edits_a_conversation_and_a_batch_loses_nothing_and_leaves_no_worker(tmp_path):
    command, told = [*MISHAP, "work_until_killed", tmp_path], {}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, start_new_session=True, **pipes) as process:
        try:
            while len(told) < 3 or int(told["said"]) < 5:
                line = process.stdout.readline()
                assert line, process.stderr.read()
                told.update([line.split()])
            process.kill()
            # The workers share these pipes, which close only when the last of them has gone.
            process.communicate(timeout=60)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

    workspace = Workspace(tmp_path)
    (listed,) = workspace.designs.recent()
    assert listed.name == f"Name {listed.version - 1}"
    assert listed.version - 1 == sql(tmp_path, "select count(*) from edits")[0][0] >= int(told["edited"])
    seen = workspace.play.open(workspace.play.resume_or_start(listed.id))
    orders = [heard.text for heard in seen.history.all(Heard)][1:]
    assert orders == [f"A-{number:04}" for number in range(1, max(len(orders), int(told["said"])) + 1)]
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    workspace.play.say(seen, "A-9999")
    assert workspace.play.open(seen.listing.id).history.all(Heard)[-1].text == "A-9999"


@pytest.mark.slow
@posix_only
def test_a_full_disk_is_named_can_still_be_read_and_work_goes_on_once_there_is_room(tmp_path):
    survives("fill_the_disk", tmp_path)
    assert sql(tmp_path, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.slow
@posix_only
def test_a_read_only_folder_or_file_is_named_and_left_alone():
    survives("lose_the_right_to_write")


def test_an_undo_that_could_not_be_saved_can_be_tried_again(workspace, monkeypatch):
    design_id = workspace.designs.start_blank("First")
    workspace.editor.rename_design(design_id, "Second")

    def no_room(_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(Database, "commit", no_room)
        with pytest.raises(InputError, match="is full"):
            workspace.editor.undo(design_id)
    workspace.editor.undo(design_id)
    assert workspace.designs.open(design_id).design.name == "First"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("sound"))
    talk(workspace, workspace.designs.add(HELP_DESK), "I want my money back", "A-1001")
    return workspace.folder / "tableread.db"


@pytest.fixture
def file(sound, tmp_path):
    return shutil.copy(sound, tmp_path / "tableread.db")


def refused_and_unchanged(file, words, action=None):
    before = file.read_bytes()
    with pytest.raises(InputError, match=words):
        action() if action else Workspace(file.parent)
    assert file.read_bytes() == before


def with_a_bad_page(file, table):
    content = file.read_bytes()
    ((page,),) = sql(file.parent, f"select rootpage from sqlite_master where name = '{table}'")
    file.write_bytes(content[: (page - 1) * PAGE] + b"\xff" * PAGE + content[page * PAGE :])


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b"\0" * 16 + file.read_bytes()[16:]),
        lambda file: os.truncate(file, file.stat().st_size - 3 * PAGE),
        lambda file: os.truncate(file, file.stat().st_size - 7),
        lambda file: with_a_bad_page(file, "records"),
    ],
    ids=["bad header", "pages missing", "bytes missing", "bad page"],
)
def test_a_damaged_database_is_named_and_left_alone(file, damage):
    damage(file)
    refused_and_unchanged(file, "is damaged.*put a backup in its place")


def test_once_damage_is_met_nothing_more_is_written(file):
    workspace = Workspace(file.parent)
    design_id = workspace.designs.recent()[0].id
    with_a_bad_page(file, "conversations")
    refused_and_unchanged(file, "is damaged", lambda: workspace.play.past(design_id))
    refused_and_unchanged(file, "is damaged", lambda: workspace.editor.rename_design(design_id, "Other"))


def test_another_programs_database_is_named_and_left_alone(tmp_path):
    sql(tmp_path, "create table invoices (amount)")
    refused_and_unchanged(tmp_path / "tableread.db", "another program's database.*Move it away")


@pytest.mark.parametrize("package", ["simulator", "unheard_of"])
def test_a_newer_database_is_named_and_left_alone(file, package):
    sql(
        file.parent,
        f"insert into _sqlite_migrations (migration_set, name) values ('{package}', 'add_voices')",
    )
    refused_and_unchanged(file, "newer Tableread.*Upgrade")
    with speaking("zh"):
        refused_and_unchanged(file, "更新版本")


def test_the_log_that_a_newer_version_left_in_a_crash_is_not_moved_into_its_file(file, tmp_path):
    with closing(sqlite3.connect(file)) as newer:
        newer.execute(
            "insert into _sqlite_migrations (migration_set, name) values ('designer', 'add_voices')"
        )
        newer.commit()
        crashed = shutil.copytree(tmp_path, tmp_path / "crashed")
    refused_and_unchanged(crashed / file.name, "newer Tableread")


@pytest.mark.parametrize("document", ["json_set(document, '$.voices', 1)", "substr(document, 1, 50)"])
def test_a_design_that_cannot_be_read_is_named_and_never_overwritten(file, document):
    sql(file.parent, f"update designs set document = {document}")
    workspace = Workspace(file.parent)
    design_id = workspace.designs.recent()[0].id
    for action in (workspace.designs.open, workspace.play.start, workspace.editor.undo):
        refused_and_unchanged(file, "design cannot be read.*Upgrade", lambda act=action: act(design_id))
    assert workspace.designs.open(workspace.designs.start_blank("Other")).design.name == "Other"


@pytest.mark.parametrize(
    "record", ["json_set(record, '$.happenings[0].kind', 'sang')", "substr(record, 1, 50)"]
)
def test_a_conversation_that_cannot_be_read_is_named_and_does_not_stop_the_next(file, record):
    sql(file.parent, f"update records set record = {record}")
    workspace = Workspace(file.parent)
    play, design_id = workspace.play, workspace.designs.recent()[0].id
    (unreadable,) = play.past(design_id)
    refused_and_unchanged(file, "conversation cannot be read.*Upgrade", lambda: play.open(unreadable.id))
    assert workspace.feedback.causes(design_id) == []
    assert play.open(play.resume_or_start(design_id)).history.said == ["How can I help?"]


def test_a_pattern_that_cannot_be_read_says_so_and_can_be_deleted(workspace):
    patterns, design_id = workspace.patterns, workspace.designs.add(HELP_DESK)
    patterns.save(design_id, ["hello"], "Greeting")
    sql(workspace.folder, "update patterns set document = substr(document, 1, 20)")
    (own,) = [each for each in patterns.offered("en") if each.own]
    assert (own.name, "cannot be read" in own.purpose) == ("Greeting", True)
    with pytest.raises(InputError, match=r"pattern cannot be read.*Upgrade"):
        patterns.insert(design_id, "Greeting")
    patterns.delete("Greeting")
    assert not any(each.own for each in patterns.offered("en"))
