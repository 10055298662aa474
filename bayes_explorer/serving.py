"""Starting the server, for this computer or for a classroom."""

import ipaddress
import os
import socket
import sys
from pathlib import Path

import psutil
import segno

from bayes_explorer.page.addresses import CLASSROOM


def network_addresses() -> list[str]:
    """This computer's addresses on its networks, likeliest first. Nothing is sent to find them."""
    running = psutil.net_if_stats()
    found = [
        (
            name.startswith(("docker", "br-", "veth", "virbr", "vEthernet", "tun", "utun")),
            entry.address,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in running and running[name].isup
    ]
    usable = [(virtual, ipaddress.ip_address(text)) for virtual, text in sorted(found)]
    return [str(ip) for _, ip in usable if not (ip.is_loopback or ip.is_link_local)]


def announce(port: int, base_path: str) -> str:
    """Print the address and QR code that phones in the room can use, and return the address."""
    addresses = [f"http://{ip}:{port}/{base_path}".rstrip("/") for ip in network_addresses()]
    if not addresses:
        sys.exit("bayes-explorer: this computer is on no network. Join the room's Wi-Fi first.")
    segno.make_qr(addresses[0]).terminal(compact=True)
    print(f"Phones on this network can open {' or '.join(addresses)}", flush=True)
    return addresses[0]


def serve(host: str, port: int, base_path: str, classroom: bool, browser: bool) -> None:
    from streamlit.web.cli import main as streamlit

    installed = Path(__file__).parent / "site" / "app.py"
    app = installed if installed.exists() else Path(__file__).parent.parent / "app.py"
    base_path = base_path.strip("/")
    if classroom:
        host, os.environ[CLASSROOM] = "0.0.0.0", announce(port, base_path)
    flags = {"server.address": host, "server.port": port, "server.baseUrlPath": base_path}
    if host in ("0.0.0.0", "::"):  # or else Streamlit asks the internet for our address
        flags["browser.serverAddress"] = "localhost"
    if not browser:
        flags["server.headless"] = "true"
    streamlit(["run", str(app), *(f"--{name}={value}" for name, value in flags.items())])
