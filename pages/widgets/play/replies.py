"""A reply as its channel would show it, with its thumbs."""

from dataclasses import replace

from designer.channels import channel_of
from pages.widgets.feed import Action, Item
from simulator.history import Entry
from simulator.kernel.happenings import Said
from simulator.review.decisions import decision_behind, decision_words
from simulator.workspace import Conversation


def reply_item(conversation: Conversation, entry: Entry, said: Said) -> Item:
    program, history = conversation.program_at(entry.record), conversation.history
    name = history.records[entry.record].moment.channel
    channel, node = channel_of(program.design, name), program.nodes.get(history.state_at(entry.step))
    about = {"web": "", "sms": f"{channel.label} · {len(said.text)} characters"}.get(name, channel.label)
    # Web chat's buttons are the ones under the transcript.
    options = [route.label for route in node.offers] if node and name == "wecom" else []
    return Item(said.text, f"agent {name}", about, tags=tuple(options[: channel.buttons]))


def misfit_items(conversation: Conversation, number: int) -> list[Item]:
    reasons = conversation.misfits.get(number)
    return [Item("; ".join(reasons), "note bad", "! Does not fit:")] if reasons else []


def with_thumbs(conversation: Conversation, number: int, reply: Item) -> list[Item]:
    """A second click on a thumb takes it back."""
    thumb = conversation.thumbs.get(number)
    given = "" if thumb is None else "up" if thumb.good else "down"
    actions = tuple(
        Action(f"Thumbs {way}", f"{'unrate' if way == given else way}:{number}", icon=way, on=way == given)
        for way in ("up", "down")
    )
    look = {"": "", "up": " rated", "down": " rated wrong"}[given]
    items = [replace(reply, look=reply.look + look, actions=actions), *misfit_items(conversation, number)]
    if thumb:
        prompt = Action("What was good?" if thumb.good else "What was wrong?", f"reason:{number}:")
        why = () if thumb.good else (Action("See why", f"why:{number}"),)
        items.append(Item(conversation.secrets.text(thumb.reason), "note rated", actions=why, field=prompt))
    return items


def thumb_items(conversation: Conversation, number: int) -> list[Item]:
    """For the inspector."""
    if (thumb := conversation.thumbs.get(number)) is None:
        return []
    history = conversation.history
    design = conversation.program_at(history.entries[number].record).design
    look, lead = ("within good", "Thumbs up:") if thumb.good else ("within bad", "Thumbs down:")
    return [
        Item(conversation.secrets.text(thumb.reason) or "no reason given", look, lead),
        Item(decision_words(design, decision_behind(history, number)), "within quiet", "Behind it:"),
    ]
