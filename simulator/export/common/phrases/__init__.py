"""The messages that a template names, or whose key is worked out. The rest stand where they are used."""

from functools import cache

from designer.i18n import Language, speaking
from simulator.export.common.phrases import overview, results, specification


@cache
def phrases(language: Language) -> dict[str, str]:
    """Their holes are not filled yet."""
    with speaking(language):
        return overview.phrases() | specification.phrases() | results.phrases()
