"""Every page in the system's Firefox, over WebDriver BiDi. Playwright needs a build of its own."""

import contextlib
import json
import subprocess
import time

import pytest
from websockets.sync.client import connect

from bayes_explorer.link.paths import TITLES
from tests.browser.driving import PROJECTOR, free_port
from tests.browser.programs import find

SETTLED = "document.querySelector('.bayes[aria-busy=false] .chart')?.chart.layout"
PICTURE = "document.querySelector('.chart canvas').toDataURL()"
SLIDER = "document.querySelector('[data-slider]')"
WORDS = "document.querySelector('.screen .words').innerText"
# How much of the canvas has the colour of the first curve, #0b62b8.
CURVE_PIXELS = """(() => {
    const canvas = document.querySelector(".chart canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xffb8620b).length;
})()"""
PREFERENCES = {
    "network.dns.disabled": True,  # so that Firefox's own services reach nobody
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,  # so that a picture changes only when its numbers do
    "ui.systemUsesDarkTheme": 0,
}


class Tab:
    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.context, viewport=PROJECTOR)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=60)))["type"] == "event":
            if message["params"]["type"] == "javascript":  # thrown, rather than printed
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def read(self, expression):
        script, target = f"JSON.stringify({expression})", {"context": self.context}
        reply = self.send("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, condition):
        for _ in range(600):
            if self.read(f"Boolean({condition})"):
                return
            time.sleep(0.05)
        pytest.fail(f"Never true: {condition[:100]}")

    def open(self, address):
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")
        self.wait_for(SETTLED)

    def mouse(self, *actions):
        source = {"type": "pointer", "id": "mouse", "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    profile, port = tmp_path_factory.mktemp("firefox"), free_port()
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    with contextlib.ExitStack() as stack:
        command = [find("firefox-esr", "firefox"), *flags]
        with (profile / "log").open("w") as log:
            firefox = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
        stack.callback(firefox.terminate)
        for _ in range(600):
            if "WebDriver BiDi listening" in (profile / "log").read_text():
                break
            time.sleep(0.1)
        address = f"ws://127.0.0.1:{port}/session"
        yield Tab(stack.enter_context(connect(address, proxy=None, max_size=None)))


@pytest.mark.parametrize("path", TITLES)
def test_a_page_draws_follows_a_drag_and_keeps_its_address(tab, site, path):
    tab.open(f"{site}/{path}")
    tab.wait_for(f"{CURVE_PIXELS} > 100")
    words, picture, address = map(tab.read, (WORDS, PICTURE, "location.href"))
    box = tab.read(f"{SLIDER}.getBoundingClientRect()")

    def move(share):
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] / 2
        return {"type": "pointerMove", "x": round(x), "y": round(y)}

    tab.mouse(move(0.5), {"type": "pointerDown", "button": 0}, move(0.6), move(0.8))
    tab.wait_for(f"!document.querySelector('.waiting') && {PICTURE} !== {json.dumps(picture)}")
    during = tab.read(WORDS)
    assert during != words
    assert tab.read("location.href") == address

    tab.mouse({"type": "pointerUp", "button": 0})
    tab.wait_for(f"{SETTLED} && location.href !== {json.dumps(address)}")
    assert tab.read(WORDS) == during
    tab.open(tab.read("location.href"))
    assert tab.read(WORDS) == during
    assert tab.errors == []
