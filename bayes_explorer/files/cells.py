"""What the text of a cell, or the name of a column, means."""

import re
import unicodedata

from bayes_explorer.display.words import FAULT

MISSING = ("", "n/a")
COMMENT = re.compile(r"#(?![,;\t|]|N/A|$)|```|sep=")  # also a chat's code fence, and Excel's hint
# Opposite outcomes, with the one that people count first.
_PAIRS = f"""
    1|yes|true/0|no|false  h|heads?/t|tails?  t/f  s/f  p/f  w/l  [+]/-  [✓✔✅]/[✗✘✖❌]
    succe(ss|sses|ssful|eded)/fail(s|ed|ures?)?|unsuccessful  {FAULT}/pass(es|ed)?|ok|good|accepted
    wins?|won/loss(es)?|los[et]  hits?|ma[dk]es?/miss(es|ed)?  positives?/negatives?
    correct|right/incorrect|wrong  deaths?|died|dead/surviv(ors?|ed)|alive  admitted/rejected
    for/against  agree/disagree  present/absent  ja|oui|sí|si/nein|nee|non|0
"""
_OPPOSITES = [[re.compile(side) for side in pair.split("/")] for pair in _PAIRS.split()]
_FILLERS = {"num", "number", "of", "count", "total"}
_NEGATIONS = {"not", "non", "no", "did", "didn", "t", "without"}
_SYNONYMS = {
    **dict.fromkeys(["true", "yes", "y"], "1"),
    **dict.fromkeys(["false", "no", "n"], "0"),
    **dict.fromkeys(["na", "n.a", "#n/a", "<na>", "nan", "null"], "n/a"),
}
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\ufe0f\ufeff"))
_NUMBER = re.compile(r"[-+−]?[.,]?[0-9][0-9.,'’ ]*(e[-+]?[0-9]+)?%?")
_ZERO_DECIMALS = re.compile(r"(-?[0-9]+)\.0+|([01]),0+")


def tidy(text: str) -> str:
    """The text without stray spaces, or the quotes that a stray space kept from the parser."""
    text = " ".join(text.translate(_INVISIBLE).split())
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] == '"' else text


def folded(text: str) -> str:
    """The form in which names are compared."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def meaning(text: str) -> str:
    """The form in which outcomes are compared: TRUE, yes, 1 and 1.0 all give "1"."""
    text = folded(text)
    text = text.removesuffix(".") or text
    if whole := _ZERO_DECIMALS.fullmatch(text):
        return whole[1] or whole[2]
    return _SYNONYMS.get(text, text)


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(folded(text)) is not None


def is_familiar(value: str) -> bool:
    return any(side.fullmatch(value) for pair in _OPPOSITES for side in pair)


def words(name: str) -> list[str]:
    spaced = folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200]))
    return re.findall(r"[^\W_]+|^[-+]$|[✓✔✅✗✘✖❌]", re.sub(r"\bno(\.| of\b)", " ", spaced))


def are_opposites(counted: str, other: str) -> bool:
    """Whether two values or names are an outcome and its opposite, in that order."""
    first, second = set(words(counted)) - _FILLERS, set(words(other)) - _FILLERS
    ours, theirs = first - second, second - first
    if not ours:
        return bool(first and theirs) and theirs <= _NEGATIONS and theirs != {"t"}
    if not len(ours) == len(theirs) == 1:
        return False
    a, b = ours.pop(), theirs.pop()
    return b in (f"un{a}", f"non{a}") or any(
        one.fullmatch(a) and two.fullmatch(b) for one, two in _OPPOSITES
    )


def are_paired(first: str, second: str) -> bool:
    return are_opposites(first, second) or are_opposites(second, first)
