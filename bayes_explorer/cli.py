"""The `bayes-explorer` command: serve the app, or print a link's answers."""

import argparse
import contextlib
import io
import json
import sys
from pathlib import Path
from typing import NoReturn
from urllib.parse import parse_qs, urlsplit

from bayes_explorer.display.markup import as_text
from bayes_explorer.display.text import printable
from bayes_explorer.exports.report import report
from bayes_explorer.lessons import page_at
from bayes_explorer.model.paths import TITLES, split_path
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.layout import section
from bayes_explorer.views.scene import Scene

_FILE_OPTIONS = {
    "sheet": "a workbook's sheet, where more than one holds the column",
    "group": "the column that splits the rows into groups",
    "column": "the column of outcomes, or of success counts",
    "success": "the outcome that counts as a success",
    "failure": "the outcome that counts as a failure; other values are then left out",
    "trials": "the column of trial (or failure) counts, where each row holds counts",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "bayes-explorer", description="See how a prior and data make a posterior."
    )
    parser.add_argument("--port", type=int, default=8501)
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--host", default="localhost", help="the address to listen on (default: this computer only)"
    )
    where.add_argument(
        "--classroom",
        action="store_true",
        help="serve the local network, and print its address and QR code",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--base-path", default="", help="the sub-path that a proxy serves the app under"
    )
    reporting = parser.add_subparsers(dest="command").add_parser(
        "report", help="print a link's answers, without a server"
    )
    reporting.add_argument("link", help="a full address, or one that starts at the path")
    reporting.add_argument("--json", action="store_true")
    reporting.add_argument("--data", type=Path, metavar="FILE", help="take the counts from a file")
    for name, meaning in _FILE_OPTIONS.items():
        reporting.add_argument(f"--{name}", help=meaning)
    return parser


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    if options.command == "report":
        if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows pipe has no superscripts otherwise
            sys.stdout.reconfigure(encoding="utf-8")
        with contextlib.suppress(BrokenPipeError):  # as when piped into `head`
            print(_report(options), flush=True)
    else:
        from bayes_explorer.serving import serve

        serve(
            options.host, options.port, options.base_path, options.classroom, not options.no_browser
        )


def _fail(cause: str) -> NoReturn:
    print(f"bayes-explorer: {printable(cause, 1000)}", file=sys.stderr)
    sys.exit(2)


def _report(options: argparse.Namespace) -> str:
    try:
        address = urlsplit(options.link.strip())
    except ValueError as error:
        _fail(f"That is not a link: {error}.")
    folder, path = split_path(address.path)
    if folder and not path and not address.path.endswith("/"):
        _fail(
            f"There is no page “{folder}”. The pages are"
            f" {', '.join('/' + name for name in TITLES)}."
        )
    page = page_at(path)
    scenario, notices = page.read(address.query)
    if notices:
        _fail(" ".join(notices))
    from_file: dict[str, object] = {}
    if options.data:
        asked_for = {"better": scenario.better} if "better" in parse_qs(address.query) else {}
        scenario, from_file = _with_file(scenario, options)
        scenario = scenario.but(**asked_for)  # a file's words only suggest a direction
    elif any(getattr(options, name) is not None for name in _FILE_OPTIONS):
        _fail("Options that choose from a file need --data FILE.")
    scenario = scenario.but(quiz="no")
    scene = Scene(scenario, page, scenario)
    if options.json:
        return json.dumps(report(scene) | from_file, indent=2, allow_nan=False)
    asked = [
        q
        for q in page.offered(scenario).values()
        if q.in_report or q.name == scenario.question != "share"
    ]
    parts = [*page.screen(scene), *(section(scene, question) for question in asked)]
    notes = ""
    if from_file:
        notes = f"Missing: {from_file['missing']}. Left out: {from_file['other'] or 'nothing'}.\n\n"
    if from_file.get("rates_differ") and not (scenario.apart or scenario.data_b):
        notes += "The rows differ more than chance allows. See /your_data for each one's rate.\n\n"
    return (notes + "".join(map(as_text, parts)) + page.credit).strip()


def _with_file(
    scenario: Scenario, options: argparse.Namespace
) -> tuple[Scenario, dict[str, object]]:
    from bayes_explorer.data import MAX_BYTES, Choice, DataError, count, read
    from bayes_explorer.model.upload import Counted

    try:
        with options.data.open("rb") as file:
            source = read(file.read(MAX_BYTES + 1))
        choice = Choice(**{name: getattr(options, name) for name in _FILE_OPTIONS})
        tally = count(source, choice)
        counted = Counted(tally, choice)
        notes = {"missing": tally.missing, "other": tally.other, "rates_differ": counted.differ}
        return counted.into(scenario), notes
    except OSError as error:
        _fail(f"Cannot read {options.data}: {error.strerror}.")
    except DataError as error:
        _fail(f"{error} (See --{error.setting}.)" if error.setting else str(error))
