"""Choosing and shaping the selected prior."""

from typing import Any

from bayes_explorer.display.markup import Child, Node, tag
from bayes_explorer.display.numbers import counted, short
from bayes_explorer.display.text import capital, either
from bayes_explorer.link.domains import spelt
from bayes_explorer.page.controls import box, button, buttons, group, menu, slider
from bayes_explorer.page.edits import aimed
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.page.sliders import slider_of
from bayes_explorer.posteriors.families import FAMILIES, families_for
from bayes_explorer.posteriors.keys import FOCUS
from bayes_explorer.posteriors.one_group import one
from bayes_explorer.posteriors.prior_edits import choose_family, type_prior
from bayes_explorer.posteriors.priors import PRIORS, adjustable, prior_of
from bayes_explorer.posteriors.wording import data_phrase, prior_name, support_phrase


def prior_controls(
    s: Scenario, key: str = "prior", legend: str = "Prior", in_words: bool = False
) -> Node:
    choice, first = prior_of(s, key), key == "prior"
    titles = {name: family.title for name, family in families_for(s.top).items()}
    return group(
        legend,
        prior_chips(s) if first and len(s[PRIORS]) > 1 else None,
        menu("Shape", aimed(choose_family, key), titles, choice.family),
        *((in_words and word_sliders(s)) or _shape_controls(s, key)),
        tag("p.note" if choice.family == "sketch" else "p.hint", _in_words(s, key)),
    )


def word_sliders(s: Scenario) -> list[Child]:
    """A best guess and what it is worth, for the families that can be put that way."""
    names = ("prior.mean", "prior.weight")
    return [slider(s, name) for name in names if slider_of(s, name)]


def prior_chips(s: Scenario) -> Node:
    """Buttons that select one of the priors."""
    return buttons(
        *(
            button(
                capital(prior_name(s, i)),
                "focus",
                str(i + 1),
                pressed=i + 1 == s[FOCUS],
                data_series=str(i),
            )
            for i in range(len(s[PRIORS]))
        )
    )


def drawable(s: Scenario) -> dict[str, Any]:
    """The attributes that let a chart be drawn on, if the selected prior is a drawing."""
    choice = prior_of(s, "prior")
    if choice.family != "sketch" or s.problem.asked is not one(s):
        return {}
    scale = max(max(choice.parts) / 100, 1) if max(choice.parts) >= 10 else max(choice.parts) / 60
    heights = " ".join(f"{height / scale:.3g}" for height in choice.parts)
    return {"data_sketch": heights, "data_draw": aimed(type_prior, "prior")}


def _shape_controls(s: Scenario, key: str) -> list[Child]:
    choice, typing = adjustable(s, key), aimed(type_prior, key)
    if choice.family == "sketch":
        heights = " ".join(map(spelt, choice.parts))
        return [box("Heights", typing, heights)]
    if choice.family == "candidates":
        pairs = zip(choice.parts[::2], choice.parts[1::2], strict=True)
        typed = ", ".join(
            spelt(value) + f": {spelt(weight)}" * (weight != 1) for value, weight in pairs
        )
        return [box("Values", typing, typed)]
    return [slider(s, f"{key}.{i}") for i in range(len(FAMILIES[choice.family].parameters))]


def _in_words(s: Scenario, key: str) -> str:
    hints = {
        "sketch": "Draw on the chart, or focus it and use the arrow keys."
        * bool(drawable(s.rest) if key == "prior" else None),
        "candidates": "Add a weight after a colon, as in 1/4, 1/2: 8, 3/4.",
    }
    hint = hints.get(prior_of(s, key).family, "")
    if (mean := slider_of(s, f"{key}.mean")) and (weight := slider_of(s, f"{key}.weight")):
        about = (
            s.style.value(mean.value, mean.value / 2)
            if s.style.kind != "number"
            else short(mean.value, 3)
        )
        hint = f"About {about}, worth {counted(weight.value, s.words.trial, s.words.trials)}."
        hint = either(weight.value < 1e-20, "Worth next to nothing.", hint)
    if only := support_phrase(s, prior_of(s, key)):
        hint += f" {capital(only)}."
    earlier = one(s).earlier
    return hint + (f" Already updated with {data_phrase(s, earlier)}." if earlier else "")
