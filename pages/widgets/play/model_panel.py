"""Choosing a real model, and what it does."""

import streamlit as st

from designer.errors import InputError
from designer.likeness.encoder import current_encoder
from designer.translation import later, tr, trc
from pages.widgets.session import literal, workspace
from simulator.encoder_model import install_encoder
from simulator.kernel.happenings import ModelJob
from simulator.language.llm import JOBS
from simulator.workspace.models import ModelDesk

_JOB_HELP: dict[ModelJob, str] = {
    "understand": later("Into the design's own intents and variables. The arrows still decide where to go."),
    "word": later("For boxes that have an instruction for the model."),
    "act": later("For tools that have a prompt for the model."),
    "plan": later(
        "For planners. Its plan is checked against the contracts and the ordering rules before it runs."
    ),
    "customer": later("Adds a button that lets a persona type the next message."),
}


def model_button() -> None:
    model = workspace().models.model
    name = tr("offline") if model is None else model.service.model[:24] or tr("not named")
    if st.button(
        tr("Model: {name}", name=literal(name)), icon=":material/neurology:", size="small", key="model"
    ):
        st.dialog(tr("Model"), width="medium", on_dismiss="rerun")(_panel)()


def _panel() -> None:
    desk, state = workspace().models, st.session_state
    presets = list(desk.presets)

    def choose() -> None:
        # A widget that nobody touched can be reported as changed, and choosing forgets the key.
        if state["preset"] != desk.preset:
            desk.choose(state["preset"])

    st.selectbox(
        tr("Service"),
        presets,
        presets.index(desk.preset),
        format_func=tr,
        placeholder=tr("Pick a service"),
        key="preset",
        on_change=choose,
    )
    if desk.model is None:
        st.caption(
            tr("Messages are understood from the design's examples, and nothing leaves this computer.")
        )
    else:
        connection, jobs = st.columns([3, 2], gap="medium")
        with connection:
            _connection(desk)
        with jobs:
            _jobs(desk)
    _offline_understanding()
    if st.button(tr("Done"), type="primary"):
        st.rerun()


def _offline_understanding() -> None:
    status, offer = st.empty(), st.empty()
    if not current_encoder() and offer.button(
        tr("Download the English model (23 MB)"), icon=":material/download:", key="download-encoder"
    ):
        try:
            with st.spinner(tr("Downloading…")):
                install_encoder()
            offer.empty()
        except InputError as error:
            advice = tr(
                "With no network, copy its files here and give their folder to “tableread download-model”."
            )
            st.error(f"{literal(str(error))}\n\n{advice}")
    status.markdown(
        tr("Offline, English is read by **sense and wording**, and Chinese by wording.")
        if current_encoder()
        else tr(
            "Offline, messages are read by **wording alone**. With a small model, English is also "
            "understood in words that no example has."
        )
    )


def _connection(desk: ModelDesk) -> None:
    service, state = desk.settings.service, st.session_state
    address, name = f"address-{desk.preset}", f"model-{desk.preset}"
    hint = "http://localhost:8080/v1"

    def keep_address() -> None:
        if state[address].strip() != desk.settings.service.url:
            desk.set_address(state[address])

    def keep_key() -> None:
        # Emptied at once, so that the key is never sent back to the browser.
        key, state["typed-key"] = state["typed-key"], ""
        if key:
            desk.set_key(key)

    st.text_input(tr("Address"), service.url, key=address, placeholder=hint, on_change=keep_address)
    st.text_input(tr("Model name"), service.model, key=name, on_change=lambda: desk.set_model(state[name]))
    known = (
        tr("Kept for this tab")
        if service.typed_key
        else tr("From the environment")
        if service.key
        else trc("no key", "None")
    )
    about = tr(
        "It stays in the server's memory for this tab, until a reload or a new address. It is never saved."
    )
    st.text_input(
        trc("secret", "Key"),
        type="password",
        key="typed-key",
        placeholder=known,
        help=about,
        autocomplete="off",
        on_change=keep_key,
    )
    if st.button(tr("Test the connection")):
        try:
            with st.spinner(tr("Asking the model…")):
                st.success(literal(desk.test_connection()))
        except InputError as error:
            st.error(literal(str(error)))


def _jobs(desk: ModelDesk) -> None:
    model = desk.settings
    model.jobs = {
        job
        for job, label in JOBS.items()
        if st.toggle(tr(label), job in model.jobs, key=f"job-{job}", help=tr(_JOB_HELP[job]))
    }
    model.seconds = st.number_input(
        tr("Go on offline after (seconds)"), 1, 600, int(model.seconds), key="model-seconds"
    )
    model.call_limit = st.number_input(
        tr("Most calls from this tab"), 0, 100_000, model.call_limit, 50, key="call-limit"
    )
    st.caption(tr("{count} made so far.", count=model.calls_made))
