"""A contract in sentences."""

from designer.captions import duration
from designer.contracts.impact import Handling, handlings
from designer.model import Design, Outcome
from designer.model.contract import Terms
from pages.widgets.capabilities.attempts import limit_words
from pages.widgets.feed import Item

PROMISES = {
    "ok": "Unless it only partly works",
    "always": "Even when it only partly works",
    "never": "Not promised",
}
_PROMISED_IN_SHORT = {"ok": "promised", "always": "promised, in a partial result too", "never": "optional"}


def input_items(design: Design, name: str, broken: dict[str, list[str]]) -> list[Item]:
    capability, items = design.capabilities[name], []
    for variable in capability.all_inputs:
        need = "required" if variable in capability.inputs else "optional"
        items.append(_terms_item(design, variable, capability.takes.get(variable, Terms()), need))
        if variable in broken:
            items.append(Item(breakage_words(design, variable, broken[variable]), "bad within", "⚠"))
    return items


def breakage_words(design: Design, variable: str, states: list[str]) -> str:
    listed = ", ".join(f"“{design.label_of('states', state)}”" for state in states)
    label = design.label_of("variables", variable)
    return f"Can break {listed}: “{label}” may not be known yet on some way there."


def output_items(design: Design, name: str) -> list[Item]:
    gives = design.capabilities[name].gives
    return [
        _terms_item(design, key, terms, _PROMISED_IN_SHORT[terms.promised]) for key, terms in gives.items()
    ]


def _terms_item(design: Design, variable: str, terms: Terms, need: str) -> Item:
    facts = [need, *limit_words(terms).values(), *([f"field “{terms.field}”"] if terms.field else [])]
    return Item(f"{terms.meaning} ({'; '.join(facts)})".strip(), lead=design.label_of("variables", variable))


def error_items(design: Design, name: str) -> list[Item]:
    items = []
    for handling in handlings(design, name):
        outcome = design.capabilities[name].outcomes.get(handling.outcome, Outcome())
        lead = design.outcome_label(name, handling.outcome) + (f" ({outcome.code})" if outcome.code else "")
        items.append(Item(outcome.response, lead=lead))
        silent = any(None in targets for targets in handling.onward.values())
        if steps := _steps(design, handling):
            items.append(
                Item(
                    ", then ".join(steps), "within bad" if silent else "within quiet", "⚠" if silent else "→"
                )
            )
        else:
            items.append(Item("no state uses it yet, so no arrow answers this", "within quiet", "→"))
    return items


def _steps(design: Design, handling: Handling) -> list[str]:
    def target(state: str | None) -> str:
        return (
            f"on to “{design.label_of('states', state)}”" if state else "no arrow, so the agent goes silent"
        )

    several = len({tuple(targets) for targets in handling.onward.values()}) > 1
    onward = dict.fromkeys(
        (f"at “{design.label_of('states', state)}” " if several else "") + " or ".join(map(target, targets))
        for state, targets in handling.onward.items()
    )
    steps = [
        handling.waits and f"tries again after {' and '.join(map(duration, handling.waits))}",
        handling.backup and f"uses the backup “{design.label_of('capabilities', handling.backup)}”",
        "; ".join(onward),
    ]
    return [step for step in steps if step]
