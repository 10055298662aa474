"""Data as people type it: sequences (`HTTH`, `1 0 1`) and spaced rows (`Ward A 3 120`)."""

import re
from collections import Counter
from itertools import chain, islice, takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import COMMENT, MISSING, are_paired, folded, is_familiar, is_number, meaning
from .errors import MAX_ROWS, check_limit
from .table import Sheet

_GAPS = str.maketrans(dict.fromkeys("\t\xa0\ufe0f,;|[]'\"", " "))
_MARK = re.compile(r"[,;\t|]")
_ALPHABETS = "10 ht tf sf pf wl yn +- ✓✗ ✓✘ ✔✘ ✓✖ ✔✖ ✅❌".split()  # noqa: SIM905
_FIELD = re.compile(r'"[^"]*"|\S+')
# Two counts end the line. A comma in the name is fine, but not one that stands before a count.
_TYPED_ROW = re.compile(r"([^\t;|]*[^\t;|, ] +)?-?[0-9]([0-9.,]*[0-9])? +[0-9][0-9.,]*")
_OUT_OF = re.compile(r"(?<=[0-9])(?: (?:out )?of | ?/ ?)(?=[0-9][0-9.,]* *$)")


def _words(line: str) -> list[str]:
    return folded(line[:300]).translate(_GAPS).split()


def sequence_kind(lines: list[str]) -> str | None:
    """Whether these lines are a sequence whose "letters", or whose "words", are outcomes."""
    rows = list(map(_words, lines))
    if len(rows) == 1 and len(rows[0]) > 3 and all(map(is_number, rows[0])):
        return "letters" if _are_runs(rows) else "words"
    fits = [i for i, row in enumerate(rows[:20]) if _are_runs([row]) or _are_outcomes(row)]
    if not fits or any(_heads(line, lines[fits[0]]) for line in lines[: fits[0]]):
        return None
    body, below = rows[fits[0] : fits[-1] + 1], rows[fits[-1] + 1 : 20]
    first, rest = body[0], set(chain(*body[1:], *below))
    if any(len(row) > 1 and all(map(is_number, row[-2:])) for row in below):
        return None
    marks = [len(_MARK.findall(line)) for line in lines]
    if marks[fits[-1]] and marks[fits[-1] + 1 : 20].count(marks[fits[-1]]) > len(below) / 2:
        return None
    if _are_runs(body) and (_are_runs([first]) or len(first) == 1):
        return "letters"
    # Column names such as `y, n` are familiar outcomes too, but do not come again.
    has_names = rest and len(set(first)) == len(first) > 1 and rest.isdisjoint(first)
    # One line must be a list by itself, or "not ok" in a column would be two outcomes.
    has_list = any(len(row) > 1 and _are_outcomes(row) for row in body)
    return "words" if has_list and not has_names and _are_outcomes(list(chain(*body))) else None


def _heads(line: str, below: str) -> bool:
    """A header has a field for each of those below it; a title has not."""
    if marks := len(_MARK.findall(below)):
        return len(_MARK.findall(line)) >= max(marks - 1, 1)
    return len(line.split()) == len(below.split()) > 1


def _are_outcomes(words: list[str]) -> bool:
    """Mostly two familiar outcomes, or a few unfamiliar ones over and over."""
    values = Counter(value for value in map(meaning, words) if value not in MISSING)
    common = dict(values.most_common(2))
    is_pair = are_paired(*common) if len(common) == 2 else any(map(is_familiar, common))
    familiar = sum(common.values()) * is_pair
    has_counts = any(is_number(value) and value not in "012" for value in values)
    is_repeated = len(values) < min(4, values.total()) and not has_counts
    return 3 * familiar > 2 * values.total() or is_repeated


def _are_runs(rows: list[list[str]]) -> bool:
    """Whether each character is an outcome. A few strays are allowed, to be asked about."""
    words = list(chain(*rows))
    letters = "".join(words)
    if all(len(r) == 2 and r[1].isdigit() and not re.search(r"\b0\d", " ".join(r)) for r in rows):
        return False  # pairs of counts, as in `1 10`
    fits = any(4 * sum(map(letters.count, pair)) > 3 * len(letters) for pair in _ALPHABETS)
    return fits and "." not in letters and 2 * sum(len(word) > 1 for word in words) >= len(words)


def read_sequence(content: bytes, kind: str) -> Sheet:
    """One outcome to a cell. Comments, and prose above or below, stay whole as remarks."""
    check_limit(max(content.count(b"\n"), content.count(b"\r")), MAX_ROWS, "rows")
    lines = re.split(r"\r\n?|\n", content.decode(errors="replace"))
    remarks = {place: lines[place] for place in _remarks(lines, kind)}
    text = "\n".join("#" if i in remarks else line for i, line in enumerate(lines)).translate(_GAPS)
    if kind == "letters":
        check_limit(len(text) - text.count(" ") - len(lines) + 1, MAX_ROWS, "outcomes")
        text = text.translate({ord(letter): f"{letter} " for letter in set(text) - {"\n"}})
    split = pc.ascii_split_whitespace(pc.split_pattern(pa.array([text]), "\n").flatten())
    filled = pc.not_equal(split.flatten(), "")
    check_limit(filled.true_count, MAX_ROWS, "outcomes")
    places = np.asarray(split.value_parent_indices().filter(filled), np.int32)
    texts = pa.array(remarks.values(), pa.string())
    cells = pc.replace_with_mask(split.flatten().filter(filled), np.isin(places, [*remarks]), texts)
    rows = [place + 1 for place in remarks]
    return Sheet([pa.chunked_array([cells])], places + 1, separator=kind, remarks=rows)


def _remarks(lines: list[str], kind: str) -> list[int]:
    def parts(place: int) -> list[str]:
        words = _words(lines[place])
        return list("".join(words)) if kind == "letters" else words

    comments = {place for place, line in enumerate(lines) if COMMENT.match(line)}
    filled = [place for place, line in enumerate(lines) if line.strip() and place not in comments]
    lists = [p for p in filled[:20] if _are_runs([w := _words(lines[p])]) or _are_outcomes(w)]
    known = set(chain(*map(parts, lists or filled[:20])))

    def is_prose(place: int) -> bool:
        strange = [
            not (p in known or is_number(p) or (p[1:] and is_familiar(p))) for p in parts(place)
        ]
        return 3 * sum(strange) > len(strange)

    ends = (takewhile(is_prose, islice(end, 20)) for end in (filled, reversed(filled)))
    return sorted(comments.union(*ends))


def spaced_width(lines: list[str]) -> int | None:
    """The number of fields in a row, or None if spaces do not part fields in these lines."""
    lines = [_OUT_OF.sub(" ", line[:300].strip()) for line in lines]
    rows = list(map(_FIELD.findall, lines))
    if not rows or "\t" in lines[len(lines) // 2]:
        return None
    width, uses = Counter(map(len, reversed(rows))).most_common(1)[0]
    body = [row for row in rows if len(row) == width]
    is_even = width > 1 and 4 * uses >= 3 * (len(rows) - 1) and _holds_data(body[-1])
    is_even = is_even and not any(_MARK.search(c) for row in body for c in row if c[0] != '"')
    if is_even and (lines[-1].startswith('"') or not any(map(is_number, body[0]))):
        return width
    typed = list(filter(None, map(_TYPED_ROW.fullmatch, lines)))
    if 2 * len(typed) >= len(rows):
        return 3 if any(row[1] for row in typed) else 2
    return width if is_even and all(map(_holds_data, body)) and uses > len(rows) - uses else None


def _holds_data(row: list[str]) -> bool:
    """Tells `7 yes` and `Ann yes` from one outcome of two words, such as `not sure`."""
    return any(map(is_number, row)) or meaning(row[-1]) in ("0", "1") or row[0][0] == '"'


def with_tabs(content: bytes, width: int | None) -> bytes:
    """Split from the right, so that the first field, a name, may have spaces in it."""
    check_limit(max(content.count(b"\n"), content.count(b"\r")), MAX_ROWS, "rows")

    def parted(line: bytes) -> str:
        fields = _FIELD.findall(_OUT_OF.sub(" ", line.decode(errors="replace")))
        name = max(len(fields) - (width or len(fields)), 0) + 1
        return "\t".join([" ".join(fields[:name]), *fields[name:]])

    return "\n".join(map(parted, content.splitlines())).encode()
