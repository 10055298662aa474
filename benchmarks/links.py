"""Links to the product's pages, on settings that its shared cache cannot have seen."""

from urllib.parse import parse_qsl, urlencode

from bayes_explorer.lessons import page_at
from bayes_explorer.page.query import write

_COUNTS = ("successes", "failures", "events")
# The first is selected when a page opens. Of the others, the last two have sliders.
_PROPORTION_PRIORS = ("beta_5_8", "uniform", "triangle_0.5", "normal_0.4_0.15")
_RATE_PRIORS = ("gamma_1.4_1", "gamma_4_2", "gamma_0.5_0.3", "normal_1.5_0.8")


def unseen(path: str, serial: int, *, four_priors: bool = False, **settings: object) -> str:
    """A page nearly as it opens, but different for each serial number above 0."""
    page = page_at(path)
    query: dict[str, list[str]] = {}
    for key, value in parse_qsl(write(page.opening)):
        query.setdefault(key, []).append(str(int(value) + serial) if key in _COUNTS else value)
    if not query.keys() & {*_COUNTS}:
        if "level" in query:
            query["level"] = [f"{0.95 - serial / 1000:.3f}"]
        else:
            query["hypothesis"][-1] = f"well_{99 - serial % 90}.{serial:04}"
    if four_priors and "prior" in query:
        query["prior"] = list(_RATE_PRIORS if page.opening.top > 1 else _PROPORTION_PRIORS)
    text = urlencode({**query, **settings}, doseq=True)
    if notices := page.read(text)[1]:
        raise ValueError(f"/{path} refuses the link: {notices}")
    return f"/{path}?{text}"


def priors_in(link: str) -> int:
    return max(sum(key == "prior" for key, _ in parse_qsl(link.partition("?")[2])), 1)
