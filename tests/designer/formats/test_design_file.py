import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.errors import InputError
from designer.formats import load_design, read_design, write_design
from designer.formats.form_values import read_rule, read_typed
from designer.model import validate
from tests.building import CASES, DESIGN_FILES

PLAIN = "name: 退货\nflow:\n  states:\n    a: {kind: ask}\n"


def test_ids_are_read_as_written():
    flow = read_design("flow: {states: {1.10: {next: [{to: no, event: true}]}, no: {label: 007}}}").flow
    assert list(flow.states) == ["1.10", "no"]
    assert (flow.states["1.10"].next[0].to, flow.states["1.10"].next[0].event) == ("no", ["true"])
    assert flow.states["no"].label == "007"


def test_a_text_variable_keeps_digits_as_text():
    code = read_design("variables: {zip: {type: text, examples: [01234, 1.10]}}\n" + PLAIN).variables["zip"]
    assert code.examples == ["01234", "1.10"]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.replace("ask", "Ask").encode(),
        f"---\n# saved by hand\n\n{PLAIN}\n\n".encode(),
        json.dumps({"name": "退货", "flow": {"states": {"a": {"kind": "ask"}}}}, indent="\t").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content):
    assert read_design(content) == read_design(PLAIN)


def test_json_escapes_for_an_emoji_give_the_emoji():
    assert read_design(json.dumps({"name": "😀", "flow": {"states": {}}})).name == "😀"


def test_a_merge_key_brings_in_shared_keys():
    states = read_design(
        "flow: {states: {a: &ask {kind: ask, say: Hi}, b: {<<: *ask, say: Bye}}}"
    ).flow.states
    assert (states["b"].kind, states["b"].say) == ("ask", "Bye")


ALIAS_BOMB = "rules:\n  a0: &a0 [x, x]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30)
)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            PLAIN + "    b: {sya: Hi}",
            "Line 5: flow.states.b.sya: “sya” is not a known key. Did you mean “say”?",
        ),
        (PLAIN + "    a: {}", "Line 5: “a” is there twice; the first is on line 4."),
        (PLAIN + "    b: {kind: question}", "Line 5: flow.states.b.kind: “question” should be one of"),
        (PLAIN + "    b: {timeout: -1}", "Line 5: flow.states.b.timeout: “-1” should be at least 0."),
        (
            PLAIN + "    b:\n      say: {name}",
            "Line 6: flow.states.b.say: this should be text (put it in quotes",
        ),
        (PLAIN + "\tb: {}", "Line 5: this is not valid YAML: it is indented with a tab"),
        (PLAIN + "settings: {today: 01/02/2026}", "“01/02/2026” should be a date with the year first"),
        (PLAIN + "format: 2", "Line 5: format: this Tableread reads format 1, not 2"),
        (PLAIN + "goals: {g: {all: [a], any: [b]}}", "not both"),
        (PLAIN + "scenarios: {s: {script: [{user: hi, wait: 3}]}}", "exactly one of"),
        (PLAIN.encode("gbk"), "Line 1: this is not readable text. Save the file as UTF-8."),
        ("name: Only a name", "flow: this is needed but missing."),
        ("", "this is not a design"),
        ("[" * 100, "nested more than 40 levels"),
        ("rules: &r {a: *r}", "nested more than 40 levels"),
        pytest.param(ALIAS_BOMB, "too large", id="aliases"),
        pytest.param("#" * 2_000_001, "larger than 2 MB", id="size"),
    ],
)
def test_a_broken_file_gets_its_line_and_cause(content, message):
    with pytest.raises(InputError) as refusal:
        read_design(content)
    assert message in str(refusal.value)


def test_every_fault_is_reported_at_once():
    with pytest.raises(InputError) as refusal:
        read_design(PLAIN + "    b: {sya: Hi}\n    c: {knd: ask}")
    assert [line[:6] for line in str(refusal.value).splitlines()] == ["Line 5", "Line 6"]


@pytest.mark.slow
@pytest.mark.parametrize("path", DESIGN_FILES, ids=lambda path: path.stem)
def test_a_design_survives_being_written_and_read(path):
    design = load_design(path)
    assert read_design(write_design(design)).model_dump() == design.model_dump()


TRICKY = st.sampled_from(
    ["null", "~", "1.10", "007", "true", "=", "<<", "2026-01-05", "a: b", " x ", "- y", "#"]
)
TEXTS = TRICKY | st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=12)


@given(
    TEXTS, TEXTS, st.decimals(allow_nan=False, allow_infinity=False, places=3, min_value=-999, max_value=999)
)
def test_any_id_or_text_survives_being_written_and_read(name, text, number):
    state = {"label": text, "set": {name: [text, number]}, "next": [{"to": name}]}
    design = validate({"format": 1, "flow": {"states": {name: state}}})
    assert read_design(write_design(design)).document() == design.document()


def test_an_override_changes_one_value():
    slow = "capabilities.fetch_order.outcomes.slow.weight=40"
    overrides = ["rules.max_share=0.5", slow, "settings.resume.hours=2", "flow.states.greet.next.0.to=done"]
    design = load_design(CASES / "dispute.yaml", overrides)
    assert design.rules["max_share"] == Decimal("0.5")
    assert design.capabilities["fetch_order"].outcomes["slow"].weight == 40
    assert design.settings.resume.hours == 2
    assert design.flow.states["greet"].next[0].to == "done"


def test_an_override_with_a_slip_in_its_path_is_refused():
    with pytest.raises(InputError, match="Did you mean “max_share”"):
        load_design(CASES / "dispute.yaml", ["rules.max_shar=0.5"])


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("1,200.50", "money", Decimal("1200.5")),
        ("３", None, 3),
        ("007", None, "007"),
        ("12", "text", "12"),
        ("Yes", "boolean", True),
        ("pen，ink", "list", ["pen", "ink"]),
        ("{paid: 200}", "record", {"paid": 200}),
        (" ", "number", None),
    ],
)
def test_a_typed_value_is_read_by_its_variables_type(text, kind, value):
    assert read_typed(text, kind) == value


def test_a_decimal_comma_is_refused_and_not_guessed():
    with pytest.raises(InputError, match="“1,5” should be a number"):
        read_typed("1,5", "number")


@pytest.mark.parametrize("text", ["100元", "$50", "30%", "5 days"])
def test_a_rule_typed_with_its_unit_is_refused(text):
    with pytest.raises(InputError, match="plain number"):
        read_rule(text)


def test_a_rule_may_be_a_date_or_a_wording():
    assert [read_rule(text) for text in ("2026-03-01", "in 5 to 7 days", "007")] == [
        "2026-03-01",
        "in 5 to 7 days",
        "007",
    ]
