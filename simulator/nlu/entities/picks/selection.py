"""Combines a message's descriptions and selectors into the value of one variable."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from designer.text.folding import fold
from designer.text.negation import CORRECTION
from designer.values import Value, show
from simulator.nlu.entities.cues import Cues
from simulator.nlu.entities.exclusions import is_settled_on, ruled_out
from simulator.nlu.entities.multi_select import count_in, leaves_something_out
from simulator.nlu.entities.picks.descriptions import Description
from simulator.nlu.entities.picks.offers import Offer
from simulator.nlu.entities.picks.selectors import Selector
from simulator.nlu.entities.span import CLAUSE_BREAK, Kind, Mention

Pointer = Description | Selector

_WITHIN_A_PHRASE = re.compile(
    r"(?:'s|[ -]|\b(?:one|ones|on|at|in|with|for|from|of|the|my|size|dr|doctor|after|before|under|over)\b"
    r"|[的色号码那个件款双])*"
)
_OR = re.compile(r"\bor\b|或|还是")
_PLURAL = re.compile(r"(?<!['s])s$")
_NOUN = re.compile(r"(?: ones?\b| option\b|'s(?= (?:is|won|does))|的?那[个件款]|的)?")
_ANY_BUT = re.compile(r"\bany\w* (?:\w+ )?(?:but|except|other than|apart from)\b|除了")
_ALL_BUT = re.compile(r"\b(?:except|other than|apart from)\b|除了|[以之除]外")
_DISLIKES = re.compile(r"(?:can'?t|cannot) (?:stand|bear)|(?:allergy|intolerant) (?:to|of)|受不了|忌")
_DISAGREES = re.compile(
    r" (?:makes? me (?:sick|ill)|allergy|(?:is|are) (?:gross|disgusting))|[我也都会]{0,2}过敏"
)
SWAPS = re.compile(r"\b(?:swap|replace|change|switch|trade)\b")
_IN_ITS_PLACE = re.compile(r"(?: out| over)? (?:for|with|to) (?:the |an? |some )?")
_MOST_ASKED_BETWEEN, _MOST_ALTERNATIVES = 10, 50


@dataclass(frozen=True)
class Phrase:
    """Pointers that speak of the same items: “the first blue shirt”."""

    pointers: tuple[Pointer, ...]

    @property
    def descriptions(self) -> list[Description]:
        return [each for each in self.pointers if isinstance(each, Description)]

    def selectors(self, *kinds: str) -> list[Selector]:
        return [each for each in self.pointers if isinstance(each, Selector) and each.kind in kinds]

    def mention(self, name: str) -> Mention:
        kinds = {each.kind for each in self.pointers}
        kind: Kind = (
            "all" if kinds <= {"all", "any"} else "date" if kinds <= {"date", "time", "range"} else "option"
        )
        return Mention(self.pointers[0].start, self.pointers[-1].end, kind, None, {name: None})


class Selection:
    """What a message picks. `held` is the value that the variable has, which “the other one” is not."""

    def __init__(self, text: str, pointers: Sequence[Pointer], offer: Offer, cues: Cues, held: Value) -> None:
        self._typed, self._offer = text, offer
        self._text = text = fold(text)
        self._held = offer.places_of(held) if held is not None else []
        phrases = _phrases(text, sorted(pointers, key=lambda each: each.start))
        mentions = [phrase.mention(offer.name) for phrase in phrases]
        mentions = [_with_its_noun(text, mention) for mention in mentions]
        dropped = ruled_out(text, mentions, {offer.name: cues}, asks_when=not cues.gives_up)
        dropped += [each for each in mentions if not cues.gives_up and _is_disliked(text, each)]
        swapped = [] if cues.gives_up else self._swapped_out(phrases, mentions)
        dropped, self._swaps = dropped + swapped, bool(swapped)
        self._unwanted = [
            p for p, m in zip(phrases, mentions, strict=True) if m in dropped and m.kind != "all"
        ]
        wanted = [(p, m) for p, m in zip(phrases, mentions, strict=True) if m not in dropped]
        settled = [p for p, m in wanted if is_settled_on(text, m)]
        self._wanted = [phrase for phrase, _ in wanted]
        self._settled = settled if len(settled) == 1 and not _OR.search(text) else []

    def value(self, asked: bool) -> Value:
        """The item, several that fit alike, the value as read if none does, or None if nothing is picked."""
        offer = self._offer
        left_out = {place for phrase in self._unwanted for place in self._places(phrase, set())}
        if offer.takes_several:
            return self._several(left_out)
        if not self._wanted:
            is_mine = not self._held or not left_out.isdisjoint(self._held)
            places = sorted(offer.in_question - left_out) if left_out and is_mine else []
            if len(places) == 1 and not _ALL_BUT.search(self._text):
                # To turn one of two down is not to choose the other.
                return None
        else:
            places = self._one_of(left_out) or (self._one_of(set(self._held)) if self._narrows() else [])
            if not places:
                return self._as_read(self._wanted)
            if not left_out and _ANY_BUT.search(self._text):
                return None
            if self._held and self._held[0] in places and not self._unwanted and not asked:
                places = self._held
        items = [offer.items[place] for place in places[:_MOST_ASKED_BETWEEN]]
        return items[0] if len(items) == 1 else items or None

    def plain_value(self) -> Value:
        """For a list that is still to be made: the shown values that the item must have."""
        phrases = [phrase for phrase in self._wanted if phrase.descriptions]
        if not self._offer.takes_several:
            return self._shown_values([each for phrase in phrases for each in phrase.descriptions])
        picks = [self._shown_values(phrase.descriptions) for phrase in phrases]
        is_whole = picks and None not in picks and len(phrases) == len(self._wanted)
        return picks if is_whole else None

    def _swapped_out(self, phrases: list[Phrase], mentions: list[Mention]) -> list[Mention]:
        """The held item of “swap the soup for a salad”."""
        return [
            old
            for phrase, (old, new) in zip(phrases, pairwise(mentions), strict=False)
            if SWAPS.search(self._text, 0, old.start)
            and _IN_ITS_PLACE.fullmatch(self._text, old.end, new.start)
            and not set(self._places(phrase, set())).isdisjoint(self._held)
        ]

    def _narrows(self) -> bool:
        """Whether what is taken back was only too vague: “John, I mean Baker” rules out no John."""
        if not self._unwanted:
            return False
        between = self._text[self._unwanted[-1].pointers[-1].end : self._wanted[0].pointers[0].start]
        return CORRECTION.search(between) is not None

    def _one_of(self, left_out: set[int]) -> list[int]:
        each = [self._places(phrase, left_out) for phrase in self._wanted]
        if len(each) == 1:
            return each[0]
        together = Phrase(tuple(pointer for phrase in self._wanted for pointer in phrase.pointers))
        are_rivals = _OR.search(self._text) or _has_rivals(together.pointers)
        if not are_rivals and not together.selectors("position"):
            return self._places(together, left_out)
        if not are_rivals and (common := set(each[0]).intersection(*each)):
            return sorted(common)
        if not are_rivals and not all(each):
            return []
        return self._places(self._settled[0], left_out) if self._settled else sorted(set().union(*each))

    def _several(self, left_out: set[int]) -> Value:
        offer, picks = self._offer, list[Value]()
        if not self._wanted:
            rest = [place for place in self._held or sorted(offer.in_question) if place not in left_out]
            is_meant = left_out and (self._held or _ALL_BUT.search(self._text))
            return [offer.items[place] for place in rest] if is_meant and rest else None
        adds = self._swaps or re.search(r"\b(?:also|too|as well|add)\b|[也还]|再?加", self._text)
        picks += [offer.items[place] for place in self._held if adds and place not in left_out]
        for phrase in self._wanted:
            mention, places = phrase.mention(offer.name), self._places(phrase, left_out)
            typed = self._text[mention.start : _with_its_noun(self._text, mention).end]
            items = [offer.items[place] for place in places]
            if phrase.selectors("all") and not phrase.descriptions:
                is_unclear = leaves_something_out(self._text) and not left_out and not self._held
                if is_unclear or count_in(typed) not in (None, len(items)):
                    return None
            if not items:
                picks.append(self._as_read([phrase]))
            elif (
                len(items) == 1
                or _PLURAL.search(typed)
                or " ones " in self._text
                or phrase.selectors("all", "position", "other")
            ):
                picks += items
            else:
                # The agent asks between these.
                picks.append(items[:_MOST_ASKED_BETWEEN])
        return [pick for place, pick in enumerate(picks) if pick not in picks[:place]]

    def _places(self, phrase: Phrase, left_out: set[int]) -> list[int]:
        offer = self._offer
        fitting = set(offer.in_question)
        if phrase.descriptions:
            described = set.intersection(*(set(each.places) for each in phrase.descriptions))
            fitting = described & fitting or described
        if positions := [p for each in phrase.selectors("position") for p in each.positions]:
            among = sorted(fitting) if phrase.descriptions else offer.listed
            if not all(-len(among) <= position < len(among) for position in positions):
                among = offer.listed
            counted = [among[position] for position in positions if -len(among) <= position < len(among)]
            return [place for place in counted if place in fitting] if len(counted) == len(positions) else []
        fitting -= left_out | set(self._held if phrase.selectors("other") else ())
        for extreme in phrase.selectors("extreme"):
            ranks = {place: rank for place in fitting if (rank := extreme.ranks[place]) is not None}
            mine = extreme.ranks[self._held[0]] if extreme.compares and self._held else None
            best = min(ranks.values(), default=0) if mine is None else mine - 1
            fitting = {place for place, rank in ranks.items() if rank <= best}
        return sorted(fitting)[:1] if phrase.selectors("any") else sorted(fitting)

    def _as_read(self, phrases: list[Phrase]) -> Value:
        pointers = [pointer for phrase in phrases for pointer in phrase.pointers]
        if len(pointers) == 1 and isinstance(pointers[0], Description) and not pointers[0].cells:
            return pointers[0].value if pointers[0].kind != "range" else self._typed.strip()
        return self._typed[pointers[0].start : pointers[-1].end]

    def _shown_values(self, descriptions: list[Description]) -> Value:
        ranges = [each.places for each in descriptions if each.kind == "range"]
        descriptions = [each for each in descriptions if each.kind != "range"]
        if not descriptions or _has_rivals(descriptions):
            return None
        if len(descriptions) == 1 and not descriptions[0].cells:
            return descriptions[0].value
        places = set.intersection(*(set(each.places) for each in descriptions))
        places = places.intersection(*ranges) or places
        if not places:
            return " ".join(show(each.value) for each in descriptions)
        picks: dict[str, Value] = {}
        for place in sorted(places)[: _MOST_ALTERNATIVES * 4]:
            item = self._offer.items[place]
            shown = {cell.value for each in descriptions for cell in each.cells if place in cell.places}
            fields = item.items() if isinstance(item, dict) and len(shown) > 1 else ()
            pick = {k: v for k, v in fields if any(v == each for each in shown)} or min(shown, key=show)
            picks[repr(pick)] = pick
        alternatives = list(picks.values())
        return (
            alternatives[0] if len(picks) == 1 else alternatives if len(picks) <= _MOST_ALTERNATIVES else None
        )


def _is_disliked(text: str, mention: Mention) -> bool:
    before = CLAUSE_BREAK.split(text[: mention.start])[-1]
    return bool(_DISLIKES.search(before) or _DISAGREES.match(text, mention.end))


def _with_its_noun(text: str, mention: Mention) -> Mention:
    """“The Monday one” is a single mention to the words that follow it."""
    noun = _NOUN.match(text, mention.end)
    return replace(mention, end=noun.end()) if noun else mention


def _phrases(text: str, pointers: list[Pointer]) -> list[Phrase]:
    groups: list[list[Pointer]] = []
    for pointer in pointers:
        is_near = groups and _WITHIN_A_PHRASE.fullmatch(text, groups[-1][-1].end, pointer.start)
        if is_near and not _has_rivals([*groups[-1], pointer]):
            groups[-1].append(pointer)
        else:
            groups.append([pointer])
    return [Phrase(tuple(group)) for group in groups]


def _has_rivals(pointers: Sequence[Pointer]) -> bool:
    """Whether two of them cannot be of one item: two positions, or two values of one column."""
    exact = [
        each for each in pointers if isinstance(each, Description) and each.kind not in ("word", "range")
    ]
    return sum(each.kind == "position" for each in pointers) > 1 or any(
        first.kind == second.kind
        and first.places.isdisjoint(second.places)
        and (
            first.kind in ("date", "time")
            or {cell.column for cell in first.cells} & {cell.column for cell in second.cells}
        )
        for place, first in enumerate(exact)
        for second in exact[:place]
    )
