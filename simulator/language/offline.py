"""The language layer that needs no model: it learns from the design's own examples."""

import re
from decimal import Decimal

from designer.model.vocabulary import BUILT_IN_INTENTS
from simulator.kernel.answers import Meaning, refuse_if_too_long
from simulator.kernel.moment import Moment
from simulator.kernel.program import Program
from simulator.language.echoes import Reply, against_the_offer
from simulator.language.emotion import emotion_after
from simulator.language.intents import Confusion, IntentReader, IntentReading, yes_or_no_question
from simulator.language.stock import StockReading, read_stock
from simulator.language.values import ValueReader, is_free_text, without_values

_VALUE_CONFIDENCE = 0.9
# A message that answers the question shares words with many intents without meaning any of them.
_DESPITE_AN_ANSWER = 0.75
_WAYS_OUT = ("quit", "dont_know")


class OfflineLanguage:
    """Cheap to build, since it trains on first use, and safe to share between threads."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._intents = IntentReader(program)
        self._values = ValueReader(program)

    def understand(self, text: str, moment: Moment) -> Meaning:
        refuse_if_too_long(text)
        text, node = text.strip(), self._program.nodes[moment.state]
        form = self._values.form(moment)
        if moment.proposal:
            # “Yes” is then no value of a text or a yes/no variable, and “no” only sets the proposal aside.
            agreed = read_stock(text)
            values = {} if agreed.whole else self._values.read(text, form, moment, None, is_reply=False)
            # “No, leave it” turns down the proposal, not the whole conversation.
            opening = read_stock(re.split("[,，]", text)[0]).intent
            if intent := next(
                (name for name in (agreed.intent, opening) if name in ("affirm", "deny")), None
            ):
                return Meaning(intent, (), values, _two_places(emotion_after(text, float(moment.emotion))))
        wanted = form.variables[form.missing[0]] if form.missing else None
        may_offer = not wanted and (yes_or_no_question(node, None) or node.takes_any_reply)
        text, counters = against_the_offer(text, self._program, moment) if may_offer else Reply(text)
        answering = bool(wanted and wanted.type == "boolean")
        stock = read_stock(text, yes_or_no_question(node, wanted if answering else None))
        reading = self._intents.read(text, stock, node, answering)
        if reading.intent is None and not wanted and (bare := without_values(text, form)) != text:
            second = self._intents.read(bare, read_stock(bare), node, answering)
            reading = reading if second.intent in BUILT_IN_INTENTS else second
        if counters or (wanted and is_free_text(wanted) and not _is_clear(reading, stock)):
            reading = IntentReading(None, 0)

        leaves = reading.intent in (*_WAYS_OUT, *node.named_events)
        answers = (name for name in (reading.intent, stock.intent) if name in ("affirm", "deny"))
        answer = None if reading.implied else next(answers, None)
        values = self._values.read(text, form, moment, answer, is_reply=not leaves)
        answered = any(name in values for name in form.missing)
        # The “no” of “5, no, sorry, 8” refuses nothing.
        in_passing = reading.intent == "deny" and reading.confidence < 1 and not stock.whole and not leaves
        if values and (
            reading.implied or (answered and (in_passing or reading.confidence < _DESPITE_AN_ANSWER))
        ):
            reading = IntentReading(None, 0)

        confidence = reading.confidence
        if values:
            if confidence < self._program.design.settings.min_confidence:
                reading = IntentReading(None, 0)
            confidence = max(confidence, _VALUE_CONFIDENCE)
        emotion = emotion_after(text, float(moment.emotion))
        return Meaning(reading.intent, reading.also, values, _two_places(emotion), _two_places(confidence))

    def confusions(self) -> list[Confusion]:
        """The examples that read as another intent when they are left out, or that two intents share."""
        return self._intents.confusions()


def _is_clear(reading: IntentReading, stock: StockReading) -> bool:
    """Free text may say anything: “It stopped, I don't know why” describes a fault."""
    if reading.intent == stock.intent == "dont_know" and reading.confidence < 1:
        return not stock.buried and len(stock.rest) <= 1
    return reading.confidence >= _DESPITE_AN_ANSWER


def _two_places(number: float) -> Decimal:
    return Decimal(f"{number:.2f}")
