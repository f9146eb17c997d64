"""Limits on how many abstract states a search or exact odds may visit."""

from designer.errors import InputError
from designer.i18n import tr

ODDS_BUDGET = 30_000
EXPLORE_BUDGET = 20_000
LARGEST_BUDGET = 200_000


def check_budget(budget: int) -> None:
    if not 1 <= budget <= LARGEST_BUDGET:
        raise InputError(
            tr(
                "The budget must be from 1 to {most} moments, not {budget}.",
                most=f"{LARGEST_BUDGET:,}",
                budget=f"{budget:,}",
            )
        )
