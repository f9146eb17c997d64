"""A contract in sentences."""

from designer.analysis.labels import duration
from designer.contracts.impact import Handling, handlings
from designer.i18n import all_of, commas, one_of, tr, tr_noop, trc
from designer.model import Design, Outcome
from designer.model.contract import Terms
from pages.widgets.components.feed import Item
from pages.widgets.components.tool_attempts import limit_words
from simulator.narratives.names import clauses

_BAD_DETAIL, _QUIET_DETAIL = "within bad", "within quiet"  # not shown

PROMISES = {
    "ok": tr_noop("Unless it only partly works"),
    "always": tr_noop("Even when it only partly works"),
    "never": tr_noop("Not promised"),
}
_PROMISED_IN_SHORT = {
    "ok": tr_noop("promised"),
    "always": tr_noop("promised, in a partial result too"),
    "never": tr_noop("optional"),
}


def input_items(design: Design, name: str) -> list[Item]:
    capability, items = design.capabilities[name], []
    for variable in capability.all_inputs:
        need = tr("required") if variable in capability.inputs else tr("optional")
        items.append(_terms_item(design, variable, capability.takes.get(variable, Terms()), need))
    return items


def breakage_words(design: Design, variable: str, states: list[str]) -> str:
    listed = commas(f"“{design.label_of('states', state)}”" for state in states)
    label = design.label_of("variables", variable)
    return tr(
        "Can break {boxes}: “{variable}” may not be known yet on some way there.",
        boxes=listed,
        variable=label,
    )


def output_items(design: Design, name: str) -> list[Item]:
    gives = design.capabilities[name].gives
    return [
        _terms_item(design, key, terms, tr(_PROMISED_IN_SHORT[terms.promised]))
        for key, terms in gives.items()
    ]


def _terms_item(design: Design, variable: str, terms: Terms, need: str) -> Item:
    facts = [
        need,
        *limit_words(terms).values(),
        *([tr("field “{field}”", field=terms.field)] if terms.field else []),
    ]
    words = tr("{meaning} ({facts})", meaning=terms.meaning, facts=clauses(facts))
    return Item(words.strip(), lead=design.label_of("variables", variable))


def error_items(design: Design, name: str) -> list[Item]:
    items = []
    for handling in handlings(design, name):
        outcome = design.capabilities[name].outcomes.get(handling.outcome, Outcome())
        lead = design.outcome_label(name, handling.outcome) + (f" ({outcome.code})" if outcome.code else "")
        items.append(Item(outcome.response, lead=lead))
        silent = any(None in targets for targets in handling.onward.values())
        if steps := _steps(design, handling):
            look, sign = (_BAD_DETAIL, "⚠") if silent else (_QUIET_DETAIL, "→")
            items.append(Item(trc("between steps", ", then ").join(steps), look, sign))
        else:
            items.append(Item(tr("no box uses it yet, so no arrow answers this"), _QUIET_DETAIL, "→"))
    return items


def _steps(design: Design, handling: Handling) -> list[str]:
    several = len({tuple(targets) for targets in handling.onward.values()}) > 1

    def target(state: str | None) -> str:
        if state is None:
            return tr("no arrow, so the agent goes silent")
        return tr("on to “{box}”", box=design.label_of("states", state))

    def onward(state: str) -> str:
        ways = one_of(map(target, handling.onward[state]))
        return tr("at “{box}” {ways}", box=design.label_of("states", state), ways=ways) if several else ways

    waits = all_of(duration(wait) for wait in handling.waits)
    steps = [
        waits and tr("tries again after {waits}", waits=waits),
        handling.backup
        and tr("uses the backup “{tool}”", tool=design.label_of("capabilities", handling.backup)),
        clauses(dict.fromkeys(map(onward, handling.onward))),
    ]
    return [step for step in steps if step]
