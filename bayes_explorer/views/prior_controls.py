"""Choosing and shaping the selected prior."""

from typing import Any

from bayes_explorer.display.markup import Child, Node, tag
from bayes_explorer.display.numbers import counted, short
from bayes_explorer.display.text import capital, either
from bayes_explorer.model.dials import adjustable, dial, prior_of
from bayes_explorer.model.domains import spelt
from bayes_explorer.model.families import FAMILIES, families_for
from bayes_explorer.model.scenario import Scenario
from bayes_explorer.views.controls import box, button, buttons, group, menu, slider
from bayes_explorer.views.prior_edits import choose_family, type_prior, type_prior_b
from bayes_explorer.views.scene import Scene
from bayes_explorer.views.wording import data_phrase, prior_name, support_phrase


def prior_controls(
    scene: Scene, key: str = "prior", legend: str = "Prior", in_words: bool = False
) -> Node:
    s = scene.scenario
    choice, first = prior_of(s, key), key == "prior"
    titles = {f"{key} {name}": family.title for name, family in families_for(s.scale).items()}
    return group(
        legend,
        prior_chips(s) if first and len(s.prior) > 1 else None,
        menu("Shape", choose_family, titles, f"{key} {choice.family}"),
        *((in_words and word_sliders(scene)) or _shape_controls(scene, key)),
        tag("p.note" if choice.family == "sketch" else "p.hint", _in_words(s, key)),
    )


def word_sliders(scene: Scene) -> list[Child]:
    """A best guess and what it is worth, for the families that can be put that way."""
    names = ("prior.mean", "prior.weight")
    return [slider(scene, name) for name in names if dial(scene.scenario, name)]


def prior_chips(s: Scenario) -> Node:
    """Buttons that select one of the priors."""
    return buttons(
        *(
            button(
                capital(prior_name(s, i)),
                "focus",
                str(i + 1),
                pressed=i + 1 == s.focus,
                data_series=str(i),
            )
            for i in range(len(s.prior))
        )
    )


def drawable(scene: Scene) -> dict[str, Any]:
    """The attributes that let a chart be drawn on, if the selected prior is a drawing."""
    choice = prior_of(scene.scenario, "prior")
    if choice.family != "sketch" or scene.scenario.data_b:
        return {}
    scale = max(max(choice.parts) / 100, 1) if max(choice.parts) >= 10 else max(choice.parts) / 60
    heights = " ".join(f"{height / scale:.3g}" for height in choice.parts)
    return {"data_sketch": heights, "data_draw": type_prior.__name__}


def _shape_controls(scene: Scene, key: str) -> list[Child]:
    choice, typing = adjustable(scene.scenario, key), type_prior if key == "prior" else type_prior_b
    if choice.family == "sketch":
        heights = " ".join(map(spelt, choice.parts))
        return [box("Heights", typing, heights)]
    if choice.family == "candidates":
        pairs = zip(choice.parts[::2], choice.parts[1::2], strict=True)
        typed = ", ".join(
            spelt(value) + f": {spelt(weight)}" * (weight != 1) for value, weight in pairs
        )
        return [box("Values", typing, typed)]
    return [slider(scene, f"{key}.{i}") for i in range(len(FAMILIES[choice.family].parameters))]


def _in_words(s: Scenario, key: str) -> str:
    hints = {
        "sketch": "Draw on the chart, or focus it and use the arrow keys." * (s.data_b is None),
        "candidates": "Add a weight after a colon, as in 1/4, 1/2: 8, 3/4.",
    }
    hint = hints.get(prior_of(s, key).family, "")
    if (mean := dial(s, f"{key}.mean")) and (weight := dial(s, f"{key}.weight")):
        about = (
            s.style.value(mean.value, mean.value / 2)
            if s.style.kind != "number"
            else short(mean.value, 3)
        )
        hint = f"About {about}, worth {counted(weight.value, s.words.trial, s.words.trials)}."
        hint = either(weight.value < 1e-20, "Worth next to nothing.", hint)
    if only := support_phrase(s, prior_of(s, key)):
        hint += f" {capital(only)}."
    return hint + (f" Already updated with {data_phrase(s, s.data.of(*s.seen))}." if s.seen else "")
