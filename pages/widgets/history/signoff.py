"""Signing off the design as it is now, and seeing what has changed since."""

import streamlit as st

from designer.i18n import sentences, tr
from pages.widgets.components.evidence import evidence_lines, evidence_so_far
from pages.widgets.components.feed import Item, feed
from pages.widgets.shell.local_time import local_time
from pages.widgets.shell.session import guarded, literal, workspace
from simulator.workspace.versions import LONGEST_NAME, SignOff


def sign_off(design_id: str) -> None:
    signed = workspace().versions.sign_off(design_id)
    if signed is None:
        st.caption(tr("Not signed off yet. Signing keeps this version, and shows any change made after it."))
    else:
        _status(signed)
    if signed is None or signed.changes:
        _signing(design_id, again=signed is not None)


def _status(signed: SignOff) -> None:
    version, count, evidence = signed.version, len(signed.changes), signed.evidence
    fact = tr(
        "“{version}” was signed off by {signer} on {time}.",
        version=version.name,
        signer=version.signed_by,
        time=local_time(version.at),
    )
    if not count:
        note = st.success if evidence and not evidence.concerns else st.info
        note(literal(sentences(fact, tr("The design has not changed since."))), icon=":material/verified:")
        if evidence:
            evidence_lines("evidence-signed", evidence.lines)
        return
    then = sentences(*(line.text for line in evidence.lines)) if evidence else ""
    told = sentences(
        fact, then and tr("At that time: {facts}", facts=then), tr("The design has changed since.")
    )
    st.warning(literal(told), icon=":material/edit:")
    with st.expander(tr("Changes since: {count}", count=count), expanded=count <= 5):
        feed("changes-since-sign-off", "facts", [Item(sentence) for sentence in signed.changes])


def _signing(design_id: str, again: bool) -> None:
    stored = workspace().designs.open(design_id)
    seen = stored.version
    # One container either way, so that the form below keeps its place and its text when the lines arrive.
    with st.container():
        if evidence := evidence_so_far(design_id, stored.design):
            evidence_lines("evidence-now", evidence.lines)

    def sign() -> None:
        name, signer = st.session_state["sign-off-name"], st.session_state["sign-off-signer"]
        workspace().versions.sign(design_id, name, signer, seen)

    with st.form("sign-off", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            tr("Version name"), key="sign-off-name", placeholder=tr("Ready to build"), max_chars=LONGEST_NAME
        )
        st.text_input(
            tr("Signed by"), key="sign-off-signer", placeholder=tr("Your name"), max_chars=LONGEST_NAME
        )
        st.form_submit_button(
            tr("Sign off again") if again else tr("Sign off"),
            on_click=guarded(sign),
            type="primary" if evidence and not evidence.doubts else "secondary",
            disabled=evidence is None,
        )
