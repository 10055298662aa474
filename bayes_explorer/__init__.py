"""Bayes Explorer: see how a prior and data make a posterior."""

import os

# Our arrays are small, so more threads only spin. This must be set before NumPy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def __getattr__(name: str) -> object:
    """`chart` is loaded on demand, since Altair is slow to import."""
    if name != "chart":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from bayes_explorer.notebook import chart

    return chart
