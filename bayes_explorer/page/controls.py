"""Sliders, boxes, menus and buttons. Each names the edit that the browser sends back."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from bayes_core.arrays import Number, Truth
from bayes_explorer.display.markup import Child, Node, flag, tag
from bayes_explorer.display.numbers import short
from bayes_explorer.display.parsing import read_number
from bayes_explorer.display.text import each
from bayes_explorer.link.domains import Ratio, Refusal, spelt
from bayes_explorer.link.keys import Key
from bayes_explorer.page.edits import Action
from bayes_explorer.page.scenario import Scenario
from bayes_explorer.page.sliders import slider_of


def _name(edit: str | Action) -> str:
    return edit if isinstance(edit, str) else edit.__name__


@lru_cache(maxsize=512)
def _typed(values: tuple[float, ...], scale: int, average: bool) -> list[str]:
    """Values as they stand in a slider's box."""
    texts = [f"{value * scale:.14g}".replace("e+", "e") for value in values]
    return [t[1:].ljust(4, "0") if average and t.startswith("0.") else t for t in texts]


def slider(s: Scenario, name: str, label: str = "", described: str = "") -> Node:
    """A live slider, with a box for typing any allowed value. `described` tells twins apart."""
    now, resting = slider_of(s, name), slider_of(s.rest, name)
    assert now and resting, name
    (base, stops), label = resting.stops(), label or now.label
    average = now.parameter.unit == "x" and s.style.kind == "average"

    def typed(values: Number) -> list[str]:
        texts = _typed(tuple(np.ravel(values).tolist()), now.scale, average)
        if now.parameter.unit != "/":
            return texts
        kept = resting.value if isinstance(resting.value, Ratio) else None
        pairs = zip(np.ravel(values).tolist(), texts, strict=True)
        return [str(Ratio(v)) if v == kept or len(text) > 12 else text for v, text in pairs]

    # A slider of whole numbers in a row takes them as its own values; any other counts its stops.
    first = int(stops[0]) if now.parameter.domain.whole and stops[-1] - stops[0] < len(stops) else 0
    place = first + ((stops[1:] + stops[:-1]) / 2).searchsorted(np.ravel(now.value))
    text, unit = each(typed(now.value)), now.unit
    spoken = f"{label}, {described}" if described else label
    track = tag(
        "input",
        type="range",
        min=str(first),
        max=str(first + len(stops) - 1),
        value=each(list(map(str, place.tolist()))),
        aria_label=spoken,
        aria_valuetext=text + unit,
        data_slider=name,
        data_base=spelt(base),
        data_stops=" ".join(typed(stops)),
    )
    box = text_box(name, text, aria_label=f"{spoken}, typed", inputmode="decimal")
    return tag("div.slider", tag("span.name", label), tag("span.box", box, unit), track)


def text_box(edit: str | Action, value: str, **attributes: Any) -> Node:
    return tag(
        "input", type="text", value=value, autocomplete="off", data_edit=_name(edit), **attributes
    )


def box(label: str, edit: str | Action, value: str, **attributes: Any) -> Node:
    return tag("label.field", tag("span", label), text_box(edit, value, **attributes))


def range_box(label: str, edit: Action, ends: tuple[float, float] | None) -> Node:
    return box(label, edit, " to ".join(map(spelt, ends or ())), placeholder="any")


def typed_range(s: Scenario, key: Key[Any], text: str) -> object:
    """What was typed in a `range_box`, read as the value of a key."""
    ends = re.split(r" +to +|(?<=[0-9%])(?:to| *[-–—] *)", text.strip().lower())
    try:
        low, high = ends if len(ends) > 1 else text.replace(", ", " ").split()
        unit = re.sub(r".*[0-9]", "", high) * read_number(low).bare  # as in 20 to 80%
        values = (str(read_number(end).value) for end in (low + unit, high))
        return key.domain.read("_".join(values), s.top)
    except ValueError:
        top = short(s.top)
        example = "2 to 8" if s.top > 1 else "0.2 to 0.8, or 20% to 80%"
        raise Refusal(f"Type two rising numbers from 0 to {top}, such as {example}.") from None


def button(
    text: Child,
    edit: str | Action,
    value: str = "",
    *,
    pressed: bool | None = None,
    enabled: Truth = True,
    **attributes: Any,
) -> Node:
    if pressed is not None:
        attributes["aria_pressed"] = str(pressed).lower()
    disabled = flag(np.logical_not(enabled))
    return tag(
        "button",
        text,
        type="button",
        data_edit=_name(edit),
        data_value=value,
        disabled=disabled,
        **attributes,
    )


def toggle(text: str, key: str, on: bool, values: tuple[str, str] = ("no", "yes")) -> Node:
    return button(text, key, values[not on], pressed=on)


def buttons(*children: Child) -> Node:
    return tag("div.buttons", *children)


def group(legend: str, *children: Child) -> Node:
    return tag("fieldset", tag("legend", legend), *children)


def go(s: Scenario, path: str, *children: Child, **attributes: Any) -> Node:
    """A link to another page, which opens without reloading."""
    return tag("a", *children, href=f"{s.visit.root}/{path}", data_go=path, **attributes)


def panel(controls: Sequence[Child], figure: Child, *text: Child) -> list[Child]:
    """Controls beside a picture and its words. On a phone the picture stays in view above them."""
    parts = (
        tag("div.figure", figure) if figure else None,
        tag("div.controls", *controls),
        tag("div.words", *text),
    )
    return [tag("div.panel", *parts)]


def menu(
    label: str, edit: str | Action, options: Mapping[str, str], chosen: str, **attributes: Any
) -> Node:
    items = (tag("option", text, value=value) for value, text in options.items())
    choices = tag(
        "select", *items, value=chosen, data_edit=_name(edit), aria_label=label, **attributes
    )
    return tag("label.field", tag("span", label), choices)


def counting_button(text: Child, edit: Action, value: str = "", enabled: Truth = True) -> Node:
    """A button whose fast presses all count. Any other takes a double press as one."""
    return button(text, edit, value, enabled=enabled, data_repeats="true")


def copy_button(label: str, text: str) -> Node:
    return tag("button", label, type="button", data_copy=text)
