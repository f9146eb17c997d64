"""The agent as its customers would see it: a chat on a phone, in the design's own name, colour and logo."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

import streamlit as st

from designer.analysis.channels import channel_of
from designer.i18n import tr
from designer.model.look import Look
from pages.widgets.components.chat_bubbles import bubbles
from pages.widgets.shell.mount import component
from pages.widgets.shell.session import guarded
from simulator.kernel.trace import Said
from simulator.workspace import Conversation
from simulator.workspace.reply_buttons import Offer

_MOUNT = component(__file__, ["phone"])
_FRAME_STYLE = (Path(__file__).parent / "frame.css").read_text(encoding="utf-8")
_KEY = "phone-screen"


@dataclass(frozen=True)
class Line:
    text: str
    # "agent", "user", "operator" or "note".
    who: str
    lead: str = ""
    # The items of a list, or the files of a message.
    cards: tuple[str, ...] = ()
    # For a reply that can be rated: its entry index, its thumb ("up", "down" or none) and the reason.
    entry: int | None = None
    thumb: str = ""
    reason: str = ""


def lines_of(conversation: Conversation, end: int | None = None, rated: bool = False) -> list[Line]:
    lines = []
    for number, item in bubbles(conversation, end):
        text, cards = _as_cards(conversation, number) or (item.text, item.tags)
        if not (rated and item.look == "agent"):
            lines.append(Line(text, item.look, item.lead, cards))
        elif thumb := conversation.thumbs.get(number):
            way, reason = "up" if thumb.good else "down", conversation.secrets.text(thumb.reason)
            lines.append(Line(text, item.look, item.lead, cards, number, way, reason))
        else:
            lines.append(Line(text, item.look, item.lead, cards, number))
    return lines


def _as_cards(conversation: Conversation, number: int) -> tuple[str, tuple[str, ...]] | None:
    """What a reply says besides its list, and the list's items, if its channel has buttons."""
    entry, masked = conversation.history.entries[number], conversation.secrets.text
    if not (isinstance(said := entry.happening, Said) and said.items):
        return None
    channel = conversation.history.records[entry.record].moment.channel
    if not channel_of(conversation.program_at(entry.record).design, channel).buttons:
        return None
    listed = "\n".join(f"{place}. {item}" for place, item in enumerate(said.items, 1))
    return masked(said.text.removeprefix(listed).strip()), tuple(map(masked, said.items))


def status_lines(conversation: Conversation) -> list[Line]:
    """Why a live conversation takes no message, if it does not."""
    moment = conversation.carried.moment
    if moment.over:
        return [Line(tr("The conversation is over"), "note")]
    if not conversation.carried.can_go_on:
        return [Line(tr("The agent has just been changed. Start again to try it."), "note")]
    notes = {"event": tr("Waiting for a person…"), "choice": tr("Pick what happens next.")}
    return [Line(notes[moment.awaiting], "note")] if moment.awaiting in notes else []


@contextmanager
def phone_frame(look: Look) -> Iterator[None]:
    """Holds a `phone_screen`, and the message box if there is one."""
    st.html(
        f"<style>:root {{ --brand: {look.colour}; --on-brand: {look.text_colour}; }} {_FRAME_STYLE}</style>"
    )
    with st.container(key="phone", gap=None):
        yield


def phone_screen(
    look: Look,
    lines: Sequence[Line],
    offers: Sequence[Offer] = (),
    turn: str = "",
    take: Callable[[Offer], object] | None = None,
    rate: Callable[[int, bool | None, str], object] | None = None,
    typing: bool = False,
) -> None:
    """Without `take`, buttons and cards are only drawn. One that was pressed on another `turn` is ignored."""
    asked = next((line for line in reversed(lines) if line.cards or line.who == "user"), None)
    listed = asked.cards if asked and asked.who == "agent" else ()
    buttons = [offer for offer in offers if offer.label not in listed]
    items = [offer for offer in offers if offer.label in listed]
    cards = listed if items else ()
    # Two items may read alike, so they go by position. Those beyond the channel's buttons go by number.
    picks = [
        items[place] if place < len(items) and items[place].label == card else Offer(str(place + 1))
        for place, card in enumerate(cards)
    ]

    def pressed() -> None:
        match st.session_state.get(_KEY, {}).get("pressed"):
            case {"turn": seen, "offer": int(place)} if take and seen == turn:
                for offer in [*picks, *buttons][place : place + 1]:
                    take(offer)
            case {"entry": int(entry), "thumb": str(thumb), "reason": str(reason)} if rate:
                rate(entry, {"up": True, "down": False}.get(thumb), reason)

    data = {
        "name": look.name,
        "logo": look.logo,
        "lines": list(map(asdict, lines)),
        "open_list": max(n for n, line in enumerate(lines) if line is asked) if cards and take else None,
        "buttons": [[len(picks) + place, offer.label or "…"] for place, offer in enumerate(buttons)],
        "live": take is not None,
        "turn": turn,
        "typing": typing,
        "words": {
            "typing": tr("The agent is typing"),
            "up": tr("Thumbs up"),
            "down": tr("Thumbs down"),
            "why_up": tr("What was good?"),
            "why_down": tr("What was wrong?"),
        },
    }
    _MOUNT(key=_KEY, data=data, on_pressed_change=guarded(pressed))
