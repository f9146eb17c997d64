import difflib
import gzip
import json
import re

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from designer.errors import InputError
from designer.formats import load_design, read_design, write_design
from designer.formats.schemas import design_schema, state_schema
from designer.i18n import speaking
from designer.values import to_json
from simulator.conversation.listing import Thumb
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario
from simulator.workspace import Workspace
from tests.building import DESIGN_FILES, HELP_DESK, ROOT, design, talk


def plain(data):
    return json.loads(to_json(data))


@pytest.mark.slow
@pytest.mark.parametrize("path", DESIGN_FILES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_the_schemas_accept_each_design_and_the_states_that_it_reaches(path):
    written = json.loads(json.dumps(YAML(typ="safe").load(path), default=str))
    Draft202012Validator(design_schema()).validate(written)
    program = Program(design := load_design(path))
    states, language = Draft202012Validator(plain(state_schema(design))), OfflineLanguage(program)
    for scenario in list(design.scenarios.values())[:3]:
        states.validate(plain(run_scenario(KernelEngine(program), language, scenario).history.now.variables))


def test_the_schemas_refuse_a_misspelt_key_and_a_value_out_of_bounds():
    Draft202012Validator.check_schema(design_schema())
    assert not Draft202012Validator(design_schema()).is_valid({"flow": {"states": {"a": {"kindd": "ask"}}}})
    states, empty = Draft202012Validator(plain(state_schema(HELP_DESK))), dict.fromkeys(HELP_DESK.variables)
    assert [states.is_valid(empty | wrong) for wrong in ({}, {"count": 6}, {"order": "A-1"})] == [
        True,
        False,
        False,
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("flow", "states", "transfer", "say"), "Hello"),
        (("rules", "upset_above"), 1),
        (("layout", "flow", "welcome"), [5, 5]),
    ],
)
def test_one_edit_changes_one_line_of_the_downloaded_design(workspace, place, value):
    design_id = workspace.designs.add(load_design(ROOT / "samples" / "retail.yaml"))
    before = workspace.designs.download(design_id)
    workspace.editor.change(design_id, lambda draft: draft.put(place, value))
    changes = difflib.ndiff(before.splitlines(), workspace.designs.download(design_id).splitlines())
    assert sorted(line[0] for line in changes if line[0] in "+-") == ["+", "-"]
    assert write_design(read_design(before)) == before


@pytest.fixture
def packed(workspace, small_usual_batch):
    design_id = workspace.designs.add(HELP_DESK)
    workspace.versions.sign(design_id, "Ready", "The owner")
    workspace.editor.change(design_id, lambda draft: draft.put(("review", "remarks", "r"), {"label": "Why?"}))
    talk(workspace, design_id, "I want to complain", "my pin is 493817")
    seen = talk(workspace, design_id, "I want my money back")
    workspace.play.rate(seen, 2, False, "Too curt")
    return workspace.import_export.workshop(design_id)


def test_a_workshop_is_restored_whole_on_another_laptop_and_goes_on(packed, tmp_path):
    other = Workspace(tmp_path / "other")
    design_id, again = (
        other.import_export.accept(other.import_export.read_file("w.tableread", packed)) for _ in "12"
    )
    assert other.designs.open(design_id).design.review.remarks["r"].label == "Why?"
    assert other.versions.sign_off(design_id).version.signed_by == "The owner"
    latest, earlier = (other.play.open(heading.id) for heading in other.play.past(design_id))
    assert list(latest.thumbs.values()) == [Thumb(False, "Too curt")]
    assert earlier.history.path == ["hello", "sorry"]
    other.play.say(latest, "A-1001")
    assert [other.play.past(one)[0].outcome for one in (design_id, again)] == [
        "success",
        "waiting",
    ]


def test_a_secret_does_not_leave_in_a_workshop(packed):
    assert b"I want to complain" in gzip.decompress(packed)
    assert b"493817" not in gzip.decompress(packed)


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda whole: whole[:-40], "damaged"),
        (lambda _: b"hello", "no workshop file"),
        (lambda _: gzip.compress(b'{"format": 3}'), "a newer one may read it"),
        (
            lambda whole: gzip.compress(gzip.decompress(whole).replace(b'"behaviour":0', b'"behaviour":7')),
            "not whole",
        ),
    ],
)
def test_a_damaged_workshop_is_refused(packed, workspace, spoil, told):
    with pytest.raises(InputError, match=told):
        workspace.import_export.read_file("w.tableread", spoil(packed))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: whole[:-40],
        lambda _: b"hello",
        lambda whole: gzip.compress(gzip.decompress(whole).replace(b'"record":"{', b'"record":"')),
    ],
)
def test_a_damaged_workshop_is_refused_with_no_english_in_chinese(packed, workspace, spoil):
    with speaking("zh"), pytest.raises(InputError) as refusal:
        workspace.import_export.read_file("w.tableread", spoil(packed))
    assert not re.search("[a-z]", str(refusal.value))


def test_a_box_called_usual_does_not_stop_a_workshop_with_secrets(workspace):
    regulars = design("""
        variables: {pin: {secret: true, pattern: '\\d{6}'}}
        flow: {states: {usual: {kind: ask, collect: [pin]}}}
    """)
    design_id = workspace.designs.add(regulars)
    talk(workspace, design_id, "493817")
    packed = workspace.import_export.workshop(design_id)
    assert b"493817" not in gzip.decompress(packed)
    (restored,) = workspace.play.past(
        workspace.import_export.accept(workspace.import_export.read_file("w.tableread", packed))
    )
    assert workspace.play.open(restored.id).history.moment.visits == {"usual": 1}
