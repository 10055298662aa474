"""A page in Streamlit, which carries its requests and replies, its address and its files."""

import json
from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qs, urlencode, urlsplit

import streamlit as st

from bayes_explorer.charts.spec import chart_spec
from bayes_explorer.lessons import page_at
from bayes_explorer.link.paths import TITLES, split_path
from bayes_explorer.live import bundle
from bayes_explorer.live.exchange import answer
from bayes_explorer.live.request import Request
from bayes_explorer.page.scenario import Scenario

# Made on import, which other visitors' threads wait for: Altair's first use is not thread-safe.
_SETUP = json.dumps({"spec": chart_spec(), "vega": bundle.vega_file(), "paths": [*TITLES]}).encode()


def show(path: str) -> None:
    """Run the page at a path."""
    st.set_page_config(page_title=TITLES[path], page_icon="📈", layout="wide")
    # A component's code is sent with each of its updates. So the one that draws the page is
    # mounted once, and a tiny one carries the traffic.
    declare = partial(st.components.v2.component, isolate_styles=False)
    page = declare("bayes_page", js=bundle.script(), css=bundle.style())
    page(key="page", data=_SETUP)
    _converse(path, declare("bayes_pipe", js=bundle.source("pipe.js")))


@st.fragment
def _converse(path: str, pipe: Callable[..., object]) -> None:
    page = page_at(path)
    address = urlencode([(key, v) for key in st.query_params for v in st.query_params.get_all(key)])
    request = Request.parse(st.session_state.get("pipe", {}).get("request"))
    # The next reply can overtake the one that shows a new file, so repeat that until it is seen.
    files = st.session_state.get("files", 0)
    if not request or (request.wanted and request.files != files):
        request = Request(address)

    upload = _upload(path)
    reply = answer(page, request, _root(), upload)
    if reply.scenario.visit.upload is not upload:
        st.session_state["uploads"][path] = reply.scenario.visit.upload
    # Also where it seems unchanged: after Back, an earlier edit's address may still be on its way.
    if not (request.draft or request.wanted):
        st.query_params.from_dict(parse_qs(reply.link, keep_blank_values=True))
    pipe(key="pipe", data=reply.to_bytes(request.number, files), on_request_change=lambda: None)
    question = page.opened(reply.scenario)
    if question and question.name == "data":
        st.file_uploader("Upload a file", key="file", on_change=_read_file, args=(reply.scenario,))


def _upload(path: str) -> object:
    """A page keeps its own file. Until it has one, it is offered another page's."""
    uploads: dict[str, object] = st.session_state.setdefault("uploads", {})
    return uploads.get(path, next(filter(None, reversed(uploads.values())), None))


def _root() -> str:
    """The site's address as the visitor sees it, behind any proxy and under any sub-path."""
    url = urlsplit((st.context.url or "")[:500])
    if url.scheme not in ("http", "https"):
        return ""
    return f"{url.scheme}://{url.netloc}{split_path(url.path)[0]}"


def _read_file(scenario: Scenario) -> None:
    """Runs once for each file, when it arrives."""
    from bayes_explorer.uploads.upload import Upload  # slow to import, and few pages need it

    if file := st.session_state["file"]:
        st.session_state["files"] = st.session_state.get("files", 0) + 1
        upload = Upload.of(file.name, file.getvalue(), scenario)
        st.session_state["uploads"][scenario.story.path] = upload
        st.query_params["reading"] = "yes"
