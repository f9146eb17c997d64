"""What one tab made is shown in another tab's language."""

from designer.i18n import speaking
from simulator.batches import run_batch, tables
from simulator.batches.sensitivity import costs
from simulator.kernel import Program
from simulator.scenarios.coverage import coverage_of
from tests.building import design

SHOP = design("""
    capabilities: {pay: {label: Pay, outcomes: {paid: {}, down: {kind: error}}}}
    flow:
      states: {charge: {kind: call, use: [pay], next: [{to: done}]}, done: {kind: end}}
      anywhere: [{event: quit, to: done}]
""")


def test_results_are_worded_when_they_are_shown_and_their_columns_keep_their_names():
    program = Program(SHOP)
    found, coverage, batch = costs(SHOP, 20, 0), coverage_of(program, []), run_batch(program, 20, 0)

    def words():
        anywhere = next(
            label for target, label in reversed(coverage.labels.items()) if target.kind == "arrow"
        )
        return found.gains[0][0], anywhere.split(" → ")[0], tables.personas_table(batch)["Persona"][0]

    assert words() == ("“Pay” never failed", "Anywhere", "Any customer")
    with speaking("zh"):
        assert words() == ("“Pay”从不出错", "任意位置", "任意客户")


def test_automatic_versions_are_named_in_each_readers_language(workspace):
    design_id, versions = workspace.designs.add(SHOP), workspace.versions
    with speaking("zh"):
        workspace.editor.change(design_id, lambda draft: draft.put(("note",), "New"))
        versions.restore(design_id, versions.kept(design_id)[0].id)
        assert [each.name for each in versions.kept(design_id)] == ["恢复“最初版本”之前", "最初版本"]
    assert [each.name for each in versions.kept(design_id)] == [
        "Before restoring “At the start”",
        "At the start",
    ]
