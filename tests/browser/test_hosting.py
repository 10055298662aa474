"""Two replicas under a sub-path, behind a real nginx with the config that we ship."""

import contextlib
import html
import io
import os
import shutil

import psutil
import pytest
import zxingcpp
from PIL import Image

from bayes_explorer.link.paths import TITLES
from tests.browser.driving import ROOT, free_port, running, serving
from tests.browser.programs import find

HOST = "stats.example.test"  # only this module's browser knows it, as a name for loopback
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {}
http {
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    include site.conf;
}
"""
UNFADED = """page => {
    const opacity = (e) => (e ? getComputedStyle(e).opacity * opacity(e.parentElement) : 1);
    return [...page.querySelectorAll("p, td, .chart")]
        .filter((e) => e.checkVisibility() && opacity(e) > 0.5)
        .map((e) => e.dataset.description ?? e.textContent);
}"""


class Campus:
    """nginx and its replicas. `mend` starts whichever of them is not running."""

    def __init__(self, folder, stack):
        self.folder, self.stack, self.program = folder, stack, find("nginx")
        self.log = stack.enter_context((folder / "log").open("w"))
        self.port, self.nginx = free_port(), None
        self.replicas = dict.fromkeys([free_port(), free_port()])
        config = (ROOT / "deploy" / "nginx.conf").read_text()
        changes = {"listen 80;": f"listen 127.0.0.1:{self.port};", "stats.example.edu": HOST}
        changes |= {f":{8501 + i};": f":{port};" for i, port in enumerate(self.replicas)}
        for shipped, here in changes.items():
            assert shipped in config
            config = config.replace(shipped, here)
        (folder / "site.conf").write_text(config)
        (folder / "nginx.conf").write_text(NGINX)

    def mend(self):
        env = os.environ | {"STREAMLIT_SERVER_COOKIE_SECRET": "the same on every replica"}
        for port, replica in self.replicas.items():
            if not replica or replica.poll() is not None:
                server = serving(port, "bayes", env=env, stderr=self.log)
                self.replicas[port] = self.stack.enter_context(server)
        if not self.nginx or self.nginx.poll() is not None:
            command = [self.program, "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"]
            self.nginx = self.stack.enter_context(running(command, self.port, "bayes"))

    def in_use(self):
        """The replicas that hold a visitor's WebSocket."""
        sockets = psutil.Process(self.nginx.pid).net_connections()
        ports = {s.raddr.port for s in sockets if s.status == "ESTABLISHED"}
        return [replica for port, replica in self.replicas.items() if port in ports]


def kill(process):
    process.kill()
    process.wait()


@pytest.fixture(scope="module")
def campus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campus")
    with contextlib.ExitStack() as stack:
        yield Campus(folder, stack)
    assert "Traceback" not in (folder / "log").read_text()


@pytest.fixture
def site(campus):
    campus.mend()
    return f"http://{HOST}:{campus.port}/bayes"


@pytest.fixture(scope="module")
def browser(browser):
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    own = browser.browser_type.launch(executable_path=shutil.which("chromium"), args=flags)
    yield own
    own.close()


def test_the_link_snippet_and_code_carry_the_public_address(visit, site):
    visitor = visit("").type("Heads", "7")
    visitor.page.get_by_role("link", name="Baseball").first.click()
    visitor.page.get_by_text("How good is this player?").wait_for()
    visitor.settle().type("Hits", "9").click("Share")
    link, snippet = (
        visitor.control("button", f"Copy the {what}", ".page").get_attribute("data-copy")
        for what in ("link", "embed snippet")
    )
    assert link.startswith(f"{site}/baseball?successes=9&")
    assert f'src="{link}&embed=true"' in html.unescape(snippet)
    code = visitor.page.get_by_label("QR code").screenshot()
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(code))).text == link
    assert "this computer only" not in visitor.text(".question")

    course = visit("")
    course.page.set_content(snippet)
    course.page.frame_locator("iframe").get_by_text("goes 9 for 9").wait_for()


def upload(visitor, heads):
    """A file above the megabyte that nginx allows by default."""
    rows = "outcome,note\n" + f"yes,{'x' * 99}\n" * heads + f"no,{'x' * 99}\n" * 12_000
    file = {"name": "flips.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    visitor.page.locator("input[type=file]").set_input_files(file)
    visitor.page.get_by_text(f"In all: {heads} “outcome”").wait_for()


def test_every_upload_reaches_the_visitor_s_replica(visit):
    visitor = visit("/your_data?question=data")
    for heads in range(2, 8):  # unstuck, each would have an even chance of missing it
        upload(visitor, heads)
    assert visitor.settle().click("Use these counts").query["successes"] == "7"


def test_the_longest_link_gets_through(visit):
    assert "heads 7 times" in visit(f"/euro?successes=7&utm_source={'x' * 19_000}").text()


def test_a_drag_outlives_its_replica(visit, campus):
    visitor = visit("/euro?failures=30&prior=beta_2_2").drag("Heads", 0.3, release=False)
    (replica,) = campus.in_use()
    kill(replica)
    track = visitor.slider("Heads").bounding_box()
    visitor.page.mouse.move(track["x"] + track["width"], track["y"] + 10, steps=5)
    visitor.release()
    assert (visitor.query["successes"], visitor.query["failures"]) == ("250", "30")
    assert f"{252 / 284:.6f}" in visitor.text(".screen table")
    assert visitor.type("Tails", "31").text() == visit(visitor.page.url, at="").text()


def test_uploads_work_on_the_replica_that_takes_over(visit, campus):
    visitor = visit("/your_data?question=data")
    (replica,) = campus.in_use()
    kill(replica)
    upload(visitor.click("Reset").click("Paste or upload data"), 5)


@pytest.mark.parametrize("link", ["/euro?question=fair", "/baseball?question=next", "/two_groups"])
def test_old_numbers_fade_until_a_lost_connection_is_back(visit, campus, link):
    visitor = visit(link)
    page = visitor.page.locator(".page")
    psutil.Process(campus.nginx.pid).suspend()  # as in a phone's sleep, nobody is told
    try:
        box = visitor.page.locator(".slider .box input").first
        box.fill("9")
        box.press("Enter")
        visitor.page.get_by_text("The faded numbers are out of date").wait_for()
        shown_as_current = page.evaluate(UNFADED)
    finally:
        kill(campus.nginx)
    campus.mend()
    assert visitor.settle().query["successes"] == "9"
    page.evaluate("e => Promise.all(e.getAnimations({subtree: true}).map(a => a.finished))")
    assert set(shown_as_current) < set(page.evaluate(UNFADED))
    assert visitor.text(".notices") == ""
    assert visitor.text() == visit(visitor.page.url, at="").text()


def test_no_request_leaves_the_app_s_address(visit, site):
    visitor, addresses = visit(""), []
    visitor.page.context.on("request", lambda request: addresses.append(request.url))
    visitor.page.on("websocket", lambda socket: addresses.append("http" + socket.url[2:]))
    for path in TITLES:
        visitor.open(f"/{path}")
    upload(visitor.open("/your_data?question=data"), 3)
    # A browser without a window never fetches the tab's icon.
    addresses += visitor.page.locator("link[rel~=icon]").evaluate_all("l => l.map(e => e.href)")
    assert f"{site}/_stcore/stream" in addresses
    assert [url for url in addresses if not url.startswith((f"{site}/", "data:", "blob:"))] == []
