"""Lifelike values for a typing customer to give where the design has no example. All are fictional."""

import re
from datetime import date
from decimal import Decimal

from designer.model import Design, Variable
from designer.model.pattern_example import matching
from designer.model.value_checks import value_error
from designer.text.normalize import name_as_words
from designer.values import Value, to_json
from simulator.nlu.entities.free_text.fields import text_field
from simulator.runner.mock_values import mock_values

_MOST_DRAWN = 6

# Each has two helpings of `_MOST_DRAWN` where a design often asks twice, as for an origin and a destination.
_TEXTS = {  # not shown
    "person": {
        "en": "Maria Lopez|James Carter|Priya Nair|Tom Becker|Aisha Khan|Daniel Wu|Emma Walsh|Omar Haddad"
        "|Lucy Chen|Peter Novak|Grace Okafor|Ben Foster",
        "zh": "王芳|李建国|张晓明|陈静|刘洋|赵雪梅|周涛|黄丽娟|吴磊|孙悦|徐志强|何敏",
    },
    "city": {
        "en": "Chicago|Leeds|San Diego|Toronto|Dublin|Austin|Boston|Manchester|New Orleans|Sydney"
        "|Denver|Glasgow",
        "zh": "杭州|成都|西安|青岛|长沙|哈尔滨|南京|深圳|武汉|厦门|昆明|天津",
    },
    "place": {
        "en": "Central Station|Riverside|Old Town|City Hall|Hillcrest|Market Square|Union Square|Eastgate"
        "|Lakeview|Victoria Park|North Campus|Harbour Point",
        "zh": "火车东站|人民广场|高新区|市图书馆|大学城|滨江公园|客运中心|老城区"
        "|体育馆|会展中心|开发区|中山公园",
    },
    "address": {
        "en": "14 Maple Street, Springfield|220 Harbour Road|7 Mill Lane, Ashford|58 Oak Avenue, Apt 3"
        "|901 Pine Street, Fairview|33 Station Road|6 Church Close, Milton|480 Lake Drive"
        "|19 Elm Road, Clifton|72 King Street|305 Cedar Avenue, Salem|11 Park Lane",
        "zh": "杭州市文华路18号|朝阳区青年路6号院2号楼|建设大道220号|成都市锦华街45号3单元"
        "|解放路101号|南山区科苑路9号|南京市长江路72号|幸福小区5栋302|和平街33号"
        "|武汉市珞狮路210号|新华东路8号|浦东新区芳华路56号",
    },
    "title": {
        "en": "Blue Harbor|The Golden Lantern|Northwind|Silver Oak|Maple House|Bright Star",
        "zh": "蓝海|金色年华|北辰|银杏苑|春和景明|启明星",
    },
    "account": {
        "en": "It stopped working after two days|I was charged twice for the same thing|My plans have changed"
        "|It arrived late and the box was damaged|It is not what I was told to expect"
        "|I have been waiting for over a week with no news",
        "zh": "用了两天就坏了|同一笔钱扣了我两次|我的计划有变|送晚了，包装也破了"
        "|跟之前说的不一样|等了一个多星期都没有消息",
    },
    "thing": {
        "en": "desk lamp|running shoes|coffee maker|winter jacket|headphones|office chair",
        "zh": "台灯|跑鞋|咖啡机|羽绒服|耳机|办公椅",
    },
    "food": {"en": "Italian|Thai|sushi|Mexican|pizza|Indian", "zh": "川菜|火锅|日料|粤菜|烧烤|披萨"},
    "colour": {"en": "blue|black|dark green|red|white|grey", "zh": "蓝色|黑色|深绿色|红色|白色|灰色"},
    "email": dict.fromkeys(
        ("en", "zh"),
        "maria.lopez@example.com|jcarter82@example.org|priya@example.net|tom.b@example.com"
        "|akhan@example.org|dwu2020@example.com",
    ),
    "phone": {
        "en": "202-555-0143|07700 900481|4155550172|(312) 555-0118|07700900256|646 555 0195",
        "zh": "13800138026|13900139157|15000150483|18600186392|13700137741|17700177605",
    },
    "code": dict.fromkeys(("en", "zh"), "A48213|730594|KX2071|5581046|B90367|264819"),
}
# What a variable's name says that it is, beyond the kinds that the understanding tells apart.
_SUBJECTS = {  # not shown
    "email": r"e ?-?mail|邮箱",
    "phone": r"phone|mobile|电话|手机",
    "food": r"cuisine|food|dish|菜",
    "colour": r"colou?r|颜色",
}
_OF_BIRTH = re.compile(r"birth|\bborn\b|\bdob\b|出生|生日")  # not shown
_OF_AGE = re.compile(r"\bage\b|年龄")  # not shown
_OF_THE_PAST = re.compile(  # not shown
    r"purchase|bought|order|receiv|happen|incident|accident|transaction|购买|下单|收到|发生|事故|交易"
)
_OF_AN_END = re.compile(r"\b(end|until|return|check ?-?out)|结束|返程|退房|离店")  # not shown
_DIGITS = ("4827193605", "7350618294", "9162847530", "2693504871", "5748029163", "3081769425")


def plain_facts(design: Design, name: str) -> tuple[list[Value], int]:
    """As `made_up_facts`, for meanings, where one value keeps the situations few enough for exact odds."""
    return list(mock_values(design, design.variables[name])), 1


def made_up_facts(design: Design, name: str) -> tuple[list[Value], int]:
    """Valid values, and how many of the first are drawn from. The others serve as second thoughts."""
    variable = design.variables[name]
    plain = list(mock_values(design, variable))
    if variable.source or variable.type in ("boolean", "record"):
        return plain, 1
    examples = plain[: sum(not value_error(variable, _as_held(variable, each)) for each in variable.examples)]
    lifelike = [_as_held(variable, each) for each in variable.options or _lifelike(design, name)]
    valid = [each for each in lifelike if not value_error(variable, each)]
    values = list({to_json(each): each for each in (*examples, *valid)}.values())
    if not valid:
        return plain, 1
    # A design often works only for its first example, such as the one order that a mock tool knows.
    return values, 1 if examples else len(values) if variable.options else _MOST_DRAWN


def _as_held(variable: Variable, value: Value) -> Value:
    return [value] if variable.type == "list" and not isinstance(value, list) else value


def _lifelike(design: Design, name: str) -> list[Value]:
    variable = design.variables[name]
    title = f"{variable.label} {name_as_words(name)}".lower()
    times = ["10:00", "14:30", "09:15", "16:00", "11:30", "15:00"]
    if _OF_AN_END.search(title):
        times = ["17:00", "16:30", "18:00", "17:30", "19:00", "17:15"]
    match variable.type:
        case "date":
            return [*_dates(design, title)]
        case "time":
            return [*times]
        case "datetime":
            return [f"{day}T{time}:00" for day, time in zip(_dates(design, title), times, strict=True)]
        case "number" | "money" if not variable.pattern:
            return [*_numbers(variable, title)]
    texts = [each for each in _texts(design, name) if not value_error(variable, _as_held(variable, each))]
    if texts or not variable.pattern:
        return [*texts]
    codes = [matching(variable.pattern, digits) for digits in _DIGITS]
    return [Decimal(each) if variable.type != "text" and each.isdecimal() else each for each in codes]


def _dates(design: Design, title: str) -> list[str]:
    if _OF_BIRTH.search(title):
        days = [-13_210, -9_475, -17_842, -11_038, -21_517, -15_366]
    elif _OF_AN_END.search(title):
        days = [10, 11, 14, 15, 16, 17]
    else:
        days = [-2, -5, -1, -9, -3, -12] if _OF_THE_PAST.search(title) else [1, 3, 2, 7, 4, 8]
    today = date.fromisoformat(design.settings.today).toordinal()
    return [date.fromordinal(min(max(today + each, 1), date.max.toordinal())).isoformat() for each in days]


def _numbers(variable: Variable, title: str) -> list[Decimal]:
    usual = "2 4 1 3 6 5" if variable.type == "number" else "40 25 120 59.9 15 200"
    numbers = [Decimal(each) for each in ("34 27 45 61 22 52" if _OF_AGE.search(title) else usual).split()]
    low, high = (each if isinstance(each, Decimal) else None for each in (variable.min, variable.max))
    valid = [each for each in numbers if not value_error(variable, each)]
    if len(valid) > 1:
        return valid
    if low is not None and high is not None:
        return [low + ((high - low) * tenths / 10).to_integral_value() for tenths in (3, 5, 1, 7, 2, 9)]
    return [low + each for each in numbers] if low is not None else [(high or 0) - each for each in numbers]


def _texts(design: Design, name: str) -> list[str]:
    kind = _kind_of(design, name)
    pool = _TEXTS[kind][design.language].split("|")
    alike = [each for each in design.variables if each in design.collected and _kind_of(design, each) == kind]
    first = alike.index(name) * _MOST_DRAWN % len(pool) if name in alike else 0
    return pool[first:] + pool[:first]


def _kind_of(design: Design, name: str) -> str:
    variable = design.variables[name]
    if variable.type not in ("text", "list") and not variable.pattern:
        return ""
    kind, title = text_field(design, name).kind, f"{variable.label} {name_as_words(name)}".lower()
    subjects = (each for each, words in _SUBJECTS.items() if re.search(words, title))
    is_open = kind in ("code", "thing", "address")
    return next(subjects if is_open else iter(()), "code" if variable.pattern else kind)
