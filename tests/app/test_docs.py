"""The manual's examples work, and it covers every key and prior."""

import re
import shlex
from pathlib import Path

import pytest

from bayes_explorer.lessons import page_at
from bayes_explorer.link.paths import TITLES
from bayes_explorer.posteriors.families import FAMILIES

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
TEXT = "\n".join(PAGES.values())
LINKS = re.findall(rf"/(?:{'|'.join(filter(None, TITLES))})\?[^\s`\")]+", TEXT)
COMMANDS = re.findall(r'^    bayes-explorer report ("\S+"(?: --json)?)$', TEXT, re.MULTILINE)


@pytest.mark.parametrize("arguments", [[link] for link in LINKS] + [*map(shlex.split, COMMANDS)])
def test_every_link_and_command_gives_a_report(report, arguments):
    assert report(*arguments)


def test_every_key_and_prior_is_described():
    manual = PAGES[ROOT / "docs/links.md"]
    names = [f"`{key}`" for path in TITLES for key in page_at(path).keys] + [
        f"`{f.form.split()[0]}`" for f in FAMILIES.values()
    ]
    assert [name for name in names if name not in manual] == []


def test_links_between_pages_lead_somewhere():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", text):
            assert (page.parent / target).exists(), (page.name, target)
