"""Currencies, by sign, code and name. Amounts are never converted."""

import re

# One character is a currency only after a number: not in 欧洲 or 模块.
_COUNTED = r"(?<=[\d 一二两三四五六七八九十百千万亿佰仟拾多少几来把kw])"
# In order: a longer name comes before the name that it ends with. A sign may stand for several.
_NAMES = {  # not shown
    r"hk\$|hkd|(?:hk|hong kong) dollars?|港[币元]": "HKD",
    r"ca?\$|cad|canadian dollars?|加[元币]": "CAD",
    r"au?\$|aud|(?:australian|aussie) dollars?|澳[元币]": "AUD",
    r"sg?\$|sgd|singapore dollars?|新加坡[元币]|新币": "SGD",
    r"nt\$|twd|taiwan dollars?|新?台币": "TWD",
    r"nz\$|nzd|(?:nz|new zealand) dollars?": "NZD",
    r"r\$|brl|reais": "BRL",
    r"us\$|usd|(?:us|american) dollars?|美[元金刀]": "USD",
    rf"\$|dollars?|bucks?|{_COUNTED}刀": "USD HKD CAD AUD SGD TWD NZD",
    rf"€|euros?|eur|欧元|{_COUNTED}欧(?!洲)": "EUR",
    r"£|gbp|(?:british )?pounds?|quid|sterling|英?镑|英磅": "GBP",
    r"jpy|(?:japanese )?yen|日[元币圆]|円": "JPY",
    r"₩|krw|(?:korean |(?<=\d )|(?<=\d))won(?!')|韩[元币]": "KRW",
    r"₹|inr|rs|(?:indian )?rupees?|卢比": "INR",
    r"₽|rub|ro?ubles?|卢布": "RUB",
    r"฿|thb|(?:thai )?baht|泰铢": "THB",
    r"chf|(?:swiss )?francs?|(?:瑞士)?法郎": "CHF",
    r"mxn|(?:mexican )?pesos?|比索": "MXN",
    r"sek|nok|dkk|kr|kron[ae]r?|kronor|克朗": "SEK",
    r"aed|dirhams?|迪拉姆": "AED",
    r"myr|ringgit|马币|林吉特": "MYR",
    r"vnd|dong|越南盾": "VND",
    r"₺|lira|里拉": "TRY",
    r"pln|zloty": "PLN",
    r"zar|rand": "ZAR",
    r"ngn|naira": "NGN",
    r"idr|rupiah|印尼盾": "IDR",
    r"₿|btc|bitcoins?|个?比特币": "BTC",
    rf"rmb|cny|(?:chinese )?yuan|renminbi|人民币|(?<!单)元(?![旦宵素月])|{_COUNTED}(?:圆|块钱?)": "CNY",
    r"¥": "CNY JPY",
}
_NAME = rf"(?<![a-z])(?:{'|'.join(f'({name})' for name in _NAMES)})(?:(?<![a-z])|(?![a-z]))"
_ANY = re.compile(_NAME)
_CODES = [frozenset(codes.split()) for codes in _NAMES.values()]
# A name that is also an everyday word counts only after the number.
CURRENCY_BEFORE = re.compile(
    r"(?:(?:(?<![a-z])(?:hk|ca?|au?|sg?|nt|nz|us|r))?\$|[€£¥₩₹₽฿₺₿]|人民币|[美欧日港澳韩][元币金]|英镑"
    r"|(?<![a-z])(?:usd|eur|gbp|rmb|cny|jpy|hkd|cad|aud|sgd|nzd|chf|inr|krw|mxn|thb|aed|rs\.?)) ?$"
)
CURRENCY_AFTER = re.compile(rf" ?多?(?:(?:块钱?|元)(?=[美欧日港澳韩英加台][元币金镑]))?(?:in )?{_NAME}")


def currencies_in(text: str) -> frozenset[str]:
    """The currencies that folded text may be naming. “$50 CAD” is narrowed to one."""
    text = re.sub("(?:块钱?|元)(?=[美欧日港澳韩英加台][元币金镑])", "", text)
    named = [_CODES[(match.lastindex or 1) - 1] for match in _ANY.finditer(text)]
    if not named:
        return frozenset()
    return frozenset.intersection(*named) or frozenset.union(*named)


def is_foreign(said: frozenset[str], wanted: frozenset[str]) -> bool:
    """Whether an amount is in another currency than the one asked for, where dollars are US ones."""
    if len(said) == 1 and {"USD", "CAD", "HKD", "NZD"} <= wanted:
        wanted -= {"HKD", "CAD", "AUD", "SGD", "TWD", "NZD"}
    return bool(said and wanted) and said.isdisjoint(wanted)
