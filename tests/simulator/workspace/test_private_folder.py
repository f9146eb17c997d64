"""The data folder holds all that was typed, so only its user may read it."""

import os
import stat

import pytest

from simulator.workspace import Workspace
from tests.building import HELP_DESK

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_new_folder_and_its_files_are_private(tmp_path):
    Workspace(folder := tmp_path / "data").designs.add(HELP_DESK)
    assert (mode(folder), {mode(file) for file in folder.iterdir()}) == (0o700, {0o600})


@pytest.mark.parametrize(("beside", "expected"), [("encoder", 0o700), ("Holiday photos", 0o755)])
def test_an_older_folder_is_closed_unless_it_holds_other_things(tmp_path, beside, expected):
    Workspace(tmp_path)
    (tmp_path / beside).mkdir()
    tmp_path.chmod(0o755)
    (tmp_path / "tableread.db").chmod(0o644)
    Workspace(tmp_path)
    assert (mode(tmp_path), mode(tmp_path / "tableread.db")) == (expected, 0o600)
