"""Passing a scenario on: its link, QR code and embed snippet, and files to take away."""

import html

from bayes_explorer.display.markup import KEEP, Child, Node, tag, warning
from bayes_explorer.exports.script import as_script
from bayes_explorer.exports.spreadsheet import as_csv
from bayes_explorer.model import link
from bayes_explorer.views.addresses import invitation, public_address
from bayes_explorer.views.controls import buttons, copy_button, group
from bayes_explorer.views.scene import Question, Scene
from bayes_explorer.views.sentence import summary_sentence


def _share(scene: Scene) -> list[Child]:
    if scene.moving:
        return [KEEP]
    s = scene.scenario
    address = public_address(scene, s.but(question=s.about, about=""))
    source = html.escape(address + "&embed=true")
    embed = f'<iframe src="{source}" title="Bayes Explorer" width="100%" height="720"></iframe>'
    return [
        invitation(
            address,
            warning(not link.travels(s.group), "This table is too large to travel in the link."),
            buttons(
                copy_button("Copy the link", address), copy_button("Copy the embed snippet", embed)
            ),
            tag("p.address", embed),
            None if s.apart and s.withheld else _take_away(scene),
        )
    ]


def _take_away(scene: Scene) -> Node:
    s, sentence = scene.scenario, summary_sentence(scene)

    def download(label: str, ending: str, **source: str) -> Node:
        return tag(
            "button",
            label,
            type="button",
            data_download=f"{s.setting.path or 'coin'}.{ending}",
            **source,
        )

    files = buttons(
        download("Chart as SVG", "svg"),
        download("Chart as PNG", "png"),
        download("Numbers as CSV", "csv", data_text=as_csv(scene)),
        download("Python script", "py", data_text=as_script(s)),
    )
    return group(
        "Take away", tag("p", sentence), buttons(copy_button("Copy this sentence", sentence)), files
    )


SHARE = Question("share", "Share and take away", _share)
