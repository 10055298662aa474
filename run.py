"""Set up .venv, then open the app, run the tests or run the linters.

python run.py [options of bayes-explorer]
python run.py test [options of pytest]
python run.py lint
"""

import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036  (whatever Python the user has starts this file)
    sys.exit("Bayes Explorer needs Python 3.11 or later.")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TEST_PROGRAMS = ("chromium", "firefox-esr", "nginx")  # each is also its Debian package's name
BIOME = "@biomejs/biome@2.6.9"  # lints the JavaScript


def run(*command: str | Path, cwd: Path | None = None) -> None:
    """Run a command, and end with its status if it fails."""
    if status := subprocess.call(command, cwd=cwd):
        sys.exit(status)


def is_installed(program: str) -> bool:
    return bool(shutil.which(program) or shutil.which(program, path="/usr/sbin"))


def install_from_debian(packages: list[str]) -> None:
    """Does nothing on another system, or for a user who may not install."""
    if not (packages and is_installed("apt-get")):
        return
    if platform.freedesktop_os_release()["ID"] != "debian":  # Ubuntu names them differently
        return
    print("Installing from Debian:", *packages, flush=True)
    sudo = ["sudo"] if os.geteuid() else []
    if sudo and (not is_installed("sudo") or subprocess.call(["sudo", "true"])):
        return
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*apt, "update")
    run(*apt, "install", "--no-install-recommends", *packages)
    if "nginx" in packages and Path("/run/systemd/system").exists():
        # Debian starts it on port 80, open to the network. The tests start their own.
        run(*sudo, "systemctl", "disable", "--now", "nginx")


def install_from_pip(name: str, requirements: list[str]) -> None:
    """Asks pip only when the list has changed, so a second start is quick and needs no network."""
    record, wanted = VENV / f"installed-{name}.txt", "\n".join(requirements)
    if record.exists() and record.read_text() == wanted:
        return
    print(f"Installing the {name} packages into {VENV}", flush=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements)
    record.write_text(wanted)


def set_up_app() -> None:
    if not (PYTHON.exists() and shutil.which("pip", path=PYTHON.parent)):
        if not importlib.util.find_spec("ensurepip"):  # Debian ships it apart from Python
            install_from_debian(["python3-venv"])
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
    listed = (ROOT / "requirements.txt").read_text().splitlines()
    install_from_pip("app", [line for line in listed if not line.startswith("#")])


def set_up_tools() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    install_from_pip("test", project["dependency-groups"]["dev"])


def set_up_tests() -> None:
    set_up_tools()
    install_from_debian([name for name in TEST_PROGRAMS if not is_installed(name)])
    if not is_installed("chromium"):
        run(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")


def lint() -> None:
    set_up_tools()
    install_from_debian([] if is_installed("npx") else ["npm"])
    for tool, *options in (
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["lint-imports"],
    ):
        run(PYTHON.parent / tool, *options, cwd=ROOT)
    run(shutil.which("npx") or "npx", "--yes", BIOME, "lint", "--error-on-warnings", cwd=ROOT)


def main(arguments: list[str]) -> None:
    set_up_app()
    if arguments[:1] == ["test"]:
        set_up_tests()
        run(PYTHON, "-m", "pytest", *arguments[1:], cwd=ROOT)
    elif arguments == ["lint"]:
        lint()
    else:
        os.environ["PYTHONPATH"] = str(ROOT)  # not cwd=ROOT: `report --data` names a user's file
        run(PYTHON, "-m", "bayes_explorer", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
