"""The words that choose among items without describing them: a position, an extreme, “any” or “all”."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from designer.text.normalize import any_of
from designer.values import Value
from simulator.nlu.entities.multi_select import EVERYTHING
from simulator.nlu.entities.numerals import CHINESE_SMALL, ENGLISH_SMALL, ORDINAL, small_number
from simulator.nlu.entities.picks.offers import Offer, keys_of
from simulator.nlu.entities.span import Mention, claim

_COUNT = rf"(?P<count>{ENGLISH_SMALL}|{CHINESE_SMALL})"
_MEASURE = "[个项种条件款双趟班位间场张本台家次单笔]"
_NO_DATE = (
    r"(?! (?:of (?!them|th[eo]se|the (?:list|two|three))|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
)
_AFTER_LAST = r"(?! (?:week|month|year|night|name|\w+day)\b)"
# Each gives the first and the last of a run of positions, which count from the end if negative.
_POSITIONS = [
    (
        rf"\b(?:first|top) (?!one\b){_COUNT}(?![:.]\d)|[前头](?=.{_MEASURE})(?P<han>[两二三四五2-9]){_MEASURE}",
        "head",
    ),
    (rf"\b(?:last|bottom) (?!one\b){_COUNT}(?![:.]\d)|最?后面?(?P<han>[两二三四五2-9]){_MEASURE}", "tail"),
    (
        rf"(?P<count>{ORDINAL})[ -](?:(?:to|from)[ -])?(?:the )?(?:last|end|bottom)|倒数第(?P<han>{CHINESE_SMALL}){_MEASURE}?",
        "back",
    ),
    (r"\b(?:penultimate|(?:next|one) (?:to|before) (?:the )?last|last but one)\b", "second_last"),
    (
        rf"(?:\b(?:option|number|choice|item|no\.) ?|#){_COUNT}(?![:.]\d)|第(?P<han>{CHINESE_SMALL})(?![天周次]){_MEASURE}?",
        "nth",
    ),
    (r"(?:选项?|序号)(?P<han>[1-9一二三四五六七八九])(?![\d点:号月十])", "nth"),
    (
        rf"(?:(?<=\bthe )|(?<=\bmy )|(?<=\band )|(?<=\bor )|(?<=, )|^|(?=\w+ (?:one|option)\b))(?P<count>{ORDINAL}){_NO_DATE}(?!,? (?:i|we|let|can|could|cancel|please \w+|available|free)\b)",
        "nth",
    ),
    (rf"\b(?:top one|the top|former)\b|头一?{_MEASURE}|最[前上]面|前者|前一{_MEASURE}|[前上]面那", "first"),
    (
        rf"(?:(?<=\bthe )|(?<=\band )|^|(?=last one))(?:last|final|bottom|latter)\b{_AFTER_LAST}|最后(?:[一那]+{_MEASURE}|的|面|$)|最下面|后者|后一{_MEASURE}|[后下]面那",
        "last",
    ),
    (r"\bmiddle\b(?! of the (?:day|week))|中间", "middle"),
]
_BARE_NUMBERS = re.compile(
    r"\W*(?:(?:ok|okay|no|um|uh|actually|just|make it|i'?ll (?:take|have|go with)|take|go with|就|要|我要)\W*)*"
    r"(?P<numbers>(?:(?:\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|[一二三四五六七八九十])"
    r"(?:, ?| ?(?:and|or|&|和|跟) ?|(?<=\d) (?=\d\b))?)+)号?\W*(?:please|pls|thanks|then|吧)?\W*"
)
_ANY = re.compile(
    any_of(
        r"any(?:one|body|thing|time)?(?: (?:one|of (?:them|those|these)|(?P<noun>(?!is\b|will\b)[a-z]+)))?"
        r"(?=\W*$|,| (?:is|will|would|works|on|at|in|with|after|before|under|but|except|other|you|please)\b|'s)"
        r"|either(?= one| is| will| works| of|\W*$)|whi(?:ch|t)ever|wh(?:at|o|en)ever|no preference|up to you"
        r"|(?:do(?:es)?n'?t|do(?:es)? not) (?:really )?(?:matter|mind|care)|you (?:choose|pick|decide)"
        r"|not (?:fussy|picky|bothered)|(?:all|both) (?:are )?(?:fine|good|ok|work)",
        r"随便|随意|无所谓|任意|任何|[你您](?:来|帮我)?(?:定|选|安排|决定|看着办)"
        r"|(?:哪一?[个位]|谁|几点|什么时[间候])?都(?:行|可以|好|ok)",
    )
)
_OTHER = re.compile(
    any_of(
        r"the other(?= one|\W*$|,| please| instead)|(?:a different|another) one|not that one|the other(?= \w)",
        rf"另外?[一那]+{_MEASURE}|另外的|换一?{_MEASURE}(?=\W*$|吧)|不是这{_MEASURE}",
    )
)
_PRICE, _SIZE = (
    "price|cost|fee|fare|amount|total|rate$|rent|[价费额]",
    "size|capacity|seats|area|[容面]积|容量|人数|座位",
)
_LENGTH, _DISTANCE = "duration|length|minutes|hours|days|时长|用时|天数", "distance|km|miles|距离"
_RATING = "rating|score|stars|评分|星级"
# The words for an extreme, the names of the columns that it is about (or None for time), and its sign.
_EXTREMES = [
    (
        any_of(
            "(?:cheap|inexpensiv)e?(?:st|r)?|le(?:ast|ss) expensive|lowest(?: price[d]?)?|best price",
            "[最更较]?(?:便宜|实惠|划算)|价格?最低",
        ),
        _PRICE,
        1,
    ),
    (
        any_of(
            "(?:most|more) expensive|(?<=the )expensive|(?:dear|prici)e(?:st|r)|highest price[d]?",
            "[最更较]贵|(?<![太不])贵(?=的|一?点|那)|价格?最高",
        ),
        _PRICE,
        -1,
    ),
    (any_of("(?:big|larg)g?e(?:st|r)", "[最更]大|大一?[点些]"), _SIZE, -1),
    (any_of("smalle(?:st|r)", "[最更]小|小一?[点些]"), _SIZE, 1),
    (any_of("(?:short|fast|quick)e(?:st|r)", "[最更][短快]"), _LENGTH, 1),
    (any_of("longest", "最[长久]"), _LENGTH, -1),
    (any_of("(?:near|clos)e(?:st|r)(?! to)", "[最更]近"), _DISTANCE, 1),
    (any_of("(?:best|top|highest)[ -]rated|(?<=the )best", "评[分价]最[高好]|最好的"), _RATING, -1),
    (
        any_of(
            r"earlie(?:st|r)(?! than)|(?<=the )early|soone(?:st|r)|(?:first|next) (?:available|free)|next one|asap|as (?:soon|early) as (?:possible|you can)|oldest|older|nearest|closest(?! to)|fastest",
            "[最更较]早|早一?[点些]|(?<!太)早(?=的|那)|尽[早快]|越[早快]越好|最快",
        ),
        None,
        1,
    ),
    (
        any_of(
            r"latest|(?<!maybe )later(?! than)|(?<=the )late|as late as (?:possible|you can)|most recent|newe(?:st|r)",
            "[最更较][晚迟]|[晚迟]一?[点些]|(?<!太)晚(?=的|那)|越晚越好|最新",
        ),
        None,
        -1,
    ),
    ("最近", None, 0),
]
_COMPARES = re.compile(r"er$|^(?:more|less) |[更较点些]")


@dataclass(frozen=True)
class Selector:
    start: int
    end: int
    kind: Literal["position", "extreme", "any", "all", "other"]
    # Counted from 0, or from -1 at the end.
    positions: tuple[int, ...] = ()
    # For an extreme: each item's rank, lowest first, and whether it means only “more so than mine”.
    ranks: Sequence[int | None] = ()
    compares: bool = False
    # The word after “any”.
    noun: str = ""


def find_selectors(text: str, offer: Offer, bare_numbers: bool) -> list[Selector]:
    """The selectors in folded text. With `bare_numbers`, a reply such as “2” or “1 and 3” is positions."""
    found = _bare_positions(text, offer) if bare_numbers else []
    for finder in (_extremes, _positions, _quantifiers):
        for selector in finder(text, offer):
            if not any(selector.start < each.end and each.start < selector.end for each in found):
                found.append(selector)
    return found


def _bare_positions(text: str, offer: Offer) -> list[Selector]:
    if not (reply := _BARE_NUMBERS.fullmatch(text[:80])):
        return []
    matches = list(re.compile(rf"{ENGLISH_SMALL}|{CHINESE_SMALL}|\d+").finditer(text, *reply.span("numbers")))
    try:
        numbers = [small_number(match[0]) for match in matches]
    except ValueError:
        return []
    is_a_value = not offer.has_records and any(cell.key in numbers for cell in offer.cells["number"])
    is_a_day = "号" in text and any(int(str(cell.key)[8:]) in numbers for cell in offer.cells["date"])
    if is_a_value or is_a_day or not all(1 <= number <= len(offer.listed) for number in numbers):
        return []
    return [Selector(*m.span(), "position", (n - 1,)) for m, n in zip(matches, numbers, strict=True)]


def _positions(text: str, offer: Offer) -> Iterator[Selector]:
    length = len(offer.listed)
    for form, way in _POSITIONS:
        for match in re.finditer(form, text):
            parts = match.groupdict()
            try:
                count = small_number(parts.get("count") or parts.get("han") or "1")
            except ValueError:
                continue
            if _names_a_value(match[0], count, offer):
                continue
            positions = {
                "head": range(count),
                "tail": range(-count, 0),
                "nth": [count - 1],
                "back": [-count],
                "second_last": [-2],
                "first": [0],
                "last": [-1],
                "middle": sorted({(length - 1) // 2, length // 2}),
            }[way]
            if count:
                yield Selector(*match.span(), "position", tuple(positions))


def _names_a_value(typed: str, count: int, offer: Offer) -> bool:
    """Whether it is an item's own day or number, as “the 12th” and “number 42” may be."""
    is_beyond = count > len(offer.listed)
    if re.fullmatch(ORDINAL, typed) and offer.cells["date"]:
        is_a_day = any(int(str(cell.key)[8:]) == count for cell in offer.cells["date"])
        return is_beyond or (is_a_day and typed[0].isdigit())
    return is_beyond and (str(count) in offer.by_word or any(c.key == count for c in offer.cells["number"]))


def _quantifiers(text: str, offer: Offer) -> Iterator[Selector]:
    every = [Mention(*match.span(), "all") for match in EVERYTHING.finditer(text)]
    every += [Mention(*match.span(), "all") for match in re.finditer(r"\ball(?= (?:the|my|of) )", text)]
    if offer.takes_several:
        yield from (Selector(each.start, each.end, "all") for each in every)
    yield from (Selector(*match.span(), "other") for match in _OTHER.finditer(text))
    for match in _ANY.finditer(claim(text, every) if offer.takes_several else text):
        end = match.start("noun") - 1 if match["noun"] else match.end()
        yield Selector(match.start(), end, "any", noun=match["noun"] or "")
    # Of a variable that takes one, “both” leaves the agent to ask which.
    yield from (Selector(each.start, each.end, "all") for each in every)


def _extremes(text: str, offer: Offer) -> Iterator[Selector]:
    for form, columns, sign in _EXTREMES:
        for match in re.finditer(form, text):
            measures = _amounts(offer, columns) if columns else [_when(item) or None for item in offer.items]
            known = sorted({each for each in measures if each is not None})
            if not known:
                continue
            # 最近 is the nearest to today, on whichever side of it the items lie.
            is_reversed = sign < 0 or (
                sign == 0 and "0" < known[-1][:10] < offer.moment.now[:10] and "-" in known[-1]
            )
            order = {each: rank for rank, each in enumerate(known[::-1] if is_reversed else known)}
            ranks = [order.get(each) for each in measures]
            yield Selector(*match.span(), "extreme", ranks=ranks, compares=bool(_COMPARES.search(match[0])))


def _when(item: Value) -> str:
    """An item's first day and first time, as text that sorts."""
    values = item.values() if isinstance(item, dict) else [item]
    keys = dict(reversed([pair for value in values if isinstance(value, str) for pair in keys_of(value)]))
    return f"{keys.get('date', '')}{keys.get('time', '')}"


def _amounts(offer: Offer, columns: str) -> list[Value]:
    """Each item's number in the column of that name, or else in the only column of numbers that is shown."""
    first = offer.items[0] if offer.items else None
    named = [key for key in first if re.search(columns, key.lower())] if isinstance(first, dict) else []
    for key in named:
        amounts = [_number_in(item.get(key)) if isinstance(item, dict) else None for item in offer.items]
        if any(amount is not None for amount in amounts):
            return amounts
    cells = offer.cells["number"]
    is_another_measure = isinstance(first, dict) and any(
        re.search("|".join((_PRICE, _SIZE, _LENGTH, _DISTANCE, _RATING)), key.lower())
        for key, value in first.items()
        if isinstance(value, Decimal)
    )
    if len({cell.column for cell in cells}) != 1 or is_another_measure or columns == _DISTANCE:
        return []
    by_place = {place: cell.key for cell in cells for place in cell.places}
    return [by_place.get(place) for place in range(len(offer.items))]


def _number_in(value: Value) -> Decimal | None:
    """Also that of a text such as “$1,200”."""
    if isinstance(value, str) and (digits := re.search(r"\d[\d,]*(?:\.\d+)?", value)):
        return Decimal(digits[0].replace(",", ""))
    return value if isinstance(value, Decimal) else None
