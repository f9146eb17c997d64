"""How many moments a search may look at."""

from designer.errors import InputError

ODDS_BUDGET = 30_000
EXPLORE_BUDGET = 20_000
LARGEST_BUDGET = 200_000


def check_budget(budget: int) -> None:
    if not 1 <= budget <= LARGEST_BUDGET:
        raise InputError(f"The budget must be from 1 to {LARGEST_BUDGET:,} moments, not {budget:,}.")
