"""The repairs that every conversation has built in. A design can reword each one, or switch it off."""

from typing import Annotated, Literal, get_args

from pydantic import Discriminator, Tag

from designer.model.fields import Flag, Part, Text, is_blank

# Those that a scenario can expect. `rephrase` is left out, because it is a miss.
ExpectedRepair = Literal["hold_on", "repeat", "why"]
RepairName = Literal[ExpectedRepair, "rephrase"]
REPAIRS: tuple[RepairName, ...] = get_args(RepairName)


class Rewording(Part):
    say: Text = ""


RepairSetting = Annotated[
    Annotated[Flag, Tag("<switch>")] | Annotated[Rewording, Tag("<wording>")],
    Discriminator(
        lambda raw: "<wording>" if isinstance(raw, dict | Rewording) or is_blank(raw) else "<switch>"
    ),
]
