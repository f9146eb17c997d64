"""Forms for channels and sub-agents."""

import streamlit as st

from designer.analysis.channels import CHANNELS, channel_of
from designer.i18n import tr, trc
from pages.widgets.components.form import Form, translated
from pages.widgets.components.optional_entries import OptionalEntries
from pages.widgets.shell.session import literal

CHANNEL_LABELS = {str(name): channel.label for name, channel in CHANNELS.items()}


def channel_form(form: Form) -> None:
    name, labels = form.design.settings.channel, translated(CHANNEL_LABELS)
    form.at("settings").one_of("channel", tr("Usual channel"), labels, "web")
    fold = form.fold(tr("What each channel can show"), "channels")
    if not fold.open:
        return
    with fold, st.container(gap="xsmall"):
        name = st.selectbox(
            tr("Limits of"),
            list(CHANNELS),
            list(CHANNELS).index(name),
            format_func=labels.__getitem__,
            placeholder=trc("placeholder", "Pick"),
        )
        limits, part = (
            channel_of(form.design, name),
            form.at("channels", name).made_on_demand(OptionalEntries()),
        )
        with st.container(horizontal=True, wrap=False):
            part.number("max_length", tr("Most characters"), limits.max_length)
            part.number("buttons", tr("Most buttons"), limits.buttons)
        st.checkbox(
            tr("It shows tables"), limits.tables, **part.bind("tables", lambda _, on: on, shown=limits.tables)
        )
        st.checkbox(
            tr("It shows links"), limits.links, **part.bind("links", lambda _, on: on, shown=limits.links)
        )


def sub_agent_form(form: Form, group: str) -> None:
    agents = form.at("agents")
    label = literal(tr("“{group}” is a sub-agent", group=group))
    about = tr(
        "It meets the rest of the design only through its inputs and outputs, and can fold into one box."
    )
    if (
        st.checkbox(
            label,
            group in form.design.agents,
            help=about,
            **agents.bind(group, lambda _, on: {} if on else None, shown=group in form.design.agents),
        )
        and group in form.design.agents
    ):
        agent = agents.within(group)
        agent.problems()
        agent.parts("inputs", tr("It may read"), "variables")
        agent.parts("outputs", tr("It gives back"), "variables")
