"""Every released link keeps its numbers.

The record holds the JSON reports that version 1 of the link format gave for a seeded set of links,
to 10 digits, with long lists cut short. It leaves out verdicts that only the prior gave, which are
now "not settled yet". Reports may gain fields. Never record them afresh.
"""

import json
from pathlib import Path

import pytest

RECORD = Path(__file__).with_name("released_reports.jsonl").read_text(encoding="utf-8")


def differences(was, now, path=""):
    if isinstance(was, dict):
        return [d for key in was for d in differences(was[key], now[key], f"{path}.{key}")]
    if isinstance(was, list):
        assert len(now) == len(was) or len(now) > len(was) == 12, path
        return [d for old, new in zip(was, now, strict=False) for d in differences(old, new, path)]
    least = 1e-9 if "log" in path or "difference" in path else 1e-290
    expected = pytest.approx(was, rel=1e-6, abs=least) if isinstance(was, float) else was
    return [] if now == expected else [(path, was, now)]


@pytest.mark.parametrize("line", RECORD.splitlines(), ids=range(RECORD.count("\n")))
def test_a_released_link_gives_the_same_report(report, line):
    link, was = json.loads(line)
    assert differences(was, report(link, "--json")) == []
