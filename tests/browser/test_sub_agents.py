from playwright.sync_api import expect

from tests.building import design
from tests.designer.layout.test_folding import TEAM


def test_a_sub_agent_folds_moves_and_lights_up_in_play(person, workspace):
    design_id = workspace.designs.add(design(TEAM.replace("inputs: [order], outputs", "outputs")))
    person.visit(f"flow?design={design_id}")
    folded = person.canvas.locator(".box.agent")
    person.canvas.locator("[data-fold]").click()
    expect(folded).to_contain_class("caution")
    person.settle()
    x, y = person.centre("Price desk")
    person.drag((x, y), (x + 200, y))
    person.settle()
    assert workspace.designs.open(design_id).design.layout["flow"]["c"] == [200, 310]

    person.go("Play")
    person.say("A-17")
    expect(folded).to_contain_class("active")
    person.canvas.locator("[data-fold]").click()
    expect(person.box("Gamma")).to_contain_class("active")

    person.visit(f"flow?design={design_id}")
    expect(folded).to_be_visible()
    person.canvas.locator("[data-fold]").click()
    expect(person.box("Gamma")).to_be_visible()
