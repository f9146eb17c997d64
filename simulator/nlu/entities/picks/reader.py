"""Shares the words of a message out among the variables that are picked from lists, and the others."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from designer.text.folding import fold
from designer.text.lexicon import stem
from designer.text.memo import Recent, memoised
from designer.text.negation import CORRECTION
from designer.text.normalize import any_of, sameness_keys
from designer.values import Value
from simulator.kernel import Context, ConversationState, Program, blank_moment, has_its_list, items_on_offer
from simulator.nlu.builtin_intents import idioms, read_builtin
from simulator.nlu.entities.asides import is_in_side_question, without_set_phrases
from simulator.nlu.entities.cues import content_words, surroundings
from simulator.nlu.entities.extract import Slots
from simulator.nlu.entities.free_text.fields import is_free_text
from simulator.nlu.entities.numerals import ENGLISH_SMALL
from simulator.nlu.entities.picks.descriptions import (
    Description,
    find_amounts,
    find_days_and_times,
    find_names,
    find_strangers,
    find_words,
    is_titled,
    without_pronouns,
)
from simulator.nlu.entities.picks.mismatches import LEADS_TO_DIGITS, find_unknown_digits, with_mismatch
from simulator.nlu.entities.picks.offers import Index, Offer, feeders, possible_items
from simulator.nlu.entities.picks.selection import SWAPS, Pointer, Selection
from simulator.nlu.entities.picks.selectors import Selector, find_selectors
from simulator.nlu.entities.span import Mention, claim

# “My Monday visit” is something that exists already, and not the day that is wanted.
_EXISTS = (r"\b(?:my|our|from|(?:one|have|got) (?:on|with|at)) (?:dr\.? )?$", r"'s\b| one\b|的?那[个次趟]")
_LEADS_TO_A_NAME = re.compile(r"(?:\b(?:with|see|dr\.?|doctor|prefer) |[找约挂看])$")
_MOVES_TO = re.compile(r"(?:\bto |[改换挪推][到成至])$")
_INTRODUCES = re.compile(r"(?:\b(?:i'?m|i am|this is|it'?s|name is) |我[叫是])$")
_OBJECTS = re.compile(any_of("no|not|nope|sorry|wait|but|prefer|wrong", "不|错"))
_AS_WELL = re.compile(r"\b(?:too|as well)\W*$|\balso\b|也[要帮给取退]")
_IN_EXCHANGE = re.compile(r" (?:for|with|to) (?=the |an? )|[换改][成为一个]")
_FILLERS = re.compile(
    any_of(
        r"nope|sorry|wait|prefer|better|take|pick|choose|option|slot|ones|bit|little|anything|ll|d|dr|doctor",
        "[选换改]|错|抱歉|意思|点",
    )
)
# A thing that is named as if it were an item: “the striped one”, “the sofa”, “…and the sofa”.
_UNKNOWN = re.compile(r"\bthe ([a-z]+) one\b|^\W*(?:the|my) ([a-z]+)\W*$")
_UNKNOWN_IN_A_SERIES = re.compile(r"\x00,? and (?:the|my) ([a-z]+)\W*$")
# “Too early” only says why another is wanted.
_COMPLAINT = re.compile(r"\btoo \w+|(?:太|有点儿?)[早晚贵慢远大小久]了?")
_NONE = re.compile(
    r"\W*(?:(?:no|oh|um|actually|just)\W+)?(?:none|nothing|(?:no|without(?: any)?|(?:i )?(?:don'?t|do not) "
    r"(?:want|need) any) ?(?P<noun>[a-z]*?)"
    r"|我?(?:什么|啥)?[都也]不[要加用选]了?|我?不[要加用选](?P<han>\w{2,4}?)了?)"
    r"(?:\W+(?:at all|for me|today|please|thanks|thank you)|\W*谢谢|吧)*[\s.!]*"
)
_MOST_POINTERS = 24
_MOST_IN_A_SHORT_LIST = 50


@dataclass(frozen=True)
class Candidate:
    """The words that may point at one variable's items."""

    offer: Offer
    pointers: list[Pointer]
    # Those that no other variable may read.
    own: list[Pointer]
    has_list: bool


class PickReader:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._possible: dict[str, Offer] = {}
        self._short_indexes, self._long_indexes = Recent[Index](256), Recent[Index](4)
        self._descriptions = Recent[list[Pointer]]()

    @cached_property
    def _feeders(self) -> dict[str, frozenset[str]]:
        return {name: feeders(self._program, name) for name in self._program.item_lists}

    def candidates(self, text: str, slots: Slots, moment: ConversationState) -> list[Candidate]:
        """For each variable with a list, in the order in which they get their words."""
        program = self._program
        names = [name for name in slots.variables if name in program.item_lists]
        # Those that are asked for come first, then those that were picked, the latest first.
        asks = (program.nodes[state].asks_for for state in reversed(moment.visits) if state in program.nodes)
        picked = [name for asked in asks for name in asked if slots.earlier.get(name) is not None]
        picked += [name for name in reversed(names) if slots.earlier.get(name) is not None]
        order = [name for name in dict.fromkeys([*slots.asked, *picked]) if name in names]
        offers = [self._offer(name, moment) for name in order]
        unpicked = (self._offer(name, moment) for name in names if name not in order)
        offers += sorted(unpicked, key=lambda each: each[0].has_records)
        counted = self._counted_among(order, slots, moment)
        folded, found = without_set_phrases(fold(text), asks_for_minutes=False), list[Candidate]()
        for offer, has_list in offers:
            is_counted = has_list and offer.name == counted
            if is_counted and (named := _named_in_full(text, offer)):
                return [Candidate(offer, [named], [named], has_list)]
            pointers = self._pointers(folded, text, offer, slots, is_counted)
            alike = [other.name for other, _ in offers if _are_alike(offer, other)]
            pointers = (
                _by_cue(folded, pointers, offer.name, alike, slots, [each.offer.name for each in found])
                if alike
                else pointers
            )
            own = [each for each in pointers if _claims_first(folded, each, offer, slots, has_list)]
            found.append(Candidate(offer, pointers, own, has_list))
            folded = claim(folded, spans(own))
        return found

    def values(
        self,
        text: str,
        candidates: list[Candidate],
        used: Sequence[Mention],
        given: dict[str, Value],
        slots: Slots,
        moment: ConversationState,
    ) -> tuple[dict[str, Value], list[Mention]]:
        """The picks and their words. The other variables were `given` values from the words `used`."""
        folded, values, picked = fold(text), dict[str, Value](), list[Mention]()
        taken = [*used, *(span for each in candidates for span in spans(each.own))]
        for place, each in enumerate(candidates):
            offer, name = each.offer, each.offer.name
            pointers = _share(folded, each, candidates[place + 1 :], taken)
            is_news = slots.earlier.get(name) is None or name in slots.asked
            if slots.missing[:1] == [name] and each.has_list and _wants_none(folded, offer, slots):
                return {name: []}, [Mention(0, len(text), "option")]
            answers = not given.keys().isdisjoint(slots.missing)
            if not pointers or not (is_news or _corrects(folded, pointers, taken, offer, slots, answers)):
                continue
            changed = (n for n, value in (given | values).items() if moment.variables.get(n) != value)
            is_early = not each.has_list or not self._feeders[name].isdisjoint(changed)
            if is_early and each.has_list:
                offer = self._possible_offer(name)
                fresh = self._pointers(folded, text, offer, slots, is_counted=False, is_loose=True)
                pointers = [p for p in fresh if _overlaps(p, spans(pointers))]
            held = None if is_early else slots.earlier.get(name)
            selection = Selection(text, pointers, offer, slots.cues[name], held)
            if (
                value := selection.plain_value() if is_early else selection.value(name in slots.asked)
            ) is not None:
                values[name] = value
                picked += spans(pointers)
            taken += spans(pointers)
        return values, picked

    def _offer(self, name: str, moment: ConversationState) -> tuple[Offer, bool]:
        program = self._program
        if has_its_list(program, moment, name):
            items = items_on_offer(program, moment, name)
            indexes = self._short_indexes if len(items) <= _MOST_IN_A_SHORT_LIST else self._long_indexes
            return Offer(program, moment.copy(), name, items, indexes), True
        return self._possible_offer(name), False

    def _possible_offer(self, name: str) -> Offer:
        if name not in self._possible:
            blank = blank_moment(self._program)
            self._possible[name] = Offer(
                self._program, blank, name, possible_items(self._program, name), Recent(1)
            )
        return self._possible[name]

    def _counted_among(self, names: list[str], slots: Slots, moment: ConversationState) -> str | None:
        """The variable whose items “the second one” is among: the one asked for, or else the last picked."""
        if slots.missing and slots.missing[0] in names:
            return slots.missing[0]
        if self._program.nodes[moment.state].offers or any(slots.variables[n].options for n in slots.missing):
            return None
        return next((name for name in names if slots.earlier.get(name) is not None), None)

    def _pointers(
        self, text: str, typed: str, offer: Offer, slots: Slots, is_counted: bool, is_loose: bool = False
    ) -> list[Pointer]:
        name, is_asked = offer.name, offer.name in slots.asked
        has_rival = any(
            slots.variables[other].type in ("number", "money", "date", "time", "datetime")
            for other in slots.missing
        )
        is_loose = (is_loose or is_asked or is_counted) and not has_rival
        find = partial(self._find_pointers, text, typed, offer, slots, is_counted, is_loose)
        if is_counted:
            return find()
        # Without positions to count, the rest of the conversation makes no difference.
        standing = is_asked, is_loose, slots.earlier.get(name) is None
        now = slots.now if offer.cells["date"] or offer.cells["time"] else None
        return self._descriptions.get((text, typed, offer.index, standing, now, slots.vocabulary), find)

    def _find_pointers(
        self, text: str, typed: str, offer: Offer, slots: Slots, is_counted: bool, is_loose: bool
    ) -> list[Pointer]:
        name, whole, cues = offer.name, text, slots.cues[offer.name]
        is_asked = name in slots.asked
        idle = _idle(
            f"{cues.description} {idioms(text)}", frozenset() if is_asked else slots.vocabulary.request_words
        )
        found: list[Pointer] = []

        def add(more: Sequence[Pointer]) -> str:
            found.extend(more)
            return claim(text, spans(more)) if more else text

        names = find_names(text, offer)
        # A name that is only a number or a common word waits for the readings that have more to go by.
        text = add([each for each in names if not text[each.start : each.end].isdigit() or not is_counted])
        if is_counted:
            has_number = any(each.type in ("number", "money") for each in slots.variables.values())
            takes_bare = is_asked or not (slots.missing or has_number)
            # “Order 3” is the third, unless orders have numbers of their own.
            noun = re.match(r"([a-z]+) (?=\d\W*$)", text) if not offer.cells["number"] else None
            is_numbered = noun and stem(noun[1]) in idle
            selectors = find_selectors(text[-2:].rjust(len(text)) if is_numbered else text, offer, takes_bare)
            text = add([each for each in selectors if _is_meant(text, each, offer, slots)])
        text = add(find_days_and_times(without_pronouns(text), offer, slots.now, is_loose))
        is_cued = any(
            stem(word) in content_words(cues.description) for word in re.findall(r"([a-z]+) #?\d", text)
        )
        text = add(find_amounts(without_pronouns(text), offer, is_loose or is_cued))
        parts = find_words(text, offer, idle, is_loose or is_asked)
        text = add([with_mismatch(text, typed, each, offer, slots.vocabulary.stems) for each in parts])
        text = add(find_strangers(text, typed, offer, idle))
        text = add(find_unknown_digits(text, offer, is_loose) if found else [])
        if is_asked and is_counted and found and self._program.item_lists[name].reads:
            # The “credit” of “credit card” is of another list's item, so this is not the gift card.
            elsewhere = find_words(text, self._possible_offer(name), idle, asked=False)
            starts = {each.start for each in found if each.kind == "word"}
            text = add([replace(each, cells=()) for each in elsewhere if {each.end, each.end + 1} & starts])
        if is_asked and is_counted and offer.cells["text"] and not read_builtin(whole).whole:
            unknown = (_UNKNOWN_IN_A_SERIES if found else _UNKNOWN).finditer(text)
            named = ((match, match.lastindex or 0) for match in unknown if offer.takes_several or not found)
            add([Description(*m.span(at), "word", (), m[at]) for m, at in named if stem(m[at]) not in idle])
        is_open = is_asked or slots.earlier.get(name) is not None
        return [
            each
            for each in sorted(found, key=lambda each: each.start)[:_MOST_POINTERS]
            if not is_in_side_question(whole, spans([each])[0], cues.description, is_open)
            and not _is_a_count(whole, each, found)
        ]


@memoised
def _idle(text: str, more: frozenset[str]) -> frozenset[str]:
    return more.union(content_words(text))


def spans(pointers: Collection[Pointer]) -> list[Mention]:
    return [Mention(each.start, each.end, "option") for each in pointers]


def _is_a_count(text: str, pointer: Pointer, pointers: list[Pointer]) -> bool:
    """Whether it is the “two” of “two lattes”, which is neither a position nor a price."""
    if isinstance(pointer, Description) and any(cell.kind != "number" for cell in pointer.cells):
        return False
    return (
        re.fullmatch(ENGLISH_SMALL, text[pointer.start : pointer.end]) is not None
        and not text.endswith(("the ", "$"), 0, pointer.start)
        and any(each.start == pointer.end + 1 and each.kind in ("name", "word") for each in pointers)
        and text[pointer.end] == " "
    )


def _named_in_full(text: str, offer: Offer) -> Selector | None:
    """A message that is just how a listed item reads, as a button sends it."""
    context, keys = Context(offer.program, offer.moment), set(sameness_keys(text))
    texts = [context.item_text(offer.name, offer.items[place]) for place in offer.listed]
    positions = tuple(place for place, each in enumerate(texts) if keys & set(sameness_keys(each)))
    return Selector(0, len(text), "position", positions) if positions else None


def _are_alike(offer: Offer, other: Offer) -> bool:
    """Whether two lists of plain values have some in common, as those of origins and destinations do."""
    if offer is other or offer.has_records or other.has_records or offer.takes_several:
        return False
    return not {cell.key for cell in offer.cells["text"]}.isdisjoint(c.key for c in other.cells["text"])


def _by_cue(
    text: str, pointers: list[Pointer], name: str, alike: list[str], slots: Slots, served: list[str]
) -> list[Pointer]:
    """The pointers that are not better cued for one of the variables `alike`: “to York” is no origin."""
    waiting = [other for other in alike if other not in served]
    margins = []
    for mention in spans(pointers):
        near = surroundings(text, mention, spans(pointers))
        own, *others = (slots.cues[each].strength(near, counted=False) for each in (name, *waiting))
        margins.append(own - max(others, default=0))
    kept = [each for each, margin in zip(pointers, margins, strict=True) if margin >= max(*margins, 0)]
    is_shared_out = len(kept) == len(pointers) and any(other in slots.missing for other in waiting)
    return kept[:1] if is_shared_out and not re.search(r"\b(?:or|not)\b|或|不", text) else kept


def _is_meant(text: str, selector: Selector, offer: Offer, slots: Slots) -> bool:
    """Whether a selector is about this variable: “any day” and “the 2nd” may answer another."""
    name = offer.name
    others = [other for other in slots.variables if other != name]
    noun, typed = stem(selector.noun), text[selector.start : selector.end]
    if noun and noun not in content_words(slots.cues[name].description):
        return name in slots.asked and not any(
            noun in content_words(slots.cues[n].description) for n in others
        )
    is_bare = not re.match(r" (?:one|option)\b", text[selector.end :]) and typed.isascii()
    wants_a_day = any(slots.variables[n].type in ("date", "datetime") for n in slots.missing)
    if name in slots.asked:
        return not (wants_a_day and is_bare and re.fullmatch(r"\d+[a-z]{2}", typed))
    takes_a_day = any(each.type in ("date", "datetime") for each in slots.variables.values())
    nth = re.fullmatch(r"(\d+)[a-z]{2}", typed) if takes_a_day and is_bare else None
    # Unasked, “Friday the 2nd” is a day, and so is “the 9th” where three were listed.
    if nth and (int(nth[1]) > len(offer.listed) or re.search(r"day\sthe $", text[: selector.start])):
        return False
    if selector.kind in ("any", "all"):
        return selector.kind == "all" and slots.cues[name].takes_several and not slots.missing
    return not slots.missing or not is_bare or CORRECTION.search(text) is not None


def _claims_first(text: str, pointer: Pointer, offer: Offer, slots: Slots, has_list: bool) -> bool:
    """Whether these words are a pick, whatever other variable could take them."""
    if isinstance(pointer, Selector):
        return True
    before, after = text[max(0, pointer.start - 20) : pointer.start], text[pointer.end :]
    if LEADS_TO_DIGITS.search(before) and pointer.kind == "word":
        return True
    unset = (each.type for name, each in slots.variables.items() if slots.earlier.get(name) is None)
    if (
        _MOVES_TO.search(before)
        and not {pointer.kind, "datetime"}.isdisjoint(unset)
        and pointer.kind in ("date", "time")
    ):
        return False
    if offer.name in slots.asked and has_list:
        return bool(pointer.cells) or (pointer.kind == "name" and not offer.has_records)
    if pointer.cells and (re.search(_EXISTS[0], before) or re.match(_EXISTS[1], after)):
        return offer.has_records or pointer.kind == "name"
    is_held = slots.earlier.get(offer.name) is not None
    is_a_name = pointer.kind == "name" or (pointer.kind == "word" and _LEADS_TO_A_NAME.search(before))
    if offer.has_records and not is_titled(text) and not re.search(r"\d", text[pointer.start : pointer.end]):
        # Another list may have the same word.
        return False
    is_a_name = is_a_name or (pointer.kind == "word" and is_held and re.search(r"\bi meant? $", before))
    if not is_a_name or (
        offer.has_records and _has_another_home(text[pointer.start : pointer.end], before, slots)
    ):
        return False
    # Where a name is asked for, “Green” is the user's own.
    is_one_word = text[pointer.start : pointer.end].isascii() and " " not in text[pointer.start : pointer.end]
    return not (is_one_word and slots.asks_for("text") and not _LEADS_TO_A_NAME.search(before))


def _has_another_home(typed: str, before: str, slots: Slots) -> bool:
    """Whether an ordinary variable may be what a record's value is for, as a colour or a city may."""
    if any(typed == fold(str(option)) for each in slots.variables.values() for option in each.options):
        return True
    texts = (name for name, each in slots.variables.items() if is_free_text(each))
    is_the_user = slots.asks_for("text") or _INTRODUCES.search(before)
    return not is_titled(typed) and any(is_the_user or not slots.cues[name].is_a_name for name in texts)


def _share(text: str, candidate: Candidate, later: list[Candidate], taken: list[Mention]) -> list[Pointer]:
    """A variable's pointers, less those that are taken or that it does better to leave to a later one."""
    pointers = [each for each in candidate.pointers if each in candidate.own or not _overlaps(each, taken)]
    wanted = spans([each for other in later for each in other.pointers])
    described = [each for each in pointers if isinstance(each, Description)]
    codes = [each for each in described if each.kind == "name" and re.search(r"\d", str(each.value))]
    if any(len(code.places) == 1 for code in codes):
        # “The lamp from W1001” has named its order, and “lamp” may pick something else.
        pointers = [each for each in pointers if each in codes or not _overlaps(each, wanted)]
    joint = _IN_EXCHANGE.search(text, pointers[0].end) if pointers else None
    after = [each for each in pointers if joint and each.start >= joint.end()]
    if any(_overlaps(each, wanted) for each in after) and not candidate.offer.takes_several:
        # “The blue shirt for a red one”.
        return [each for each in pointers if each not in after]
    return pointers


def _wants_none(text: str, offer: Offer, slots: Slots) -> bool:
    """Whether it answers “Which extras?” with “no extras”. Nothing to return is no list to act on."""
    cues, match = slots.cues[offer.name], _NONE.fullmatch(text)
    if not match or not offer.takes_several or cues.gives_up:
        return False
    if noun := match["noun"] or match["han"]:
        return noun in cues.description if match["han"] else stem(noun) in content_words(cues.description)
    return match["noun"] is None or not re.search(r"\bno\b", text)


def _overlaps(pointer: Pointer, mentions: list[Mention]) -> bool:
    return any(pointer.start < each.end and each.start < pointer.end for each in mentions)


def _corrects(
    text: str, pointers: list[Pointer], taken: list[Mention], offer: Offer, slots: Slots, answers: bool
) -> bool:
    """Whether a message means to replace a pick, and does not just speak of an item in passing.

    `answers` is whether it answers the open question too.
    """
    if _AS_WELL.search(text) and not offer.takes_several:
        return False
    swaps = SWAPS.search(text) and not slots.cues[offer.name].gives_up
    rest = _COMPLAINT.sub(" ", claim(text, [*taken, *spans(pointers)]))
    rest = _FILLERS.sub(" ", CORRECTION.sub(" ", SWAPS.sub(" ", rest) if swaps else rest))
    more = len(set(content_words(rest)).difference(content_words(slots.cues[offer.name].description)))
    if all(isinstance(each, Selector) for each in pointers):
        return more <= 2 * bool(CORRECTION.search(text))
    says_little_else = more <= 1 and not (answers and offer.has_records)
    return says_little_else or bool(swaps or CORRECTION.search(text) or _OBJECTS.search(text))
