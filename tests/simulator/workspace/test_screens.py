"""What the What if, Review, History and import screens do, without Streamlit."""

import threading
from decimal import Decimal

import pytest

from designer.errors import InputError
from designer.parameters import parameters_of
from simulator.workspace import Workspace, what_if
from simulator.workspace.play import PlayResult
from tests.building import design, talk
from tests.model_service import says
from tests.simulator.drafting.test_drafting import DESK, PARCELS, REFUND

TILL = design("""
    rules: {limit: 10}
    capabilities: {pay: {outcomes: {paid: {weight: 3}, down: {kind: error, weight: 1}}}}
    flow:
      states:
        hello: {kind: ask, say: How will you pay?, next: [{to: charge, when: rules.limit > 5}, {to: refused}]}
        charge: {kind: call, use: [pay], next: [{event: paid, to: bye}]}
        bye: {kind: end}
        refused: {kind: end, outcome: failure}
    scenarios: {usual: {label: Usual, script: [{user: by card}], expect: {outcome: success}}}
""")
LIMIT = ("rules", "limit")


@pytest.fixture
def till(workspace):
    return workspace.designs.open(workspace.designs.add(TILL))


def finished(experiment):
    experiment.job.wait()
    assert experiment.job.refusal is None
    return experiment.result


def choose_model(workspace, service):
    workspace.model_choice.choose("Custom")
    workspace.model_choice.set_address(service.url)
    workspace.model_choice.set_model("small")


def test_an_action_says_where_to_go_and_what_to_tell(workspace, till):
    play, seen = workspace.play, talk(workspace, till.id)
    assert Workspace(workspace.folder).play.say(seen, "hello") == PlayResult()
    overtaken = play.send(seen, "hi")
    assert play.open(overtaken.conversation).listing.parent == seen.listing.id
    assert overtaken.notice.startswith("Someone else answered first")
    fresh = play.start_again(seen).conversation
    assert play.send(play.open(fresh), "hi") == PlayResult(fresh)


def test_a_run_of_a_batch_opens_as_a_conversation(workspace, till):
    assert workspace.what_if.latest_batch(till.id) is None
    found = finished(workspace.what_if.start_batch(till.id, 50, 1))
    assert Workspace(workspace.folder).what_if.latest_batch(till.id).result is found
    stuck = workspace.play.open(workspace.what_if.store_run(till.id, found, found.failures.ranked[0].run))
    assert (stuck.history.moment.outcome, stuck.listing.origin) == ("stuck", "what_if")
    with pytest.raises(InputError, match="Choose a model first"):
        workspace.what_if.start_batch(till.id, 5, 1, by_model=True)


def test_values_are_compared_once_and_keeping_them_names_what_they_break(workspace, till):
    values, trying = {LIMIT: Decimal(1)}, workspace.what_if
    asked = trying.compare_values(till.id, till.design, values, 50)
    rate = finished(asked).rates[what_if.WIN]
    assert rate.before > rate.after == 0
    assert trying.compare_values(till.id, till.design, values, 50) is asked
    assert trying.compare_values(till.id, till.design, values, 50, again=True) is not asked
    assert workspace.designs.version_of(till.id) == till.version
    assert trying.keep_values(till.id, values, till.version) == ["Usual"]
    assert trying.keep_values(till.id, values, None) is None


def test_a_new_question_cancels_the_one_that_this_tab_left_running(workspace, till, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr("simulator.workspace.experiments._SECONDS_TO_WAIT", 0)
    monkeypatch.setattr(what_if, "sweep", lambda *_: released.wait())
    limit = next(each for each in parameters_of(till.design) if each.place == LIMIT)
    left = workspace.what_if.sweep_parameter(till.id, till.design, {LIMIT: Decimal(1)}, limit)
    finished(Workspace(workspace.folder).what_if.rank_costs(till.id, till.design, {}, 20))
    assert not left.progress.cancelled
    finished(workspace.what_if.rank_costs(till.id, till.design, {}, 20))
    assert left.progress.cancelled
    released.set()


def test_the_fix_of_a_gap_applies_once_and_the_search_follows_it(workspace, till):
    def tool_gaps(drawn):
        found = finished(workspace.gaps.current_search(till.id, drawn))
        return [workspace.gaps.describe(drawn, found, gap) for gap in found.gaps if gap.state == "charge"]

    [gap] = tool_gaps(till.design)
    assert workspace.fixes.apply(till.id, till.design, gap.fix) == till.version + 1
    with pytest.raises(InputError, match="has just changed"):
        workspace.fixes.apply(till.id, till.design, gap.fix)
    assert tool_gaps(workspace.designs.open(till.id).design) == []


def test_transcripts_are_played_again_when_the_design_changes(workspace, till):
    transcripts, sheet = workspace.transcripts, b"conversation,speaker,text\n1,customer,by card\n"
    assert finished(transcripts.upload(till.id, till.design, "log.csv", sheet)).ending("ended") == 1
    workspace.what_if.keep_values(till.id, {LIMIT: Decimal(1)}, None)
    changed = workspace.designs.open(till.id).design
    [played] = finished(transcripts.current_run(till.id, changed)).conversations
    stored = workspace.play.open(transcripts.store_as_conversation(till.id, changed, played.transcript))
    assert (played.verdict, stored.history.path) == ("failure", ["hello", "refused"])


def test_versions_are_compared_from_the_earlier_to_the_later(workspace, till):
    versions = workspace.versions
    versions.name(till.id, "Ten")
    workspace.what_if.keep_values(till.id, {LIMIT: Decimal(20)}, None)
    versions.name(till.id, "Twenty")
    later, earlier = (str(version.id) for version in versions.named(till.id))
    for ids, can_restore in (((earlier, later), True), ((later, earlier), False), ((earlier, "now"), True)):
        compared = versions.compare(till.id, *ids)
        assert (compared.before.rules["limit"], compared.after.rules["limit"]) == (10, 20)
        assert compared.can_restore is can_restore


def test_a_drafted_change_is_saved_only_when_accepted_and_only_once(workspace, service):
    choose_model(workspace, service)
    service.will(says(REFUND))
    desk = workspace.designs.open(workspace.designs.add(DESK))
    finished(drafted := workspace.drafting.request_change(desk.id, desk.design, "add a refund path"))
    assert workspace.designs.version_of(desk.id) == desk.version
    workspace.drafting.accept(desk.id, drafted)
    assert "refunded" in workspace.designs.open(desk.id).design.flow.states
    with pytest.raises(InputError, match="has just changed"):
        workspace.drafting.accept(desk.id, drafted)


def test_an_import_belongs_to_its_tab_until_it_is_discarded(workspace, service):
    pending = workspace.pending_import
    (refused := pending.read_file("broken.tableread", b"no archive")).job.wait()
    assert refused.job.refusal.startswith("broken.tableread was not imported.")
    choose_model(workspace, service)
    service.will(says(PARCELS))
    assert finished(pending.draft_with_model("Book a delivery")).preview.design.name == "Parcel desk"
    assert pending.by_model and Workspace(workspace.folder).pending_import.latest is None
    pending.discard()
    assert (pending.latest, workspace.designs.recent()) == (None, [])
