"""Talking to the design, with its flow and goals lighting up beside the chat."""

import streamlit as st

from designer.i18n import tr_noop
from pages.widgets.play import (
    chat,
    controls,
    inspector,
    live_diagram,
    model_comparison,
    model_panel,
    narrative,
    toolbar,
)
from pages.widgets.shell import play_url
from pages.widgets.shell.frame import design_page

with design_page(tr_noop("Play"), model_panel.model_button) as design_id:
    conversation = play_url.open_conversation(design_id)
    play_url.follow_turns(conversation)
    detail = play_url.open_detail(conversation)
    with st.container(horizontal=True, wrap=False, key="play"):
        with st.container(key="talk", gap="xsmall"):
            toolbar.toolbar(conversation)
            chat.transcript(conversation)
            controls.controls(conversation)
        with st.container(key="watch", gap="xsmall"):
            live_diagram.goal_chips(conversation, detail)
            with st.container(horizontal=True, wrap=False, key="stage"):
                live_diagram.diagram(conversation, detail)
                if detail:
                    with st.container(key="detail", gap="xsmall"):
                        if detail.step:
                            inspector.inspector(conversation, detail)
                        elif detail.comparisons is not None:
                            model_comparison.comparison(conversation, detail)
                        else:
                            narrative.story(conversation, detail)
            live_diagram.timeline(conversation, detail)
