"""Tokenisation, and candidate generation: the spans of a message that could be a text value."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from designer.text.folding import fold, narrow
from designer.text.normalize import HAN, has_han
from simulator.nlu.entities.free_text.surface_patterns import (
    ADVERBS,
    ALSO_NAMES,
    AROUND_AN_ANSWER,
    GLUE,
    GLUE_ZH,
    JOINERS,
    NAME_ZH,
    UNIT_WORD,
)
from simulator.nlu.entities.span import Mention

_LETTER = rf"[^\W_{HAN}]"
_TOKEN = re.compile(
    rf"[{HAN}]+|[a-z\d._+-]+@[a-z\d-]+(?:\.[a-z\d-]+)+|[#+]?{_LETTER}+"
    rf"(?:(?:['&/_-]|(?<=\d)[.:](?=\d)){_LETTER}+)*|&"
)
_ABBREVIATION = re.compile("mrs?|ms|dr|prof|st|mt|ft|apt|ave|rd|blvd|ste|[a-hj-z]")
_GOES_ON_AS_A_VERB = re.compile(r" (?:i|you|we|it|that|this|the|to|there|they|be|do|so|not|my|a)\b")
_OPENS_A_DOTTED_NAME = re.compile(f"(?:(?![我叫是给找的])[{HAN}]){{1,4}}·")
_CONTRACTION = re.compile(r"'(?:s|m|d|ll|re|ve)$")
_MOST_WORDS, _MOST_WORDS_ZH, _MOST_GLUE, _MOST_COMMAS = 12, 18, 3, 3
_MOST_WORDS_UNCUT = 10


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    word: str
    is_glue: bool
    # Capitalised, and not merely as the first word of a sentence.
    is_capital: bool
    sentence: int
    clause: int
    # The kind of typed value that it is part of, if any.
    typed: str


@dataclass(frozen=True)
class Span:
    """Tokens `first` to `last`, both included."""

    first: int
    last: int

    def overlaps(self, other: "Span") -> bool:
        return self.first <= other.last and other.first <= self.last


class Utterance:
    def __init__(self, text: str, typed: list[Mention]) -> None:
        self.text, self.folded, self.is_chinese = text, fold(text), has_han(text)
        self.tokens = list(self._tokens(typed))

    def place(self, span: Span) -> tuple[int, int]:
        return self.tokens[span.first].start, self.tokens[span.last].end

    def within(self, span: Span) -> list[Token]:
        return self.tokens[span.first : span.last + 1]

    def words_of(self, span: Span) -> str:
        return self.text[slice(*self.place(span))]

    @cached_property
    def capitalised(self) -> list[Span]:
        """The longest runs such as “Shape of You”."""
        runs: list[Span] = []
        for at, token in enumerate(self.tokens):
            if token.is_capital and not token.typed:
                between = self.tokens[runs[-1].last : at] if runs else []
                goes_on = 0 < len(between) <= 3 and between[0].clause == token.clause
                goes_on = goes_on and all(each.word in ("of", "the", "&") for each in between[1:])
                runs.append(Span(runs.pop().first if goes_on else at, at))
        return runs

    def spans(self, known: Iterable[str]) -> list[Span]:
        """The candidate spans. `known` values are candidates wherever they stand, whatever their words."""
        found = [*self._runs(), *self._at(self._marked(known))]
        return list(dict.fromkeys([*found, *filter(None, [self.answer])]))

    @cached_property
    def answer(self) -> Span | None:
        """A short message less its fillers. It is a candidate whatever its words: a film is called “Up”."""
        if (
            not 0 < len(self.tokens) <= _MOST_WORDS_UNCUT
            or self.tokens[0].sentence != self.tokens[-1].sentence
        ):
            return None
        plain = AROUND_AN_ANSWER.fullmatch(self.folded)
        return next(self._at([plain.span("answer")]), None) if plain else None

    def _runs(self) -> Iterator[Span]:
        longest = _MOST_WORDS_ZH if self.is_chinese else _MOST_WORDS
        for first, opening in enumerate(self.tokens):
            if opening.is_glue and not opening.is_capital and not self._opens_a_title(first):
                continue
            glue = 0.0
            for last, token in enumerate(self.tokens[first : first + longest], first):
                if token.sentence != opening.sentence or token.clause - opening.clause > _MOST_COMMAS:
                    break
                if not token.is_glue or token.is_capital or (token.word in ADVERBS and last > first):
                    yield Span(first, last)
                elif (glue := glue + (1 if token.word in JOINERS else 1.5)) > _MOST_GLUE:
                    break

    def _opens_a_title(self, first: int) -> bool:
        token, following = self.tokens[first], self.tokens[first + 1 : first + 2]
        is_upper = self.text[token.start].isupper() and not re.match(r"i\b", token.word)
        return is_upper and any(each.is_capital for each in following)

    def _marked(self, known: Iterable[str]) -> Iterator[tuple[int, int]]:
        for value in known:
            yield from (match.span() for match in re.finditer(re.escape(fold(value)), self.folded))
        yield from (match.span(1) for match in re.finditer('["《「]([^"《》「」]{1,80})["》」]', self.folded))
        for token in self.tokens if self.is_chinese else []:
            if name := NAME_ZH.match(self.folded, token.start):
                yield from (name.span(), (name.start(), name.end() - 1))

    def _at(self, places: Iterable[tuple[int, int]]) -> Iterator[Span]:
        starts = {token.start: index for index, token in enumerate(self.tokens)}
        ends = {token.end: index for index, token in enumerate(self.tokens)}
        return (Span(starts[start], ends[end]) for start, end in places if start in starts and end in ends)

    def _tokens(self, typed: list[Mention]) -> Iterator[Token]:
        narrowed, sentence, clause, before, end_before = narrow(self.text), 0, 0, "", 0
        shouts = self.text.isupper() and len(self.text.split()) > 2
        for start, end in self._places():
            word, gap = self.folded[start:end], self.folded[end_before:start]
            gap = gap.removeprefix(".") if _ABBREVIATION.fullmatch(before) else gap
            opens = not before or bool(re.search(r"[.!?;]", gap))
            sentence += opens
            is_set_off = re.search(r"[,:()\n]| - ", gap) or (
                gap.strip() == "" != gap and has_han(before + word)
            )
            clause += opens or bool(is_set_off)
            is_capital = narrowed[start].isupper() and not shouts and not re.match(r"i(?:$|')", word)
            is_capital &= not opens or narrowed[start + 1 : end].isupper()
            is_glue = _is_glue(word) and not (len(word) == 1 and UNIT_WORD.fullmatch(before))
            if word in ALSO_NAMES and not _GOES_ON_AS_A_VERB.match(self.folded, end):
                is_glue &= not (narrowed[start].isupper() or opens)
            is_glue &= not _OPENS_A_DOTTED_NAME.match(self.folded, start)
            kind = next((m.kind for m in typed if m.start < end and start < m.end and not m.faint), "")
            yield Token(start, end, word, is_glue, is_capital, sentence, clause, kind)
            before, end_before = word, end

    def _places(self) -> Iterator[tuple[int, int]]:
        for match in _TOKEN.finditer(self.folded):
            if not has_han(match[0]):
                yield match.span()
                continue
            import rjieba  # Loads its dictionary, which a conversation in English does not need.

            start = match.start()
            # Without its guesses at unknown words, which join a name to the word after it.
            for word in rjieba.cut(match[0], False):
                # Its dictionary has 姓李 as one word.
                for part in ("姓", word[1:]) if re.match("姓[^名氏]", word) else (word,):
                    yield start, start + len(part)
                    start += len(part)


def _is_glue(word: str) -> bool:
    if has_han(word):
        return word in GLUE_ZH
    return word == "&" or word.endswith("n't") or _CONTRACTION.sub("", word) in GLUE
