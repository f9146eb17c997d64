"""Sends a customer's message as a sentence through the offline understanding, and notes what was misread."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.scenarios import Persona
from designer.values import Value
from simulator.batches.contradictions import agrees
from simulator.batches.readings import Readings
from simulator.batches.rng import Spread, topic
from simulator.batches.user_state import Request, UserState, held
from simulator.batches.wording import WORDINGS, Phraser, Sentence
from simulator.kernel import ConversationState, Meaning, Message, Program, still_to_collect
from simulator.statespace import Stepper


class Misreading(NamedTuple):
    """A sentence after which the conversation went otherwise than it would have gone as meant."""

    text: str
    state: str
    # The intents, or "" for none.
    meant: str
    heard: str
    # The variables that did not get the value that was meant.
    values: tuple[str, ...]
    # The design's examples that the sentence is made of, and that were left out to read it.
    left_out: tuple[str, ...]
    # Whether it was also meant to give a value, or to make a second request.
    says_more: bool = False


class Sent(NamedTuple):
    message: Message
    user_state: UserState
    misreading: Misreading | None = None


class Wording(Spread):
    """The draw of the words for a message. `unsent` is the customer's state before it chose the message."""

    def __init__(self, state: str, meant: Message, unsent: UserState) -> None:
        super().__init__(topic("wording", state), WORDINGS, range(WORDINGS))
        self.meant, self.unsent = meant, unsent


def is_typed(answer: object) -> bool:
    return isinstance(answer, Message) and not answer.attachment


class Typist:
    def __init__(self, program: Program, personas: dict[str, Persona]) -> None:
        self._program, self._personas = program, personas
        self._phraser, self._stepper = Phraser(program), Stepper(program)
        self._readings = Readings(program.design)

    def sentence(self, moment: ConversationState, wording: Wording, number: int) -> Sentence:
        persona = self._personas[wording.unsent.persona]
        return self._phraser.sentence(wording.meant, moment, persona, number)

    def send(
        self, moment: ConversationState, user_state: UserState, wording: Wording, sentence: Sentence
    ) -> Sent:
        """`user_state` is what the customer's state becomes if it is understood."""
        meant = wording.meant.meaning
        heard = self._readings.of(sentence, moment)
        # A persona's temper is a setting of its own, which the wording does not carry.
        message = Message(replace(heard, emotion=meant.emotion), sentence.text, "offline")
        if added := self._added_by_the_words(meant, heard, moment):
            meant, user_state = replace(meant, values=meant.values | added), _accepting(user_state, added)
        understood = Sent(message, user_state._replace(unheard=0) if user_state.unheard else user_state)
        if self._is_the_same(meant, heard):
            return understood
        as_meant = replace(wording.meant, meaning=meant)
        wanted, got = (self._stepper.move(moment, each).moment for each in (as_meant, message))
        wrong = tuple(self._wrong_values(meant, heard, wanted, got))
        asks_back = heard.unsure and got.proposal and heard.intent == meant.intent
        if not wrong and (asks_back or _course(wanted) == _course(got)):
            return understood
        intents = meant.intent or "", heard.intent or ""
        misreading = Misreading(
            sentence.text,
            moment.state,
            *intents,
            wrong,
            tuple(sorted(sentence.left_out)),
            bool(meant.values or meant.also),
        )
        return Sent(message, self._not_heard(wording.unsent, user_state, misreading, got), misreading)

    def _added_by_the_words(
        self, meant: Meaning, heard: Meaning, moment: ConversationState
    ) -> dict[str, Value]:
        """A request is worded from examples, and "book for tomorrow" does give a day, whatever the facts."""
        if not heard.values or meant.intent is None or meant.intent in BUILT_IN_INTENTS:
            return {}
        spoken_for = {*meant.values, *still_to_collect(self._program, moment)}
        return {name: value for name, value in heard.values.items() if name not in spoken_for}

    def _is_the_same(self, meant: Meaning, heard: Meaning) -> bool:
        """With no intent and no value, the kernel reads the text itself, so only running it can tell."""
        return (
            bool(meant.intent or meant.values)
            and (meant.intent, meant.also, meant.values) == (heard.intent, heard.also, heard.values)
            and not heard.unsure
            and heard.confidence >= self._program.design.settings.min_confidence
        )

    def _wrong_values(
        self, meant: Meaning, heard: Meaning, wanted: ConversationState, got: ConversationState
    ) -> Iterator[str]:
        read = heard.unsure | heard.values
        for name in dict.fromkeys([*meant.values, *heard.values]):
            if name in meant.values and name in read and agrees(meant.values[name], read[name]):
                continue
            ours, theirs = wanted.variables.get(name), got.variables.get(name)
            if (ours is None) != (theirs is None) or (ours is not None and not agrees(ours, theirs)):
                yield name

    def _not_heard(
        self, unsent: UserState, sent: UserState, misreading: Misreading, got: ConversationState
    ) -> UserState:
        """The customer goes on as if it had yet to say it, apart from what may have got through."""
        failed = sent._replace(unheard=unsent.unheard + 1)
        if not unsent.agenda or not sent.agenda:
            return failed
        before, after = unsent.agenda.request or Request(), sent.agenda.request or Request()
        node, heard = self._program.nodes[misreading.state], misreading.heard
        any_reply_does = node.takes_any_reply and not self._program.tasks and not got.misses
        is_heard = misreading.meant == heard or (
            any_reply_does and {misreading.meant, heard}.isdisjoint(node.named_events)
        )
        is_lost = after.is_made and not before.is_made and not is_heard
        took_another_way = is_lost and bool(heard) and heard not in BUILT_IN_INTENTS and not got.misses
        agenda = sent.agenda.with_request(
            is_made=after.is_made and not is_lost,
            is_misrouted=took_another_way or (before.is_misrouted and is_lost),
            volunteers=before.volunteers and is_lost,
            slip=after.slip or before.slip,
            told=before.told,
            agreed=before.agreed,
            weariness=before.weariness,
            was_misread=True,
        )
        return failed._replace(agenda=agenda)


def _accepting(user_state: UserState, values: dict[str, Value]) -> UserState:
    if not (agenda := user_state.agenda):
        return user_state
    accepted = (agenda.request or Request()).accepted | {held(*each) for each in values.items()}
    return user_state._replace(agenda=agenda.with_request(accepted=accepted))


def _course(moment: ConversationState) -> object:
    tasks = [frame.task for frame in moment.frames], moment.queued
    return (
        moment.state,
        moment.entering,
        moment.outcome,
        moment.misses,
        moment.question,
        moment.proposal,
        tasks,
    )
