"""The progress bar of a running experiment, or the reason why it has no result."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from designer.i18n import tr
from pages.widgets.shell.fragments import redrawn_every
from pages.widgets.shell.session import guarded, literal
from simulator.workspace.experiments import Experiment

T = TypeVar("T")

_SECONDS_BETWEEN_REDRAWS = 0.4


def result_of(
    experiment: Experiment[T] | None, doing: str, again: Callable[[], object] | None = None
) -> T | None:
    """Until there is a result, this shows the progress with a way to cancel, or why there will be none.

    `doing` is already translated.
    """
    if experiment is None:
        return None
    if not experiment.job.done:
        _progress_bar(experiment, doing)
        return None
    if refusal := experiment.job.refusal:
        (st.info if experiment.progress.cancelled else st.error)(literal(refusal))
        if again and experiment.progress.cancelled:
            st.button(tr("Start again"), key=f"again-{doing}", on_click=guarded(again))
    return experiment.result


@redrawn_every(_SECONDS_BETWEEN_REDRAWS)
def _progress_bar(experiment: Experiment[Any], doing: str) -> None:
    if experiment.job.done:
        st.rerun()
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        st.progress(min(experiment.progress.share, 1.0), f"{doing}… {experiment.progress.share:.0%}")
        st.button(tr("Cancel"), key=f"cancel-{doing}", size="small", on_click=experiment.cancel)
