"""Trying fixes for `check --json` and `test`, and their effects as text and JSON."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING

from designer.checks import Fix
from designer.edits.flow import with_arrow_ids
from designer.errors import InputError
from designer.model import Design
from designer.values import Document

if TYPE_CHECKING:
    from simulator.review.fix_trials import Baseline, Effect
    from simulator.scenarios import ScenarioResult


def trying_on(design: Design) -> Callable[[Fix], "Effect"]:
    """A function that tries a fix. It loads nothing until called. A fix that raises counts as harmful."""

    @cache
    def baseline() -> "Baseline":
        from simulator.review.fix_trials import Baseline

        return Baseline(with_arrow_ids(design))

    def effect_of(fix: Fix) -> "Effect":
        from simulator.review.fix_trials import Effect

        try:
            return baseline().effect_of(fix)
        except InputError as error:
            return Effect((str(error),))

    return effect_of


def story_effects(design: Design, results: Mapping[str, "ScenarioResult"]) -> dict[str, "Effect"]:
    """By failed scenario, the effect of its narrative's first fix, unless a target is left to choose."""
    effect_of, by_label, effects = trying_on(design), dict[str, "Effect"](), {}
    for name, result in results.items():
        story = None if result.passed or result.designs[-1] != design else result.narrative
        for fix in story.remedies[:1] if story else ():
            if fix.kind != "correct" and (fix.suggested or not fix.needs_a_target):
                if fix.label not in by_label:
                    by_label[fix.label] = effect_of(fix.leading_to(fix.suggested or ""))
                effects[name] = by_label[fix.label]
    return effects


def effect_text(effect: "Effect") -> str:
    if not effect.is_worse:
        return f"That fix was tried: {', '.join(effect.notes) or 'it does no harm'}."
    if effect.is_a_trade_off:
        return f"That fix is a trade-off: {', '.join([*effect.harms, *effect.notes])}."
    return f"That fix makes things worse: {', '.join(harm.rstrip('.') for harm in effect.harms)}."


def effect_json(effect: "Effect") -> Document:
    return {
        "worse": effect.is_worse,
        "trade_off": effect.is_a_trade_off,
        "served": effect.served and {"before": effect.served[0], "after": effect.served[1]},
        "goal": effect.goal and {"before": effect.goal[0], "after": effect.goal[1]},
        "harms": list(effect.harms),
        "notes": list(effect.notes),
    }
