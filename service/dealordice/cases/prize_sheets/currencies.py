"""The signs, codes and names that mark an amount, and what a locale adds to them."""

import re

_CODES = (
    "AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS INR ISK JPY KES KRW "
    "LKR MAD MXN MYR NGN NOK NPR NZD PEN PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR"
)
_USUAL = (
    "$=USD A$=AUD C$=CAD NT$=TWD R$=BRL S$=SGD £=GBP €=EUR "
    "¥=JPY 円=JPY 元=CNY ₹=INR ₩=KRW ₪=ILS ₫=VND ₱=PHP ₺=TRY ₴=UAH ₦=NGN ฿=THB ₽=RUB zł=PLN Kč=CZK Ft=HUF "
    "RM=MYR Rp=IDR KSh=KES usd=USD eur=EUR gbp=GBP dollar=USD euro=EUR pound=GBP rupee=INR yen=JPY rand=ZAR"
)
_LOCAL = {  # Several countries share each of these. A code starts with its country's.
    ("$", "dollar"): "AUD CAD HKD NZD SGD TWD",
    ("$", "peso"): "ARS CLP COP MXN",
    ("Rs", "rupee"): "INR LKR NPR PKR",
    ("kr",): "DKK ISK NOK SEK",
    ("Fr", "franc"): "CHF",
    ("¥",): "CNY",
    ("R",): "ZAR",
}
_MEANINGS = {code: code for code in _CODES.split()} | dict(pair.split("=") for pair in _USUAL.split())
_MEANINGS |= {code[:2] + sign: code for code in _CODES.split() for sign in "$¥"} | {"swiss franc": "CHF"}
_WORDS = sorted({*_MEANINGS, *(sign for signs in _LOCAL for sign in signs)}, key=len, reverse=True)
_NAMES = "|".join(word for word in _WORDS if len(word) > 2 and word.islower())
_SIGNS = "|".join(re.escape(word) for word in _WORDS if not re.fullmatch(f"{_NAMES}|..[$¥]", word))
SIGN = rf"(?:(?i:(?:{_NAMES})s?(?! of\b))|(?:Rs|Fr|kr)\.|[A-Z]{{2}}[$¥]|{_SIGNS})"  # not "pounds of fudge"
LONE_SIGN = rf"(?<!\w){SIGN}(?!\w)"
_DECIMAL_COMMA = re.compile(
    r"(?!..-(ch|li|mx|us|pr|pe|gt|do|419))(af|bg|ca|cs|da|de|el|es|et|eu|fi|fr|gl|hr|hu|id|is|it|lt|lv|nb|nl"
    r"|nn|no|pl|pt|ro|ru|sk|sl|sr|sv|tr|uk|vi)\b|fr-ch|en-za"
)
_DECIMAL_POINT = re.compile(r"(ar|bn|cy|de|en|es|fil|ga|he|hi|it|ja|ko|ms|sw|ta|th|ur|zh)\b")


def currency_of(sign: str, locale: str) -> str | None:
    """None for a sign such as "kr", unless the locale's country says which it is."""
    sign = sign.lower().removesuffix("s") if re.fullmatch(rf"(?i)({_NAMES})s?", sign) else sign.rstrip(".")
    countries = locale.upper().split("-")[1:]
    local = (code for signs, codes in _LOCAL.items() if sign in signs for code in codes.split())
    return next((code for code in local if code[:2] in countries), _MEANINGS.get(sign))


def usual_decimal_mark(locale: str) -> str | None:
    return "," if _DECIMAL_COMMA.match(locale) else "." if _DECIMAL_POINT.match(locale) else None
