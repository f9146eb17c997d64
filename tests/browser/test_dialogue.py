from playwright.sync_api import expect

FIRST = "Agent: How can I help?\nUser: Book a table\nAgent: Which day?\nUser: Friday\nAgent: See you Friday."
SECOND = "Agent: How can I help?\nUser: I want to complain\nAgent: I will transfer you."


def write(person, text):
    person.click("Write a dialogue")
    person.page.get_by_role("dialog").get_by_role("textbox").fill(text)
    person.click("Draw it")


def test_two_dialogues_become_a_flow_with_a_branch_and_one_undo_takes_one_back(person, workspace):
    design_id = workspace.designs.upload("d.yaml", b"flow: {states: {}}")
    person.visit(f"flow?design={design_id}")
    write(person, "Ann: Hello\nBo: Hi")
    expect(person.page.get_by_role("dialog")).to_contain_text("is the user")
    person.page.get_by_role("dialog").get_by_role("textbox").fill(FIRST)
    person.click("Draw it")
    expect(person.box("Which day?")).to_be_in_viewport(ratio=1)
    write(person, SECOND)
    expect(person.box("I will transfer you.")).to_be_in_viewport()
    design = workspace.designs.open(design_id).design
    assert [workspace.scenarios.run_one(design, name).passed for name in design.scenarios] == [True, True]
    assert design.variables["day"].type == "date"

    person.click("Undo", within=person.canvas)
    expect(person.box("I will transfer you.")).to_have_count(0)
    assert len(workspace.designs.open(design_id).design.scenarios) == 1
