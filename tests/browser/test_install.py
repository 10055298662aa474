"""The ways to install and start the app, and who can reach it once it runs."""

import ast
import json
import os
import re
import socket
import subprocess
import sys
import zipfile
from importlib.metadata import packages_distributions
from types import SimpleNamespace

import psutil
import pytest
import zxingcpp
from PIL import Image

from bayes_explorer import cli
from bayes_explorer.page.addresses import CLASSROOM
from tests.browser.driving import ROOT, free_port, running

# Python runs this as it starts. It logs, and refuses, any attempt to reach past this computer.
WATCHMAN = """
import sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in ("localhost", "127.0.0.1", "::1"):
        print("reached for", host, file=sys.stderr, flush=True)
        raise OSError("this test has no network")

sys.addaudithook(watch)
print("watching", file=sys.stderr, flush=True)
"""


def libraries(*packages):
    """The distributions that these packages import."""
    modules = set()
    for file in (file for package in packages for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    outside = {name.split(".")[0] for name in modules} - {*packages, *sys.stdlib_module_names}
    owners = packages_distributions()
    return {owners.get(name, [name])[0].lower().replace("_", "-") for name in outside}


def test_the_requirements_are_what_the_product_imports():
    listed = re.findall(r"^[\w-]+", (ROOT / "requirements.txt").read_text(), re.MULTILINE)
    assert libraries("bayes_core", "bayes_explorer", "pages") == set(listed)
    assert libraries("bayes_core") == {"numpy", "scipy"}


def pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.glob("*.whl"))


@pytest.fixture
def installed(wheel, tmp_path):
    """The wheel's command. It and its packages are in the scratch folder that it runs from."""
    pip("install", wheel, "--target", tmp_path / "packages")
    return next((tmp_path / "packages").glob("*/bayes-explorer*"))


def environment(scratch):
    (scratch / "sitecustomize.py").write_text(WATCHMAN)
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(scratch), str(scratch / "packages")])}


def check_private_server(visit, command, port, folder, scratch):
    """It draws a live chart, listens on loopback only, and neither end calls out."""
    log, requests = scratch / "log", []
    with (
        log.open("w") as errors,
        running(command, port, cwd=folder, env=environment(scratch), stderr=errors) as server,
    ):
        visitor = visit("/euro", at=f"http://127.0.0.1:{port}")
        assert "mode 69.4%" in visitor.drag("Heads", 1).labels()  # 250 of 360
        visitor.page.on("request", lambda request: requests.append(request.url))
        visitor.open("/")
        parent = psutil.Process(server.pid)
        sockets = [s for p in (parent, *parent.children(True)) for s in p.net_connections()]
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
    assert [url for url in requests if not url.startswith((visitor.site, "blob:"))] == []
    assert "watching" in log.read_text()
    assert not re.search("reached for.*|Traceback", log.read_text())


def test_the_wheel_adds_only_its_two_packages(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    tops = {name.split("/")[0] for name in names if ".dist-info" not in name}
    assert tops == {"bayes_core", "bayes_explorer"}
    assert "bayes_explorer/site/.streamlit/config.toml" in names


def test_the_installed_command_prints_a_report(installed, tmp_path):
    command = [installed, "report", "/ten_flips", "--json"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment(tmp_path))
    assert re.search(r'"mean": 0\.083333', json.dumps(json.loads(printed)))  # 1/12


def test_the_installed_command_serves_from_any_folder(visit, installed, tmp_path):
    port = free_port()
    command = [installed, "--port", str(port), "--no-browser"]
    check_private_server(visit, command, port, tmp_path, tmp_path)


def test_streamlit_runs_the_clone_as_it_is(visit, tmp_path):
    port = free_port()
    flags = [f"--server.port={port}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", "app.py", *flags]
    check_private_server(visit, command, port, ROOT, tmp_path)


@pytest.fixture
def classroom(monkeypatch):
    """Runs `--classroom` on made-up interfaces, and returns Streamlit's flags. Nothing listens."""

    def start(interfaces, *options, down=()):
        flags = []
        addresses = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in interfaces.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in interfaces}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr("streamlit.web.cli.main", flags.extend)
        monkeypatch.setenv(CLASSROOM, "")
        cli.main(["--classroom", *options])
        return flags

    return start


def scan(lines):
    """Read a QR code from a dark terminal, where each character is two modules high."""
    halves = ([c in lit for c in line] for line in lines for lit in ("█▀", "█▄"))
    rows = [bytes(255 * light for light in half) for half in halves]
    image = Image.frombytes("L", (len(rows[0]), len(rows)), b"".join(rows))
    large = image.resize((8 * image.width, 8 * image.height), Image.Resampling.NEAREST)
    return zxingcpp.read_barcode(large).text


def test_the_classroom_gets_the_address_of_its_network(classroom, capsys):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "192.0.2.1",
        "eth0": "192.0.2.2",
        "usb0": "169.254.3.4",
        "wlan0": "203.0.113.7",
    }
    flags = classroom(interfaces, "--port", "9000", down=["eth0"])
    *code, words = capsys.readouterr().out.splitlines()
    assert re.findall(r"http\S+", words) == ["http://203.0.113.7:9000", "http://192.0.2.1:9000"]
    assert scan(code) == os.environ[CLASSROOM] == "http://203.0.113.7:9000"
    # Given a wildcard and no name of its own, Streamlit would look up its outside address.
    assert {"--server.address=0.0.0.0", "--browser.serverAddress=localhost"} <= set(flags)


def test_a_classroom_without_a_network_is_explained(classroom):
    with pytest.raises(SystemExit, match="on no network"):
        classroom({"lo": "127.0.0.1"})


def test_the_presenter_shares_the_classroom_address(visit):
    port, room = free_port(), "http://203.0.113.7:9000"
    command = [sys.executable, "-m", "bayes_explorer", "--port", str(port), "--no-browser"]
    with running(command, port, env=os.environ | {CLASSROOM: room}):
        visitor = visit("/euro?question=share", at=f"http://127.0.0.1:{port}")
        assert visitor.text(".address").startswith(f"{room}/euro?successes=140")
        assert "this computer only" not in visitor.text(".question")
