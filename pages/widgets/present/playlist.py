"""Choosing the scenarios to show."""

import streamlit as st

from designer.i18n import tr
from pages.widgets.shell.session import go_to, literal, workspace


def playlist(design_id: str) -> None:
    design = workspace().designs.open(design_id).design
    st.subheader(tr("Show it to the room"), anchor=False)
    if not design.scenarios:
        st.info(tr("To show a prepared conversation, hold it in Play and choose “Save as scenario”."))
    # They play in the order in which they were ticked.
    order: list[str] = st.session_state.setdefault(f"programme-{design_id}", list(design.scenarios)[:1])
    order[:] = [name for name in order if name in design.scenarios]

    def ticked(name: str) -> None:
        if not st.session_state[f"show-{design_id}-{name}"]:
            order[:] = [other for other in order if other != name]
        elif name not in order:
            order.append(name)

    # A slow run is not waited for: the marks then come with the next click.
    suite = workspace().scenarios.current_run(design_id, design).result
    failing = suite.failing if suite else []
    with st.container(key="programme", gap="xsmall"):
        for name in design.scenarios:
            place = f"**{order.index(name) + 1}.** " if name in order else ""
            mark = f" :orange-badge[{tr('No longer goes as saved')}]" if name in failing else ""
            st.checkbox(
                place + literal(design.label_of("scenarios", name)) + mark,
                name in order,
                key=f"show-{design_id}-{name}",
                on_change=ticked,
                args=(name,),
            )
    label = tr("Start presenting") if order else tr("Present a live conversation")
    if st.button(label, key="start-presenting", type="primary", icon=":material/slideshow:"):
        go_to("present", design_id, show=",".join(order), at="start")
    st.caption(tr("→ and ← step, Space plays and pauses, and Esc comes back here."))
