"""The words of the summary that go with a count."""

from designer.i18n import commas, trn
from designer.model import Design


def size(design: Design, decisions: int) -> str:
    return commas(
        [
            trn("{count} state", "{count} states", len(design.flow.states)),
            trn("{count} capability", "{count} capabilities", len(design.capabilities)),
            trn("{count} goal", "{count} goals", len(design.goals)),
            trn("{count} decision", "{count} decisions", decisions),
        ]
    )


def serious_findings(count: int) -> str:
    return trn("error or warning from the review", "errors and warnings from the review", count)


def still_open(count: int) -> str:
    return trn("question still open", "questions still open", count)
