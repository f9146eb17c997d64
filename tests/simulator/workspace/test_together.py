"""Versions, sign-off, own patterns, the clipboard, and two tabs on one design."""

import pytest

from designer.editor.gestures import Gesture
from designer.errors import InputError
from simulator.workspace import Workspace
from tests.building import design

TWO_BOXES = """
    flow:
      states:
        a: {label: Hello, kind: ask, say: Hi, next: [{id: x, to: b}]}
        b: {label: Bye, kind: end}
"""
SAY = ("flow", "states", "a", "say")


@pytest.fixture
def design_id(workspace):
    return workspace.designs.add(design(TWO_BOXES))


def put(workspace, design_id, place, value):
    workspace.editor.change(design_id, lambda draft: draft.put(place, value))


def states(workspace, design_id):
    return workspace.designs.open(design_id).design.flow.states


def act(workspace, design_id, *gestures, canvas="mine"):
    numbered = [Gesture(**{"seq": n} | gesture) for n, gesture in enumerate(gestures, 1)]
    return workspace.editor.perform(design_id, "flow", canvas, numbered)


def test_restoring_loses_nothing_and_can_be_undone(workspace, design_id):
    versions = workspace.versions
    versions.name(design_id, "First")
    put(workspace, design_id, SAY, "Later")
    workspace.editor.rename_design(design_id, "Renamed")
    versions.restore(design_id, versions.named(design_id)[0].id)
    assert states(workspace, design_id)["a"].say == "Hi"
    assert workspace.designs.open(design_id).design.name == "Renamed"
    replaced = versions.kept(design_id)[0]
    assert replaced.name == "Before restoring “First”"
    assert versions.open(design_id, replaced.id).flow.states["a"].say == "Later"
    workspace.editor.undo(design_id)
    assert states(workspace, design_id)["a"].say == "Later"


@pytest.mark.parametrize(
    ("name", "cause"), [(" ", "Give the version"), ("One", "already"), ("x" * 81, "at most")]
)
def test_a_version_needs_a_name_of_its_own(workspace, design_id, name, cause):
    workspace.versions.name(design_id, "One")
    with pytest.raises(InputError, match=cause):
        workspace.versions.name(design_id, name)


def test_a_sign_off_shows_changes_but_not_moves_or_the_review(workspace, design_id):
    versions = workspace.versions
    assert versions.sign_off(design_id) is None
    versions.name(design_id, "Ready")
    versions.sign(design_id, "Ready", "Ana")
    put(workspace, design_id, ("layout", "flow", "a"), [500, 500])
    put(workspace, design_id, ("review", "pitfalls", "1"), "Agreed")
    assert [(each.name, each.signed_by) for each in versions.named(design_id)] == [("Ready", "Ana")]
    assert versions.sign_off(design_id).changes == []
    put(workspace, design_id, SAY, "Hey")
    assert versions.sign_off(design_id).changes == ["“Hello” now says “Hey”"]
    with pytest.raises(InputError, match="changed just now"):
        versions.sign(design_id, "Again", "Ana", seen=1)
    with pytest.raises(InputError, match="already"):
        versions.sign(design_id, "Ready", "Ben")


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({"do": "label", "box": "a", "label": "Theirs"}, {"do": "label", "box": "a", "label": "Ours"}),
        ({"do": "label", "link": "x", "label": "Theirs"}, {"do": "label", "link": "x", "label": "Ours"}),
        ({"do": "move", "at": {"a": (400, 0)}}, {"do": "move", "at": {"a": (0, 400)}}),
        ({"do": "label", "box": "b", "label": "Theirs"}, {"do": "delete", "boxes": ["b"]}),
    ],
)
def test_a_stale_gesture_never_overwrites_newer_work(workspace, design_id, theirs, ours):
    assert act(Workspace(workspace.folder), design_id, theirs, canvas="theirs") == []
    newer = workspace.designs.open(design_id)
    (refusal,) = act(workspace, design_id, ours | {"saw": 1})
    assert refusal.startswith("Someone else")
    assert workspace.designs.open(design_id) == newer
    assert act(workspace, design_id, ours | {"saw": newer.version, "seq": 2}) == []


def test_stale_gestures_merge_with_other_fields_and_with_each_other(workspace, design_id):
    put(Workspace(workspace.folder), design_id, SAY, "Theirs")
    labels = [{"do": "label", "box": "a", "label": label, "saw": 1} for label in ("One", "Two", "Three")]
    assert act(workspace, design_id, *labels[:2]) == []
    reloaded = Workspace(workspace.folder)
    assert act(reloaded, design_id, *labels) == []
    assert (states(workspace, design_id)["a"].label, states(workspace, design_id)["a"].say) == (
        "Three",
        "Theirs",
    )


def test_a_copy_is_pasted_as_it_was_when_copied(workspace, design_id):
    act(
        workspace,
        design_id,
        {"do": "copy", "boxes": ["a", "b"], "clip": "k"},
        {"do": "delete", "boxes": ["a"]},
    )
    other = Workspace(workspace.folder)
    blank = other.designs.start_blank()
    assert act(other, blank, {"do": "paste", "text": "Tableread boxes #k: Hello"}, canvas="other") == []
    assert other.editor.last_added(blank) == ["a", "b"]
    assert states(other, blank)["a"].next[0].to == "b"


def test_the_text_of_a_design_file_can_be_pasted(workspace, design_id):
    assert (
        act(workspace, design_id, {"do": "paste", "text": "flow: {states: {c: {next: [{to: gone}]}}}"}) == []
    )
    assert list(states(workspace, design_id)) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Only boxes"),
        ("Dear all: [lunch\0", "Only boxes"),
        ("Tableread boxes #gone", "Copy them again"),
        ("flow: {states: {a: {kind: dance}}}", "Line 1"),
        ("flow: {states: {}}", "no boxes"),
    ],
)
def test_other_pasted_text_is_refused_in_plain_words(workspace, design_id, text, cause):
    (refusal,) = act(workspace, design_id, {"do": "paste", "text": text})
    assert cause in refusal
    assert workspace.designs.version_of(design_id) == 1


def test_an_own_pattern_is_offered_to_every_design_until_it_is_deleted(workspace, design_id):
    workspace.patterns.save(design_id, ["a", "b"], "Greeting")
    for taken in ("Greeting", "Human approval"):
        with pytest.raises(InputError, match="already"):
            workspace.patterns.save(design_id, ["a"], taken)
    other = Workspace(workspace.folder)
    blank = other.designs.start_blank(language="zh")
    assert other.patterns.insert(blank, "Greeting") == ["a", "b"]
    workspace.patterns.delete("Greeting")
    with pytest.raises(InputError, match="deleted"):
        other.patterns.insert(blank, "Greeting")
    assert list(states(other, blank)) == ["a", "b"]
