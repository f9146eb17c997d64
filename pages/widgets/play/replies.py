"""A reply as its channel would show it, with its pencil and thumbs."""

from dataclasses import replace

from designer.analysis.channels import channel_of, sms_size_words
from designer.i18n import sentences, tr
from pages.widgets.components.feed import Action, Item
from pages.widgets.shell.session import workspace
from simulator.conversation.history import Entry
from simulator.conversation.listing import Thumb, guest_number
from simulator.conversation.reply_decision import decision_behind, decision_words
from simulator.kernel.trace import Said
from simulator.narratives.names import clauses
from simulator.workspace import Conversation
from simulator.workspace.rewording import wording_of


def rewind_action(value: str) -> tuple[Action]:
    return (Action(tr("Rewind"), value, tr("Go back to before this, and try something else")),)


def reply_item(conversation: Conversation, entry: Entry, said: Said) -> Item:
    program, history = conversation.program_at(entry.record), conversation.history
    name = history.records[entry.record].moment.channel
    channel, node = channel_of(program.design, name), program.nodes.get(history.state_at(entry.step))
    about = "" if name == "web" else channel.label
    if name == "sms":
        about += f" · {sms_size_words(said.text)}"
    # Web chat's buttons are the ones under the transcript.
    is_own_question = node and not history.records[entry.record].moment.question
    offers = [route.label for route in node.offers] if node and is_own_question else []
    options = [*map(conversation.secrets.text, said.items), *offers] if name == "wecom" else []
    text = conversation.secrets.text(said.text)
    return Item(text, f"agent {name}", about, tags=tuple(options[: channel.buttons]))


def with_pencil(conversation: Conversation, number: int, reply: Item) -> Item:
    """A reply whose wording has changed since shows the new words, and tells the old ones when pointed at."""
    if (wording := wording_of(conversation, number)) is None:
        return reply
    about = sentences(tr("{about}.", about=wording.about), tr("Enter saves."))
    actions = [Action(tr("Reword"), f"reword:{number}:", about, wording=wording.text)]
    if wording.reworded and workspace().rewording.can_undo(conversation, number):
        actions.insert(0, Action(tr("Undo"), f"unreword:{number}"))
    if wording.reworded:
        lead = reply.lead if "note" in reply.look else " · ".join(filter(None, [reply.lead, tr("Reworded")]))
        reply = replace(reply, text=wording.reworded, lead=lead, title=tr("It said: {text}", text=reply.text))
    return replace(reply, actions=(*actions, *reply.actions))


def violation_items(conversation: Conversation, number: int) -> list[Item]:
    reasons = conversation.channel_violations.get(number)
    return [Item(clauses(reasons), "note bad", tr("! Does not fit:"))] if reasons else []


def with_thumbs(conversation: Conversation, number: int, reply: Item, explained: bool = True) -> list[Item]:
    """A second click on a thumb takes it back. A guest gets no explanations."""
    thumb = conversation.thumbs.get(number)
    given = "" if thumb is None else "up" if thumb.good else "down"
    actions = tuple(
        Action(name, f"{'unrate' if way == given else way}:{number}", icon=way, on=way == given)
        for way, name in (("up", tr("Thumbs up")), ("down", tr("Thumbs down")))
    )
    look = {"": "", "up": "rated", "down": "rated wrong"}[given]
    items = [
        replace(reply, look=f"{reply.look} {look}".strip(), actions=(*reply.actions, *actions)),
        *(violation_items(conversation, number) if explained else []),
    ]
    if thumb:
        prompt = Action(tr("What was good?") if thumb.good else tr("What was wrong?"), f"reason:{number}:")
        why = () if thumb.good or not explained else (Action(tr("See why"), f"why:{number}"),)
        items.append(Item(conversation.secrets.text(thumb.reason), "note rated", actions=why, field=prompt))
    for author, theirs in conversation.thumbs_of_others(number).items():
        why = () if theirs.good else (Action(tr("See why"), f"why:{number}"),)
        items.append(replace(_thumb_item(conversation, theirs, author), look="note rated", actions=why))
    return items


def thumb_items(conversation: Conversation, number: int) -> list[Item]:
    """A reply's thumbs and the decision behind it, for the inspector."""
    own = {"": conversation.thumbs[number]} if number in conversation.thumbs else {}
    if not (thumbs := own | conversation.thumbs_of_others(number)):
        return []
    history = conversation.history
    design = conversation.program_at(history.entries[number].record).design
    return [
        *(_thumb_item(conversation, thumb, author) for author, thumb in thumbs.items()),
        Item(decision_words(design, decision_behind(history, number)), "within quiet", tr("Behind it:")),
    ]


def _thumb_item(conversation: Conversation, thumb: Thumb, author: str) -> Item:
    """A thumb as a line. With no author, it is the viewer's own."""
    look, lead = ("within good", tr("Thumbs up:")) if thumb.good else ("within bad", tr("Thumbs down:"))
    who = tr("Guest {number}", number=number) if (number := guest_number(author)) else author
    reason = conversation.secrets.text(thumb.reason) or tr("no reason given")
    return Item(reason, look, f"{who} · {lead}" if who else lead)
