"""Opening a large design file: reading, placing, storing, checking and routing it, by CPU time."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from designer.formats import write_design
from designer.model import validate
from simulator.workspace import Workspace
from tests.browser.designs import grid_of_states


def file_of(states, placed, tangled):
    document = grid_of_states(states).document()
    if not placed:
        del document["layout"]
    for state in list(document["flow"]["states"].values())[4::5] if tangled else ():
        state["next"].insert(0, {"to": "s0", "event": "affirm", "label": "start again"})
    return write_design(validate(document)).encode()


def seconds_to_open(workspace, content):
    began = time.process_time()
    design = workspace.designs.open(workspace.designs.upload("large.yaml", content)).design
    workspace.review.findings(design)
    workspace.diagrams.scene(design, "flow")
    return time.process_time() - began


def main():
    kinds = {
        "with positions": (True, False),
        "without": (False, False),
        "with positions, and every fifth box leading back to the first": (True, True),
    }
    with TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder))
        for name, kind in kinds.items():
            # The larger goes first, so that it finds nothing in a cache.
            whole, half = (seconds_to_open(workspace, file_of(states, *kind)) for states in (1990, 995))
            print(f"{name}: {whole:.1f} s for 1,990 states, {half:.1f} s for 995, ratio {whole / half:.1f}")


if __name__ == "__main__":
    main()
