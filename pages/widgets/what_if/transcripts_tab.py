"""Real conversations, played against the design."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter

import pandas as pd
import streamlit as st

from designer.model import Design, Ending
from pages.widgets.feed import Item, feed
from pages.widgets.forms.form import Form
from pages.widgets.opening import show_in_play
from pages.widgets.progress import result_of
from pages.widgets.session import guarded, literal, workspace
from pages.widgets.what_if.figures import add_style, download, headline, percent, table
from simulator.kernel import Program
from simulator.language import OfflineLanguage
from simulator.transcripts import (
    Played,
    Transcripts,
    Trial,
    play_transcript,
    read_transcripts,
    try_transcripts,
)

_ENDINGS: dict[Ending, str] = {
    "success": "Succeeded",
    "handoff": "Handed over",
    "abandoned": "Abandoned",
    "failure": "Failed",
    "stuck": "Got stuck",
    "loop": "Went in circles",
    "waiting": "Ran out of messages",
}
_COMMONEST, _MOST_LISTED = 8, 200
_STYLE = """<style>
.st-key-each-transcript .figures :is(th, td) { text-align: left; white-space: normal; }
.st-key-each-transcript .figures td:not(:last-child) { white-space: nowrap; }
.st-key-each-transcript .figures td:last-child { overflow-wrap: anywhere; }
.st-key-each-transcript .figures thead th { top: 0; }
</style>"""


def transcripts_tab(form: Form) -> None:
    if not form.design.flow.states:
        st.info("Draw a flow first. Real conversations are then played against it.")
        return
    add_style()
    st.html(_STYLE)
    bench, key = workspace().lab.bench(form.design_id, "transcripts", Trial), form.key("transcripts")

    def start(read: Callable[[], Transcripts]) -> None:
        # The file is read in the job, so that its refusal stays on the page.
        bench.start(form.design, lambda report: try_transcripts(form.design, read(), report))

    def uploaded() -> None:
        if file := st.session_state[key]:
            start(partial(read_transcripts, file.name, file.getvalue()))

    if (last := bench.latest) and last.result and last.is_outdated(form.design, personas=False):
        same = [played.transcript for played in last.result.conversations]
        start(partial(Transcripts, same, last.result.left_out))
    with st.container(horizontal=True, wrap=False):
        with st.container(key="summary", gap="xsmall"):
            st.file_uploader(
                "Real conversations, as JSON Lines or CSV",
                type=["jsonl", "ndjson", "json", "csv", "tsv", "txt"],
                key=key,
                on_change=guarded(uploaded),
            )
            experiment = bench.latest
            trial = result_of(experiment, "Playing the transcripts")
            if experiment is None or trial is None:
                st.caption(
                    "Each turn needs a conversation, a speaker and a text. The users' turns are played in "
                    "order, offline, and every tool gives its likeliest outcome."
                )
                return
            _summary(experiment.design, trial)
        with st.container(key="results", gap="xsmall"):
            _conversations(form, experiment.design, trial)


def _summary(design: Design, trial: Trial) -> None:
    total, succeeded, commonest = (
        len(trial.conversations),
        trial.ending("success"),
        trial.commonest_unanswered(),
    )
    headline(f"{succeeded} of {total}", f"reached a successful end ({percent(succeeded / total)}).")
    others = [
        f"{words}: {n}." for end, words in _ENDINGS.items() if end != "success" and (n := trial.ending(end))
    ]
    missed = f"{sum(times for _, times in commonest)} of the {trial.heard} messages played had no answer."
    waved = sum(played.waved_through for played in trial.conversations)
    unread = [f"{waved} more were not understood, at boxes where any reply will do."] if waved else []
    st.text("\n".join(filter(None, [" ".join(others), missed, *unread])))
    rows = [(miss.text, design.label_of("states", miss.state), times) for miss, times in commonest]
    frame = pd.DataFrame(rows, columns=["Commonest with no answer", "At", "Times"])
    table(frame.head(_COMMONEST), {"At": lambda row: row["At"], "Times": lambda row: str(row["Times"])})
    if rows:
        download(frame, "unanswered", "All of them as CSV")
    if trial.left_out:
        with st.expander(literal(f"Left out: {len(trial.left_out)}")):
            feed("transcripts-left-out", "facts", [Item(line) for line in trial.left_out[:_MOST_LISTED]])


def _conversations(form: Form, design: Design, trial: Trial) -> None:
    worst_first = sorted(trial.conversations, key=lambda p: (p.outcome == "success", -len(p.unanswered)))
    by_name = {played.transcript.name: played.transcript for played in worst_first}
    frame, key = pd.DataFrame([_row(design, played) for played in worst_first]), form.key("transcript")

    def play() -> None:
        program = Program(design)
        records = play_transcript(program, OfflineLanguage(program), by_name[st.session_state[key]])
        show_in_play(form.design_id, design, records, "what_if")

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.selectbox("Conversation", list(by_name), key=key, label_visibility="collapsed", width=220)
        st.button("Open in Play", icon=":material/play_arrow:", on_click=guarded(play))
        download(frame, "transcripts")
    with st.container(key="each-transcript"):
        table(frame.head(_MOST_LISTED), {title: itemgetter(title) for title in frame.columns[1:]})
    if len(frame) > _MOST_LISTED:
        st.caption(f"These are the {_MOST_LISTED} that went worst. The CSV has them all.")


def _row(design: Design, played: Played) -> dict[str, str]:
    return {
        "Id": played.transcript.name,
        "Ending": _ENDINGS[played.outcome],
        "Got as far as": design.label_of("states", played.last_state),
        "Played": f"{played.heard} of {len(played.transcript.messages)}",
        "Had no answer": " ".join(f"“{miss.text}”" for miss in played.unanswered),
    }
