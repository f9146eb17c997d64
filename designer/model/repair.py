"""The repairs that every conversation has built in. A design can reword each one, or switch it off."""

from typing import Annotated

from pydantic import Discriminator, Tag

from designer.i18n import tr, tr_noop
from designer.model.fields import Flag, Part, Text, is_blank
from designer.model.kinds import RepairName

REPAIRS: dict[RepairName, str] = {
    "hold_on": tr_noop("Waits when asked to"),
    "repeat": tr_noop("Says it again when asked to"),
    "why": tr_noop("Says why it asks"),
    "aside": tr_noop("Answers a side question"),
    "correction": tr_noop("Takes a correction"),
    "switch": tr_noop("Switches to another task"),
    "queue": tr_noop("Keeps a second request for later"),
    "drop": tr_noop("Drops a task when asked to"),
    "rephrase": tr_noop("Asks in other words after a miss"),
}


class Rewording(Part):
    say: Text = ""


RepairSetting = Annotated[
    Annotated[Flag, Tag("<switch>")] | Annotated[Rewording, Tag("<wording>")],
    Discriminator(
        lambda raw: "<wording>" if isinstance(raw, dict | Rewording) or is_blank(raw) else "<switch>"
    ),
]


def repair_label(name: str) -> str:
    return next((tr(label) for repair, label in REPAIRS.items() if repair == name), name)
