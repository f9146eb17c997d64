"""The failure narrative, and its fix."""

import streamlit as st

from pages.widgets.feed import Item, feed
from pages.widgets.forms.form import by_label
from pages.widgets.play import place
from pages.widgets.play.place import Detail
from pages.widgets.session import guarded, literal, notify, workspace
from simulator.narratives import Narrative
from simulator.workspace import Conversation

_HEADINGS = {"en": ("Step {}", "Cause:", "Fix:"), "zh": ("第 {} 步", "原因：", "修改建议：")}


def story(conversation: Conversation, detail: Detail) -> None:
    if detail.story is None:
        return
    narrative, design = detail.story, conversation.current.program.design
    step, cause, fix = _HEADINGS[design.language]
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown("**What went wrong**", width="stretch")
        if (marked := detail.objection) is not None:
            withdraw = guarded(lambda: workspace().stage.unrate(conversation, marked))
            st.button("It was fine", type="tertiary", size="small", on_click=withdraw)
        st.button("Close", icon=":material/close:", type="tertiary", size="small", on_click=place.close_story)
    items = [
        Item(line.text, lead=step.format(line.step), value=str(line.step)) if line.step else Item(line.text)
        for line in narrative.sentences
    ]
    items.append(Item(narrative.cause_text, lead=cause))
    items.append(Item("" if len(narrative.remedies) > 1 else narrative.fix, lead=fix))
    feed("story", "story", items, place.show_step)
    if narrative.remedies:
        _fix(conversation, narrative, f"{conversation.heading.id}-{len(conversation.log)}-{detail.objection}")
    elif narrative.state in design.flow.states:
        query = {"design": conversation.heading.design, "select": narrative.state}
        st.page_link("pages/flow.py", label="Edit that box", icon=":material/edit:", query_params=query)


def _fix(conversation: Conversation, narrative: Narrative, key: str) -> None:
    design, remedies = conversation.current.program.design, narrative.remedies
    remedy, target, everywhere = remedies[0], "", False
    if len(remedies) > 1:
        texts = [literal(each.text) for each in remedies]
        remedy = remedies[
            texts.index(st.radio("Fix", texts, key=f"remedy-{key}", label_visibility="collapsed"))
        ]
    if remedy.kind != "resume":
        ids = by_label({name: design.label_of("states", name) for name in design.flow.states})
        suggested = next((n for n, name in enumerate(ids.values()) if name == remedy.suggested), None)
        picked = st.selectbox(
            "The arrow leads to",
            list(ids),
            suggested,
            key=f"target-{key}-{remedy}",
            placeholder="Pick a box, or type a new one",
            accept_new_options=True,
        )
        target = ids.get(picked or "", picked or "")

    def apply() -> None:
        place.show(workspace().stage.fix_and_replay(conversation, remedy, target, everywhere))
        # The room first sees what the fix did. Any new story is a click away.
        place.close_story()
        notify("The design is changed, and the same answers were replayed as far as they fit.", good=True)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Apply the fix and replay", type="primary", on_click=guarded(apply))
        if remedy.kind == "teach" or remedy.event:
            everywhere = st.checkbox(
                "From anywhere", key=f"everywhere-{key}", help="Add it for every box, not only this one."
            )
