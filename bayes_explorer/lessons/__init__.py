"""The pages: for each, a story, how its problem opens, and the questions that it offers."""

from importlib import import_module

from bayes_explorer.page.page import Page


def page_at(path: str) -> Page:
    """Imported on demand, so that a lesson does not wait for the file readers to load."""
    page: Page = import_module(f"{__name__}.{path or 'home'}").PAGE
    return page
