"""What each released version wrote must open, unchanged in meaning, in every later one."""

import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from designer.values import from_json
from simulator import kernel
from simulator.workspace import Workspace
from tests.releases.facts import facts_of_database, facts_of_design, facts_of_file

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def folder(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


@pytest.fixture
def expected(folder):
    return from_json((folder / "expected.json").read_text(encoding="utf-8"))


def work_goes_on(workspace, design_id):
    play = workspace.play
    live = play.open_all([heading for heading in play.past(design_id) if heading.origin == "live"])
    (waiting,) = [seen for seen in live if seen.history.moment.state == "approval"]
    workspace.editor.change(design_id, lambda draft: draft.put(("rules", "limit"), Decimal(500)))
    play.answer(waiting, kernel.OutsideEvent("approved"))
    seen = play.open(waiting.listing.id)
    assert (seen.history.moment.outcome, seen.history.said[-1]) == ("success", "Refunded 120.50 🎉")
    assert not seen.history.moment.violations
    assert play.open(play.rewind(seen, 1)).history.moment.state == "details"


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "0.1"


def test_its_database_holds_what_it_did_and_work_goes_on(folder, expected):
    workspace = Workspace(folder)
    assert facts_of_database(workspace) == expected["database"]
    work_goes_on(workspace, expected["workshop"])
    assert len(workspace.patterns.insert(workspace.designs.start_blank(), "Approval")) == 2


def test_its_guest_link_still_leads_a_phone_to_its_conversation(folder, expected):
    guest = Workspace(folder).guests.admit(expected["guest_link"], "phone")
    assert guest.conversation().listing.title == "my order arrived broken"


def test_its_workshop_file_holds_the_same_and_work_goes_on(folder, expected, workspace):
    arrival = workspace.import_export.read_file(
        "workshop.tableread", (folder / "workshop.tableread").read_bytes()
    )
    design_id = workspace.import_export.accept(arrival)
    assert facts_of_design(workspace, design_id) == expected["database"]["designs"][expected["workshop"]]
    work_goes_on(workspace, design_id)


@pytest.mark.slow
def test_its_design_files_read_the_same_and_their_scenarios_take_the_same_ways(folder, expected):
    assert {path.name: facts_of_file(path) for path in folder.glob("*.yaml")} == expected["files"]
