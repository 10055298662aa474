"""The site's pages. Each has a module in `lessons`, and a two-line script in the pages folder."""

TITLES = {
    "": "Bayes Explorer",
    "hypotheses": "Hypotheses",
    "euro": "Euro problem",
    "ten_flips": "Ten flips",
    "baseball": "Baseball",
    "your_data": "Your data",
    "two_groups": "Two groups",
    "many_groups": "Many groups",
    "world_cup": "World Cup",
}


def split_path(path: str) -> tuple[str, str]:
    """The folder that the site is served under, and the page's name."""
    folder, _, last = path.rstrip("/").rpartition("/")
    return (folder, last) if last in TITLES else (path.rstrip("/"), "")
