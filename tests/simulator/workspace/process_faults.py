"""What must happen in a process of its own: a kill, a full disk, and a read-only folder."""

import os
import resource
import sys
import threading
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from designer.editor.gestures import Gesture
from designer.errors import InputError
from simulator.batches import run_batch
from simulator.kernel import Program
from simulator.workspace import Workspace
from tests.benchmarks.bench_turns import ENDLESS, conversation_of, turn
from tests.browser.designs import grid_of_states
from tests.building import HELP_DESK, talk

NOBODY = 65534


def work_until_killed(folder):
    """Says what it has saved, as soon as it is saved."""
    workspace = Workspace(Path(folder))
    design_id = workspace.designs.add(ENDLESS)
    conversation_id = conversation_of(workspace.play, design_id, 1)

    def tell(*words):
        os.write(1, f"{' '.join(map(str, words))}\n".encode())

    def edit():
        for number in count(1):
            workspace.editor.rename_design(design_id, f"Name {number}")
            tell("edited", number)

    def batch(report):
        run_batch(Program(HELP_DESK), 10_000_000, 0, 2, lambda share: tell("simulated", share))

    threading.Thread(target=edit).start()
    workspace.experiments.slot(design_id, "batch", object).start(HELP_DESK, batch)
    for number in count(1):
        turn(workspace.play, conversation_id, f"A-{number:04}")
        tell("said", number)


def fill_the_disk(folder):
    workspace, file = Workspace(Path(folder)), Path(folder) / "tableread.db"
    editor, play, design_id = workspace.editor, workspace.play, workspace.designs.add(HELP_DESK)
    editor.rename_design(design_id, "Saved")
    seen, before = talk(workspace, design_id), file.read_bytes()
    large = grid_of_states(300)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    label = [Gesture(seq=1, do="label", box="hello", label="Welcome")]

    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    for action in (
        lambda: editor.rename_design(design_id, "Lost"),
        lambda: play.say(seen, "I want my money back"),
        lambda: workspace.versions.name(design_id, "First"),
        lambda: Workspace(Path(folder) / "new"),
    ):
        with pytest.raises(InputError, match=r"disk .* is full.*Free some space"):
            action()
    (refusal,) = editor.perform(design_id, "flow", "canvas", label)
    assert "is full" in refusal
    assert "You had typed “Welcome”" in refusal
    assert "name: Saved" in Workspace(Path(folder)).designs.download(design_id)

    # Now a change can begin, and fails as it is written.
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, usual[1]))
    with pytest.raises(InputError, match="is full"):
        workspace.designs.add(large)
    assert file.read_bytes() == before

    resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    play.say(seen, "I want my money back")
    assert play.open(seen.listing.id).history.moment.state == "which"
    assert editor.perform(design_id, "flow", "canvas", label) == []
    assert Workspace(Path(folder) / "new").designs.recent() == []


def lose_the_right_to_write():
    with TemporaryDirectory() as name:
        folder, file = Path(name), Path(name) / "tableread.db"
        workspace = Workspace(folder)
        design_id = workspace.designs.add(HELP_DESK)
        workspace.editor.rename_design(design_id, "Saved")
        if os.getuid() == 0:  # root may write anywhere
            for path in (folder, file):
                os.chown(path, NOBODY, NOBODY)
            os.setuid(NOBODY)
        before = file.read_bytes()
        for path, closed, usual in ((folder, 0o555, 0o755), (file, 0o444, 0o644)):
            path.chmod(closed)
            for action in (
                lambda: Workspace(folder),
                lambda: workspace.editor.rename_design(design_id, "Lost"),
            ):
                with pytest.raises(InputError, match=r"read-only.*Allow writing there"):
                    action()
            assert file.read_bytes() == before
            path.chmod(usual)
        workspace.editor.rename_design(design_id, "Saved again")
        assert workspace.designs.open(design_id).design.name == "Saved again"


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
