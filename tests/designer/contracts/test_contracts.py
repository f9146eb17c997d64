from decimal import Decimal

from designer.checks import check_design
from designer.contracts.edits import add_sample, give_value, remove_input, set_required
from designer.contracts.impact import broken_inputs, handlings, unkept_promises
from designer.contracts.links import goals_needing, states_using, unneeded_capabilities, unserved_goals
from designer.contracts.schema import state_schema
from designer.edits import Draft, apply_edits, difference, rename
from designer.model import validate
from designer.model.events import events_at
from tests.building import design

SHOP = design("""
    variables:
      order: {label: Order, examples: [A-1, B-22]}
      email: {label: Email}
      total: {label: Total, type: money}
      double: {label: Double, type: money, formula: total * 2}
      clutter: {label: Clutter}
    capabilities:
      fetch:
        label: Fetch
        inputs: [order]
        takes: {order: {pattern: 'B-\\d+'}}
        gives: {total: {min: 0}}
        outcomes: {found: {set: {total: 5}}, none: {kind: empty}, slow: {kind: error}}
        retry: {outcomes: [slow], waits: [1, 2]}
        fallback: cache
        samples:
          usual:
            given: {order: B-1, clutter: x}
            force: {fetch: [slow]}
            returns: {total: 1}
            omits: [total]
      cache: {label: Cache, outcomes: {copy: {}, down: {kind: error}}}
      spare: {}
    goals:
      root: {all: [informed, happy]}
      informed: {label: Informed, success: double > 0, needs: [fetch]}
      happy: {success: "visited('done')"}
    flow:
      states:
        ask: {label: Ask, kind: ask, collect: [order], next: [{event: deny, to: ask_email}, {to: quick}]}
        ask_email: {kind: ask, collect: [email, order], next: [{to: careful}]}
        quick: {kind: call, use: [fetch], next: [{to: done}]}
        careful: {kind: call, use: [fetch], next: [{event: error, to: ask}, {to: done}]}
        done: {label: Done, kind: end, say: "{total}"}
""")


def changed(work, base=SHOP):
    draft = Draft(base)
    work(draft)
    return validate(draft.document)


def test_a_backup_is_needed_and_used_wherever_its_capability_is():
    assert goals_needing(SHOP, "cache") == ["informed"]
    assert states_using(SHOP, "cache") == ["quick", "careful"]


def test_leaves_without_a_capability_and_capabilities_without_a_goal_are_found():
    assert (unserved_goals(SHOP), unneeded_capabilities(SHOP)) == (["happy"], ["spare"])


def test_a_new_required_input_breaks_only_the_states_that_can_be_reached_without_it():
    assert broken_inputs(SHOP) == {}
    stricter = changed(lambda draft: set_required(draft, "fetch", "email", True))
    assert broken_inputs(stricter) == {"fetch": {"email": ["quick"]}}


def test_an_accepted_gap_is_left_out_and_does_not_hide_the_next_one():
    def accepted(drawn):
        reasons = {f.key: "Safe" for f in check_design(drawn) if f.code == "read_before_write"}
        return changed(lambda draft: draft.put(("review", "accepted"), reasons), drawn)

    settled = accepted(changed(lambda draft: set_required(draft, "fetch", "email", True)))
    assert broken_inputs(settled) == {}
    stricter = changed(lambda draft: set_required(draft, "cache", "clutter", True), settled)
    assert broken_inputs(stricter) == {"cache": {"clutter": ["quick", "careful"]}}
    assert broken_inputs(accepted(changed(lambda draft: set_required(draft, "cache", "double", True)))) == {}


def test_an_input_made_optional_stays_an_input_and_breaks_nothing():
    stricter = changed(lambda draft: set_required(draft, "fetch", "email", True))
    relaxed = changed(lambda draft: set_required(draft, "fetch", "email", False), stricter)
    assert (relaxed.capabilities["fetch"].all_inputs, broken_inputs(relaxed)) == (["order", "email"], {})
    assert changed(lambda draft: remove_input(draft, "fetch", "email"), relaxed) == SHOP


def test_each_error_is_followed_through_retries_backup_and_arrows():
    fetch = {handling.outcome: handling for handling in handlings(SHOP, "fetch")}
    assert list(fetch) == ["none", "slow", "bad_input", "bad_output"]
    assert (fetch["slow"].waits, fetch["slow"].backup, fetch["none"].backup) == ([1, 2], "cache", "")
    assert handlings(SHOP, "cache")[0].onward == {"quick": [None], "careful": ["ask"]}


def test_an_outcome_that_does_not_set_a_promised_output_is_found_and_can_be_given_a_value():
    promising = changed(lambda draft: draft.put(("capabilities", "spare", "gives", "total"), {}))
    assert unkept_promises(promising, "spare") == {"total": ["ok"]}
    kept = changed(lambda draft: give_value(draft, "spare", "ok", "total", Decimal(3)), promising)
    assert unkept_promises(kept, "spare") == {}


def test_a_bad_output_can_only_happen_where_something_is_promised():
    silent = changed(lambda draft: draft.put(("capabilities", "fetch", "gives"), None))
    assert "bad_output" in events_at(SHOP, "quick")
    assert "bad_output" not in events_at(silent, "quick")


def test_a_new_sample_starts_with_an_example_that_the_contract_allows():
    sampled = changed(lambda draft: add_sample(draft, "fetch", "Another"))
    assert sampled.capabilities["fetch"].samples["another"].given == {"order": "B-22"}


def test_the_schema_says_who_writes_and_reads_and_ignores_sample_calls():
    rows = {name: (row.writers, row.readers, row.goals) for name, row in state_schema(SHOP).items()}
    assert rows["order"] == (["Ask", "ask_email"], ["Fetch (tool)"], ["Informed"])
    assert rows["total"] == (["Fetch (tool)"], ["Double (variable)", "Done"], ["Informed"])
    assert rows["clutter"] == ([], [], [])


def test_renaming_rewrites_the_contract_and_its_samples():
    def rename_all(draft):
        rename(draft, "variables", "order", "number")
        rename(draft, "variables", "total", "paid")
        rename(draft, "capabilities", "fetch", "look")

    renamed = changed(rename_all)
    look = renamed.capabilities["look"]
    sample = look.samples["usual"]
    assert [*look.takes, *look.gives, *sample.force] == ["number", "paid", "look"]
    assert [*sample.given, *sample.returns, *sample.omits] == ["number", "clutter", "paid", "paid"]
    assert [finding for finding in check_design(renamed) if finding.code == "dangling_reference"] == []


def test_edits_to_different_terms_of_one_input_merge():
    place = ("capabilities", "fetch", "takes", "order")
    sides = [changed(lambda d, key=key: d.put((*place, key), "x")) for key in ("meaning", "field")]
    merged = apply_edits(
        SHOP, [edit for side in sides for edit in difference(SHOP.document(), side.document())]
    )
    terms = merged.capabilities["fetch"].takes["order"]
    assert (terms.meaning, terms.field) == ("x", "x")


def test_a_goal_with_no_capability_can_be_accepted_and_one_that_a_person_meets_needs_none():
    text = """
        capabilities: {look_up: }
        goals: {greeted: {success: "visited('hello')"}, helped: {success: "visited('person')"}}
        flow: {states: {hello: {next: [{to: person}]}, person: {kind: end, outcome: handoff}}}
    """
    drawn = design(text)
    [finding] = [each for each in check_design(drawn) if each.code == "goal_without_capability"]
    accepted = design(f"{text}    review: {{accepted: {{{finding.key}: It only talks.}}}}")
    assert (unserved_goals(drawn), unserved_goals(accepted)) == (["greeted"], [])
    assert finding not in check_design(accepted)
