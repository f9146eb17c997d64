"""A coloured label with an icon."""

from dataclasses import dataclass

from designer.i18n import tr


@dataclass(frozen=True)
class Badge:
    colour: str
    icon: str
    # Marked with `tr_noop`, and translated where it is shown.
    words: str

    @property
    def markdown(self) -> str:
        return f":{self.colour}-badge[:material/{self.icon}: {tr(self.words)}]"
