"""Choosing a real model, and what it does."""

import streamlit as st

from designer.errors import InputError
from designer.i18n import tr, tr_noop, trc, trn
from pages.widgets.shell.session import literal, workspace
from pages.widgets.shell.visitor import keep_from_a_dialog
from simulator.kernel.trace import ModelJob
from simulator.workspace.model_choice import JOBS, ModelChoice

_JOB_HELP: dict[ModelJob, str] = {
    "understand": tr_noop(
        "Into the design's own intents and variables. The arrows still decide where to go."
    ),
    "word": tr_noop("For boxes that have an instruction for the model."),
    "act": tr_noop("For tools that have a prompt for the model."),
    "plan": tr_noop(
        "For planners. Its plan is checked against the contracts and the ordering rules before it runs."
    ),
    "customer": tr_noop("Adds a button that lets a persona type the next message."),
}


def model_button() -> None:
    model_choice = workspace().model_choice
    model = model_choice.model
    name = tr("offline") if model is None else model.service.model[:24] or tr("not named")
    if model and model_choice.lacks_a_key:
        name = tr("{model} (needs a key)", model=name)
    if st.button(
        tr("Model: {name}", name=literal(name)), icon=":material/neurology:", size="small", key="model"
    ):
        st.dialog(tr("Model"), width="medium", on_dismiss="rerun")(_panel)()


def _panel() -> None:
    model_choice, state = workspace().model_choice, st.session_state
    presets = list(model_choice.presets)

    def choose() -> None:
        # A widget that nobody touched can be reported as changed, and choosing forgets the key.
        if state["preset"] != model_choice.preset:
            model_choice.choose(state["preset"])

    st.selectbox(
        tr("Service"),
        presets,
        presets.index(model_choice.preset),
        format_func=tr,
        placeholder=tr("Pick a service"),
        key="preset",
        on_change=choose,
    )
    if model_choice.model is None:
        st.caption(
            tr("Messages are understood from the design's examples, and nothing leaves this computer.")
        )
    else:
        connection, jobs = st.columns([3, 2], gap="medium")
        with connection:
            _connection(model_choice)
        with jobs:
            _jobs(model_choice)
    keep_from_a_dialog("model", model_choice.to_keep())
    _offline_understanding(model_choice)
    if st.button(tr("Done"), type="primary"):
        st.rerun()


def _offline_understanding(model_choice: ModelChoice) -> None:
    status, offer = st.empty(), st.empty()
    if not model_choice.has_encoder and offer.button(
        tr("Download the English model (23 MB)"), icon=":material/download:", key="download-encoder"
    ):
        try:
            with st.spinner(tr("Downloading…")):
                model_choice.download_encoder()
            offer.empty()
        except InputError as error:
            advice = tr(
                "With no network, copy its files here and give their folder to “tableread download-model”."
            )
            st.error(f"{literal(str(error))}\n\n{advice}")
    status.markdown(
        tr("Offline, English is read by **sense and wording**, and Chinese by wording.")
        if model_choice.has_encoder
        else tr(
            "Offline, messages are read by **wording alone**. With a small model, English is also "
            "understood in words that no example has."
        )
    )


def _connection(model_choice: ModelChoice) -> None:
    service, state = model_choice.settings.service, st.session_state
    address = f"address-{model_choice.preset}"
    hint = "http://localhost:8080/v1"

    def keep_address() -> None:
        if state[address].strip() != model_choice.settings.service.url:
            model_choice.set_address(state[address])

    def keep_key() -> None:
        # Emptied at once, so that the key is never sent back to the browser.
        key, state["typed-key"] = state["typed-key"], ""
        if key:
            model_choice.set_key(key)

    st.text_input(tr("Address"), service.url, key=address, placeholder=hint, on_change=keep_address)
    if not model_choice.can_keep_address:
        st.caption(tr("This address may hold a key, so it is not kept over a reload."))
    known = (
        tr("Kept for this tab")
        if service.typed_key
        else tr("From the environment")
        if service.key
        else tr("Type the key")
        if model_choice.lacks_a_key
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
    # Filled in last, because either button may bring the list.
    name_field = st.container()
    with st.container(horizontal=True):
        listing, testing = st.button(tr("List the models")), st.button(tr("Test the connection"))
    outcome = st.empty()
    try:
        if listing:
            with outcome, st.spinner(tr("Asking the service…")):
                model_choice.list_models()
            count = len(model_choice.listed)
            outcome.success(trn("{count} model to pick from.", "{count} models to pick from.", count))
        elif testing:
            with outcome, st.spinner(tr("Asking the model…")):
                worked = model_choice.test_connection()
            outcome.success(literal(worked))
    except InputError as error:
        outcome.error(literal(str(error)))
    with name_field:
        _model_name(model_choice)


def _model_name(model_choice: ModelChoice) -> None:
    """A plain field until the service has listed its models."""
    name, listed = model_choice.settings.service.model, [model.name for model in model_choice.listed]
    key = f"model-{model_choice.preset}-{hash(tuple(listed))}"

    def keep() -> None:
        model_choice.set_model(st.session_state[key] or "")

    if not listed:
        st.text_input(tr("Model name"), name, key=key, on_change=keep)
        return
    names = list(dict.fromkeys([*listed, name] if name else listed))
    st.selectbox(
        tr("Model name"),
        names,
        names.index(name) if name else None,
        key=key,
        placeholder=tr("Pick, or type a value"),
        accept_new_options=True,
        on_change=keep,
    )
    if warning := model_choice.model_warning:
        st.caption(f":material/warning: {literal(warning)}")


def _jobs(model_choice: ModelChoice) -> None:
    model = model_choice.settings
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
