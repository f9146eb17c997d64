"""Writes this version's files for later ones to open. Run it as a version is released, and never after."""

import shutil
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import get_args

import simplejson
from pydantic import BaseModel

from designer.editor.gestures import Gesture
from designer.formats import load_design
from designer.model.fields import Part
from simulator import kernel
from simulator.conversation.listing import Key
from simulator.kernel.trace import Said, TraceEvent
from simulator.workspace import Workspace
from tests.building import ROOT, talk
from tests.model_service import ModelService, says
from tests.releases.facts import facts_of_database, facts_of_file

HERE = Path(__file__).parent
DESIGNS = [
    HERE / "every_key.yaml",
    ROOT / "samples" / "dispute_first_draft.yaml",
    ROOT / "samples" / "permit_zh.yaml",
]


def edit(workspace, design_id):
    editor, versions = workspace.editor, workspace.versions
    gestures = [
        Gesture(seq=1, do="label", box="hello", label="你好"),
        Gesture(seq=2, do="copy", boxes=["fork"], clip="c1"),
    ]
    assert editor.perform(design_id, "flow", "canvas", gestures) == []
    versions.name(design_id, "After the workshop")
    editor.change(design_id, lambda draft: draft.put(("rules", "limit"), Decimal("110.25")))
    versions.sign(design_id, "Ready to build", "Mei")
    versions.restore(design_id, versions.named(design_id)[-1].id)
    workspace.patterns.save(design_id, ["approval", "done"], "Approval")


def play(workspace, design_id):
    live_play = workspace.play
    for scenario in workspace.designs.open(design_id).design.scenarios:
        live_play.play_scenario(design_id, scenario)
    talk(workspace, design_id, "just looking around", kernel.Choose("to_oracle"))
    talk(workspace, design_id, "just looking around", kernel.Choose("to_limbo"), kernel.NoEvent())
    live_play.room_picks_outcomes = True
    seen = talk(
        workspace, design_id, "I want my money back", "A-1001, by card, 246810", kernel.ToolResult("found")
    )
    reply = next(n for n, entry in enumerate(seen.history.entries) if isinstance(entry.happening, Said))
    live_play.rate(seen, reply, good=False, reason="Too curt")
    live_play.rate(live_play.open(live_play.rewind(seen, 1)), reply, good=True)
    live_play.start(design_id, Key("Wei", "sms", "second order"))

    service = ModelService()
    try:
        service.will(says("Thank you!"))
        workspace.model_choice.choose(list(workspace.model_choice.presets)[-1])
        workspace.model_choice.set_address(service.url)
        workspace.model_choice.set_model("small")
        talk(workspace, design_id, "hello there")
    finally:
        service.stop()


def invite_a_guest(workspace):
    """Gives the link's token."""
    design_id = workspace.designs.open_sample(workspace.designs.samples()[1])
    workspace.guests.invite(design_id)
    workspace.guests.admit(token := workspace.guests.token_of(design_id), "phone").say(
        "my order arrived broken"
    )
    return token


def keys_in(value):
    if isinstance(value, BaseModel):
        for name in value.model_fields_set:
            yield from ((kind, name) for kind in type(value).__mro__)
            yield from keys_in(getattr(value, name))
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from keys_in(each)


def own_keys(kind):
    yield from ((kind, name) for name in vars(kind).get("__annotations__", ()) if name in kind.model_fields)
    for subclass in kind.__subclasses__():
        yield from own_keys(subclass)


def check_that_nothing_is_left_out(workspace, design_id):
    missing = set(own_keys(Part)) - set(keys_in(load_design(DESIGNS[0])))
    missing |= {kind for union in (kernel.Input, TraceEvent) for kind in get_args(get_args(union)[0])}
    for seen in workspace.play.open_all(workspace.play.past(design_id)):
        missing -= {
            type(each) for record in seen.history.records for each in (record.answer, *record.happenings)
        }
    assert not missing, f"Add these to every_key.yaml, or to what is played on it: {missing}"


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    folder = HERE / ".".join(version.split(".")[:2])
    shutil.rmtree(folder, ignore_errors=True)
    workspace = Workspace(folder)
    designs = workspace.designs
    design_id = designs.add(load_design(DESIGNS[0]))
    edit(workspace, design_id)
    play(workspace, design_id)
    check_that_nothing_is_left_out(workspace, design_id)
    designs.delete(designs.start_blank("Thrown away"))

    (folder / "every_key.yaml").write_text(designs.download(design_id), encoding="utf-8")
    for path in DESIGNS[1:]:
        shutil.copy(path, folder)
    (folder / "workshop.tableread").write_bytes(workspace.import_export.workshop(design_id))
    expected = {
        "guest_link": invite_a_guest(workspace),
        "database": facts_of_database(workspace),
        "workshop": design_id,
        "files": {path.name: facts_of_file(path) for path in sorted(folder.glob("*.yaml"))},
    }
    (folder / "expected.json").write_text(
        simplejson.dumps(expected, ensure_ascii=False) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main()
