"""The `bayes-explorer` command: serve the app, or print a link's answers."""

import argparse
import contextlib
import io
import json
import sys
from typing import NoReturn
from urllib.parse import parse_qs, urlsplit

from bayes_explorer.display.markup import as_text
from bayes_explorer.display.text import printable
from bayes_explorer.exports.report import for_json
from bayes_explorer.lessons import page_at
from bayes_explorer.link.paths import TITLES, split_path
from bayes_explorer.page.layout import screen, section
from bayes_explorer.page.scenario import QUESTION
from bayes_explorer.uploads.options import CHOICES, add_options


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
    add_options(reporting)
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
    print(f"bayes-explorer: {printable(cause, 2000)}", file=sys.stderr)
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
    s, notices = page.read(address.query)
    if notices:
        _fail(" ".join(notices))
    fields, notes = dict[str, object](), ""
    if options.data:
        from bayes_explorer.uploads.command import with_file  # the readers are slow to import

        try:
            s, fields, notes = with_file(s, options, parse_qs(address.query))
        except ValueError as refusal:
            _fail(str(refusal))
    elif any(getattr(options, name) is not None for name in (*CHOICES, "guess", "separator")):
        _fail("Options that choose from a file need --data FILE.")
    if options.json:
        return json.dumps(for_json(s.problem.report(s)) | fields, indent=2, allow_nan=False)
    asked = [
        q for q in page.suitable(s).values() if q.in_report or q.name == s[QUESTION] != "share"
    ]
    parts = [screen(s, page.screen), *(section(s, question) for question in asked)]
    return (notes + "".join(map(as_text, parts)) + page.credit * s.told).strip()
