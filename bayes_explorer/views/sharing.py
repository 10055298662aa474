"""Passing a view on: its link, QR code and embed snippet, and files to take away."""

import html

from bayes_explorer.display.markup import KEEP, Child, Node, tag, warning
from bayes_explorer.model import link
from bayes_explorer.views.addresses import invitation, public_address
from bayes_explorer.views.controls import button, buttons, copy_button, group
from bayes_explorer.views.layout import ask
from bayes_explorer.views.scene import Question, Scene
from bayes_explorer.views.taking import Shared


def _share(scene: Scene) -> list[Child]:
    if scene.moving:
        return [KEEP]
    s, shared = scene.scenario, Shared.behind(scene)
    address = public_address(scene, shared.scene.scenario)
    source = html.escape(address + "&embed=true")
    embed = f'<iframe src="{source}" title="Bayes Explorer" width="100%" height="720"></iframe>'
    return [
        invitation(
            address,
            warning(not link.travels(s.group), "This table is too large to travel in the link."),
            buttons(
                copy_button("Copy the link", address),
                copy_button("Copy the embed snippet", embed),
                button("Back", ask, s.about),
            ),
            tag("p.address.embed", embed),
            None if s.apart and s.withheld else _take_away(shared),
        )
    ]


def _take_away(shared: Shared) -> Node:
    sentence, charts = shared.sentence(), shared.charts()

    def download(label: str, ending: str, **source: str) -> Node:
        name = f"{shared.name}.{ending}"
        return tag("button", label, type="button", data_download=name, **source)

    files = buttons(
        download("Chart as SVG", "svg") if charts else None,
        download("Chart as PNG", "png") if charts else None,
        download("Numbers as CSV", "csv", data_text=shared.csv()),
        download("Python script", "py", data_text=shared.script()),
        copy_button("Copy this sentence", sentence),
    )
    return group("Take away", files, tag("div.picture", *charts), tag("p", sentence))


SHARE = Question("share", "Share and take away", _share)
