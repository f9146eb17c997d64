"""Chooses the words for one meaning."""

import re
from itertools import count
from typing import NamedTuple

from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.consent import question_kind
from designer.model.scenarios import OTHER_REQUEST, Persona
from designer.values import show
from simulator import kernel
from simulator.batches.rng import topic
from simulator.batches.wording.facts import Facts
from simulator.batches.wording.keyboard import typed
from simulator.batches.wording.requests import (
    Requests,
    as_a_clause,
    in_a_sentence,
    with_a_lead_in,
    with_a_tail,
)
from simulator.batches.wording.subjects import subject_of
from simulator.batches.wording.voice import Voice
from simulator.kernel import ConversationState, Message, Program
from simulator.nlu.example_phrases import OFF_TOPIC, is_off_topic

# How many ways of saying each message a batch draws from. Reading a new one is most of what a batch costs.
WORDINGS = 24
# After this many drafts that are an example word for word, the next ones get more and more lead-ins.
_PLAIN_ATTEMPTS = 8
_ANYTHING_ELSE = re.compile(r"(?i)(?:any|some)thing else|还有.*[吗么]|其他.*[吗么]|别的.*[吗么]")


class Sentence(NamedTuple):
    text: str
    # The design's examples that it is made of. The understanding must do without them.
    left_out: frozenset[str] = frozenset()


class Phraser:
    def __init__(self, program: Program) -> None:
        self._program, self._design, self._requests = program, program.design, Requests(program)
        self._subjects = {name: subject_of(program.design, name) for name in sorted(program.collected)}
        entries = program.design.knowledge.values()
        self._questions = {entry.questions[0]: entry.questions for entry in entries if entry.questions}

    def sentence(self, meant: Message, moment: ConversationState, persona: Persona, number: int) -> Sentence:
        """The same arguments give the same sentence in every process. `number` is below `WORDINGS`.

        It reads no counts of `moment` but its misses, as a typed batch tells moments apart by the rest.
        """
        meaning = meant.meaning
        seed = topic(number, moment.state, meaning.intent, meaning.also, show(meaning.values))
        voice = Voice(self._design.language, seed)
        keeps_case = any(map(self._keeps_its_case, meaning.values))
        for attempt in count():
            draft, left_out = self._draft(meant, moment, persona, voice)
            for _ in range(attempt - _PLAIN_ATTEMPTS):
                draft = voice.say("going_on", x=draft)
            text = typed(draft, voice, keeps_case)
            # Free text is the value itself, so it stays as it is even where it is an example too.
            if not meaning.intent or not self._requests.examples_like(text):
                break
        return Sentence(text[: kernel.MAX_MESSAGE_LENGTH], left_out)

    def _keeps_its_case(self, name: str) -> bool:
        return name in self._program.secrets or (
            name in self._subjects and self._subjects[name].kind == "account"
        )

    def _draft(self, meant: Message, moment: ConversationState, persona: Persona, voice: Voice) -> Sentence:
        intent = meant.meaning.intent or ""
        values = {n: v for n, v in meant.meaning.values.items() if n in self._subjects and show(v)}
        facts = Facts(self._program, self._subjects, moment, values, voice) if values else None
        if facts and intent == "deny":
            return Sentence(voice.say("refusal", x=facts.correction()))
        if facts and not intent:
            return Sentence(facts.correction() if facts.replace_something else facts.answer())
        if not intent and is_off_topic(meant.text or "") and persona.says.get(OTHER_REQUEST):
            return Sentence(voice.pick(persona.says[OTHER_REQUEST]))
        if not intent:
            return Sentence(voice.say("dont_know") if meant.meaning.values else self._aside(meant, voice))
        if intent in self._design.intents and intent not in BUILT_IN_INTENTS:
            return self._request(meant, facts, moment, persona, voice)
        text = self._reply(intent, meant, moment, voice)
        return Sentence(facts.with_request(text) if facts else text)

    def _request(
        self, meant: Message, facts: Facts | None, moment: ConversationState, persona: Persona, voice: Voice
    ) -> Sentence:
        intents = [
            each for each in (meant.meaning.intent, *meant.meaning.also) if each in self._design.intents
        ]
        was_missed = moment.misses > 0
        first, *more = (
            self._requests.request(each, persona, was_missed, bool(facts), voice) for each in intents if each
        )
        is_reworded = not first.is_real or bool(first.left_out)
        text = facts.with_request(first.text) if facts else first.text
        for request in more:
            text = voice.say("also", x=text.rstrip("?？"), v=request.text)
        if is_reworded:
            text = with_a_tail(text, not facts and not more, voice)
            text = with_a_lead_in(text, self._is_opening(moment), was_missed, voice)
        return Sentence(text, first.left_out.union(*(request.left_out for request in more)))

    def _is_opening(self, moment: ConversationState) -> bool:
        nodes = self._program.nodes
        asks = [state for state in moment.visits if state in nodes and nodes[state].kind == "ask"]
        return len(asks) <= 1 and not moment.misses

    def _aside(self, meant: Message, voice: Voice) -> str:
        text = meant.text or ""
        if not text.strip() or is_off_topic(text):
            return as_a_clause(voice.pick(OFF_TOPIC[self._design.language]))
        return voice.say("aside", x=as_a_clause(voice.pick(self._questions.get(text, [text]))))

    def _reply(self, intent: str, meant: Message, moment: ConversationState, voice: Voice) -> str:
        """A built-in intent, or the label of an arrow."""
        node = self._program.nodes[moment.state]
        if intent not in BUILT_IN_INTENTS:
            routes = {each: kernel.offered_route(node.offers, each) for each in ("affirm", "deny")}
            answer = next((each for each, route in routes.items() if route and route.label == intent), "")
            is_plain = answer and len(intent.split()) == 1
            if not answer or not (is_plain or voice.chance(0.6)):
                return in_a_sentence(meant.text or intent, voice)
            intent = answer
        question = node.state.say or node.state.label
        asks_for_more = moment.question != "go_on" and (node.is_menu or _ANYTHING_ELSE.search(question))
        if moment.proposal or intent not in ("affirm", "deny"):
            return voice.say(intent)
        if asks_for_more:
            return voice.say("deny.more" if intent == "deny" else intent)
        is_consent = moment.question == "go_on" or question_kind(question) == "consent"
        return voice.say(f"{intent}.consent" if is_consent else intent)
