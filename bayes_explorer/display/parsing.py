"""Numbers as people write them, in a box or in a file, and as the pages print them."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

_PLAIN = re.compile(r"[-+]?([0-9]{1,40}([.,][0-9]{0,340})?|[.,][0-9]{1,340})(e[-+]?[0-9]{1,3})?")
_GROUPED = re.compile(
    r"(?P<whole>[-+]?[1-9][0-9]{0,2}(?P<mark>[,.'’ ])[0-9]{3}((?P=mark)[0-9]{3}){0,12})"
    r"((?!(?P=mark))[.,](?P<decimals>[0-9]{0,340}))?"
)
_ONE_POINT = re.compile(r"[-+]?[1-9][0-9]{0,2}\.[0-9]{3}")  # 2.400 is 2400 in much of Europe
_POWER = re.compile(r" ?[×x*] ?10\^")
_UNIT = re.compile(r"(.*?) ?(%|ppm)")
_SHARES = {"%": 100, "ppm": 10**6}


class Ambiguous(ValueError):
    """A number with two readings."""


class Written(NamedTuple):
    value: Decimal
    bare: bool  # it has no unit of its own, so a box's unit applies


def read_number(text: str, *, count: bool = False) -> Written:
    """0.25, 0,25, 12,000, 25%, 2,500 ppm, 1/4, 1 in 4 or 2.5 × 10⁻¹. A ValueError says why not.

    A `count` has no unit, and one such as 2.400 is refused, since it has two readings.
    """
    # Normalising turns superscripts, ½ and no-break spaces into their plain forms.
    text = re.sub("(?<=[0-9])(?=[⁻⁰¹²³⁴-⁹])", "^", text[:1000])
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    text = _POWER.sub("e", text.replace("−", "-").replace("⁄", "/"))
    if count:
        if _ONE_POINT.fullmatch(text):
            raise Ambiguous(f"could mean {text.replace('.', '')} or {float(text):g}")
        return Written(_decimal(text), bare=True)
    if unit := _UNIT.fullmatch(text):
        return Written(_decimal(unit[1]) / _SHARES[unit[2]], bare=False)
    match re.split(" ?/ ?| in ", text):
        case [top, bottom] if _decimal(bottom):
            return Written(_decimal(top) / _decimal(bottom), bare=False)
    return Written(_decimal(text), bare=True)


def _decimal(text: str) -> Decimal:
    if not _ONE_POINT.fullmatch(text) and (grouped := _GROUPED.fullmatch(text)):
        whole = grouped["whole"].replace(grouped["mark"], "")
        return Decimal(f"{whole}.{grouped['decimals'] or 0}")
    if not _PLAIN.fullmatch(text):
        raise ValueError("is not a number")
    return Decimal(text.replace(",", "."))
