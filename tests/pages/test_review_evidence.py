"""Review is drawn before its batch has been played, and shows nothing as passed until then."""

from tests.building import design
from tests.pages.test_pages import drawn, page  # noqa: F401
from tests.simulator.review.test_agenda import checked
from tests.simulator.review.test_evidence import held_batch  # noqa: F401

LIMITED = design("""
    rules: {most: 100}
    variables: {amount: {type: number}}
    flow:
      states:
        hello: {kind: ask, collect: [amount], next: [{when: amount > rules.most, to: person}, {to: done}]}
        done: {kind: end}
        person: {kind: end, outcome: handoff, say: A colleague will help.}
""")
LEAKY = design("""
    capabilities:
      look: {label: Look, outcomes: {found: {weight: 9}, down: {kind: error, weight: 1}}}
      ship: {label: Ship, outcomes: {sent: {weight: 1}, down: {kind: error, weight: 1}}}
    flow:
      states:
        look: {kind: call, use: [look], next: [{event: found, to: ship}]}
        ship: {kind: call, use: [ship], next: [{event: sent, to: done}]}
        done: {kind: end}
""")


def test_no_question_passes_and_nobody_signs_until_the_batch_is_known(workspace, page, held_batch):  # noqa: F811
    app = page("review", design=(design_id := workspace.designs.add(LIMITED)))
    workspace.review.questions_job(design_id, workspace.designs.open(design_id).design).job.wait()

    def shown():
        words = " ".join(each.label for each in drawn(app).expander)
        [sign] = [button for button in app.button if button.label == "Sign off"]
        return "Checking" in words, "Passes" in words, sign.disabled

    assert shown() == (True, False, True)
    held_batch.set()
    checked(workspace, design_id)
    assert shown() == (False, True, False)


def tools_in_order(app):
    lines = [each for each in drawn(app).expander if "fails" in each.label]
    return [("Look" if "Look" in each.label else "Ship", each.proto.expanded) for each in lines]


def test_the_findings_show_at_once_and_the_costliest_opens_when_it_is_known(workspace, page, held_batch):  # noqa: F811
    app = page("review", design=(design_id := workspace.designs.add(LEAKY)))
    assert tools_in_order(app) == [("Look", False), ("Ship", False)]
    assert not [button for button in app.button if button.label == "Preview"]
    held_batch.set()
    checked(workspace, design_id)
    assert tools_in_order(app) == [("Ship", True), ("Look", False)]


def test_nothing_moves_under_someone_who_has_opened_an_item(workspace, page, held_batch):  # noqa: F811
    app = drawn(page("review", design=(design_id := workspace.designs.add(LEAKY))))
    look = next(each for each in app.expander if "Look" in each.label)
    states = app._tree.get_widget_states()
    states.widgets.add(id=look.proto.id, bool_value=True)
    app._run(states)
    held_batch.set()
    checked(workspace, design_id)
    assert tools_in_order(app) == [("Look", True), ("Ship", False)]
    next(button for button in app.button if button.label == "Rank by cost").click()
    assert tools_in_order(app) == [("Ship", True), ("Look", False)]
