"""Numbers and amounts, in digits and in English and Chinese words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from designer.text.memo import memoised_list
from designer.text.normalize import HAN, any_of, has_han
from simulator.nlu.entities.currencies import CURRENCY_AFTER, CURRENCY_BEFORE, currencies_in
from simulator.nlu.entities.number_words import in_digits
from simulator.nlu.entities.span import Kind, Mention, claim

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_FIRST_NINE = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_SCALES = {"hundred": 100, "thousand": 1000, "k": 1000, "grand": 1000, "million": 10**6, "billion": 10**9}
_SCALES |= {"dozen": 12, "mil": 10**6, "bn": 10**9}
_HAN_DIGITS = "零〇幺一二两三四五六七八九壹贰叁肆伍陆柒捌玖"
_HAN_SCALES = "十百千万亿拾佰仟"

# Parts of the expressions for dates and times: a number under 100, and a day of the month.
ENGLISH_SMALL = (
    rf"(?:(?<![\d.])\d\d?(?!\d)"
    rf"|(?<![a-z])(?:(?:{_TENS})(?:[ -](?:{_UNITS}))?|{_TEENS}|{_UNITS})(?![a-z]))"
)
CHINESE_SMALL = r"(?:(?<!\d)\d\d?|[零〇一二两三四五六七八九十]{1,3})"
ORDINAL = (
    rf"(?:(?<!\d)\d\d?(?:st|nd|rd|th)|(?<![a-z])(?:(?:(?:twenty|thirty)[ -])?(?:{_FIRST_NINE})|tenth"
    r"|eleventh|twelfth|(?:thir|four|fif|six|seven|eigh|nine)teenth|twentieth|thirtieth))(?![a-z])"
)

_WORD = rf"(?:zero|{_TEENS}|{_TENS}|{_UNITS}|hundred|thousand|million|billion)(?![a-z])"
_IN_WORDS = re.compile(
    rf"(?<![a-z])(?:a (?=hundred|thousand|million))?{_WORD}"
    rf"(?:(?:[ -]| point |(?:(?<=hundred)|(?<=thousand)|(?<=million)),? (?:and )?){_WORD})*"
    r"(?: (?P<scale>grand|dozen))?(?P<half>[ -]and[ -]a[ -]half)?"
)
_IN_DIGITS = re.compile(
    r"(?:(?<![a-z\d.])(?<![a-z\d][-_/])|(?<=usd|eur|gbp|rmb|cny|jpy|hkd|cad|aud|chf|inr))"
    r"(?P<digits>(?P<continental>\d{1,3}(?:[. ]\d{3})+,\d\d?(?!\d)|\d{1,3}(?:\.\d{3}){2,}(?!\d)"
    rf"|(?<![\d{HAN}],)(?<![{HAN}])\d+,(?:\d\d(?![\d{HAN}]|,\d)|\d(?= ?(?:€|eur)))|(?<=[€$£])\d+,\d(?!\d)"
    r"|(?<=€)[1-9]\d{0,2}\.\d{3}(?!\d)|[1-9]\d{0,2}\.\d{3}(?= ?(?:€|eur)))"
    r"|(?<=[€$£¥])\d{1,3}(?: \d{3})+(?!\d)|\d{1,3}(?: \d{3})+(?= ?(?:€|eur|dollars))"
    r"|\d{1,3}(?: 000)+(?!\d)|\d{1,3}(?:,\d\d)*(?:[,']\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})(?![a-z])|(?P<short>[wm])(?![a-z\d/]))?(?P<half> and a half)?"
    r"(?!\d|st\b|nd\b|rd\b|th\b|[a-z]+\d)"
)
_IN_CHINESE = re.compile(
    rf"(?:(?<![a-z\d.])\d+(?:\.\d+)? ?(?=[{_HAN_SCALES}])|[{_HAN_DIGITS}十拾])"
    rf"(?:[{_HAN_DIGITS}{_HAN_SCALES}]|(?<=[{_HAN_SCALES}])\d+)*(?:点[{_HAN_DIGITS}]+[万亿]?)?(?:多[万亿])?"
)
_WORDS_FOR_NUMBERS = {  # not shown
    re.compile(any_of(english, chinese)): Decimal(value)
    for english, chinese, value in (
        ("half a dozen", "半打", "6"),
        ("half a million", "半百万", "500000"),
        ("a dozen", "一打", "12"),
        ("a couple (?:of )?hundred", "俩百", "200"),
        ("a couple (?:of )?(?:thousand|grand)", "俩千", "2000"),
        ("a grand(?! [a-z]{5})", "千把(?=[块元个人])", "1000"),
        ("a hundred-odd", f"(?<![\\d{_HAN_DIGITS}])(?:百八十|百把(?=[块元个人]))", "100"),
        ("not a single one", "一[个位次][也都]没有?", "0"),
        ("a couple(?: of)?|a pair of|both of us", "俩", "2"),
        ("a trio", "仨", "3"),
        ("^half(?! of)(?: an?)?", "(?<![个点一两])半(?=[个年天斤])", "0.5"),
        ("(?:just|only) (?:me|myself)|by myself|a single", "就我自己|只有我(?![们和一])", "1"),
    )
}
_NOT_A_COUNT = re.compile(
    any_of(
        r"one of|no one|one[ -]way|(?<!just )(?<!only )one(?= (?:in|that|which|near)\b)|(?<=star )one"
        r"|(?:this|that|which|another|other|any|the|the \w+|a \w+) one(?! (?:hundred|thousand|million))",
        rf"一[下些起直定般样共切会旦致点](?![{_HAN_DIGITS}])|[万统唯]一(?![千百十])|十分(?!钟)"
        rf"|千万(?=[别不要])"
        rf"|第[\d{_HAN_DIGITS}十]+|(?<=[这那哪另每])一|(?<=[问查看说等想试])一(?=[问查看说等想试])"
        r"|大陆|登陆|队伍|收拾|张三|李四|王五|赵六|三亚|四川|零[食件钱售]",
    )
)
_SMALL_CHANGE = re.compile(
    rf"(?:,? and)? (?P<cents>{ENGLISH_SMALL})(?: (?:cents?|pence)|(?=\W*$))"
    rf"|(?:(?P<tenths>[1-9一二两三四五六七八九])(?:[毛角]|(?=\W|$|[钱吧的])))?"
    r"(?:零?(?P<hundredths>[1-9一二两三四五六七八九])(?:分|(?=\W|$)))?"
)
_CENTS = re.compile(r" ?(?:cents?|pence)\b|p\b|(?P<tenths>[毛角])")
_MINUS = re.compile(r"(?:(?<![\w\x00])-|(?<=[\u3400-\u9fff])-|minus |negative |负|零下)$")
_NO_MEASURE_WORD = re.compile(
    rf"(?![个位人名口只张件间份台次天晚夜年月周岁块元毛角本杯瓶斤套辆箱层楼星吧就])[{HAN}]"
)
_ME_AND = re.compile(r"(?:\b(?:me|myself) (?:and|plus) (?:my )?|我(?:[和跟带]|加上?|还有))$")
_COMPANIONS = re.compile(r" (?:friends?|others?|colleagues?|mates?)\b|[个位]?(?:朋友|同事|同学)")
_PARTY = (
    r"(?: (?:adults?|grown-?ups?|kids?|child|children|bab(?:y|ies)|infants?)\b|[个位名]?(?:大人|成人|小孩"
    r"|孩子|儿童|老人))"
)
_MOST_DIGITS = 30


def small_number(text: str) -> int:
    """The value of a number or an ordinal matched by one of the parts above. Raises ValueError."""
    if has_han(text) or "〇" in text:
        return int(_chinese(text))
    return int(re.sub(r"st$|nd$|rd$|th$", "", in_digits(text)))


@memoised_list
def find_numbers(text: str) -> list[Mention]:
    """The numbers in folded text."""
    found: list[Mention] = []
    for words, value in _WORDS_FOR_NUMBERS.items():
        found += [Mention(*match.span(), "number", value, faint=True) for match in words.finditer(text)]
        text = claim(text, found)
    text = _NOT_A_COUNT.sub(lambda idiom: "#" * len(idiom[0]), text)
    for find in (_chinese_numbers, _digit_numbers, _word_numbers):
        more = list(find(text))
        found += more
        text = claim(text, more)
    return found


def with_sign_and_currency(numbers: list[Mention], text: str) -> list[Mention]:
    """The same numbers, grown to take in a sign, a currency and small change."""
    found: list[Mention] = []
    for number in sorted(numbers, key=lambda mention: mention.start):
        start, end, value = number.start, number.end, number.value
        if found and start < found[-1].end:
            continue
        before, after = (
            CURRENCY_BEFORE.search(text, max(0, start - 6), start),
            CURRENCY_AFTER.match(text, end),
        )
        cents = None if before or after else _CENTS.match(text, end)
        start = before.start() if before else start
        if after:
            end = after.end()
            if (change := _SMALL_CHANGE.match(text, end)) and change[0]:
                parts = ((change["cents"], 100), (change["tenths"], 10), (change["hundredths"], 100))
                value += sum(Decimal(small_number(part)) / share for part, share in parts if part)
                end = change.end()
        elif cents:
            end, value = cents.end(), value / (10 if cents["tenths"] else 100)
        elif _ME_AND.search(text, 0, start) and _COMPANIONS.match(text, end):
            value += 1
        elif text.startswith("个半", end):
            value += Decimal("0.5")
        if minus := _MINUS.search(text, max(0, start - 9), start):
            start, value = minus.start(), -value
        is_amount = bool(before or after or cents)
        named = currencies_in(text[start:end]) if is_amount else frozenset()
        kind: Kind = "amount" if is_amount else "number"
        found.append(Mention(start, end, kind, value, faint=number.faint, currencies=named))
    return found


def as_one_party(mentions: list[Mention], text: str) -> list[Mention]:
    """Adds up the members of a party: “2 adults and 2 kids” becomes one mention of 4."""
    found: list[Mention] = []
    for mention in sorted(mentions, key=lambda each: each.start):
        last = found[-1] if found and found[-1].kind == mention.kind == "number" else None
        joint = re.compile(rf"{_PARTY},? ?(?:and |plus |[和加带])?").fullmatch
        if last and joint(text, last.end, mention.start) and re.compile(_PARTY).match(text, mention.end):
            found[-1] = replace(last, end=mention.end, value=last.value + mention.value, faint=False)
        else:
            found.append(mention)
    return found


def _chinese(text: str) -> Decimal:
    import cn2an  # Slow to import, and of no use to a conversation in English.

    try:
        return _plain(
            Decimal(str(cn2an.cn2an(text.replace("幺", "一").replace("多", "").replace(" ", ""), "smart")))
        )
    except (LookupError, ArithmeticError, TypeError) as error:
        raise ValueError(text) from error


def _chinese_numbers(text: str) -> Iterator[Mention]:
    for match in _IN_CHINESE.finditer(text):
        if len(match[0]) > _MOST_DIGITS:
            continue
        if match[0] in ("一两", "两三", "三四", "四五", "五六", "六七", "七八", "八九"):
            # “三四个” is three or four, not thirty-four.
            yield Mention(*match.span(), "number", _chinese(match[0][1]), faint=True)
            continue
        try:
            value = _chinese(match[0])
        except ValueError:
            continue
        # “一个” is as often “a” as “one”, and a lone numeral may be part of a name.
        in_a_word = len(match[0]) == 1 and _NO_MEASURE_WORD.match(text, match.end()) is not None
        yield Mention(*match.span(), "number", value, faint=match[0] == "一" or in_a_word)


def _digit_numbers(text: str) -> Iterator[Mention]:
    for match in _IN_DIGITS.finditer(text):
        if len(match["digits"]) <= _MOST_DIGITS:
            grouping = "[. ]" if match["continental"] else "[,' ]"
            digits = re.sub(grouping, "", match["digits"]).replace(",", ".")
            value = _scaled(Decimal(digits) * _short_scale(match), match)
            yield Mention(*match.span(), "number", value)


def _short_scale(match: re.Match[str]) -> int:
    """The multiplier of a suffix: “2w” is 两万 and “$2m” two million, but “60w bulb” and “2m” have none."""
    if match["short"] == "w" and not re.search("[a-z]{2}", match.string):
        return 10**4
    is_priced = CURRENCY_BEFORE.search(match.string, 0, match.start())
    return 10**6 if match["short"] == "m" and is_priced else 1


def _word_numbers(text: str) -> Iterator[Mention]:
    for match in _IN_WORDS.finditer(text):
        spoken = re.sub(r" (?:grand|dozen)|.and.a.half|,", "", re.sub("^a ", "one ", match[0]))
        parts = re.findall(r"\d+(?:\.\d+)?", in_digits(spoken))
        # “two fifty” and “four one one” are read out in groups of digits.
        digits = "".join(parts)
        if parts and digits.count(".") < 2 and len(digits) <= _MOST_DIGITS:
            yield Mention(*match.span(), "number", _scaled(Decimal(digits), match))


def _scaled(value: Decimal, match: re.Match[str]) -> Decimal:
    return _plain(value * _SCALES.get(match["scale"], 1) + (Decimal("0.5") if match["half"] else 0))


def _plain(value: Decimal) -> Decimal:
    return Decimal(int(value)) if value == value.to_integral_value() else value
