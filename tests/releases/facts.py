"""What is in a release's files, in terms that a later version's wording does not change."""

from dataclasses import asdict

from designer.formats import load_design
from designer.values import from_json, to_json
from simulator.workspace.scenarios import Scenarios


def plain(data):
    return from_json(to_json(data))


def facts_of_file(path):
    design = load_design(path)
    results = {name: Scenarios.run_one(design, name) for name in design.scenarios}
    played = {name: {"passed": each.passed, "path": each.history.path} for name, each in results.items()}
    return plain({"document": design.document(), "scenarios": played})


def facts_of_design(workspace, design_id):
    versions, play = workspace.versions, workspace.play
    signed = versions.sign_off(design_id)
    conversations = [_conversation(play.open(heading.id)) for heading in play.past(design_id)]
    return plain(
        {
            "document": workspace.designs.open(design_id).design.document(),
            "versions": [
                [each.name, each.at, each.signed_by, versions.open(design_id, each.id).rules]
                for each in versions.kept(design_id)
            ],
            "changed_since_sign_off": signed and bool(signed.changes),
            "conversations": conversations,
        }
    )


def facts_of_database(workspace):
    designs = workspace.designs
    return {
        "designs": {each.id: facts_of_design(workspace, each.id) for each in designs.recent()},
        "deleted": [each.name for each in designs.deleted()],
        "patterns": [each.name for each in workspace.patterns.offered("en") if each.own],
    }


def _conversation(seen):
    heading, history = seen.listing, seen.history
    return {
        "whose": [heading.user, heading.channel, heading.task, heading.origin, heading.title],
        "outcome": history.moment.outcome,
        "answers": " ".join(record.answer.kind for record in history.records[1:]),
        "happenings": " ".join(entry.happening.kind for entry in history.entries),
        "said": history.said,
        "variables": seen.secrets.values(history.now.variables),
        "thumbs": {str(entry): asdict(thumb) for entry, thumb in seen.thumbs.items()},
    }
