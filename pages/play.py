"""Talking to the design, with its flow and goals lighting up beside the chat."""

from functools import partial

import streamlit as st

from designer.translation import later
from pages.widgets.frame import design_page
from pages.widgets.play import (
    chat,
    comparison,
    controls,
    inspector,
    lights,
    model_panel,
    place,
    story,
    toolbar,
)
from pages.widgets.session import workspace
from pages.widgets.syncing import follow

with design_page(later("Play"), model_panel.model_button) as design_id:
    conversation = place.open_conversation(design_id)
    if not workspace().job:
        follow(partial(workspace().stage.length, conversation.heading.id), len(conversation.log))
    detail = place.open_detail(conversation)
    with st.container(horizontal=True, wrap=False, key="play"):
        with st.container(key="talk", gap="xsmall"):
            toolbar.toolbar(conversation)
            chat.transcript(conversation)
            controls.controls(conversation)
        with st.container(key="watch", gap="xsmall"):
            lights.goal_statuses(conversation, detail)
            with st.container(horizontal=True, wrap=False, key="stage"):
                lights.diagram(conversation, detail)
                if detail:
                    with st.container(key="detail", gap="xsmall"):
                        if detail.step:
                            inspector.inspector(conversation, detail)
                        elif detail.comparisons is not None:
                            comparison.comparison(conversation, detail)
                        else:
                            story.story(conversation, detail)
            lights.timeline(conversation, detail)
