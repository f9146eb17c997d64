"""The three questions as a checklist, and the conversations that answered them."""

import streamlit as st

from designer.i18n import sentences, tr, tr_noop
from pages.widgets.components.feed import Action, Item, feed
from pages.widgets.components.form import Form
from pages.widgets.review.badge import Badge
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import literal, workspace
from simulator.workspace.agenda import Agenda
from simulator.workspace.review import Verdict

_SIGNS = {True: ("✓", "good"), False: ("✕", "bad"), None: ("–", "quiet")}
_BADGES = {
    "passes": Badge("green", "check", tr_noop("Passes")),
    "unproven": Badge("orange", "warning", tr_noop("Not proven")),
    "fails": Badge("red", "close", tr_noop("Not yet")),
    "not_tried": Badge("gray", "help", tr_noop("Not tried")),
}
_CHECKING = Badge("gray", "hourglass_top", tr_noop("Checking"))
_UNFOLDED = 2


def questions(form: Form, known: Agenda) -> None:
    """No question passes before the design has been run."""
    doubts = known.evidence.doubts if known.evidence else None
    with st.container(gap=None):
        if known.verdicts is None:
            st.markdown(f"{_CHECKING.markdown} {tr('Three questions')}")
        for verdict in known.verdicts or ():
            standing = verdict.standing(doubts or [])
            badge = _CHECKING if doubts is None and standing == "passes" else _BADGES[standing]
            key = f"question-{verdict.id}"
            is_open = st.session_state.get(key, False)
            with st.expander(f"{badge.markdown} {verdict.question}", is_open, key=key, on_change="rerun"):
                if is_open and doubts and standing == "unproven":
                    why = tr("No question passes until the design does its job.")
                    st.caption(literal(sentences(why, *doubts)))
                if is_open:
                    runs_of(form, verdict, f"runs-{verdict.id}")


def runs_of(form: Form, verdict: Verdict, key: str) -> None:
    numbered = sorted(enumerate(verdict.trials), key=lambda pair: [False, True, None].index(pair[1].passed))
    items = [
        Item(
            trial.told,
            _SIGNS[trial.passed][1],
            _SIGNS[trial.passed][0],
            actions=() if trial.answers is None else (Action(tr("Play this"), str(number)),),
        )
        for number, trial in numbered
    ]
    if len(items) > _UNFOLDED + 1:
        untried = sum(trial.passed is None for trial in verdict.trials)
        more = len(items) - _UNFOLDED
        summary = (
            tr("{count} more ({untried} could not be shown)", count=more, untried=untried)
            if untried
            else tr("{count} more", count=more)
        )
        items[_UNFOLDED:] = [Item(summary, "quiet", folded=tuple(items[_UNFOLDED:]))]

    def play(number: str) -> None:
        trial = verdict.trials[int(number)]
        open_in_play(workspace().play.play_trial(form.design_id, trial))

    feed(key, "facts", items, play)
