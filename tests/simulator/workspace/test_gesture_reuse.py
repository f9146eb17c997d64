import pytest

from designer.editor.gestures import Gesture
from designer.errors import InputError
from designer.i18n import speaking
from tests.browser.designs import grid_of_states


def test_a_move_reuses_the_flow_and_its_findings_and_another_edit_does_not(workspace):
    design_id = workspace.designs.add(grid_of_states(8))

    def after(**gesture):
        workspace.editor.perform(design_id, "flow", "canvas", [Gesture(**gesture)])
        design = workspace.designs.open(design_id).design
        return design, workspace.review.findings(design)

    before, found = after(seq=1, do="add", box="lost", label="Lost", at={"lost": (900, 0)})
    moved, again = after(seq=2, do="move", at={"lost": (900, 70)})
    assert moved.flow is before.flow
    assert found
    assert all(one is other for one, other in zip(found, again, strict=True))
    assert [box["y"] for box in workspace.diagrams.scene(moved, "flow")["boxes"] if box["id"] == "lost"] == [
        70
    ]
    with speaking("zh"):
        assert workspace.review.findings(moved)[0].message != found[0].message
    _, renamed = after(seq=3, do="label", box="lost", label="Astray")
    assert any("Astray" in finding.message for finding in renamed)


def test_a_fault_in_an_edited_flow_is_named_by_its_whole_place(workspace):
    design_id = workspace.designs.add(grid_of_states(8))
    with pytest.raises(InputError, match=r"^flow\.states\.s1\.kind: "):
        workspace.editor.change(design_id, lambda draft: draft.put(("flow", "states", "s1", "kind"), "odd"))
