"""The buttons that are offered in place of typing: to whoever plays the user, and for outside events."""

from dataclasses import dataclass
from decimal import Decimal

from designer.analysis.channels import channel_of
from designer.analysis.labels import duration
from designer.i18n import tr
from simulator import kernel
from simulator.conversation.buttons import buttons_at
from simulator.conversation.suggested_replies import outside_events, public_replies
from simulator.kernel import time_left
from simulator.workspace.conversation_view import Conversation

_MOST_SUGGESTIONS = 3
_MOCK_FILE = "photo.jpg"


@dataclass(frozen=True)
class Offer:
    """A button: it chooses an arrow, sends a mock file, comes back later, or else says its label."""

    label: str
    arrow: str = ""
    attachment: str | None = None
    hours_away: Decimal | None = None
    # What its label means, if that is not to be read from the words.
    meaning: kernel.Meaning | None = None

    def answer_in(self, seen: Conversation) -> kernel.Input:
        if self.hours_away is not None:
            return kernel.ComeBack(self.hours_away)
        if self.arrow:
            return kernel.Choose(self.arrow)
        if self.meaning:
            return kernel.Message(self.meaning, self.label)
        text = "" if self.attachment else self.label
        meaning = seen.current.language.understand(text, seen.carried.moment)
        return kernel.Message(meaning, text, "offline", attachment=self.attachment)


def agents_buttons(seen: Conversation) -> list[Offer]:
    """The menu's tasks, a yes and a no, or as many of an ask's items as the channel has buttons."""
    program, moment = seen.current.program, seen.carried.moment
    most = channel_of(program.design, moment.channel).buttons
    return [
        Offer(seen.secrets.text(each.label) if each.is_an_item else each.label, meaning=each.meaning)
        for number, each in enumerate(buttons_at(program, moment))
        if number < most or not each.is_an_item
    ]


def buttons_after(seen: Conversation, record: int) -> list[str]:
    """The labels of the buttons that the agent showed after an earlier record."""
    program, moment = seen.program_at(record), seen.history.records[record].moment
    if moment.awaiting != "message" or not channel_of(program.design, moment.channel).buttons:
        return []
    choices = [] if moment.question else kernel.open_choices(program, moment)
    buttons = [each.label for each in buttons_at(program, moment) if not each.is_an_item]
    return [route.label for route in choices] + buttons


def offers_in(seen: Conversation) -> list[Offer]:
    program, moment = seen.current.program, seen.carried.moment
    if moment.outcome == "abandoned" and (resume := program.design.settings.resume):
        return [Offer(tr("Come back later"), hours_away=min(resume.remind_after, resume.hours))]
    if moment.over or not seen.carried.can_go_on:
        return []
    offers = [Offer(route.label, route.key) for route in seen.open_choices] + agents_buttons(seen)
    if moment.awaiting == "message":
        if any("attachment" in route.events for route in program.nodes[moment.state].guarded):
            offers.append(Offer(tr("Send a mock photo"), attachment=_MOCK_FILE))
        offers += map(Offer, public_replies(program, moment)[:_MOST_SUGGESTIONS])
    return offers


def ways_to_end_the_wait(seen: Conversation) -> list[tuple[str, kernel.OutsideEvent | kernel.TimePasses]]:
    """The labelled inputs that can end a wait for an outside event."""
    program, moment = seen.current.program, seen.carried.moment
    node, design = program.nodes[moment.state], program.design
    ways: list[tuple[str, kernel.OutsideEvent | kernel.TimePasses]] = [
        (design.event_label(event), kernel.OutsideEvent(event)) for event in outside_events(program, moment)
    ]
    if node.plain or node.dead_end:
        ways.append((tr("It happens"), kernel.OutsideEvent("done")))
    if (left := time_left(node, moment)) is not None:
        ways.append((tr("Time runs out ({span})", span=duration(left)), kernel.TimePasses(left)))
    return ways
