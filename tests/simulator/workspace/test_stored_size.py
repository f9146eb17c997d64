"""The database and the workshop file grow with the edits, and whatever is exported imports."""

import gzip
import json
import random
import shutil
import sqlite3
import tomllib
from base64 import b64encode
from contextlib import closing

import pytest
from typer.testing import CliRunner

from designer.errors import InputError
from designer.formats import read_design
from designer.model import validate
from designer.store.deltas import delta
from simulator.cli.commands import app
from simulator.workspace import Workspace, workshop_file
from tests.building import HELP_DESK, ROOT, talk

RELEASE = ROOT / "tests/releases/0.1"
SAY = ("flow", "states", "hello", "say")
# Noise, which only a delta can make small.
BULK = 100_000
LARGE = validate(HELP_DESK.document() | {"rules": {"bulk": random.Random(0).randbytes(BULK // 2).hex()}})


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "tableread.db")) as connection, connection:
        return connection.execute(statement).fetchall()


def play_round(workspace, design_id, number):
    workspace.editor.change(design_id, lambda draft: draft.put(SAY, f"Round {number}"))
    workspace.versions.name(design_id, f"Round {number}")
    workspace.play.start(design_id)


def lines_kept(workspace, design_id):
    play, versions = workspace.play, workspace.versions
    played = [each.program_at(0).design for each in play.open_all(play.past(design_id))]
    named = [versions.open(design_id, each.id) for each in versions.named(design_id)]
    assert all(design.rules == LARGE.rules for design in played + named)
    return [[design.flow.states["hello"].say for design in designs] for designs in (played, named)]


def test_rounds_of_editing_and_playing_add_only_what_changed_and_all_come_back(workspace, tmp_path):
    design_id, sizes = workspace.designs.add(LARGE), []
    for rounds in (range(2), range(2, 12)):
        for number in rounds:
            play_round(workspace, design_id, number)
        packed = workspace.import_export.workshop(design_id)
        sizes.append(((workspace.folder / "tableread.db").stat().st_size, len(packed)))
    (database, workshop), (later_database, later_workshop) = sizes
    assert later_database - database < BULK
    assert later_workshop - workshop < BULK / 10
    other = Workspace(tmp_path / "other")
    imported = other.import_export.accept(other.import_export.read_file("w.tableread", packed))
    lines = [f"Round {number}" for number in reversed(range(12))]
    assert lines_kept(Workspace(workspace.folder), design_id) == lines_kept(other, imported) == [lines, lines]


def test_a_damaged_delta_is_named_and_does_not_stop_new_work(workspace):
    design_id = workspace.designs.add(LARGE)
    play_round(workspace, design_id, 0)
    for table in ("behaviours", "version_texts"):
        sql(workspace.folder, f"update {table} set delta = substr(delta, 1, 40)")
    later = Workspace(workspace.folder)
    with pytest.raises(InputError, match="earlier version of this design cannot be read"):
        later.play.open(later.play.past(design_id)[0].id)
    play_round(later, design_id, 1)
    assert later.play.open(later.play.past(design_id)[0].id).history.said == ["Round 1"]
    assert later.versions.open(design_id, later.versions.named(design_id)[0].id).rules == LARGE.rules


def test_the_first_releases_texts_become_deltas_and_none_changes(tmp_path):
    folder = shutil.copytree(RELEASE, tmp_path / "release")
    ((whole,),) = sql(folder, "select sum(length(document)) from behaviours")
    versions = sql(folder, "select design, id, document from versions")
    workspace = Workspace(folder)
    assert sql(folder, "select sum(length(delta)) from behaviours")[0][0] < whole / 2
    assert [workspace.versions.open(design, number) for design, number, _ in versions] == [
        read_design(text) for *_, text in versions
    ]
    assert sql(folder, "PRAGMA foreign_key_check") == []


@pytest.mark.parametrize("limit", ["MAX_PACKED_BYTES", "MAX_UNPACKED_BYTES", "MAX_EXPANDED_BYTES"])
def test_no_workshop_is_made_that_would_be_refused(workspace, monkeypatch, limit):
    talk(workspace, design_id := workspace.designs.add(HELP_DESK))
    packed = workspace.import_export.workshop(design_id)
    monkeypatch.setattr(workshop_file, limit, 500)
    with pytest.raises(InputError, match="larger than"):
        workspace.import_export.read_file("w.tableread", packed)
    with pytest.raises(InputError, match="too large for a file that can be imported"):
        workspace.import_export.workshop(design_id)


def test_the_app_takes_any_workshop_that_is_made():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text(encoding="utf-8"))
    assert config["server"]["maxUploadSize"] * 2**20 >= workshop_file.MAX_PACKED_BYTES


@pytest.mark.parametrize(
    "change", ["", "not base64", "坏", b64encode(delta("another base " * 9, "another base " * 9)).decode()]
)
def test_a_workshop_with_a_damaged_delta_is_refused(workspace, change):
    talk(workspace, design_id := workspace.designs.add(HELP_DESK))
    spoilt = json.loads(gzip.decompress(workspace.import_export.workshop(design_id))) | {
        "behaviours": [change]
    }
    with pytest.raises(InputError, match="damaged"):
        workspace.import_export.read_file("w.tableread", gzip.compress(json.dumps(spoilt).encode()))


@pytest.mark.slow
def test_a_design_whose_own_file_would_not_open_is_not_taken_in(workspace):
    copies = "".join(f"  r{n}: *long\n" for n in range(25))
    small = f"flow: {{states: {{a: {{}}}}}}\nrules:\n  first: &long {'x' * 90_000}\n{copies}"
    with pytest.raises(InputError, match="would be larger than 2 MB"):
        workspace.designs.upload("small.yaml", small.encode())


def test_the_command_line_prints_a_workshops_design_or_keeps_it_whole(workspace, tmp_path):
    old = CliRunner().invoke(app, ["import", str(RELEASE / "workshop.tableread")])
    assert read_design(old.stdout) == read_design((RELEASE / "every_key.yaml").read_bytes())
    assert "add --data-dir" in old.stderr
    talk(workspace, design_id := workspace.designs.add(HELP_DESK), "I want my money back")
    (file := tmp_path / "工作坊.tableread").write_bytes(workspace.import_export.workshop(design_id))
    kept = CliRunner().invoke(app, ["import", str(file), "--data-dir", str(tmp_path / "other")])
    assert kept.exit_code == 0
    other = Workspace(tmp_path / "other")
    assert [each.title for each in other.play.past(other.designs.recent()[0].id)] == ["I want my money back"]
