import pytest
from playwright.sync_api import expect

from designer.layout.notes import notes_of
from tests.browser.designs import grid_of_states
from tests.browser.legibility import hard_to_read
from tests.building import design

THREE = """
    goals: {top: {label: Top, all: [left, right]}, left: {label: Left}, right: {label: Right}}
    flow:
      states:
        a: {label: Alpha, next: [{id: ab, to: b}]}
        b: {label: Beta}
        c: {label: Gamma}
    layout: {flow: {a: [0, 0], b: [0, 200], c: [300, 200]}}
"""


@pytest.fixture
def drawing(person, workspace):
    """Opens a design on a page, and gives a way to read what is saved."""

    def opened(start=None, page="flow"):
        design_id = workspace.designs.add(start or design(THREE))
        person.visit(f"{page}?design={design_id}")

        def saved():
            person.settle()
            return workspace.designs.open(design_id).design

        return saved

    return opened


def arrows(saved):
    return [(source, arrow.to, arrow.label) for source, arrow in saved().flow.arrows()]


def test_twenty_quick_gestures_in_a_row_lose_none(person, drawing):
    saved = drawing(design("flow: {states: {}}"))
    person.add_box((480, 140), "Step 0", then="Tab")
    for number in range(1, 20):
        person.type(f"Step {number}", then="Tab")
    person.page.keyboard.press("Escape")
    for _ in range(20):
        person.page.keyboard.press("ArrowRight")
    assert arrows(saved) == [(f"step_{n}", f"step_{n + 1}", "") for n in range(19)]
    places = saved().layout["flow"]
    assert places["step_19"][0] - places["step_18"][0] == 200


def test_gestures_made_while_the_server_is_down_arrive_when_it_is_back(person, drawing):
    saved = drawing()
    person.server.kill()
    person.add_box((200, 600), "Made offline")
    expect(person.canvas.get_by_role("status")).to_have_text("Saving…")
    person.server.start()
    expect(person.canvas.get_by_role("status")).to_have_text("Saved", timeout=60_000)
    assert "made_offline" in saved().flow.states


def test_an_arrow_is_labelled_reconnected_and_deleted_in_place(person, drawing):
    saved = drawing()
    person.page.mouse.dblclick(*person.on_link("ab"))
    person.type("if paid")
    assert arrows(saved) == [("a", "b", "if paid")]
    person.drag(person.on_link("ab", 1), person.centre("Gamma"))
    assert arrows(saved) == [("a", "c", "if paid")]
    person.drag(person.on_link("ab", 0), person.centre("Beta"))
    assert arrows(saved) == [("b", "c", "if paid")]
    person.page.keyboard.press("Delete")
    assert arrows(saved) == []


def test_a_box_dropped_on_another_is_joined_to_it_and_stays_put(person, drawing):
    saved = drawing()
    person.drag(person.centre("Beta"), person.centre("Gamma"))
    assert arrows(saved)[-1] == ("b", "c", "")
    assert saved().layout["flow"]["b"] == [0, 200]


def test_several_boxes_move_and_go_together_and_undo_brings_them_back(person, drawing):
    saved = drawing()
    keyboard, (left, y), (right, _) = person.page.keyboard, person.centre("Beta"), person.centre("Gamma")
    keyboard.down("Shift")
    person.drag((left - 120, y + 70), (right + 20, y))
    keyboard.up("Shift")
    person.drag((left, y), (left + 30, y + 80))
    moved = saved()
    assert [moved.layout["flow"][box] for box in "abc"] == [[0, 0], [30, 280], [330, 280]]
    keyboard.press("Delete")
    assert list(saved().flow.states) == ["a"]
    keyboard.press("Control+z")
    assert saved() == moved
    person.click("Redo")
    assert list(saved().flow.states) == ["a"]


def test_enter_does_not_end_a_label_while_an_input_method_is_composing(person, drawing):
    saved = drawing()
    person.page.mouse.dblclick(200, 600)
    browser = person.page.context.new_cdp_session(person.page)
    browser.send("Input.imeSetComposition", {"text": "dingdan", "selectionStart": 7, "selectionEnd": 7})
    browser.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    browser.send("Input.insertText", {"text": "订单号是多少？"})
    person.page.keyboard.press("Enter")
    state = saved().flow.states["订单号是多少"]
    assert (state.kind, state.say) == ("ask", "订单号是多少？")


def test_the_view_never_jumps_on_sixty_states(person, drawing):
    saved = drawing(grid_of_states(60))
    person.page.mouse.move(900, 400)
    person.page.mouse.wheel(0, 60)
    person.settle()
    still, (x, y) = person.centre("State 1."), person.centre("State 2.")
    person.drag((x, y), (x + 35, y + 25), steps=20)
    person.settle()
    person.fill("The agent says", "Something new")
    assert saved().flow.states["s2"].say == "Something new"
    for _ in range(2):
        assert person.centre("State 1.") == pytest.approx(still, abs=1)
        assert person.centre("State 2.") == pytest.approx((x + 35, y + 25), abs=1)
        person.page.reload()
        expect(person.box("State 1.")).to_be_visible()
        person.settle()


def test_fit_shows_everything_and_tidy_up_can_be_undone(person, drawing):
    saved = drawing(grid_of_states(60))
    before, frame = saved(), person.canvas.bounding_box()
    person.click("Fit")
    x, y = person.centre("State 59.")
    assert 0 < x - frame["x"] < frame["width"]
    assert 0 < y - frame["y"] < frame["height"]
    person.click("Tidy up")
    assert saved().layout["flow"] != before.layout["flow"]
    person.click("Undo")
    assert saved() == before


def test_a_goal_switches_with_a_click_and_takes_a_new_parent_by_dragging(person, drawing):
    saved = drawing(page="goals")
    person.box("Top").locator(".gate").click()
    assert saved().goals["top"].any == ["left", "right"]
    expect(person.box("Top")).to_contain_text("OR")
    person.drag(person.centre("Right"), person.centre("Left"))
    goals = saved().goals
    assert (goals["top"].any, goals["left"].all) == (["left"], ["right"])


def test_a_condition_is_built_from_drop_downs_with_its_variable_made_on_the_spot(person, drawing):
    saved = drawing()
    person.page.mouse.click(*person.on_link("ab"))
    person.settle()
    person.pick("Only if: add a condition", "Amount")
    person.pick("Only if: test", "is more than")
    person.pick("Only if: value", "525")
    person.pick("Only if: add a condition", "“Gamma” was reached")
    person.unfold("More")
    person.pick("On the way, set: add a variable", "Tries")
    person.pick("Tries becomes", "One more than before")
    arrow, variables = saved().flow.states["a"].next[0], saved().variables
    assert (arrow.when, arrow.set) == ("amount > 525 and visited('c')", {"tries": "= tries + 1"})
    assert (variables["amount"].type, variables["tries"].initial) == ("money", 0)
    expect(person.canvas).to_contain_text("Amount > 525")


def test_a_time_or_a_date_in_a_condition_is_read_as_in_the_chat_or_refused(person, drawing):
    saved = drawing()
    person.page.mouse.click(*person.on_link("ab"))
    person.settle()
    person.pick("Only if: add a condition", "Pickup")
    person.pick("Only if: test", "is less than")
    person.pick("Only if: value", "9am")
    assert (saved().flow.states["a"].next[0].when, saved().variables["pickup"].type) == (
        "pickup < '09:00'",
        "time",
    )
    person.pick("Only if: value", "after lunch")
    expect(person.page.get_by_test_id("stToast")).to_contain_text("“after lunch” should be a time")
    assert saved().flow.states["a"].next[0].when == "pickup < '09:00'"


def test_text_typed_in_a_form_is_kept_when_the_next_click_is_on_another_box(person, drawing):
    saved = drawing()
    person.select("Alpha")
    person.page.get_by_label("The agent says", exact=True).click()
    person.page.keyboard.type("Welcome")
    person.select("Beta")
    assert [state.say for state in saved().flow.states.values()] == ["Welcome", "", ""]


def test_the_corner_does_not_say_saved_while_a_field_is_being_typed_in(person, drawing):
    saved = drawing()
    person.select("Alpha")
    person.page.get_by_label("The agent says", exact=True).press_sequentially("Hello")
    expect(person.canvas.get_by_role("status")).to_have_text("Saves when you leave the field")
    person.pick("What it does", "Asks the user")
    expect(person.canvas.get_by_role("status")).to_have_text("Saved")
    person.page.keyboard.press("Control+z")
    state = saved().flow.states["a"]
    assert (state.say, state.kind) == ("Hello", "step")


def test_a_constraint_from_drop_downs_is_not_broken_by_a_value_that_is_still_unknown(person, drawing):
    saved = drawing(page="goals")
    person.fill("New constraint", "Fee stays low")
    person.pick("Broken if: add a condition", "Fee")
    person.pick("Broken if: test", "is more than")
    person.pick("Broken if: value", "125")
    assert saved().constraints["fee_stays_low"].always == "not (fee > 125)"


def test_deleting_something_that_is_in_use_says_what_it_broke(person, drawing):
    drawing(
        design("goals: {g: {label: Paid, success: visited('b')}}\nflow: {states: {a: , b: {label: Beta}}}")
    )
    person.select("Beta")
    person.page.keyboard.press("Delete")
    expect(person.page.get_by_test_id("stToast")).to_contain_text("The goal “Paid”: there is no state “b”")


def test_a_box_is_set_up_from_its_card_which_leaves_the_drawing_keys_alone(person, drawing):
    saved, keyboard = drawing(), person.page.keyboard
    person.select("Alpha")
    person.click("Edit at the box")
    keyboard.type("When suits you?")
    person.canvas.get_by_label("Does").select_option("ask")
    person.canvas.get_by_label("Collects").click()
    for detail in ("Day", "Phone", "Colour"):
        person.type(detail)
    person.click("Stop collecting Colour")
    state = saved().flow.states["a"]
    assert (state.say, state.kind, state.collect) == ("When suits you?", "ask", ["day", "phone"])
    expect(person.box("Alpha")).to_contain_text("“When suits you?”")
    card, box = (each.bounding_box() for each in (person.canvas.locator(".box-card"), person.box("Alpha")))
    assert any(
        first[edge] + first[size] <= second[edge]
        for first, second in ((card, box), (box, card))
        for edge, size in (("x", "width"), ("y", "height"))
    )
    assert hard_to_read(person.page) == []

    person.canvas.get_by_label("Says").fill("On {Day}?")
    person.select("Beta")
    assert [state.say for state in saved().flow.states.values()] == ["On {day}?", "", ""]
    keyboard.press("Tab")
    person.type("Next")
    keyboard.press("e")
    keyboard.type("Half typed")
    person.settle()
    person.page.reload()
    expect(person.box("Next")).to_contain_text("“Half typed”")


def test_a_sticky_note_is_typed_moved_shared_and_made_a_question(person, drawing):
    saved, note = drawing(), person.canvas.get_by_role("note")
    person.select("Gamma")
    with person.colleague() as other:
        person.click("Add a sticky note")
        person.type("Postage too?")
        expect(other.canvas.get_by_role("note")).to_contain_text("Postage too?")
    at, (x, y) = note.bounding_box(), person.centre("Alpha")
    person.drag((at["x"] + 90, at["y"] + 32), (x + 170, y))
    assert [each.rect.centre for each in notes_of(saved()).values()] == [pytest.approx((170, 0), abs=1)]
    person.page.keyboard.press("Delete")
    assert (notes_of(saved()), len(saved().flow.states)) == ({}, 3)
    person.page.keyboard.press("Control+z")
    note.dblclick()
    person.page.keyboard.type(" Ask Ann.")
    person.click("Make it an open question")
    (remark,) = saved().review.remarks.values()
    assert (remark.label, remark.state) == ("Postage too? Ask Ann.", "a")
    expect(note).to_have_count(0)


def test_the_minimap_moves_the_view_and_goes_once_everything_fits(person, drawing):
    drawing(grid_of_states(60))
    minimap, last = person.canvas.locator(".minimap"), person.box("State 59.")
    expect(last).not_to_be_in_viewport()
    at = minimap.bounding_box()
    person.drag((at["x"] + 10, at["y"] + 10), (at["x"] + at["width"] - 5, at["y"] + at["height"] - 5))
    expect(last).to_be_in_viewport()
    person.click("Fit")
    expect(minimap).to_be_hidden()
