"""The browser's code, as a Streamlit component takes it: one script and one style sheet."""

import re
from functools import cache
from importlib.resources import files

_BROWSER = files("bayes_explorer.live") / "browser"


@cache
def source(name: str) -> str:
    return (_BROWSER / name).read_text(encoding="utf-8")


def _needed_by(name: str) -> list[str]:
    """A module, after all that it imports."""
    imports = re.findall(r'^import .* "\./(.+)";$', source(name), flags=re.MULTILINE)
    return [*(module for other in imports for module in _needed_by(other)), name]


@cache
def script() -> str:
    """The modules joined, without their imports of each other. So they share one set of names."""
    text = "\n".join(map(source, dict.fromkeys(_needed_by("main.js"))))
    return re.sub(r"^import .*$|^export (?!default)", "", text, flags=re.MULTILINE)


def style() -> str:
    return source("streamlit.css") + source("page.css")


def vega_file() -> str:
    """Streamlit's own copy of Vega, so the app needs no second one and no internet.

    Its name is an internal of Streamlit's, and the only one that our Python relies on.
    """
    scripts = (files("streamlit") / "static/static/js").iterdir()
    (name,) = (file.name for file in scripts if re.fullmatch(r"loadVegaEmbed\..*\.js", file.name))
    return name
