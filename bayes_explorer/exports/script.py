"""Putting together a script that a visitor takes away."""

from textwrap import dedent


def lines(*parts: str) -> str:
    """Lines of script, each of which may be an indented block, or empty."""
    return "\n".join(dedent(part).strip("\n") for part in parts if part)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
