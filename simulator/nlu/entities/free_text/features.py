"""Feature extraction for a candidate span as the value of a variable.

The names are keys of `weights.json`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from babel import Locale

from designer.text.folding import fold
from designer.text.lexicon import stem
from designer.text.negation import CORRECTION
from designer.text.normalize import has_han
from designer.values import Value
from simulator.nlu.entities.free_text import surface_patterns
from simulator.nlu.entities.free_text.candidates import Span, Token, Utterance
from simulator.nlu.entities.free_text.fields import TextField, subject_words

Features = dict[str, float]

_FAMILIES = {"city": "where", "place": "where", "address": "where", "person": "named", "title": "named"}
_TAKES_BACK = re.compile(r"\b(?:sorry|oops|not|wrong|no)\b|不对|不是|错了")
# Beside any other neighbour, a candidate may be only a part of a longer name.
_BOUNDARIES = ("glue", "topic", "typed", "count", "word_after_capital")
_LOWER_IN_NAMES = surface_patterns.JOINERS | surface_patterns.PARTICLES
# An example of the variable that is being asked for, and that nothing shows to be meant otherwise.
TAUGHT = "taught"
_DOUBTS = frozenset(
    [
        "lead_refused",
        "trail_refused",
        "in_inquiry",
        "left_capital",
        "right_capital",
        "cuts_street",
        "before_region",
    ]
)
_QUALIFIES = re.compile(r"\b(?:new|old|north|south|east|west|greater|little) $")
_LOOK_AROUND = 48


@dataclass(frozen=True)
class Setting:
    """Where the conversation stands when the message comes."""

    fields: list[TextField]
    # Every variable that this state collects, and those of them that are still missing.
    asked: list[str]
    missing: list[str]
    held: dict[str, Value]
    # The variables that the question reads out.
    shown: frozenset[str]
    # What the design talks about in its questions, labels and intents.
    topic_words: frozenset[str]

    def standing(self, name: str) -> str:
        return "asked" if name in self.missing else "open" if self.held.get(name) is None else "held"


class Describer:
    def __init__(self, utterance: Utterance, setting: Setting) -> None:
        self._utterance, self._setting = utterance, setting
        self._of_span = cache(lambda span: [*self._form(span), *self._edges(span), *self._context(span)])
        self._around = cache(self._text_around)
        self._subjects = cache(self._subject_words)

    def features(self, span: Span, field: TextField) -> Features:
        """The span's features: each fact alone, and crossed with the slot's kind and status."""
        standing = self._setting.standing(field.name)
        facts = ["any", *self._of_span(span), *self._fit(span, field), *self._history(span, field)]
        language = "zh" if self._utterance.is_chinese else "en"
        found = {f"{language} {standing} {field.kind}": 1.0}
        for fact in facts:
            found.update(_crossed(fact, language, standing, field.kind))
        if TAUGHT in facts and "role_is_rivals" not in facts:
            found[TAUGHT] = 1.0
        return found

    @cached_property
    def _content_tokens(self) -> list[Token]:
        tokens = self._utterance.tokens
        return [token for token in tokens if not (token.is_glue or token.typed or self._is_topic(token))]

    @cached_property
    def _streets(self) -> list[tuple[int, int]]:
        return [match.span() for match in surface_patterns.STREET.finditer(self._utterance.folded)]

    @cached_property
    def _uses_capitals(self) -> bool:
        return any(token.is_capital for token in self._utterance.tokens)

    @cached_property
    def _takes_back(self) -> bool:
        return bool(CORRECTION.search(self._utterance.folded) or _TAKES_BACK.search(self._utterance.folded))

    @cached_property
    def _inquiries(self) -> set[int]:
        utterance, places = self._utterance, dict[int, tuple[int, int]]()
        for token in utterance.tokens:
            places[token.sentence] = places.get(token.sentence, (token.start,))[0], token.end
        return {
            at
            for at, (start, end) in places.items()
            if surface_patterns.INQUIRY.search(utterance.folded[start:end])
        }

    def _is_topic(self, token: Token) -> bool:
        return not token.is_capital and stem(token.word) in self._setting.topic_words

    def _form(self, span: Span) -> Iterator[str]:
        tokens, text = self._utterance.within(span), fold(self._utterance.words_of(span))
        # The “in” of “9 Mill Road in Exeter” joins the parts of an address.
        towns = [
            b
            for a, b in pairwise(tokens)
            if b.word == "in" and surface_patterns.STREET_WORD.fullmatch(a.word)
        ]
        inner = [t for t in tokens[1:-1] if t.is_glue and not t.is_capital and t not in towns]
        yield from ["with_town"] * bool(towns)
        yield from ["before_town"] * bool(
            surface_patterns.STREET.search(text) and self._around(span)[1].startswith(" in ")
        )
        if inner:
            yield (
                "joined" if all(token.word in surface_patterns.JOINERS for token in inner) else "glue_inside"
            )
        yield from ["glue_twice"] * (len(inner) > 1)
        for run in filter(span.overlaps, self._utterance.capitalised):
            if run == span:
                yield "is_capital_run"
            elif run.first < span.first or run.last > span.last:
                yield "cuts_capital_run"
        yield from ["all_glue"] * all(token.is_glue for token in tokens)
        for side, token in (("first", tokens[0]), ("last", tokens[-1])):
            if token.word in surface_patterns.ADVERBS:
                yield f"{side}_adverb"
            elif token.is_glue:
                yield f"{side}_{'the' if token.word == 'the' else 'glue'}{'_capital' * token.is_capital}"
            yield from [f"{side}_topic"] * self._is_topic(token)
            yield from ["cuts_particle"] * (
                side == "last" and token.word in surface_patterns.PARTICLES and len(tokens) > 1
            )
            yield from [f"{side}_describes"] * (
                token.word in surface_patterns.DESCRIBING and not token.is_capital
            )
            yield from [f"{side}_digits"] * token.word[0].isdigit()
        yield from ["topic_inside"] * any(not t.is_glue and self._is_topic(t) for t in tokens[1:-1])
        yield from ["all_topic"] * all(token.is_glue or self._is_topic(token) for token in tokens)
        for kind in {"count" if token.typed == "number" else "typed" for token in tokens if token.typed}:
            yield f"{'all' if all(token.typed for token in tokens) else 'part'}_{kind}"
        if re.fullmatch(r"(?=.*[\d@])[!-~]{3,}|[a-z]{0,4}[\d ()+-]{5,}[a-z]{0,3}", text):
            yield "code_like"
        yield from ["street"] * bool(
            surface_patterns.STREET.search(text) or surface_patterns.STREET_ZH.search(text)
        )
        start, end = self._utterance.place(span)
        yield from ["cuts_street"] * any(a < start < b or a < end < b for a, b in self._streets)
        if tokens[0].clause != tokens[-1].clause:
            tail = [token for token in tokens if token.clause == tokens[-1].clause]
            yield f"comma_{self._addition(tail)}"
            yield from ["commas"] * (tokens[-1].clause - tokens[0].clause > 1)
        yield from _chinese_form(text) if has_han(text) else self._english_form(tokens)

    def _english_form(self, tokens: list[Token]) -> Iterator[str]:
        lettered = [
            token for token in tokens if token.word[0].isalpha() and token.word not in _LOWER_IN_NAMES
        ]
        yield f"words_{min(len(tokens), 5)}"
        if not lettered:
            return
        upper = [self._utterance.text[token.start].isupper() for token in lettered]
        if any(token.is_capital for token in lettered):
            yield "capitals" if all(upper) else "some_capitals"
        elif upper[0]:
            yield "opening_capital" if len(lettered) == 1 else "opening_capital_only"
        else:
            yield "lower"
            yield from ["lower_among_capitals"] * self._uses_capitals
            yield from ["lower_in_cased"] * (not self._utterance.text.islower())
        yield f"rarest_{min(_commonness(token.word) for token in lettered)}"
        yield f"first_{_commonness(lettered[0].word)}"
        yield f"last_{_commonness(lettered[-1].word)}"
        yield from ["inflected"] * bool(
            re.search(r"...(?:ing|ed|ly|ous|ful|able|tion|ment)s?$", tokens[-1].word)
        )
        yield from ["plural"] * bool(re.search(r"[^s']s$", tokens[-1].word))
        yield from ["ends_street"] * bool(surface_patterns.STREET_WORD.fullmatch(tokens[-1].word))

    def _addition(self, clause: list[Token]) -> str:
        """What the words after a comma are: “, CA”, “, flat 2” and “, Leeds” may belong to a place."""
        text = " ".join(token.word for token in clause)
        if text in _regions() or (
            re.fullmatch("[a-z]{2}", text) and (clause[0].is_capital or not clause[0].is_glue)
        ):
            return "region"
        if surface_patterns.UNIT_WORD.fullmatch(clause[0].word) or surface_patterns.PART_OF_ADDRESS_ZH.search(
            text
        ):
            return "unit"
        if any(token.is_glue and not token.is_capital for token in clause):
            return "clause"
        return "typed" if clause[0].typed not in ("", "number") else "words"

    def _edges(self, span: Span) -> Iterator[str]:
        tokens = self._utterance.tokens
        for side, edge, at in (("left", span.first, span.first - 1), ("right", span.last, span.last + 1)):
            own, other = tokens[edge], tokens[at] if 0 <= at < len(tokens) else None
            if other is None or other.sentence != own.sentence:
                yield f"{side}_end"
            elif other.clause != own.clause:
                yield f"{side}_comma"
                beyond = [t for t in tokens[max(0, at - 3) : at + 4] if t.clause == other.clause]
                if side == "right":
                    ends = next(
                        (n for n, t in enumerate(beyond) if n and (t.is_glue or t.typed)), len(beyond)
                    )
                    yield f"before_{self._addition(beyond[:ends])}"
                elif not other.is_glue:
                    yield "after_words"
                    yield f"is_{self._addition(self._utterance.within(span))}_after_words"
            else:
                neighbour = self._neighbour(own, other)
                yield f"{side}_{neighbour}"
                yield from [f"cuts_{side}"] * (neighbour not in _BOUNDARIES)
                past = at + (at - edge)
                if (
                    other.word in surface_patterns.JOINERS
                    and 0 <= past < len(tokens)
                    and not tokens[past].typed
                ):
                    yield from [f"{side}_joins_capital"] * (own.is_capital and tokens[past].is_capital)
                    yield from [f"{side}_joins_word"] * (other.word != "the" and not tokens[past].is_glue)

    def _neighbour(self, own: Token, other: Token) -> str:
        if other.typed:
            return (
                "same_value" if own.typed == other.typed else "count" if other.typed == "number" else "typed"
            )
        if (
            other.word in surface_patterns.PARTICLES
            or "·" in self._utterance.text[min(own.end, other.end) : max(own.start, other.start)]
        ):
            return "capital"
        if other.is_capital or (not other.is_glue and self._utterance.text[other.start].isupper()):
            return "capital"
        if surface_patterns.STREET_WORD.fullmatch(other.word) or surface_patterns.UNIT_WORD.fullmatch(
            other.word
        ):
            return "street"
        if other.word in surface_patterns.ADVERBS and other is self._utterance.tokens[-1]:
            return "adverb"
        if other.is_glue or self._is_topic(other):
            return "glue" if other.is_glue else "topic"
        if has_han(other.word):
            is_part = surface_patterns.PART_OF_ADDRESS_ZH.search(other.word)
            return "street" if is_part else "character" if len(other.word) == 1 else "word"
        return "word_after_capital" if own.is_capital else f"word_{_commonness(other.word)}"

    def _text_around(self, span: Span) -> tuple[str, str]:
        (start, end), folded = self._utterance.place(span), self._utterance.folded
        before, after = folded[max(0, start - _LOOK_AROUND) : start], folded[end : end + _LOOK_AROUND]
        return re.split(r"[!?;]|(?<!\bdr)(?<!\bm[rs])\.", before)[-1].lstrip(), after

    def _context(self, span: Span) -> Iterator[str]:
        tokens, (before, after) = self._utterance.within(span), self._around(span)
        yield from (f"lead_{name}" for name in _leads(before))
        yield from (f"trail_{name}" for name in _trails(after))
        yield from ["quoted"] * (before.endswith(('"', "《", "「")) and after.startswith(('"', "》", "」")))
        yield from ["in_inquiry"] * (tokens[0].sentence in self._inquiries)
        rest = [
            token for token in self._content_tokens if not tokens[0].start <= token.start < tokens[-1].end
        ]
        if (answer := self._utterance.answer) and answer.overlaps(span):
            inside = self._utterance.within(answer)
            is_phrase = not any(
                t.is_glue and not t.is_capital and t.word not in surface_patterns.JOINERS for t in inside
            )
            left_out = [
                t
                for t in inside
                if t not in tokens and not t.is_glue and not t.typed and not self._is_topic(t)
            ]
            if span == answer:
                yield "is_the_phrase" if is_phrase else "is_the_message"
            elif is_phrase and left_out:
                yield "part_of_the_list" if inside[0].clause != inside[-1].clause else "cuts_phrase"
        if not rest:
            yield "nothing_else"
        elif not any(tokens[0].clause <= token.clause <= tokens[-1].clause for token in rest):
            yield "nothing_else_in_clause"
        if not re.search(r"\w[^,:]*$", before) and not re.match(r"[^,.!?;]*\w", after):
            yield "is_a_clause"

    def _subject_words(self, span: Span) -> tuple[frozenset[str], ...]:
        """The subject words just before the span, further back in its clause, in it, and just after."""
        before, after = self._around(span)
        before, after = re.split(r",|\band\b", before)[-1], re.split("[,.!?;]", after)[0]
        near = before[-6:] if has_han(before) else " ".join(before.split()[-3:])
        following = after[:3] if has_han(after) else " ".join(after.split()[:1])
        inside = fold(self._utterance.words_of(span))
        return subject_words(near), subject_words(before), subject_words(inside), subject_words(following)

    def _fit(self, span: Span, field: TextField) -> Iterator[str]:
        setting, text = self._setting, fold(self._utterance.words_of(span))
        facts, (near, earlier, inside, following) = self._of_span(span), self._subjects(span)
        rivals = [other for other in setting.fields if other is not field and other.kind != "account"]
        theirs = {word for other in rivals for word in other.own_words} - field.own_words
        is_introduced = "lead_is" in facts or (self._utterance.is_chinese and "left_topic" in facts)
        for whose, own in (("own", field.own_words), ("rival", theirs)):
            if near & own:
                yield f"{whose}_word_{'introduces' if is_introduced else 'before'}"
            elif earlier & own:
                yield f"{whose}_word_earlier"
            yield from [f"{whose}_word_inside"] * bool(inside & own)
            yield from [f"{whose}_word_after"] * bool(following & own)
        examples = [fold(example) for example in field.examples]
        if text in examples:
            yield "is_example"
            is_longer = _QUALIFIES.search(self._around(span)[0]) or following & field.own_words
            is_doubted = (
                is_longer
                or not _DOUBTS.isdisjoint(facts)
                or (span.first and has_han(text) and "cuts_left" in facts)
            )
            yield from [TAUGHT] * (field.name in setting.missing and not is_doubted)
        elif any(
            example in self._utterance.folded and (example in text or text in example) for example in examples
        ):
            yield "cuts_example"
        elif any(text == fold(example) for other in rivals for example in other.examples):
            yield "is_rival_example"
        if examples and not any(map(str.isdigit, "".join(examples))) and any(map(str.isdigit, text)):
            yield "digits_unlike_examples"
        alike = [o for o in rivals if _FAMILIES.get(o.kind, o.kind) == _FAMILIES.get(field.kind, field.kind)]
        starts = not {"lead_from", "trail_departs"}.isdisjoint(facts)
        ends = not starts and ("lead_to" in facts or (field.kind == "person" and "lead_for" in facts))
        role = "end" if ends else "start" if starts or "trail_onward" in facts else None
        if role and role == field.role:
            yield "role_agrees"
        elif role and any(other.role == role for other in alike):
            yield "role_is_rivals"
        elif any(other.name in setting.missing for other in alike):
            first = next(n for n in setting.missing if n == field.name or any(n == o.name for o in alike))
            yield "asked_before_rival" if first == field.name else "rival_asked_first"
        elif any(other.kind == field.kind and setting.held.get(other.name) is None for other in alike):
            yield f"has_open_rival_{field.role}"

    def _history(self, span: Span, field: TextField) -> Iterator[str]:
        setting, text = self._setting, fold(self._utterance.words_of(span))
        held = {f.name: fold(str(setting.held[f.name])) for f in setting.fields if setting.held.get(f.name)}
        if setting.missing:
            yield "asked_first" if setting.missing[0] == field.name else "other_asked_first"
            yield from ["asked_alone"] * (setting.missing == [field.name])
        if field.name in held:
            old = held[field.name]
            yield from ["is_held"] * (text == old)
            yield from ["old_value_named"] * (old in self._utterance.folded and old not in text)
            yield from ["shown"] * (field.name in setting.shown)
            yield from ["collected_here"] * (field.name in setting.asked)
        others = [old for name, old in held.items() if name != field.name]
        yield from ["is_held_elsewhere"] * (text in others)
        if self._takes_back:
            yield "takes_back" if others or field.name in held else "takes_back_nothing"
            yield from ["other_value_named"] * any(o in self._utterance.folded and o != text for o in others)


@lru_cache(maxsize=4096)
def _crossed(fact: str, language: str, standing: str, kind: str) -> Features:
    scopes = ["", standing, kind, *([_FAMILIES[kind]] if kind in _FAMILIES else [])]
    return dict.fromkeys(
        [*(f"{language} {scope} {fact}" for scope in scopes), f"both {standing} {fact}"], 1.0
    )


@lru_cache(maxsize=4096)
def _leads(before: str) -> list[str]:
    return [name for name, lead in surface_patterns.LEADS.items() if lead.search(before)]


@lru_cache(maxsize=4096)
def _trails(after: str) -> list[str]:
    return [name for name, trail in surface_patterns.TRAILS.items() if trail.match(after)]


def _chinese_form(text: str) -> Iterator[str]:
    import rjieba

    yield f"characters_{min(len(text), 5) if len(text) < 9 else 9}"
    tags = [tag for _, tag in rjieba.tag(text)]
    if len(tags) == 1:
        yield f"tag_{tags[0][:2] if tags[0][:2] in ('ns', 'nr', 'nt', 'nz') else tags[0][0]}"
    else:
        yield from (f"first_tag_{'ns' if tags[0] == 'ns' else tags[0][0]}", f"last_tag_{tags[-1][0]}")
    yield from ["name_like"] * bool(surface_patterns.NAME_ZH.fullmatch(text))
    parts = list(surface_patterns.PART_OF_ADDRESS_ZH.finditer(text))
    if parts:
        yield f"address_parts_{min(len(parts), 2)}"
        yield from ["ends_street"] * (parts[-1].end() == len(text) or text[-1].isdigit())
        yield from ["opens_with_address_part"] * (parts[0].start() == 0)


@lru_cache(maxsize=8192)
def _commonness(word: str) -> int:
    """From 0, for a word rarer than one in a million, to 4, for an everyday one."""
    from wordfreq import zipf_frequency  # Loads its list, which only text variables need.

    zipf = zipf_frequency(word, "en", "small")
    return sum(zipf > step for step in (3, 3.9, 4.6, 5.2))


@cache
def _regions() -> frozenset[str]:
    return frozenset([*map(fold, Locale("en").territories.values()), "england", "scotland", "wales", "usa"])
