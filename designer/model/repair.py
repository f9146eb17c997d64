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
# Something that a user might say to bring each one about.
REPAIR_EXAMPLES: dict[RepairName, str] = {
    "hold_on": tr_noop("Wait a second."),
    "repeat": tr_noop("Could you say that again?"),
    "why": tr_noop("Why do you need that?"),
    "aside": tr_noop("By the way, is there parking?"),
    "correction": tr_noop("Actually, make it Friday."),
    "switch": tr_noop("First I need to cancel my other visit."),
    "queue": tr_noop("Cancel my visit, and book a new one."),
    "drop": tr_noop("Forget it."),
    "rephrase": tr_noop("Hmm, the thingy."),
}
# Those that can only happen in a design with tasks.
TASK_REPAIRS: tuple[RepairName, ...] = ("switch", "queue", "drop")


class Rewording(Part):
    say: Text = ""


RepairSetting = Annotated[
    Annotated[Flag, Tag("<switch>")] | Annotated[Rewording, Tag("<wording>")],
    Discriminator(
        lambda raw: "<wording>" if isinstance(raw, dict | Rewording) or is_blank(raw) else "<switch>"
    ),
]


def repairs_open_to(has_tasks: bool) -> list[RepairName]:
    return [name for name in REPAIRS if has_tasks or name not in TASK_REPAIRS]


def repair_label(name: str) -> str:
    return next((tr(label) for repair, label in REPAIRS.items() if repair == name), name)
