"""The captions that a presenter has written: which slide each belongs to, and changing one."""

import zlib
from collections import Counter

from designer.edits import Draft
from designer.model.scenarios import Caption
from simulator.kernel.trace import Entered, Heard
from simulator.presentation.slides import Slide
from simulator.workspace.conversation_view import Conversation


def anchors_of(conversation: Conversation, slides: list[Slide]) -> list[Caption]:
    """A caption with no text for each slide, and then one for the ending."""
    history, anchors, visits, message = conversation.history, [], Counter[tuple[str, bool]](), ""
    for slide in slides:
        happenings = [entry.happening for entry in history.entries[slide.start : slide.end]]
        if isinstance(heard := happenings[0], Heard):
            message = f"{zlib.crc32(conversation.secrets.text(heard.text or '').encode()):08x}"
        state, is_input = history.state_at(slide.step), not any(isinstance(h, Entered) for h in happenings)
        visits[state, is_input] += 1
        anchors.append(Caption(state=state, on_input=is_input, visit=visits[state, is_input], after=message))
    return [*anchors, Caption()]


def placed(captions: list[Caption], anchors: list[Caption]) -> dict[int, int]:
    """The index of each slide's caption.

    A caption stays at its box. There it follows its message when lines are added or removed before it, and
    keeps its visit when that message is reworded.
    """
    found: dict[int, int] = {}
    for fields in (("after", "visit"), ("after",), ("visit",)):
        for number, caption in enumerate(captions):
            matches = (
                slide
                for slide, anchor in enumerate(anchors)
                if slide not in found
                and all(getattr(anchor, f) == getattr(caption, f) for f in ("state", "on_input", *fields))
            )
            if number not in found.values() and (slide := next(matches, None)) is not None:
                found[slide] = number
    return found


def write_caption(draft: Draft, scenario: str, anchors: list[Caption], slide: int, text: str) -> None:
    """An empty text removes it. The others are anchored afresh, and those of deleted boxes go."""
    draft.need(("scenarios", scenario))
    captions = draft.design.scenarios[scenario].captions
    places = placed(captions, anchors)
    texts = {place: captions[number].text for place, number in places.items()} | {slide: text.strip()}
    kept = [anchors[place].model_copy(update={"text": each}) for place, each in sorted(texts.items()) if each]
    kept += [
        caption
        for number, caption in enumerate(captions)
        if number not in places.values() and caption.state in draft.design.flow.states
    ]
    stored = [caption.model_dump(exclude_defaults=True) for caption in kept]
    draft.put(("scenarios", scenario, "captions"), stored or None)
