"""The words that choose among items without describing them: a position, an extreme, “any” or “all”."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from designer.text.normalize import any_of
from designer.values import Value, show
from simulator.kernel import shown_values
from simulator.nlu.entities.dates import weekday_number
from simulator.nlu.entities.multi_select import EVERYTHING
from simulator.nlu.entities.numerals import CHINESE_SMALL, ENGLISH_SMALL, ORDINAL, small_number
from simulator.nlu.entities.picks.offers import Offer, keys_of
from simulator.nlu.entities.span import Mention, claim

_COUNT, _COUNT_ZH = rf"(?P<count>{ENGLISH_SMALL})(?![:.]\d)", rf"(?P<han>{CHINESE_SMALL})"
MEASURE = "[个项种条件款双趟班位间场张本台家次单笔]"
_FEW_ZH = rf"(?P<han>[两二三四五2-9]){MEASURE}"
_STANDS_ALONE = r"(?:(?<=\bthe )|(?<=\bmy )|(?<=\band )|(?<=\bor )|(?<=, )|^|(?=\w+ (?:one|option)\b))"
_NO_POSITION = (
    r"(?! (?:of (?!them|th[eo]se|the (?:list|two|three))|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))"
    r"(?!,? (?:i|we|let|can|could|cancel|please \w+|available|free|thing|name)\b)"
)
# The earlier form wins where two overlap.
_POSITIONS = [
    ("head", rf"\b(?:first|top) (?!one\b){_COUNT}|[前头]面?{_FEW_ZH}"),
    ("tail", rf"\b(?:last|bottom) (?!one\b){_COUNT}|最?后面?{_FEW_ZH}"),
    ("back", rf"(?P<count>{ORDINAL})[ -](?:(?:to|from)[ -])?(?:the )?(?:last|end|bottom)"),
    ("back", rf"倒数第{_COUNT_ZH}{MEASURE}?"),
    ("second_last", r"\b(?:penultimate|(?:next|one) (?:to|before) (?:the )?last|last but one)\b"),
    ("nth", rf"(?:\b(?:option|number|choice|item|no\.) ?|#){_COUNT}|第{_COUNT_ZH}(?![天周次]){MEASURE}?"),
    ("nth", r"(?:选项?|序号)(?P<han>[1-9一二三四五六七八九])(?![\d点:号月十下个])"),
    ("nth", rf"{_STANDS_ALONE}(?P<count>{ORDINAL}){_NO_POSITION}"),
    ("first", rf"\b(?:top one|the top|former)\b|(?<![剪个洗])头一?{MEASURE}|最[前上]面|前者|前一{MEASURE}"),
    (
        "last",
        rf"{_STANDS_ALONE}(?:last|final|bottom|latter)\b(?! (?:week|month|year|night|name|thing|\w+day))",
    ),
    ("last", rf"最后(?:[一那]+{MEASURE}|的|面|$)|最下面|后者|后一{MEASURE}"),
    ("first", f"[前上][面边](?:的?那一?{MEASURE}?|的)"),
    ("last", f"[后下][面边](?:的?那一?{MEASURE}?|的)"),
    ("middle", r"\bmiddle\b(?! of the (?:day|week))|中间"),
]
_DIGIT = r"(?:\d\d?|one|two|three|four|five|six|seven|eight|nine|ten|[一二三四五六七八九十])"
_BARE_NUMBERS = re.compile(
    r"\W*(?:(?:ok|okay|yes|no|um|uh|actually|just|make it|(?:i'?ll |let'?s )?(?:take|have|do|go (?:with|for))"
    rf"|那?就|我?要)\W*)*(?P<numbers>{_DIGIT}(?:(?:, ?| ?(?:and|or|&|和|跟) ?|(?<=\d) (?=\d\b)){_DIGIT})*)"
    r"号?\W*(?:please|pls|thanks|then|吧)?\W*"
)
_ANY = re.compile(
    any_of(
        r"any(?:one|body|thing|time)?(?: (?:one|of (?:them|those|these)|(?P<noun>(?!is\b|will\b)[a-z]+)))?"
        r"(?=\W*$|,|'s| (?:is|will|would|works|on|at|in|with|after|before|under|but|except|other|please)\b)"
        r"|either(?= one| is| will| works| of|\W*$)|whi(?:ch|t)ever|wh(?:at|o|en)ever|no preference|up to you"
        r"|(?:do(?:es)?n'?t|do(?:es)? not) (?:really )?(?:matter|mind|care)|you (?:choose|pick|decide)"
        r"|not (?:fussy|picky|bothered)|(?:all|both) (?:are )?(?:fine|good|ok|work)",
        r"随便|随意|无所谓|任意|任何|[你您](?:来|帮我)?(?:定|选|安排|决定|看着办)"
        r"|(?:哪一?[个位天]|谁|几点|什么时[间候]|时间)?都(?:行|可以|好|ok)",
    )
)
_ANY_TIME = re.compile("anytime|whenever|天|几点|时")
_OTHER = re.compile(
    any_of(
        r"the other(?! day)|(?:a different|another) one|not that one",
        rf"另外?[一那]+{MEASURE}|另外的|换一?{MEASURE}(?=\W*$|吧)|不是这{MEASURE}",
    )
)
_COLUMNS = {  # not shown
    "price": "price|cost|fee|fare|amount|total|rate$|rent|[价费额]",
    "size": "size|capacity|seats|area|[容面]积|容量|人数|座位",
    "length": "duration|length|minutes|hours|days|时长|用时|天数",
    "distance": "distance|km|miles|距离",
    "rating": "rating|score|stars|评分|星级",
}
# Not the “later” of “I'll decide later”.
_OF_AN_ITEM = "|".join(
    f"(?<=\\b{word} )" for word in ("the", "a", "something", "anything", "bit", "little", "do", "it", "one")
)
# What an extreme measures, whether it wants the least (1) or the most (-1), and its English and Chinese.
_EXTREMES = [  # not shown
    ("price", 1, "cheap(?:est|er)?|le(?:ast|ss) expensive", "[最更较]?(?:便宜|实惠|划算)"),
    ("price", 1, "lowest(?: priced?)?|best price", "价格?最低"),
    ("price", -1, "(?:most|more) expensive|(?<=the )expensive", "[最更较]贵|(?<![太不])贵(?=的|一?点|那)"),
    ("price", -1, "(?:dear|prici)e(?:st|r)|highest priced?", "价格?最高"),
    ("size", -1, "(?:bigg|larg)e(?:st|r)", "[最更]大|大一?[点些]"),
    ("size", 1, "smalle(?:st|r)", "[最更]小|小一?[点些]"),
    ("length", 1, "(?:short|fast|quick)e(?:st|r)", "[最更][短快]"),
    ("length", -1, "longest", "最[长久]"),
    ("distance", 1, "(?:near|clos)e(?:st|r)(?! to)", "[最更]近"),
    ("rating", -1, "(?:best|top|highest)[ -]rated|(?<=the )best", "评[分价]最[高好]|最好的"),
    ("time", 1, "earlie(?:st|r)(?! than)|(?<=the )early", "[最更较]早|早一?[点些]|(?<!太)早(?=的|那)"),
    ("time", 1, "soone(?:st|r)|asap|as (?:soon|early) as (?:possible|you can)", "尽[早快]|越[早快]越好"),
    ("time", 1, "(?:first|next) (?:available|free)|next one|olde(?:st|r)|nearest|fastest", "最[快老旧]"),
    ("time", -1, f"latest|(?:^|{_OF_AN_ITEM})later(?! than)", "[最更较][晚迟]|[晚迟]一?[点些]"),
    ("time", -1, "(?<=the )late|as late as (?:possible|you can)", "(?<!太)晚(?=的|那)|越晚越好"),
    ("time", -1, "most recent|newe(?:st|r)", "最新"),
    ("time", 0, "closest(?! to)", "最近"),
]
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day)?\b|周([一二三四五六])")
_OF_AGE = re.compile("old|new|earl|late|recent|[老旧新早晚近]")
_YEAR = re.compile(r"(?<![\da-zA-Z$£€¥.])(?:1[4-9]|20)\d\d(?![\d元])")
_LONGEST_BARE = 60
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
    if not (reply := _BARE_NUMBERS.fullmatch(text) if len(text) <= _LONGEST_BARE else None):
        return []
    matches = list(re.compile(rf"{ENGLISH_SMALL}|{CHINESE_SMALL}|\d+").finditer(text, *reply.span("numbers")))
    try:
        numbers = [small_number(match[0]) for match in matches]
    except ValueError:
        return []
    is_a_value = not offer.has_records and bool(offer.cells["number"])
    is_a_day = "号" in text and any(int(str(cell.key)[8:]) in numbers for cell in offer.cells["date"])
    if is_a_value or is_a_day or not all(1 <= number <= len(offer.listed) for number in numbers):
        return []
    return [Selector(*m.span(), "position", (n - 1,)) for m, n in zip(matches, numbers, strict=True)]


def _positions(text: str, offer: Offer) -> Iterator[Selector]:
    length = len(offer.listed)
    for way, form in _POSITIONS:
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
        if _ANY_TIME.search(match[0]) and not (offer.cells["date"] or offer.cells["time"]):
            continue
        end = match.start("noun") - 1 if match["noun"] else match.end()
        yield Selector(match.start(), end, "any", noun=match["noun"] or "")
    # Of a variable that takes one, “both” leaves the agent to ask which.
    yield from (Selector(each.start, each.end, "all") for each in every)


def _extremes(text: str, offer: Offer) -> Iterator[Selector]:
    for measure, sign, english, chinese in _EXTREMES:
        for match in re.finditer(any_of(english, chinese), text):
            is_time = measure == "time"
            measures = [_when(item) or None for item in offer.items] if is_time else _amounts(offer, measure)
            if is_time and not any(measures) and _OF_AGE.search(match[0]):
                measures = _years(offer)
            if not (known := sorted({each for each in measures if each is not None})):
                continue
            # The closest to today is the latest, if all the items are past.
            is_reversed = sign < 0 or (sign == 0 and "-" in known[-1] and known[-1] < offer.moment.now[:10])
            order = {each: rank for rank, each in enumerate(known[::-1] if is_reversed else known)}
            ranks = [order.get(each) for each in measures]
            yield Selector(*match.span(), "extreme", ranks=ranks, compares=bool(_COMPARES.search(match[0])))


def _when(item: Value) -> str:
    """An item's first day and first time, as text that sorts."""
    values = item.values() if isinstance(item, dict) else [item]
    keys = dict(reversed([pair for value in values if isinstance(value, str) for pair in keys_of(value)]))
    weekday = _WEEKDAY.search(str(keys.get("text", ""))) if "time" in keys else None
    day = keys.get("date") or (weekday_number(weekday[1] or weekday[2]) if weekday else "")
    return f"{day}{keys.get('time', '')}"


def _years(offer: Offer) -> list[Value]:
    """Each item's shown year, as the date on which it begins. A price of 1999 is none."""
    years: list[Value] = []
    for item in offer.items:
        fields = item.items() if isinstance(item, dict) else ()
        measured = [value for key, value in fields if re.search("|".join(_COLUMNS.values()), key.lower())]
        shown = shown_values(offer.program, offer.moment, offer.name, item)
        found = _YEAR.findall(" ".join(show(value) for value in shown if value not in measured))
        years.append(f"{found[-1]}-01-01" if found else None)
    return years if all(years) else []


def _amounts(offer: Offer, measure: str) -> list[Value]:
    """Each item's number in the column of that name, or else in the only column of numbers that is shown."""
    first = offer.items[0] if offer.items else None
    named = (
        [key for key in first if re.search(_COLUMNS[measure], key.lower())] if isinstance(first, dict) else []
    )
    for key in named:
        amounts = [_number_in(item.get(key)) if isinstance(item, dict) else None for item in offer.items]
        if any(amount is not None for amount in amounts):
            return amounts
    cells = offer.cells["number"]
    is_another_measure = isinstance(first, dict) and any(
        re.search("|".join(_COLUMNS.values()), key.lower())
        for key, value in first.items()
        if isinstance(value, Decimal)
    )
    if len({cell.column for cell in cells}) != 1 or is_another_measure or measure == "distance":
        return []
    by_place = {place: cell.key for cell in cells for place in cell.places}
    return [by_place.get(place) for place in range(len(offer.items))]


def _number_in(value: Value) -> Decimal | None:
    """Also that of a text such as “$1,200”."""
    if isinstance(value, str) and (digits := re.search(r"\d[\d,]*(?:\.\d+)?", value)):
        return Decimal(digits[0].replace(",", ""))
    return value if isinstance(value, Decimal) else None
