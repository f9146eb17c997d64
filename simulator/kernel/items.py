"""Variables whose value is picked from a list that the conversation works out, such as a tool's results."""

from collections.abc import Collection

from designer.expressions.scope import with_row
from designer.expressions.tables import cell_key
from designer.values import Value, show
from simulator.kernel.context import Context
from simulator.kernel.definition import AgentDefinition
from simulator.kernel.state import ConversationState, Write
from simulator.kernel.task_values import is_left_over
from simulator.kernel.trace import Said

MOST_ITEMS_LISTED = 10


def items_on_offer(program: AgentDefinition, moment: ConversationState, name: str) -> list[Value]:
    """Without repeats. An invalid expression offers nothing."""
    source = program.item_lists[name].items
    found = None if source.error else source.evaluate(moment)
    items: dict[object, Value] = {}
    for item in found if isinstance(found, list) else [found]:
        if item is not None:
            items.setdefault(item if type(item) is str else repr(item), item)
    return list(items.values())


def items_listed(program: AgentDefinition, moment: ConversationState, name: str) -> list[Value]:
    """Those that the agent last named, which "the second one" counts among."""
    return _items_in_question(program, moment, name)[:MOST_ITEMS_LISTED]


def _items_in_question(program: AgentDefinition, moment: ConversationState, name: str) -> list[Value]:
    return moment.shortlists.get(name) or items_on_offer(program, moment, name)


def shown_values(program: AgentDefinition, moment: ConversationState, name: str, item: Value) -> list[Value]:
    """The values that a user sees of an item."""
    template = program.item_lists[name].show
    if template is None or template.fault:
        return list(item.values()) if isinstance(item, dict) else [item]
    return [piece.evaluate(with_row(moment, item)) for piece in template.pieces if not isinstance(piece, str)]


def has_its_list(program: AgentDefinition, moment: ConversationState, name: str) -> bool:
    """False while what its list is made from is missing, or left over from a finished task."""
    reads = program.item_lists[name].reads
    return not reads or any(
        moment.variables[each] is not None and not is_left_over(program, moment, each) for each in reads
    )


def items_that_fit(context: Context, name: str, pick: Value) -> list[Value]:
    """A pick is the item itself, its shown text, some of its fields, or one of its shown values.

    Among the picks for a list, one that is a list itself could be any of its members.
    """
    program, moment = context.program, context.moment
    items, key = items_on_offer(program, moment, name), cell_key(pick)
    if pick in items:
        return [pick]
    if isinstance(pick, list):
        return [item for each in pick for item in items_that_fit(context, name, each)]
    if isinstance(pick, dict):
        fitting = [
            item
            for item in items
            if isinstance(item, dict) and all(cell_key(item.get(f)) == cell_key(v) for f, v in pick.items())
        ]
    else:
        text = cell_key(show(pick))
        fitting = [item for item in items if cell_key(context.item_text(name, item)) == text] or [
            item for item in items if key in map(cell_key, shown_values(program, moment, name, item))
        ]
    return [item for item in fitting if item in moment.shortlists.get(name, ())] or fitting


def resolve_pick(context: Context, name: str, pick: Value) -> tuple[Value, str]:
    """The value to store and "", or else what was refused and why: `option` or `ambiguous`."""
    fits = [items_that_fit(context, name, each) for each in (pick if isinstance(pick, list) else [pick])]
    items = list({repr(item): item for each in fits for item in each}.values())
    takes_several = context.program.variables[name].type == "list"
    if not all(fits) if takes_several else not items:
        return pick, "option"
    if takes_several and all(len(each) == 1 for each in fits):
        return items, ""
    if len(items) == 1:
        return items[0], ""
    context.moment.shortlists = context.moment.shortlists | {name: items[:MOST_ITEMS_LISTED]}
    return items, "ambiguous"


def settle_picks(context: Context) -> None:
    """On entering an ask: checks early picks, and the values that it holds, against their lists."""
    program, moment = context.program, context.moment
    for name in [name for name in context.node.asks_for if name in program.item_lists]:
        source = program.item_lists[name]
        if fault := source.items if source.items.error else source.show and source.show.fault:
            context.evaluate(fault)
        if name not in moment.early_picks:
            clear_if_gone(context, name)
        elif has_its_list(program, moment, name) or set(source.reads).isdisjoint(context.node.asks_for):
            pick = moment.early_picks[name]
            moment.early_picks = {each: held for each, held in moment.early_picks.items() if each != name}
            value, refusal = resolve_pick(context, name, pick)
            context.write(Write(name, [], None if refusal else value))
            if refusal == "option" and context.explain:
                context.say_text(program.lines.lines["not_on_offer"].format(pick=context.shown(name, pick)))


def clear_if_gone(context: Context, name: str) -> None:
    value = context.moment.variables[name]
    if value is not None:
        items = items_on_offer(context.program, context.moment, name)
        if any(each not in items for each in (value if isinstance(value, list) else [value])):
            context.write(Write(name, [], None))


def note_refresh(context: Context, written: Collection[str]) -> None:
    """After a tool has written these variables."""
    for name, source in context.program.item_lists.items():
        if name not in written and any(each in written for each in source.reads):
            clear_if_gone(context, name)


def list_items(context: Context, name: str) -> None:
    """Says the items on offer for a variable, if it is picked from a list."""
    program, moment = context.program, context.moment
    if not context.explain or name not in program.item_lists:
        return
    items = _items_in_question(program, moment, name)
    texts = tuple(context.public_item_text(name, item) for item in items[:MOST_ITEMS_LISTED])
    more = len(items) - len(texts)
    lines = [f"{number}. {text}" for number, text in enumerate(texts, 1)]
    lines += [program.lines.lines["more_items"].format(count=more)] if more else []
    context.utter(Said("\n".join(lines) or program.lines.lines["no_items"], items=texts))
