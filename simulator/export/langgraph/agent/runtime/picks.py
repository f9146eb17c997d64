"""The items that a user can pick from, as buttons and for the model, and picks that need no model."""

import re
from decimal import Decimal

from designer.expressions.tables import cell_key
from designer.values import Value
from simulator.kernel.context import Context
from simulator.kernel.items import has_its_list, items_listed, items_on_offer
from simulator.kernel.lookups import still_to_collect

_MOST_FOR_A_MODEL = 50


def _being_picked(context: Context) -> str:
    """The variable whose items the open question lists, or "" if it lists none."""
    moment = context.moment
    if moment.awaiting != "message" or moment.question or moment.proposal:
        return ""
    wanted = still_to_collect(context.program, moment)
    asked = wanted if moment.asks_again else wanted[:1]
    return next((name for name in asked if name in context.program.item_lists), "")


def buttons(context: Context) -> list[str]:
    """The texts of the listed items, in the order in which they were numbered."""
    name = _being_picked(context)
    items = items_listed(context.program, context.moment, name) if name else []
    return [context.public_item_text(name, item) for item in items]


def picked_at(context: Context, positions: list[Value]) -> dict[str, Value] | None:
    """The value that these positions, counted from 1, give. None if one of them is not listed."""
    name = _being_picked(context)
    listed = items_listed(context.program, context.moment, name) if name else []
    numbered = {Decimal(number): item for number, item in enumerate(listed, 1)}
    if not positions or not all(isinstance(each, Decimal) and each in numbered for each in positions):
        return None
    items = [numbered[each] for each in positions]
    return {name: items if len(items) > 1 else items[0]}


def picked_by(context: Context, text: str) -> dict[str, Value] | None:
    """For a message that is only a button's text, or else only numbers from the list."""
    same = [Decimal(n) for n, each in enumerate(buttons(context), 1) if cell_key(each) == cell_key(text)]
    if len(same) > 1:
        return {_being_picked(context): text.strip()}  # the kernel asks which of them
    numbers = re.split(r"[,，、\s]+", text.strip())
    return picked_at(context, same or [Decimal(each) if each.isdecimal() else None for each in numbers])


def offered_texts(context: Context) -> dict[str, list[str]]:
    """By variable that is no secret and has its list: the texts of its first items."""
    program, moment = context.program, context.moment
    offered = {
        name: moment.shortlists.get(name) or items_on_offer(program, moment, name)
        for name in program.item_lists
        if name in program.collected - program.secrets and has_its_list(program, moment, name)
    }
    return {
        name: [context.public_item_text(name, item) for item in items[:_MOST_FOR_A_MODEL]]
        for name, items in offered.items()
    }
