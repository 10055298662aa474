"""A page in Streamlit, which carries its requests and replies, its address and its files."""

import json
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import streamlit as st

from bayes_explorer.charts.spec import chart_spec
from bayes_explorer.lessons import page_at
from bayes_explorer.live.exchange import answer
from bayes_explorer.live.request import Request
from bayes_explorer.model.paths import TITLES, split_path
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.model.upload import Upload

_BROWSER = Path(__file__).parent / "live" / "browser"
_MODULES = (
    "wire",
    "arcs",
    "layout",
    "chart",
    "sketch",
    "dom",
    "files",
    "session",
    "main",
)  # in order of need


@cache
def _source(*names: str) -> str:
    """A component takes one script, so join the modules and drop their imports of each other."""
    text = "\n".join((_BROWSER / name).read_text(encoding="utf-8") for name in names)
    return re.sub(r"^import .*$|^export (?!default)", "", text, flags=re.MULTILINE)


# Streamlit's own copy of Vega, so the app needs no second one and no internet.
(_VEGA,) = (Path(st.__file__).parent / "static/static/js").glob("loadVegaEmbed.*.js")
# Made on import, which other visitors' threads wait for: Altair's first use is not thread-safe.
_SETUP = json.dumps({"spec": chart_spec(), "vega": _VEGA.name, "paths": [*TITLES]}).encode()


def show(path: str) -> None:
    """Run the page at a path."""
    st.set_page_config(page_title=TITLES[path], page_icon="📈", layout="wide")
    # A component's code is sent with each of its updates. So the one that draws the page is
    # mounted once, and a tiny one carries the traffic.
    declare = partial(st.components.v2.component, isolate_styles=False)
    script = _source(*(f"{name}.js" for name in _MODULES))
    page = declare("bayes_page", js=script, css=_source("page.css"))
    page(key="page", data=_SETUP)
    _converse(path, declare("bayes_pipe", js=_source("pipe.js")))


@st.fragment
def _converse(path: str, pipe: Callable[..., object]) -> None:
    page = page_at(path)
    address = urlencode([(key, v) for key in st.query_params for v in st.query_params.get_all(key)])
    request = Request.parse(st.session_state.get("pipe", {}).get("request"))
    # The next reply can overtake the one that shows a new file, so repeat that until it is seen.
    files = st.session_state.get("files", 0)
    if not request or (request.wanted and request.files != files):
        request = Request(address)

    reply = answer(page, request, _root(), st.session_state.get("upload"))
    st.session_state["upload"] = reply.scenario.upload
    # Also where it seems unchanged: after Back, an earlier edit's address may still be on its way.
    if not (request.draft or request.wanted):
        st.query_params.from_dict(parse_qs(reply.link, keep_blank_values=True))
    pipe(key="pipe", data=reply.to_bytes(request.number, files), on_request_change=lambda: None)
    question = page.opened(reply.scenario)
    if question and question.name == "data":
        st.file_uploader("Upload a file", key="file", on_change=_read_file, args=(reply.scenario,))


def _root() -> str:
    """The site's address as the visitor sees it, behind any proxy and under any sub-path."""
    url = urlsplit((st.context.url or "")[:500])
    if url.scheme not in ("http", "https"):
        return ""
    return f"{url.scheme}://{url.netloc}{split_path(url.path)[0]}"


def _read_file(scenario: Scenario) -> None:
    """Runs once for each file, when it arrives."""
    if file := st.session_state["file"]:
        st.session_state["files"] = st.session_state.get("files", 0) + 1
        st.session_state["upload"] = Upload.of(file.name, file.getvalue(), scenario)
        st.query_params["reading"] = "yes"
