"""Every view, drawn as a batch for every one of its sliders."""

import pytest

from bayes_explorer.live.request import Wanted
from tests.app.reading import ask, attribute, tree, words
from tests.app.taking import VIEWS


@pytest.mark.parametrize("link", VIEWS)
def test_a_frame_reads_as_the_page_does_with_its_slider_there(link):
    """This catches `f"{mean:.2f}"`, which fails on an array, and `f"{count}"`, which prints one."""
    rest = ask(link + "&present=yes")
    link = f"{link.partition('?')[0]}?{rest.link}"
    for name, stops in dict(
        zip(*(attribute(rest, f"data-{a}") for a in ("slider", "stops")), strict=True)
    ).items():
        stop = stops.count(" ") // 3
        frames = ask(link, wanted=Wanted(name, stop, stop - 1, stop + 1))
        assert (frames.notices, frames.lot.size > 0) == ([], True), name
        moving = words(tree(frames.lot.packed), stop - frames.lot.first)
        released = words(tree(ask(link, (name, stops.split()[stop])).lot.packed))
        assert set(moving.split()) <= set(released.split()), name
