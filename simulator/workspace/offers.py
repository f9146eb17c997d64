"""The buttons that someone who plays the user is offered, in place of typing."""

from dataclasses import dataclass

from designer.translation import tr
from simulator import kernel
from simulator.suggestions import suggested_replies
from simulator.workspace.conversation import Conversation

_MOST_SUGGESTIONS = 3
_MOCK_FILE = "photo.jpg"


@dataclass(frozen=True)
class Offer:
    """An arrow to choose, a mock file to send, or else its label to say."""

    label: str
    arrow: str = ""
    attachment: str | None = None

    def answer_in(self, seen: Conversation) -> kernel.Answer:
        if self.arrow:
            return kernel.Choose(self.arrow)
        text = "" if self.attachment else self.label
        meaning = seen.current.language.understand(text, seen.carried.moment)
        return kernel.Message(meaning, text, "offline", attachment=self.attachment)


def offers_in(seen: Conversation) -> list[Offer]:
    program, moment = seen.current.program, seen.carried.moment
    if moment.over or not seen.carried.can_go_on:
        return []
    offers = [Offer(route.label, route.key) for route in kernel.open_choices(program, moment)]
    if moment.awaiting == "message":
        if any("attachment" in route.events for route in program.nodes[moment.state].guarded):
            offers.append(Offer(tr("Send a mock photo"), attachment=_MOCK_FILE))
        offers += map(Offer, suggested_replies(program, moment)[:_MOST_SUGGESTIONS])
    return offers
