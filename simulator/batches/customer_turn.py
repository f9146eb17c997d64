"""What a customer with a purpose does at one ask."""

from dataclasses import replace
from decimal import Decimal
from itertools import product

from designer.model.consent import question_kind
from simulator import kernel
from simulator.batches.customer_values import Values, evenly
from simulator.batches.rng import topic
from simulator.batches.user_state import Decision, Reply, Request
from simulator.kernel import Input, Message, Node, still_to_collect
from simulator.runner.mock_messages import going_along, saying

# It gives up past this weariness. Trying another value adds 1, and repeating itself adds 2.
_MOST_WEARINESS = 3

Move = Decision | list[Reply]


class Turn:
    def __init__(self, values: Values) -> None:
        self._values, self._mind, self._program = values, values.mind, values.program
        self._moment, self._agenda, self._request = values.moment, values.agenda, values.request
        self._node, self._wants = values.program.nodes[values.moment.state], values.mind.wants

    def opening(self) -> Move:
        intent, want = self._mind.persona.opens_with, self._request.want
        if decision := self._next_request():
            return decision
        if want and intent == self._wants.intent_of(want):
            return self._ask_for_it(self._saying(intent))
        return [Reply(self._saying(intent))]

    def move(self) -> Move:
        if move := self._next_request() or self._about_a_proposal():
            return move
        if self._moment.question == "go_on":
            is_wanted = any(frame.task in self._agenda.unmet for frame in self._moment.frames)
            return [Reply(self._saying("affirm" if is_wanted else "deny"))]
        if self._request.weariness > _MOST_WEARINESS:
            return self._give_up()
        return self._about_wants() or self._put_right() or self._give_values() or self._answer()

    def _saying(self, intent: str) -> Message:
        return saying(self._program, intent, self._values.emotion)

    def _takes_requests(self, node: Node | None) -> bool:
        if node is None or node.task:
            return False
        return self._wants.takes_requests(node) or (node.id == self._request.made_at and not node.collect)

    @property
    def _asks_what_else(self) -> bool:
        node = self._node
        leads_there = (
            not node.collect and not node.task and self._takes_requests(self._wants.after_a_yes(node))
        )
        return self._takes_requests(node) or (leads_there and node.asks_yes_or_no)

    def _next_request(self) -> Decision | None:
        """Takes up the next want, and draws the habits that go with a request."""
        agenda, request, habits = self._agenda, self._request, self._mind.persona.habits
        # Only a task says when it is over. An intent is over once the agent asks what else.
        is_over = request.is_over or (request.is_made and not self._program.tasks and self._asks_what_else)
        if agenda.request and not (is_over and agenda.to_ask):
            return None
        want, rest = next(iter(agenda.to_ask), ""), agenda._replace(to_ask=agenda.to_ask[1:])
        if self._program.tasks and want and want not in agenda.unmet:
            return evenly(0, [rest._replace(request=Request(want, True, True))])
        is_made = not want
        return Decision(
            topic("request", want),
            [
                (
                    rest._replace(request=Request(want, is_made, will_slip=slips, volunteers=volunteers)),
                    _chance(habits.correct, slips) * _chance(habits.volunteer, volunteers),
                )
                for slips, volunteers in product((False, True), repeat=2)
            ],
        )

    def _about_a_proposal(self) -> list[Reply]:
        proposal = self._moment.proposal or {}
        is_wrong = any(self._values.contradicts(name, value) for name, value in proposal.items())
        return [Reply(self._saying("deny" if is_wrong else "affirm"))] if proposal else []

    def _give_up(self) -> list[Reply]:
        can_drop = self._moment.frames and "drop" in self._program.repairs
        is_first_time = self._request.weariness <= 2 * _MOST_WEARINESS
        if is_first_time and (can_drop or "quit" in self._node.named_events):
            agenda = self._agenda.with_request(weariness=2 * _MOST_WEARINESS + 1)
            return [Reply(self._saying("quit"), agenda=agenda)]
        return [Reply(kernel.Leave())]

    def _about_wants(self) -> Move:
        node, request = self._node, self._request
        if not request.is_made:
            return self._make_the_request()
        if node.is_menu and request.want and not request.is_over and self._moment.frames:
            return [Reply(self._saying("quit"))]
        if node.is_menu and self._agenda.to_ask:
            return evenly(0, [self._agenda.with_request(is_over=True)])
        if not node.is_menu and not (request.want and self._asks_what_else):
            return []
        if self._program.tasks and self._agenda.to_ask:
            return evenly(0, [self._agenda.with_request(is_over=True)])
        no = self._reply_meaning("deny") or ("quit" in node.named_events and self._saying("quit"))
        return [Reply(self._saying("deny") if node.is_menu else no or kernel.Leave())]

    def _make_the_request(self) -> Move:
        node, wants, want = self._node, self._wants, self._request.want
        intent = wants.intent_of(want)
        if way := wants.way_to(want, node, self._values.emotion):
            return self._ask_for_it(way)
        is_heard = bool(intent) and (bool(self._program.tasks) or intent in node.named_events)
        is_open = not (node.collect or node.task or node.asks_yes_or_no)
        is_astray = self._request.is_misrouted
        if is_heard and (is_open or is_astray or self._asks_what_else or not wants.have_a_place):
            return self._ask_for_it(self._saying(intent))
        if intent and is_open and node.takes_any_reply and not wants.have_a_place:
            return self._ask_for_it(self._saying(intent))
        if want in wants.unhandled and not (node.collect or node.task):
            return self._ask_for_it(self._saying(intent))
        if node.is_menu:
            return evenly(0, [self._agenda.with_request(is_made=True, is_over=True)])
        yes = self._asks_what_else and not self._takes_requests(node) and self._reply_meaning("affirm")
        if not yes and is_astray:
            return self._give_up()
        return [Reply(yes)] if yes else []

    def _ask_for_it(self, request: Input) -> Move:
        agenda = self._agenda.with_request(
            is_made=True, is_misrouted=False, made_at=self._node.id, volunteers=False
        )
        if not isinstance(request, Message):
            return [Reply(request, agenda=agenda)]
        has_details = self._request.volunteers and self._request.want not in self._wants.unhandled
        names = self._to_volunteer() if has_details else []
        names += [name for name in [self._request.slip] if name and not self._values.is_picked(name)]
        if decision := self._values.make_up(names):
            return decision
        # With nowhere to come back to, the conversation would end after the first task.
        later = self._agenda.to_ask if self._program.tasks and not self._wants.have_a_place else ()
        also = tuple(filter(None, map(self._wants.intent_of, later)))
        replies = []
        for reply in self._values.giving(list(dict.fromkeys(names)), agenda, request.meaning.intent):
            assert isinstance(reply.answer, Message)
            text = ", ".join(filter(None, [request.text, reply.answer.text]))
            replies.append(reply._replace(answer=Message(replace(reply.answer.meaning, also=also), text)))
        return replies

    def _to_volunteer(self) -> list[str]:
        """Its facts for the want, and those that it can make up without seeing a list. Never a consent."""
        program, values = self._program, self._values
        asks = self._wants.asks_for(self._request.want)
        names = dict.fromkeys(name for node in asks if not node.collects_consent for name in node.asks_for)
        if stated := [name for name in names if name in values.known.facts and values.has_stated_facts]:
            return stated
        own = program.tasks[self._request.want].variables if self._request.want in program.tasks else names
        return [name for name in names if name in own and name not in program.item_lists]

    def _put_right(self) -> Move:
        """Corrects its slip, unless it is being asked for that value anyway."""
        slip = self._request.slip
        if not slip or slip in still_to_collect(self._program, self._moment):
            return []
        return self._correcting([slip], self._request.weariness)

    def _correcting(self, names: list[str], weariness: int) -> Move:
        intent = "deny" if self._node.asks_yes_or_no or self._node.wants_a_yes else None
        agenda = self._agenda.with_request(weariness=weariness, told=frozenset(), agreed=frozenset())
        return self._values.giving(names, agenda, intent)

    def _give_values(self) -> Move:
        values, request = self._values, self._request
        names = still_to_collect(self._program, self._moment)
        if not names:
            return []
        # After a miss the agent gives up by itself in the end.
        if not self._moment.misses and (again := [name for name in names if name in request.told]):
            return evenly(0, [values.reconsidered(again)])
        agenda = self._agenda.with_request(told=request.told.union(names), volunteers=False)
        if request.volunteers:
            names = list(dict.fromkeys([*names, *self._to_volunteer()]))
        return values.make_up(names) or values.giving(names, agenda)

    def _answer(self) -> Move:
        node, request, values = self._node, self._request, self._values
        yes, shown = self._reply_meaning("affirm"), self._mind.shown[node.id]
        if not yes or not (node.asks_yes_or_no or node.wants_a_yes):
            return self._settling(self._by_preference())
        wrong = [name for name, fields in shown.items() if values.sounds_wrong(name, fields)]
        if wrong:
            own = [name for name in wrong if name in self._program.collected and name in values.known.facts]
            return self._correcting(own, request.weariness + 2) if own else self._refusing()
        reads_back = not self._program.collected.isdisjoint(shown)
        is_new = node.id not in request.agreed
        weighs = bool(self._mind.persona.prefers) or any(
            r.arrow.weight != 1 for r in node.guarded + node.plain
        )
        if reads_back and (self._mind.persona.wants or not weighs):
            weariness = request.weariness + (not is_new and not request.refused)
        elif is_new and not weighs and question_kind(node.state.say or node.state.label) == "consent":
            weariness = request.weariness
        else:
            return self._by_preference()
        agenda = self._agenda.with_request(agreed=request.agreed | {node.id}, weariness=weariness)
        return [Reply(yes, agenda=agenda)]

    def _settling(self, replies: list[Reply]) -> list[Reply]:
        """Whoever answers "14 seats or the video link?" accepts what becomes of both."""
        at_stake = self._mind.shown[self._node.id].keys() & self._values.known.facts.keys()
        if len(replies) < 2 or not at_stake:
            return replies
        agenda = self._agenda.with_request(waived=self._request.waived | at_stake)
        return [reply._replace(agenda=agenda) for reply in replies]

    def _refusing(self) -> list[Reply]:
        agenda = self._agenda.with_request(weariness=self._request.weariness + 2, told=frozenset())
        return [Reply(self._reply_meaning("deny") or self._saying("deny"), agenda=agenda)]

    def _by_preference(self) -> list[Reply]:
        replies = self._mind.picks(self._node, self._values.emotion)
        if not self._request.want:
            return replies
        # It does not ask for another task, or give up, just because an arrow would let it.
        prefers, aside = (
            self._mind.persona.prefers,
            {"quit", *(t.intent for t in self._program.tasks.values())},
        )
        kept = [
            reply
            for reply in replies
            if not isinstance(reply.answer, Message)
            or reply.answer.meaning.intent not in aside - prefers.keys()
        ]
        return kept or replies

    def _reply_meaning(self, intent: str) -> Input | None:
        """The yes or the no that takes one of the ask's arrows, if one does."""
        node = self._node
        if route := kernel.offered_route(node.offers, intent):
            return going_along(self._program, node, route, self._values.emotion)
        passes = ("yes", "not_no", "any") if intent == "affirm" else ("no", "any")
        is_taken = intent in node.named_events or (not node.offers and node.passes_on in passes)
        return self._saying(intent) if is_taken else None


def _chance(chance: Decimal, happens: bool) -> Decimal:
    return chance if happens else 1 - chance
