"""Real conversations, played against the design, in the Customers tab."""

from functools import partial
from operator import itemgetter

import pandas as pd
import streamlit as st

from designer.analysis.labels import percent
from designer.i18n import all_of, sentences, tr, tr_noop, trc, trn
from designer.model import Design
from designer.model.scenarios import OTHER_REQUEST
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.components.sheet_preview import template_button
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import guarded, literal, workspace
from pages.widgets.what_if.figures import add_style, download, headline, table
from pages.widgets.what_if.transcripts_reading import reading_of
from simulator.batches.headline_metric import win_name
from simulator.conversation.verdict import VERDICTS, best_verdict
from simulator.workspace.transcripts import (
    LONGEST_OPENING,
    MOST_OPENINGS,
    Played,
    RealMix,
    TranscriptRun,
)

_ENDINGS = {name: each.words for name, each in VERDICTS.items()}
_ENDINGS["waiting"] = tr_noop("Ran out of messages")
_COLUMNS = [
    tr_noop("Id"),
    tr_noop("Ending"),
    tr_noop("Got as far as"),
    tr_noop("Played"),
    tr_noop("Had no answer"),
]
_COMMONEST, _MOST_LISTED = 8, 200
_STYLE = """<style>
.st-key-each-transcript .figures :is(th, td) { text-align: left; white-space: normal; }
.st-key-each-transcript .figures td:not(:last-child) { white-space: nowrap; }
.st-key-each-transcript .figures td:last-child { overflow-wrap: anywhere; }
.st-key-each-transcript .figures thead th { top: 0; }
</style>"""  # not shown


def transcripts_tab(form: Form) -> None:
    if not form.design.flow.states:
        st.info(tr("Draw a flow first. Real conversations are then played against it."))
        return
    add_style()
    st.html(_STYLE)
    transcripts, key = workspace().transcripts, form.key("transcripts")
    with st.container(horizontal=True, wrap=False):
        with st.container(key="summary", gap="xsmall"):
            file = st.file_uploader(tr("A file of real conversations"), key=key)
            # Not in a callback, which is lost if its run is interrupted.
            if file and file.file_id != st.session_state.get(f"{key}-taken"):
                transcripts.upload(form.design_id, form.design, file.name, file.getvalue())
                st.session_state[f"{key}-taken"] = file.file_id
            experiment = transcripts.current_run(form.design_id, form.design)
            upload = transcripts.last_upload(form.design_id)
            is_unclear = upload is not None and bool(upload.question)
            run = None if is_unclear else result_of(experiment, tr("Playing the transcripts"))
            if experiment and run:
                _summary(experiment.design, run)
            else:
                _introduction()
            template_button(tr("Conversation"), transcripts.template)
        with st.container(key="results", gap="xsmall"):
            with st.container(gap="xsmall"):
                if upload:
                    reading_of(form, upload)
            if experiment and run:
                _as_customers(form, run)
                _conversations(form, experiment.design, run)


def _introduction() -> None:
    st.markdown(
        tr(
            "See how the design would have coped with real customers. Add a sheet with a row for each "
            "message: which conversation, who spoke, and what they said."
        )
    )
    st.caption(
        tr(
            "The customers' messages are played in order, offline, and every tool gives its likeliest "
            "outcome. A column for each side, or a log in JSON, works too."
        )
    )


def _summary(design: Design, run: TranscriptRun) -> None:
    best, commonest = best_verdict(design), run.commonest_unanswered()
    total, succeeded = len(run.conversations), run.ending(best)
    headline(_so_many(succeeded, total), f"{win_name(design)} ({percent(succeeded / total)})")
    others = [
        tr("{ending}: {count}.", ending=tr(words), count=count)
        for end, words in _ENDINGS.items()
        if end != best and (count := run.ending(end))
    ]
    missed = trn(
        "{missed} of {count} message played had no answer.",
        "{missed} of the {count} messages played had no answer.",
        run.heard,
        missed=sum(times for _, times in commonest),
    )
    waved = sum(played.waved_through for played in run.conversations)
    unread = trn(
        "{count} more was not understood, at a box where any reply will do.",
        "{count} more were not understood, at boxes where any reply will do.",
        waved,
    )
    st.text("\n".join(filter(None, [sentences(*others), missed, unread if waved else ""])))
    rows = [(miss.text, design.label_of("states", miss.state), times) for miss, times in commonest]
    frame = pd.DataFrame(rows, columns=["Commonest with no answer", "At", "Times"])  # not shown
    columns = {
        trc("box", "At"): lambda row: row["At"],
        trc("how often", "Times"): lambda row: str(row["Times"]),
    }  # not shown
    table(frame.head(_COMMONEST), tr("Commonest with no answer"), columns)
    if rows:
        download(frame, "unanswered", tr("All of them as CSV"))
    if run.left_out:
        with st.expander(tr("Left out: {count}", count=len(run.left_out))):
            feed("transcripts-left-out", "facts", [Item(line) for line in run.left_out[:_MOST_LISTED]])


def _as_customers(form: Form, run: TranscriptRun) -> None:
    transcripts, design = workspace().transcripts, form.design
    if not (
        fold := form.fold(tr("Use them as the simulated customers"), "as-customers", ":material/groups:")
    ).open:
        return
    mix = transcripts.mix_in(design, run)
    with fold, st.container(gap="xsmall"):
        if not mix.requests:
            st.caption(tr("There is no mix to take: the design names no request, or nobody made one."))
            return
        for request in mix.requests:
            title = tr(
                "{share} · {request} · openings kept: {count}",
                share=percent(request.count / mix.total),
                request=design.request_label(request.want),
                count=len(request.openings),
            )
            with st.expander(literal(title), type="compact"):
                st.text(
                    "\n".join(request.openings) or tr("None can be kept, so Tableread words this request.")
                )
        st.caption(literal(_about(design, mix)))
        work = partial(transcripts.use_as_customers, run=run)
        if transcripts.is_in_use(design, run):
            st.success(tr("These are the design's customers. You can change them under Customers."))
        else:
            st.button(tr("Save as personas"), type="primary", on_click=form.change(work))


def _about(design: Design, mix: RealMix) -> str:
    unplaced = any(request.want == OTHER_REQUEST for request in mix.requests)
    idle = all_of(f"“{design.personas[name].label or name}”" for name in mix.idle)
    notes = [
        tr("“Something else” is what the design could not place. Those customers count as not served.")
        if unplaced
        else "",
        tr("Not counted, as they made no request: {count}.", count=mix.without_request)
        if mix.without_request
        else "",
        tr("Counted but not kept, for a personal detail or their length: {count}.", count=mix.withheld)
        if mix.withheld
        else "",
        tr("{personas} will have no share.", personas=idle) if idle else "",
        tr(
            "Up to {most} openings of {length} characters are saved in the design for each request. "
            "Read them first: a personal detail can slip through.",
            most=MOST_OPENINGS,
            length=LONGEST_OPENING,
        ),
    ]
    return sentences(*filter(None, notes))


def _conversations(form: Form, design: Design, run: TranscriptRun) -> None:
    worst_first = sorted(run.conversations, key=lambda p: (p.verdict in ("met", "ended"), -len(p.unanswered)))
    by_name = {played.transcript.name: played.transcript for played in worst_first}
    frame, key = (
        pd.DataFrame([_row(design, played) for played in worst_first], columns=_COLUMNS),
        form.key("transcript"),
    )

    def play() -> None:
        transcript = by_name[st.session_state[key]]
        open_in_play(workspace().transcripts.store_as_conversation(form.design_id, design, transcript))

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.selectbox(
            tr("Conversation"),
            list(by_name),
            key=key,
            placeholder=trc("placeholder", "Pick"),
            label_visibility="collapsed",
            width=220,
        )
        st.button(tr("Open in Play"), icon=":material/play_arrow:", on_click=guarded(play))
        download(frame, "transcripts")
    with st.container(key="each-transcript"):
        table(
            frame.head(_MOST_LISTED), tr(_COLUMNS[0]), {tr(name): itemgetter(name) for name in _COLUMNS[1:]}
        )
    if len(frame) > _MOST_LISTED:
        st.caption(tr("These are the {count} that went worst. The CSV has them all.", count=_MOST_LISTED))


def _row(design: Design, played: Played) -> list[str]:
    return [
        played.transcript.name,
        tr(_ENDINGS[played.verdict]),
        design.label_of("states", played.last_state),
        _so_many(played.heard, len(played.transcript.messages)),
        " ".join(f"“{miss.text}”" for miss in played.unanswered),
    ]


def _so_many(part: int, whole: int) -> str:
    return tr("{part} of {whole}", part=part, whole=whole)
