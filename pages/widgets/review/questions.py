"""The three questions, each with the conversations that answered it."""

import streamlit as st

from pages.widgets.feed import Action, Item, feed
from pages.widgets.forms.form import Form
from pages.widgets.opening import open_in_play
from pages.widgets.review.fixing import fix_buttons, last_fix
from pages.widgets.session import workspace
from simulator.review import Verdict
from simulator.workspace.reviewing import verdicts_on

_SIGNS = {True: ("✓", "good"), False: ("✕", "bad"), None: ("–", "quiet")}
_UNFOLDED = 2


def questions(form: Form) -> None:
    st.caption("Each is answered by running the design.")
    last_fix(form)
    for verdict in verdicts_on(form.design):
        with st.container(border=True, gap="xsmall", key=f"question-{verdict.id}"):
            _verdict(form, verdict)


def _verdict(form: Form, verdict: Verdict) -> None:
    badge = (
        ":green-badge[:material/check: Passes]" if verdict.passed else ":red-badge[:material/close: Not yet]"
    )
    st.markdown(f"{badge} **{verdict.question}**")
    numbered = sorted(enumerate(verdict.trials), key=lambda pair: [False, True, None].index(pair[1].passed))
    items = [
        Item(
            trial.told,
            _SIGNS[trial.passed][1],
            _SIGNS[trial.passed][0],
            actions=() if trial.answers is None else (Action("Play this", str(number)),),
        )
        for number, trial in numbered
    ]
    if len(items) > _UNFOLDED + 1:
        untried = sum(trial.passed is None for trial in verdict.trials)
        summary = f"{len(items) - _UNFOLDED} more" + (f" ({untried} could not be shown)" if untried else "")
        items[_UNFOLDED:] = [Item(summary, "quiet", folded=tuple(items[_UNFOLDED:]))]

    def play(number: str) -> None:
        trial = verdict.trials[int(number)]
        open_in_play(workspace().stage.play_trial(form.design_id, trial))

    feed(f"trials-{verdict.id}", "facts", items, play)
    if verdict.fix and not verdict.passed:
        with st.container(horizontal=True, gap="xsmall"):
            fix_buttons(form, verdict.fix, verdict.id)
