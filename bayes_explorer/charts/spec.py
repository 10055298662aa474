"""The Altair chart behind every picture. It is built once; pictures differ only in their data."""

from typing import Any

import altair as alt

# A tick's text for each axis style.
_TICK = """
{0} == 'percent' ? format(datum.value, '.12~%')
: {0} == 'ppm' ? format(datum.value * 1e6, ',.12~f')
: {0} == 'average' ? replace(
    format(datum.value, length(format(datum.value, '.12~f')) > 5 ? '.12~f' : '.3f'), '0.', '.')
: {0} == 'power' ? format(pow(10, datum.value), datum.value < -3 || datum.value > 6 ? '.0e' : ',~f')
: {0} == 'none' ? ''
: format(datum.value, datum.value && abs(datum.value) < 1e-4 || abs(datum.value) >= 1e7
    ? '.12~e' : ',.12~f')
"""
_SIGNALS: dict[str, Any] = {
    "xDomain": [0, 1],
    "yDomain": [0, 1],
    "xStyle": "number",
    "yStyle": "number",
    "xTicks": [],
    "yTicks": [],
    "ink": "black",
    "faint": "gray",
    "paper": "white",
    "textSize": 13,
    "lit": -1,
}


def _position(name: str) -> dict[str, Any]:
    axis = alt.Axis(
        title=None,
        values=alt.ExprRef(f"{name}Ticks"),
        labelExpr=_TICK.format(f"{name}Style").replace("\n", " "),
        labelFontSize=alt.ExprRef("textSize"),
        labelColor=alt.ExprRef("ink"),
        labelFlush=False,
        domain=name == "x",
        domainColor=alt.ExprRef("ink"),
        ticks=name == "x",
        tickColor=alt.ExprRef("ink"),
        grid=name == "y",
        gridColor=alt.ExprRef("faint"),
        labelPadding=4,
    )
    scale = alt.Scale(domain=alt.ExprRef(f"{name}Domain"), nice=False, zero=False)
    return {"shorthand": f"{name}:Q", "scale": scale, "axis": axis}


def _from_rows(*names: str) -> dict[str, Any]:
    """Mark properties that each row sets for itself."""
    return {name: alt.ExprRef(f"datum.{name}") for name in names}


def chart_spec() -> dict[str, Any]:
    """Layers from back to front, each fed by the dataset of its name."""
    xy = {"x": alt.X(**_position("x")), "y": alt.Y(**_position("y"))}
    corner = {"x2": alt.X2("x2:Q"), "y2": alt.Y2("y2:Q")}
    curve: dict[str, Any] = {"clip": True, "strokeJoin": "round", "order": False, "aria": False}
    paint = _from_rows("color", "opacity")
    stroke = paint | _from_rows("strokeWidth", "strokeDash")
    text = paint | _from_rows("text", "align", "angle", "fontWeight")
    text |= {"baseline": "middle", "fontSize": alt.ExprRef("textSize")}
    symbol = _from_rows("size", "shape", "fill", "stroke", "strokeWidth")
    tip: dict[str, Any] = {"tooltip": alt.ExprRef("datum.tip")}
    lit = {"color": alt.ExprRef("datum.key === lit ? ink : datum.color"), **_from_rows("opacity")}

    def layer(name: str) -> alt.Chart:
        return alt.Chart(alt.NamedData(name=name))

    def pixels(*names: str) -> dict[str, Any]:
        return {name: alt.value(alt.ExprRef(f"datum.{name}")) for name in names}

    layers = [
        layer("area")
        .mark_area(**curve, **paint)
        .encode(x=xy["x"], y=xy["y"].stack(None), detail="id:N"),
        layer("rect").mark_rect(clip=True, **lit, **tip).encode(**xy, **corner),
        layer("rule").mark_rule(clip=True, **stroke).encode(**xy, **corner),
        # Priors have a layer of their own, since most drags leave them as they are.
        layer("backdrop").mark_line(**curve, **stroke).encode(**xy, detail="id:N"),
        layer("line").mark_line(**curve, **stroke).encode(**xy, detail="id:N"),
        # These three are placed in pixels, where labels can be kept apart.
        layer("leader")
        .mark_rule(
            **stroke,
        )
        .encode(**pixels("x", "y", "x2", "y2")),
        layer("dot").mark_point(opacity=1, **symbol, **tip).encode(**pixels("x", "y")),
        layer("text").mark_text(**text).encode(**pixels("x", "y")),
    ]
    chart = alt.LayerChart(
        layer=layers,
        params=[alt.VariableParameter(name=name, value=value) for name, value in _SIGNALS.items()],
        autosize=alt.AutoSizeParams(type="none"),
        background=alt.ExprRef("paper"),
        config=alt.Config(
            view=alt.ViewConfig(stroke=None), aria=False, font="Source Sans, Arial, sans-serif"
        ),
        width=600,
        height=300,
    )
    return chart.to_dict(validate=False)
