"""The button that applies a fix, and the line that gives the effect of its trial."""

from collections.abc import Callable

import streamlit as st

from designer.i18n import commas, tr
from pages.widgets.shell.session import literal
from pages.widgets.shell.syncing import follow
from simulator.workspace.fix_trials import FixTrial
from simulator.workspace.fixes import Effect


def effect_so_far(trial: FixTrial) -> Effect | None:
    """The trial's effect, or None while it runs. The page is redrawn when it ends."""
    if (effect := trial.effect) is None:
        follow(lambda: trial.job.done, False)
    return effect


def apply_button(label: str, effect: Effect | None, apply: Callable[[], None], key: str) -> None:
    """Only a fix that is known to do no harm is one click away."""
    if effect is None or not effect.is_worse:
        st.button(literal(label), key=key, type="primary", size="small", on_click=apply, disabled=not effect)
        return
    with st.popover(literal(label), icon=":material/warning:", size="small", key=f"harmful-{key}"):
        st.text(_describe(effect))
        st.button(tr("Apply anyway"), key=f"anyway-{key}", size="small", on_click=apply)


def effect_line(effect: Effect | None, key: str) -> None:
    with st.container(key=f"effect-{key}"):
        if effect is None:
            st.caption(tr("Trying it first…"))
        elif effect.is_worse:
            colour = "orange" if effect.is_a_trade_off else "red"
            st.markdown(f":small[:{colour}[{literal(_describe(effect))}]]")
        elif effect.notes:
            st.markdown(f":small[{literal(_describe(effect))}]")


def _describe(effect: Effect) -> str:
    if not effect.is_worse:
        return tr("Tried: {effects}.", effects=commas(effect.notes))
    if effect.is_a_trade_off:
        return tr("A trade-off for the room: {effects}.", effects=commas([*effect.harms, *effect.notes]))
    return tr("Makes things worse: {harms}.", harms=commas(harm.rstrip(".。") for harm in effect.harms))
