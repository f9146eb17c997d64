"""The three questions, each with the conversations that answered it."""

import streamlit as st

from designer.i18n import sentences, tr, tr_noop
from pages.widgets.components.cards import Badge
from pages.widgets.components.evidence import evidence_so_far
from pages.widgets.components.feed import Action, Item, feed
from pages.widgets.components.fix_button import fix_row, last_fix
from pages.widgets.components.form import Form
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import literal, workspace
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


def questions(form: Form) -> None:
    st.caption(tr("Each is answered by running the design."))
    last_fix(form)
    with st.spinner(tr("Running")):
        verdicts = workspace().review.three_questions(form.design)
    evidence = evidence_so_far(form.design_id, form.design)
    doubts = evidence.doubts if evidence else None
    if doubts and any(verdict.passed for verdict in verdicts):
        st.warning(literal(sentences(tr("No question passes until the design does its job."), *doubts)))
    for verdict in verdicts:
        with st.container(border=True, gap="xsmall", key=f"question-{verdict.id}"):
            _verdict(form, verdict, doubts)


def _verdict(form: Form, verdict: Verdict, doubts: list[str] | None) -> None:
    """`doubts` is None until the design has been run, and no question passes before that."""
    standing = verdict.standing(doubts or [])
    badge = _CHECKING if doubts is None and standing == "passes" else _BADGES[standing]
    st.markdown(f"{badge.markdown} **{verdict.question}**")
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

    feed(f"trials-{verdict.id}", "facts", items, play)
    if verdict.fix and not verdict.passed:
        fix_row(form, verdict.fix, verdict.id)
