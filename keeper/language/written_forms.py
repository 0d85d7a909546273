"""Signs, dates and short forms as a reader would say them. The voice, the ears and the judge all use this."""

import re
from collections.abc import Callable, Iterator

from keeper.language.numbers import ORDINALS, number_word

_MONEY = {"£": ("pound", "pence"), "$": ("dollar", "cents"), "€": ("euro", "cents")}
_UNITS = {
    "p": "pence", "lb": "pound", "lbs": "pounds", "oz": "ounce", "ft": "foot", "kg": "kilo", "g": "gram",
    "cm": "centimetre", "mm": "millimetre", "ml": "millilitre", "km": "kilometre", "%": "percent",
}  # fmt: skip
_FRACTIONS = {
    "1/2": "half", "½": "half", "1/4": "quarter", "¼": "quarter", "1/3": "third", "2/3": "two thirds",
    "3/4": "three quarter", "¾": "three quarter",
}  # fmt: skip
_SHORT = {"Dr": "Doctor", "Prof": "Professor", "Mt": "Mount", "St": "Saint"}
_ROMAN = {"I": 1, "V": 5, "X": 10}
MONARCHS = "Henry|Edward|George|William|Charles|James|Richard|Elizabeth|Mary|Louis|Philip|John|Paul"
_NUMBERED = "War|Part|Chapter|Volume|Book|Act|Mark|Class|Type"


def aloud(text: str) -> str:
    return _FORM.sub(_spoken, text)


def written_forms(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each one starts and ends, and how it is said."""
    return ((found.start(), found.end(), _spoken(found)) for found in _FORM.finditer(text))


def _money(sign: str, whole: str, change: str | None, after: str | None) -> str:
    """ "A five pound note", but "five pounds in the jar"."""
    unit, small = _MONEY[sign]
    amount, rest = int(whole.replace(",", "")), int(change or 0)
    if not amount:
        return f"{number_word(rest)} {small}"
    describes = after and after not in ("in", "on", "under", "by", "behind", "inside", "is", "are", "and")
    words = [
        number_word(amount),
        unit + "s" * (amount != 1 and not describes),
        number_word(rest) * bool(rest),
    ]
    return " ".join(filter(None, words))


def _year(century: str, rest: str, plural: str | None) -> str:
    if plural:
        decade = "hundreds" if rest == "00" else number_word(int(rest)).removesuffix("y") + "ies"
        return f"{number_word(int(century))} {'tens' if rest == '10' else decade}"
    if century == "20" and rest < "10":
        return "two thousand" + f" and {number_word(int(rest))}" * (rest != "00")
    ending = "hundred" if rest == "00" else f"{'oh ' * (rest < '10')}{number_word(int(rest))}"
    return f"{number_word(int(century))} {ending}"


def _roman(name: str, numeral: str) -> str:
    values = [_ROMAN[letter] for letter in numeral]
    number = sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )
    is_a_monarch = re.fullmatch(MONARCHS, name) and 0 < number <= len(ORDINALS)
    return f"{name} the {ORDINALS[number - 1]}" if is_a_monarch else f"{name} {number_word(number)}"


_FRACTION = "|".join(_FRACTIONS)
_FORMS: dict[str, Callable[..., str]] = {
    r"([£$€])(\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(?:\.(\d\d))?(?!\d)(?= ([a-z]+)|)": _money,
    rf"(?<![\d/])(?:(\d{{1,2}}) ?)??({_FRACTION})(?![\d/])": lambda whole, part: (
        (f"{number_word(int(whole))} and {'a ' * (' ' not in _FRACTIONS[part])}" if whole else "")
        + _FRACTIONS[part]
    ),
    r"(?<![\w.-])(1[1-9]|20)(\d\d)('?s)?(?![\w-]|[.,]\d)": _year,
    rf"(?<![\w.])(\d{{1,4}}) ?({'|'.join(_UNITS)})(?!\w)": lambda number, unit: (
        f"{number_word(int(number))} {_UNITS[unit]}"
    ),
    r"(?:(?<=[Aa] )|(?<=he )|(?<=[a-z] )(?=No))[Nn]o\. ?(\d{1,3})\b": lambda number: (
        f"number {number_word(int(number))}"
    ),
    rf"\b({MONARCHS}|{_NUMBERED}|[A-Z][a-z]+(?= [IVX]{{2}})) "
    r"((?=[IVX])X{0,3}(?:IX|IV|V?I{0,3}))(?![\w'’])"
    r"(?<!\b(?:John|Paul|Mary|Mark|Part|Book|Type) I)": _roman,
    rf"\b({'|'.join(_SHORT)})\.?(?= [A-Z])": _SHORT.get,
    r"\b([A-Za-z]) ?& ?([A-Za-z])(?:['’]?(s))?\b": lambda one, other, plural: (
        f"{one} and {other}" + "'s" * bool(plural)
    ),
}
_FORM = re.compile("|".join(f"(?P<form{at}>{pattern})" for at, pattern in enumerate(_FORMS)))


def _spoken(found: re.Match[str]) -> str:
    pattern, say = list(_FORMS.items())[int((found.lastgroup or "").removeprefix("form"))]
    first = found.lastindex or 0
    return say(*found.groups()[first : first + re.compile(pattern).groups])
