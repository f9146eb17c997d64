"""Review's agenda: each fault once, with the customers that it costs."""

import pytest

from designer.edits.flow import relabel_state
from designer.edits.review import accept_finding
from simulator.kernel.trace import Said
from simulator.review.agenda import first_in_view
from tests.building import ROOT, design

pytestmark = pytest.mark.usefixtures("small_usual_batch")

FIRST_DRAFT = design((ROOT / "samples" / "dispute_first_draft.yaml").read_text(encoding="utf-8"))
GENEROUS = design("""
    variables: {offer: {type: number}}
    constraints: {cap: {label: Never over 10, always: not (offer > 10)}}
    flow:
      states:
        hello: {kind: ask, say: Hello, next: [{to: done}]}
        done: {kind: end, set: {offer: 20}, say: Have 20.}
""")


def checked(workspace, design_id):
    while (known := workspace.agendas.so_far(design_id, workspace.designs.open(design_id).design)).running:
        known.running[0].job.wait()
    assert known.refusals == []
    return known


def one(items, words):
    [item] = [each for each in items if words in each.title]
    return item


def thumb_down(workspace, design_id, message):
    play = workspace.play
    play.say(play.open(talk := play.start(design_id)), message)
    entries = (seen := play.open(talk)).history.entries
    play.rate(seen, max(n for n, entry in enumerate(entries) if isinstance(entry.happening, Said)), False)


def accept(workspace, design_id, item):
    workspace.editor.change(design_id, lambda draft: accept_finding(draft, item.accepted_as, "We know"))


def test_every_source_is_listed_once_and_no_customer_is_counted_twice(workspace):
    known = checked(workspace, workspace.designs.add(FIRST_DRAFT))
    items, batch = known.items, known.losses.batch
    assert sorted(id(gap) for item in items for gap in item.gaps) == sorted(map(id, known.search.gaps))
    failed = [run.told for verdict in known.verdicts for run in verdict.trials if run.passed is False]
    assert sorted(run.told for item in items if item.question for run in item.question.trials) == sorted(
        failed
    )
    costs = [item.customers for item in items]
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) == batch.blames["design"].count
    assert known.lost_otherwise == batch.runs - batch.served.count - sum(costs) >= 0
    assert one(items, "can be broken").customers == batch.violations["cap"].count > 0

    outage, silence = one(items, "“Find the order” fails"), one(items, "cannot answer at “Ask for the order”")
    assert (outage.finding.code, [gap.event for gap in outage.gaps]) == ("unhandled_error", ["slow"])
    assert (silence.question.id, [gap.event for gap in silence.gaps]) == ("misses", ["gave_up"])
    assert len(one(items, "forget it").question.trials) == 4
    assert one(items, "understands “Complains").customers > 0
    assert one(items, "understands “Claims").customers == 0


@pytest.mark.parametrize(
    ("states", "code"),
    [
        ("a: {next: [{to: b}]}, b: {next: [{to: a}]}", "no_way_to_end"),
        ("a: {kind: wait, timeout: 5}", "unhandled_timeout"),
        ("a: {next: [{to: nowhere}]}", "dangling_reference"),
        ("a: {next: [{when: turns > 5, to: b}]}, b: {kind: end}", "no_otherwise"),
    ],
)
def test_a_finding_its_gap_and_its_customers_are_one_item(workspace, small_usual_batch, states, code):
    items = checked(workspace, workspace.designs.add(design(f"flow: {{states: {{{states}}}}}"))).items
    [first] = [item for item in items if item.gaps or item.losses]
    assert (first.finding.code, len(first.gaps), first.customers) == (code, 1, small_usual_batch)
    assert first is items[0]


@pytest.mark.parametrize(
    ("flow", "code"),
    [
        ("{states: {}}", "no_states"),
        ("{start: gone, states: {a: {}}}", "dangling_reference"),
        ("{states: {a: {kind: wait}}}", "no_timeout"),
    ],
)
def test_a_flow_that_cannot_start_or_go_on_is_one_item(workspace, flow, code):
    items = checked(workspace, workspace.designs.add(design(f"flow: {flow}"))).items
    assert [item.finding.code for item in items if item.gaps or item.losses] == [code]


def test_a_loss_that_only_the_batch_shows_is_listed_and_can_be_played(workspace):
    drawn = design(
        "flow: {states: {a: {next: [{label: 'yes', to: b}, {label: 'no', to: c}]}, b: {kind: end},"
        " c: {label: Refuse, kind: end, outcome: failure}}}"
    )
    known = checked(workspace, design_id := workspace.designs.add(drawn))
    first, batch = known.items[0], known.losses.batch
    assert (first.title, first.customers) == (
        "Ended in failure at “Refuse”.",
        batch.outcomes["failure"].count,
    )
    played = workspace.play.open(workspace.agendas.play(design_id, known, first))
    assert played.history.moment.state == "c"


def test_what_costs_nothing_comes_last_and_errors_lead_it(workspace):
    drawn = design("""
        flow:
          states:
            a: {next: [{when: turns > 5, to: b}]}
            b: {say: "{nothing}", kind: end}
    """)
    items = checked(workspace, workspace.designs.add(drawn)).items
    assert [bool(item.customers) for item in items[:2]] == [True, False]
    severities = [item.severity for item in items[1:]]
    assert severities == sorted(severities, key=["error", "warning", "advice"].index)
    assert {"error", "warning", "advice"} == set(severities)


def test_a_thumbs_down_stays_in_view_however_much_else_costs_more(workspace):
    thumb_down(workspace, design_id := workspace.designs.add(FIRST_DRAFT), "purple elephants")
    items = checked(workspace, design_id).items
    [disliked] = [item for item in items if item.thumbs_down]
    assert items.index(disliked) > 3
    assert first_in_view(items, 4) == [*items[:3], disliked]


def test_feedback_joins_the_constraint_that_it_broke_and_names_it_once_that_is_accepted(workspace):
    thumb_down(workspace, design_id := workspace.designs.add(GENEROUS), "money please")
    breach = one(checked(workspace, design_id).items, "can be broken")
    assert (len(breach.gaps), breach.thumbs_down) == (1, 1)
    accept(workspace, design_id, breach)
    known = checked(workspace, design_id)
    assert [(item.accepted, item.customers) for item in known.accepted] == [("We know", breach.customers)]
    feedback = one(known.items, "Broken: “Never over 10”.")
    accept(workspace, design_id, feedback)
    assert not any(item.thumbs_down for item in checked(workspace, design_id).items)
    thumb_down(workspace, design_id, "more money")
    assert one(checked(workspace, design_id).items, "Broken: “Never over 10”.").thumbs_down == 2


def test_an_accepted_gap_stays_accepted_when_its_box_is_renamed(workspace):
    design_id = workspace.designs.add(GENEROUS)
    accept(workspace, design_id, one(checked(workspace, design_id).items, "cannot answer"))
    workspace.editor.change(design_id, lambda draft: relabel_state(draft, "hello", "Welcome"))
    assert "“Welcome”" in one(checked(workspace, design_id).accepted, "cannot answer").title


def test_a_further_search_takes_over_until_the_design_changes(workspace):
    design_id, gaps = workspace.designs.add(GENEROUS), workspace.gaps
    first = checked(workspace, design_id).search
    (further := gaps.search_further(design_id, workspace.designs.open(design_id).design)).job.wait()
    assert checked(workspace, design_id).search is further.result is not first
    workspace.editor.change(design_id, lambda draft: draft.put(("flow", "states", "done", "set"), None))
    assert [gap.kind for gap in checked(workspace, design_id).search.gaps] == ["stuck"]
